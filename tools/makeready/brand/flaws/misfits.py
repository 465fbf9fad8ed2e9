"""Mistakes of layout that the brand's own pages do not make. Most lie in the markup, so none has an edit."""

from collections.abc import Iterator

from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.models.base import quoted
from makeready.models.recipes import Arrangement, MisfitKind

REASONS: dict[MisfitKind, str] = {
    "stretched": "is stretched out of its proportions. Give it `object-fit: cover` or `height: auto`",
    "unsized": "is an icon with no size, and fills its place",
    "bulleted": "has a list's bullet in the header's menu",
    "stranded": "has wrapped away from its field",
    "inline": "is a button in the middle of a sentence, and pushes its lines apart",
    "stacked": "is one of some narrow cards in a stack, with nothing in the rest of their row",
}


def misplaced(standard: BrandNorms, page: Arrangement) -> Iterator[Flaw]:
    known = {(each.kind, each.family) for own in standard.pages for each in own.misfits}
    for each in (x for x in page.misfits if (x.kind, x.family) not in known):
        yield Flaw("components", f"{quoted(each.family, 40)} {REASONS[each.kind]}.", each.examples, each.count)
