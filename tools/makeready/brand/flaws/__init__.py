"""Where a page puts things together as its brand never would, with the values that would mend each."""

from makeready.brand.flaws.builds import off_recipe, unlike
from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.brand.flaws.hierarchy import inverted, unranked
from makeready.brand.flaws.legibility import illegible
from makeready.brand.flaws.misfits import misplaced
from makeready.brand.flaws.room import cramped
from makeready.models.recipes import Arrangement


def find_flaws(standard: BrandNorms, page: Arrangement, canvas: str, *, is_new: bool) -> list[Flaw]:
    """A rebuild is only asked to be legible."""
    lost = list(illegible(standard, page, is_new=is_new))
    if not is_new:
        return lost
    built = (flaw for find in (unranked, off_recipe, unlike, cramped, misplaced) for flaw in find(standard, page))
    return [*inverted(standard, page, canvas), *built, *lost]
