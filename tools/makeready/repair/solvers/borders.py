"""Borders that the page lacks or has too many of. A ring of shadow draws the same line and takes no room."""

from makeready.css.properties import SIDES
from makeready.css.values import write_color
from makeready.engine import off_loop
from makeready.match.borders import BorderGap, border_gaps
from makeready.repair.candidates import Case, OneOf
from makeready.repair.solvers.placement import covering
from makeready.repair.trial import Patch

MOST_LINES = 6
MOST_OWNERS = 3
MAIN_CAUSE = 0.5


async def main_line(case: Case) -> list[OneOf]:
    """Before the layout is solved, a line is taken only for the cause of most of what is wrong."""
    return [OneOf(each.patches, share=MAIN_CAUSE) for each in await _lines(case, main_line, MOST_LINES // 2)]


async def lines(case: Case) -> list[OneOf]:
    return await _lines(case, lines, MOST_LINES)


async def _lines(case: Case, stage: object, most: int) -> list[OneOf]:
    kinds: dict[object, list[BorderGap]] = {}
    for gap in await off_loop(list, border_gaps(case.match)):
        look = gap.line and (gap.line.thickness, gap.line.color)
        kinds.setdefault((gap.node.tag, gap.node.classes, gap.all_around or gap.sides, look), []).append(gap)
    # Elements that share an edge are rivals for its line.
    rivals: list[list[list[BorderGap]]] = []
    for gaps in sorted(kinds.values(), key=_likelihood, reverse=True):
        drawn = {gap.line or gap.node for gap in gaps}
        if known := next((each for each in rivals if not drawn.isdisjoint(x.line or x.node for x in each[0])), None):
            known.append(gaps)
        else:
            rivals.append([gaps])
    found = []
    for owners in rivals[:most]:
        first = owners[0][0]
        if (key := (stage, first.node.id, first.sides, case.match.is_in_place(first.node))) not in case.memory:
            case.memory[key] = True
            patches = [patch for gaps in owners[:MOST_OWNERS] for patch in await _ways(case, gaps)]
            is_sure = case.match.tolerances.same_pixels and first.distance < 3 and case.match.is_in_place(first.node)
            found.append(OneOf([*patches, *await _rings(case, owners[0])], certain=is_sure and bool(first.line)))
    return found


def _likelihood(gaps: list[BorderGap]) -> tuple[object, ...]:
    first = gaps[0]
    return len(first.sides), len(gaps), first.node.paints, -round(first.distance), 3 in first.sides


async def _ways(case: Case, gaps: list[BorderGap]) -> list[Patch]:
    first, nodes = gaps[0], [gap.node.id for gap in gaps]
    value = f"{first.line.thickness}px solid {write_color(first.line.color)}" if first.line else "0"
    names = ["border"] if first.all_around else [f"border-{SIDES[side]}" for side in first.sides]
    sides = [await covering(case, nodes, name, value) for name in names]
    found: list[Patch] = [{key: value for each in patches for key in each} for patches in zip(*sides, strict=False)]
    # A border moves the sides of its box, and then not all of its lines are where they were sought.
    return found if first.all_around or len(names) == 1 else [*await covering(case, nodes, "border", value), *found]


async def _rings(case: Case, gaps: list[BorderGap]) -> list[Patch]:
    first, nodes = gaps[0], [gap.node.id for gap in gaps]
    if not first.line or not case.match.is_in_place(first.node):
        return []
    width, side = first.line.thickness, first.sides[0]
    if first.all_around:
        shapes = [f"inset 0 0 0 {width}px", f"0 0 0 {width}px"]
    else:
        inward, outward = (f"{sign * width * (1 if side < 2 else -1)}px" for sign in (1, -1))
        shapes = [f"inset 0 {inward}", f"0 {outward}"] if side % 2 else [f"inset {inward} 0", f"{outward} 0"]
    color = write_color(first.line.color)
    return [patch for shape in shapes for patch in await covering(case, nodes, "box-shadow", f"{shape} {color}", 1)]
