"""Things with far less room in or between them than the brand ever gives."""

from collections.abc import Iterator, Sequence

from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.brand.values import px
from makeready.models.recipes import Arrangement, Gap, GapKind

# A gap is cramped under a third of the brand's least, but never from this many pixels.
PLACES: dict[GapKind, tuple[float, str]] = {
    "card": (10, "inside a card"),
    "cards": (5, "between cards"),
    "button": (5, "beside a button's label"),
    "buttons": (2, "between buttons"),
    "band": (6, "above or below the text of a band"),
    "page": (4, "between text and the window's edge"),
    "text": (2, "under a paragraph"),
}
CRAMPED_SHARE = 1 / 3
# In pixels: the least of a brand that shows no such gap, and the most that a repair gives.
USUAL_GAP, WIDEST_GAP = 16, 32


def cramped(standard: BrandNorms, page: Arrangement) -> Iterator[Flaw]:
    for kind, (enough, place) in PLACES.items():
        quartiles = [_least(own) for each in standard.pages if (own := [x for x in each.gaps if x.kind == kind])]
        least = min(quartiles, default=USUAL_GAP)
        own = [each for each in page.gaps if each.kind == kind]
        tight = [each for each in own if each.size < min(enough, least / 3)]
        count, total = (sum(each.count for each in rows) for rows in (tight, own))
        # One slim bar or one table in a frame makes no cramped page.
        if count < max(CRAMPED_SHARE * total, 1 if total == 1 and kind != "text" else 2):
            continue
        step = px(standard.step(min(least, WIDEST_GAP), enough))
        known = f", where the brand has {px(least)} or more" * bool(quartiles)
        reason = f"There is {px(tight[0].size)} {place} in {count} of {total} places{known}."
        for each in tight:
            mends = {each.property: (px(each.size), step)} if each.property else {}
            yield Flaw("room", reason, each.examples, each.count, mends, f"--brand-space-{step}")


def _least(gaps: Sequence[Gap]) -> float:
    """The lower quartile, so that one accident does not excuse a whole page."""
    sizes = sorted(each.size for each in gaps for _ in range(each.count))
    return sizes[len(sizes) // 4]
