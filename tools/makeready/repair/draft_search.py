"""Lay out a page that is wrong all over: across first, since widths decide where lines break, and then down."""

from collections.abc import Callable, Sequence

from makeready.css.properties import ACROSS, DOWN
from makeready.css.selectors import is_reset
from makeready.match.anchors import Anchor
from makeready.match.correspondence import Correspondence
from makeready.match.steady import steady_anchors
from makeready.repair import solvers
from makeready.repair.candidates import Case
from makeready.repair.flow_search import FlowSearch
from makeready.repair.joint import turn_jointly
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.line_search import WORTH, LineSearch
from makeready.repair.objective import Workbench
from makeready.repair.parameters import Parameter
from makeready.repair.trial import Patch

MOST_SOLVES = 3
# In pixels. Among many faults, a keyword that mends less does so by chance.
LONG_BREAK = 60
Allowed = Callable[[Parameter], bool]


async def lay_out(bench: Workbench, match: Correspondence) -> Workbench:
    if choices := await _choices(bench, match, (ACROSS, DOWN), least_break=LONG_BREAK):
        bench = bench.plus(choices)
        match = await bench.correspondence()
    for axis in (ACROSS, DOWN):
        anchors = steady_anchors(match, axis)
        solved = await _solve(bench, match, anchors, _is_shared)
        # Some keywords show their worth only among right lengths, which are then solved anew without their imitations.
        if solved.patch != bench.patch and (choices := await _choices(solved, match, (axis,))):
            rival = await _solve(bench.plus(choices), match, anchors, _is_shared)
            if await _cost(rival, match, anchors) < await _cost(solved, match, anchors):
                solved = rival
        if axis == DOWN:
            solved = await _solve(solved, match, anchors, _sets_pitch)
        solved = await _solve(solved, match, await _surest(solved, match, anchors), lambda _: True)
        if axis == ACROSS and solved.patch != bench.patch and solved.has_time:
            match = await solved.correspondence()
        bench = solved
    return bench


def _is_shared(parameter: Parameter) -> bool:
    return not parameter.declarations[0].place.lone


def _sets_pitch(parameter: Parameter) -> bool:
    """Of the lengths that people write, only a line height gives rows a pitch between two whole pixels."""
    return parameter.row.role == "leading" and len(parameter.declarations[0].slots) > 2


async def _cost(bench: Workbench, match: Correspondence, anchors: Sequence[Anchor]) -> float:
    measure = LayoutLoss(match, anchors)
    return float(measure.loss((await measure.layouts(bench))[0])) + WORTH * sum(each.price for each in bench.patch)


async def _choices(bench: Workbench, match: Correspondence, axes: Sequence[int], least_break: float = 0) -> Patch:
    flow = FlowSearch(bench, match)
    await flow.weigh(axes)
    # Lines that break at other words get the right width instead.
    flow.options = [x for x in flow.options if not any(key.row.only_wraps for key in x.patch)]
    await flow.take_helpful(for_a_push=True, least_break=least_break)
    return {key: value for key, value in flow.bench.patch.items() if bench.patch.get(key) != value}


async def _surest(bench: Workbench, match: Correspondence, anchors: Sequence[Anchor]) -> list[Anchor]:
    """One of several like elements is singled out for its words, and not for a bare box that may be mismatched."""
    measure = LayoutLoss(match, anchors)
    misses = zip(anchors, measure.misses((await measure.layouts(bench))[0]), strict=True)
    return [each for each, miss in misses if not miss or each.node in match.snapshot.words_within]


async def _solve(bench: Workbench, match: Correspondence, anchors: Sequence[Anchor], allowed: Allowed) -> Workbench:
    if not anchors:
        return bench
    search = LineSearch(bench, match, anchors)
    search.layout, _ = await search.measure.layouts(bench)
    for _ in range(MOST_SOLVES):
        if search.loss < WORTH or not bench.has_time:
            break
        parameters = list(filter(allowed, await _parameters(search, anchors[0].side % 2)))
        if not await turn_jointly(search, await search.calibrated(parameters), search.loss):
            break
    return search.bench


async def _parameters(search: LineSearch, axis: int) -> list[Parameter]:
    anchors: Sequence[Anchor] = search.measure.anchors
    case = Case(search.bench, search.match, anchors=anchors, misses=search.measure.misses(search.layout).tolist())
    wrapping = search.match.snapshot.with_ancestors(search.match.rewrapped)

    def is_natural(parameter: Parameter) -> bool:
        first, role = parameter.declarations[0], parameter.row.role
        if role == "limit" and search.bench.written(first) is None:
            return any(node in wrapping for node, _ in first.slots)
        if role == "border" or (role == "leading" and first.place.lone):
            return False
        if first.authored is None and parameter.row.is_spacing and is_reset(first.place.rule or ""):
            return False
        # A length in place of an auto margin holds at one width only.
        return role != "margin" or "auto" not in map(search.bench.written, parameter.declarations)

    found = [each for solver in solvers.LENGTHS for each in await solver(case) if isinstance(each, Parameter)]
    on_axis = (each for each in found if all(part.row.axis == axis for part in each.declarations))
    return list(filter(is_natural, on_axis))
