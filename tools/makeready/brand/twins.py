"""Cards that belong side by side, and are laid out in different ways or in no row."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mode

from makeready.brand.values import pixels, px
from makeready.models.geometry import Box
from makeready.models.recipes import Stray
from makeready.page.snapshot import Node, Snapshot

# In pixels. A featured card may be raised or padded a little.
PLAIN_STEP = 12
# A card is narrow in a row this many times its width. A form or an article may take half a page.
NARROW, FEWEST_STACKED = 2.5, 3


def strays(snapshot: Snapshot, cards: Sequence[Node]) -> Iterator[Stray]:
    groups: dict[object, list[Node]] = defaultdict(list)
    for card in cards:
        if len(parts := snapshot.children.get(card.id, ())) > 1:
            groups[card.parent, card.tag, *(each.tag for each in parts)].append(card)
    for twins in groups.values():
        # Columns may run on at their own pace, so only their first cards form a row.
        firsts = {round(each.box.x): each for each in reversed(twins)}.values()
        row = [each for each in twins if each in firsts and each.box.y < twins[0].box.bottom - PLAIN_STEP]
        for name, values, usual in _differences(row):
            for card, value in zip(row, values, strict=True):
                if value != usual:
                    yield Stray(property=name, value=value, usual=usual, examples=[card.id])


def stacked(snapshot: Snapshot, cards: Sequence[Node]) -> Iterator[Node]:
    """Columns that have lost their row: one narrow width, at one side, with nothing beside them."""
    groups: dict[tuple[int, int, int], list[Node]] = defaultdict(list)
    for card in cards:
        lineage = snapshot.lineage(card.id)
        if row := next((x for x in lineage if x.box.width > NARROW * card.box.width), None):
            groups[row.id, round(card.box.x), round(card.box.width)].append(card)
    for (holder, _, _), own in groups.items():
        row, stack = snapshot.nodes[holder], Box.around(each.box for each in own)
        if len(own) < FEWEST_STACKED or stack.x - row.box.x > stack.width / 4:
            continue
        rest = Box.from_edges(stack.right + PLAIN_STEP, stack.y, row.box.right, stack.bottom)
        shown = (x for x in snapshot.nodes.values() if x.paints or (x.setting and x.setting.words))
        if not any(x.box.x >= stack.right and x.box.overlap(rest) for x in shown):
            yield from own


def _differences(row: Sequence[Node]) -> Iterator[tuple[str, list[str], str]]:
    """Each property, with every card's value and the one that they should share."""
    aligns = [each.align.replace("start", "left") for each in row]
    yield "text-align", aligns, mode(aligns)
    paddings = [each.setting.look["padding"] if each.setting else "0px" for each in row]
    ranked = sorted(paddings, key=_mean)
    least, most = _mean(ranked[0]), _mean(ranked[-1])
    if most >= max(2 * least, least + PLAIN_STEP):
        yield "padding", paddings, ranked[len(ranked) // 2]
    # They may be aligned by their tops, middles or bottoms, and one of them may stand out.
    lines = (sorted(each.box.y + part * each.box.height for each in row) for part in (0, 0.5, 1))
    if all(sum(other - one > PLAIN_STEP for one, other in pairwise(own)) > 1 for own in lines):
        top = min(each.box.y for each in row)
        yield "margin-top", [px(round(each.box.y - top)) for each in row], "0px"


def _mean(padding: str) -> float:
    return sum(map(pixels, sides := padding.split())) / len(sides)
