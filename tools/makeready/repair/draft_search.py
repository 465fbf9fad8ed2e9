"""Lay out a page that is wrong all over: across first, since widths decide where lines break, and then down."""

from collections.abc import Sequence

from makeready.css.properties import ACROSS, DOWN
from makeready.match.correspondence import Anchor, Correspondence
from makeready.match.steady import steady_anchors
from makeready.repair import solvers
from makeready.repair.candidates import Case
from makeready.repair.flow_search import FlowSearch
from makeready.repair.joint import turn_jointly
from makeready.repair.line_search import WORTH, LineSearch
from makeready.repair.objective import Workbench
from makeready.repair.parameters import Parameter

MOST_SOLVES = 2


async def lay_out(bench: Workbench, match: Correspondence) -> Workbench:
    flow = FlowSearch(bench, match)
    await flow.weigh()
    if await flow.take_helpful():
        bench, match = flow.bench, await flow.bench.correspondence()
    for axis in (ACROSS, DOWN):
        before = bench
        bench = await _solve(bench, match, axis)
        if axis == ACROSS and bench.patch != before.patch and bench.has_time:
            match = await bench.correspondence()
    return bench


async def _solve(bench: Workbench, match: Correspondence, axis: int) -> Workbench:
    """Rules that like elements share go first. One of them is singled out only for words that are then still off."""
    anchors = steady_anchors(match, axis)
    for lone in (False, True):
        if not anchors or not bench.has_time:
            break
        search = LineSearch(bench, match, anchors)
        search.layout, _ = await search.measure.layouts(bench)
        if lone:
            misses = zip(anchors, search.measure.misses(search.layout), strict=True)
            sure = [not miss or each.node in match.snapshot.words_within for each, miss in misses]
            layout = search.layout[sure]
            search = LineSearch(bench, match, [each for each, is_sure in zip(anchors, sure, strict=True) if is_sure])
            search.layout = layout
        for _ in range(MOST_SOLVES):
            if search.loss < WORTH or not bench.has_time:
                break
            if not await turn_jointly(search, await _parameters(search, axis, lone=lone), search.loss):
                break
        bench = search.bench
    return bench


async def _parameters(search: LineSearch, axis: int, *, lone: bool) -> list[Parameter]:
    anchors: Sequence[Anchor] = search.measure.anchors
    case = Case(search.bench, search.match, anchors=anchors, misses=search.measure.misses(search.layout).tolist())
    return [
        each
        for solver in solvers.LENGTHS
        for each in await solver(case)
        if isinstance(each, Parameter)
        and all(part.row.axis == axis for part in each.declarations)
        and (lone or not each.declarations[0].place.lone)
        # A length in place of an auto margin holds at one width only.
        and not (each.row.role == "margin" and "auto" in map(search.bench.written, each.declarations))
    ]
