"""Values for a length that no distance gives: keywords, resets, variables, and the other side's."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from statistics import mean

from makeready.css.properties import ACROSS, SIDES
from makeready.judge.differences import Discrepancy
from makeready.judge.measurement import Color
from makeready.judge.scene import model_of
from makeready.repair.candidates import Candidate, Case, Parameter
from makeready.repair.cascade import Declaration
from makeready.repair.prices import LEAST_SPACE, round_space
from makeready.repair.solvers.contexts import TALLEST_CONTROL

USUAL_TRACKS = ("1fr 1fr", "2fr 1fr", "1fr 2fr", "3fr 2fr", "2fr 3fr", "3fr 1fr", "1fr 3fr")
USUAL_RATIOS = ("1", "1.1", "1.15", "1.2", "1.25", "1.3", "1.4", "1.5", "1.6", "1.75")


def keywords(case: Case, declaration: Declaration, reason: Discrepancy) -> Iterator[Candidate]:
    """Taking a length away, so that the layout gives it."""
    row, written = declaration.row, case.stylist.written(declaration)
    if row.role == "leading":
        yield from (Candidate({declaration: each}, reason) for each in _ratios(case, declaration) if each != written)
    if row.kind == "tracks" and re.fullmatch(r"[\d.]+fr [\d.]+fr|repeat\(2, 1fr\)", written or ""):
        yield from (Candidate({declaration: each}, reason, -0.05) for each in USUAL_TRACKS if each != written)
    if percentage := _round_percentage(case, declaration, reason):
        yield Candidate({declaration: percentage}, reason, -0.05, is_measured=True)
    is_chance = row.role == "leading" and not case.is_exact
    for word in () if declaration.stands_for or is_chance else row.keywords:
        if (
            word != written
            and (row.role != "margin" or (row.axis == ACROSS and case.has_room(declaration.slots[0][0])))
            and not _needs_size(case, declaration, word)
        ):
            yield Candidate({declaration: word}, reason, -0.05)


def _round_percentage(case: Case, declaration: Declaration, reason: Discrepancy) -> str | None:
    """For a bar that fills a part of its track."""
    node = case.view.snapshot.nodes[declaration.slots[0][0]]
    comp, page, share = reason.first.comp, reason.first.page, model_of(node).width_share
    if not (case.is_bar(node) and declaration.property == reason.first.property == "width" and node.id in reason.nodes):
        return None
    if isinstance(comp, str | Color) or isinstance(page, str | Color) or not page:
        return None
    percent = 5 * round(20 * share * comp / page)
    return f"{percent}%" if abs(percent / 100 * page / share - comp) <= reason.first.error + 0.5 else None


def _needs_size(case: Case, declaration: Declaration, word: str) -> bool:
    """Without it, an empty box would collapse, and a card that nothing stretches would fit an export by chance."""
    snapshot, row = case.view.snapshot, declaration.row
    node = snapshot.nodes[declaration.slots[0][0]]
    if case.is_exact or row.role != "size":
        return False
    if not row.is_width:
        return case.would_collapse(declaration)
    is_alone = len(snapshot.children[node.parent]) == 1 and "flex" in snapshot.nodes[node.parent or 0].display
    is_card = node.box.height > TALLEST_CONTROL and (is_alone or not model_of(node).in_flow)
    return is_card and word == "auto" and node.paints and not node.media


def _ratios(case: Case, declaration: Declaration) -> Sequence[str]:
    """One line height for several type sizes was a ratio. So was one that is within a pixel of a usual one."""
    if declaration.has_several_sizes(case.view.snapshot):
        return USUAL_RATIOS
    nodes = [case.view.snapshot.nodes[x] for x, _ in declaration.slots if x in case.view.snapshot.nodes]
    heights = ((each.em, model_of(each).line_height) for each in nodes[:1] if case.is_exact)
    return [x for size, height in heights for x in USUAL_RATIOS if height and 0.01 < abs(float(x) * size - height) < 1]


async def own_resets(case: Case, differences: Sequence[Discrepancy]) -> list[Candidate]:
    """`margin: 0` for an element that the browser indents, where the comp does not."""
    found = []
    asked = {x.nodes[0]: x for x in differences if x.first.property in ("margin-left", "margin-right")}
    bodies = {x.id: each for each in differences[:1] for x in case.view.snapshot.nodes.values() if x.tag == "body"}
    for node, each in (bodies | asked).items():
        slot = node, ""
        if model_of(case.view.snapshot.nodes[slot[0]]).margin[0] and not case.cascade.winner(slot, "margin-left"):
            [ways] = await case.cascade.ways([(slot, "margin-left")])
            found += [Candidate({x.setting(f"margin-{side}"): "0" for side in SIDES}, each, -0.3) for x in ways[:1]]
    return found


def even_sides(parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """Of a left and a right that differ, each with the other's value."""
    for each in (x for x in parameters if len(x.declarations) == 1 and x.declarations[0].row.axis == ACROSS):
        if each.declarations[0].authored and each.start and each.setting.opposite not in (None, 0, each.start):
            yield each.offer(each.setting.opposite or 0)


def measured_sides(parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """Both sides at once, where one rule has them unlike and the judge has measured each."""
    sides = [x for x in parameters if x.is_named and x.declarations[0].row.opposite and x.unit.name != "em"]
    for one, other in combinations(sides, 2):
        first, second = one.declarations[0], other.declarations[0]
        if (first.rule_key, first.row.opposite) == (second.rule_key, second.property) and one.start != other.start:
            lengths = [max(0, x.measured or 0) for x in (one, other)]
            lengths = [mean(lengths)] * 2 if abs(lengths[0] - lengths[1]) < LEAST_SPACE else lengths
            patch = one.at(round_space(lengths[0])) | other.at(round_space(lengths[1]))
            yield Candidate(patch, one.reason, is_measured=True)


def auto_margins(case: Case, parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """In place of equal lengths that center a box."""
    for each in (x for x in parameters if len(x.declarations) == 2 and x.start):
        first = each.declarations[0]
        if (first.row.role, first.row.axis) == ("margin", ACROSS) and case.has_room(first.slots[0][0]):
            yield Candidate(dict.fromkeys(each.declarations, "auto"), each.reason, -0.2)


def mirrored_sides(parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """A left and a right the other way round, as in sections that have their picture on alternate sides."""
    sides = [x for x in parameters if x.declarations[0].row.axis == ACROSS and x.setting.opposite]
    for one, other in permutations(sides, 2):
        first, second = one.declarations[0], other.declarations[0]
        is_pair = (first.place, first.row.role) == (second.place, second.row.role) and first != second
        if is_pair and one.measured is not None and abs(one.measured - other.start) < 3 < abs(one.start - other.start):
            yield Candidate(one.at(other.start) | other.at(one.start), one.reason)


def variables(case: Case, parameters: Sequence[Parameter]) -> Iterator[Candidate]:
    """A rule that sets a variable and does not use it probably did."""
    for each in (x for x in parameters if len(x.declarations) <= 2):
        first = each.declarations[0]
        for name in (x for x in first.idle if re.search(first.row.hint or "$^", x)):
            yield Candidate(
                dict.fromkeys(each.declarations, f"var({name})"), each.reason, -0.05 - 0.05 * len(each.declarations)
            )
