"""Turn a page's flaws and off-brand values into tried edits, each with its place in the source."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from makeready.brand.exports.css import variable
from makeready.brand.flaws.flaw import Flaw
from makeready.brand.off_brand import OffBrandUse, find_off_brand, own_variables
from makeready.brand.recipes import TIRING
from makeready.brand.verify import Verification
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.still import thaw
from makeready.css.properties import property_of
from makeready.css.selectors import is_reset
from makeready.css.style_target import StyleTarget
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.contrast import contrast
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.offers import Placement
from makeready.models.repair import Edit
from makeready.models.verification import OffBrandValue
from makeready.page.recording import selectors_for
from makeready.page.snapshot import Snapshot
from makeready.repair.direct import edits_for
from makeready.source.locate import locate
from makeready.store.workspace import Workspace

MOST_VALUES, MOST_FLAWS, MOST_SPARED = 8, 12, 100
# These place things all over a site, so a color on one would reach other pages' text.
GRID_CLASS = re.compile(r"\.(row|container(-\w+)?|col(umns?)?(-[\w-]+)?|grid|flex|d-[\w-]+|[mp][trblxyse]?-[\w-]+)")


@dataclass(frozen=True)
class Mends:
    values: list[OffBrandValue] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """Where each value shows."""
    placements: list[Placement] = field(default_factory=list)


@dataclass(frozen=True)
class _Example:
    selector: str
    box: Box
    property: str | None = None
    written: str | None = None


@dataclass(frozen=True)
class _Case:
    use: OffBrandUse
    want: StyleTarget[str]
    box: Box
    is_optional: bool
    """It is not told if it needs no edit."""
    nodes: Sequence[int] = ()


@page_script("brand/examples")
async def _describe_examples(page: LivePage, numbers: Sequence[int]) -> list[_Example]:
    """The elements that rows of the census refer to by number."""


@page_script("brand/utilities")
async def _utilities(page: LivePage, selectors: Sequence[str]) -> list[str]:
    """Those that are one utility class."""


async def mend(page: LivePage, workspace: Workspace, snapshot: Snapshot, verification: Verification) -> Mends:
    """`page` is the one that was observed. Its flaws come before its off-brand values."""
    flaws, uses = verification.flaws, [] if verification.target.interruption else find_off_brand(verification)
    if not flaws and not uses:
        return Mends()
    # What inherits a changed body face is mended with the body.
    faces = {use.proposed for use in uses if use.token == variable("font", "body")}
    cases = [case for case in await _flaw_cases(page, snapshot, flaws) if case.use.proposed not in faces]
    # One value may come from several rules. Each value's first example is tried before any one's second.
    turns = sorted(((turn, use, n) for use in uses for turn, n in enumerate(use.examples)), key=lambda c: c[0])
    turns = turns[: MOST_VALUES - len(cases) // 2]
    taken = [(case.box, case.want.property) for case in cases]
    for (turn, use, _), element in zip(turns, await _describe_examples(page, [n for *_, n in turns]), strict=True):
        want = _want(use, element)
        # A line height that needs no edit is a proportion, and follows its new size by itself.
        is_optional = bool(turn) or property_of(want.property).role == "leading"
        if (element.box, want.property) not in taken:
            cases.append(_Case(use, want, element.box, is_optional))
    wanted = {case.want: case for case in cases}
    tried = await _try(page, list(wanted), _spared(snapshot, cases), own_variables(verification))
    fills = [(wanted[x].nodes, own) for x, own in zip(wanted, tried, strict=True) if property_of(x.property).is_fill]
    unpainted = {x for nodes, _ in fills for x in nodes} - {x for nodes, own in fills if own for x in nodes}
    for at, case in enumerate(wanted.values()):
        # An ink that was chosen for a new fill may not show on the old one.
        if property_of(case.want.property).is_ink and unpainted & snapshot.with_ancestors(case.nodes):
            tried[at] = None
        elif case.nodes and (own := tried[at]) and own[0].selector in verification.brand.declared.variants:
            page.note(f"Take the class {quoted(own[0].selector, 60)} off. It is the brand's, so it was not restyled.")
            tried[at] = None
        elif any(_is_too_broad(each, case.want.property) for each in tried[at] or ()):
            tried[at] = None
    edits = [edit for each in tried for edit in each or ()]
    placements = await locate(page, workspace, edits)
    # Where the class cannot be swapped in the source, the edit would redefine it for all its users.
    unplaced = [
        x.edit.selector for x in placements if (x.source.note or not x.spots) and not (x.done_by or x.source.swap)
    ]
    if unplaced and (utilities := await _utilities(page, unplaced)):
        page.note(
            f"Swap these utility classes, which were not restyled: {quoted(', '.join(sorted({*utilities})), 120)}."
        )
        tried = [None if any(each.selector in utilities for each in own or ()) else own for own in tried]
        edits = [edit for each in tried for edit in each or ()]
        placements = await locate(page, workspace, edits)
    mends = Mends(placements=placements)
    for case, own in zip(wanted.values(), tried, strict=True):
        if own == [] and case.is_optional:
            continue
        numbers = [edits.index(edit) + 1 for edit in own or ()]
        mends.boxes.append(case.box)
        mends.values.append(
            OffBrandValue(
                category=case.use.category,
                selector=case.want.subject[:200],
                property=case.want.property,
                current=case.use.current,
                proposed=case.use.proposed,
                token=case.use.token,
                source=mends.placements[numbers[0] - 1].source if numbers else None,
                repairs=numbers,
            )
        )
    return mends


def _is_too_broad(edit: Edit, name: str) -> bool:
    """Spacing in a rule for every element is wrong at any value of the brand's, and so is an ink on a grid's class."""
    row = property_of(name)
    return (row.is_spacing and is_reset(edit.rule or "")) or (row.is_ink and bool(GRID_CLASS.fullmatch(edit.selector)))


async def _flaw_cases(page: LivePage, snapshot: Snapshot, flaws: Sequence[Flaw]) -> list[_Case]:
    """Elements that want the same value are asked for together, so that one shared rule can answer."""
    groups: dict[tuple[str, ...], tuple[OffBrandUse, list[int]]] = {}
    taken = set[tuple[int, str]]()
    repainted = {node for each in flaws if "background-color" in each.mends for node in each.nodes}
    for flaw in flaws:
        # A label that is given another ground needs no other ink.
        nodes = [x for x in flaw.nodes if flaw.check != "legibility" or not repainted & snapshot.with_ancestors([x])]
        wants = [(node, name, *values) for name, values in flaw.mends.items() for node in nodes]
        for node, name, current, value in [*wants, *_inks(snapshot, flaw)]:
            setting = snapshot.nodes[node].setting if node in snapshot.nodes else None
            if name == "tilt" and setting and setting.tilt:
                node, name, value = setting.tilt.node, setting.tilt.property, "none"
            if node in snapshot.nodes and (node, name) not in taken:
                taken.add((node, name))
                use = OffBrandUse(flaw.check, name, current, value, flaw.token, [])
                # Gaps are measured, so that one rule gives several. Other values differ where their rules do.
                groups.setdefault((name, value, current * (flaw.check != "room")), (use, []))[1].append(node)
    chosen = list(groups.values())[:MOST_FLAWS]
    selectors = await selectors_for(page, [nodes for _, nodes in chosen])
    return [
        _Case(
            use,
            StyleTarget(", ".join(own), use.property, use.proposed),
            snapshot.nodes[nodes[0]].box,
            False,
            nodes,
        )
        for (use, nodes), own in zip(chosen, selectors, strict=True)
        if own
    ]


def _inks(snapshot: Snapshot, flaw: Flaw) -> Iterator[tuple[int, str, str, str]]:
    """Text that a mended fill would hide takes the ink that goes with that fill."""
    if not (flaw.model and flaw.model.ground and "background-color" in flaw.mends):
        return
    for node in snapshot.nodes.values():
        holders = (x.id for x in snapshot.lineage(node.id) if x.id in flaw.nodes or x.pictured or x.fill[3] > 0.9)
        is_on_it = node.setting and node.setting.words and next(holders, None) in flaw.nodes
        if is_on_it and contrast(node.color, from_hex(flaw.model.ground)) < TIRING:
            yield node.id, "color", to_hex(node.color[:3]), flaw.model.styles["color"]


def _spared(snapshot: Snapshot, cases: Sequence[_Case]) -> dict[str, list[int]]:
    """What is right must stay so, though it shares a rule or a variable with a flaw. One of each kind tells."""
    spared = {}
    # A box's height follows from what it holds.
    for name in {x.want.property for x in cases if x.nodes and not property_of(x.want.property).is_dimension}:
        flawed = {node for case in cases if case.want.property == name for node in case.nodes}
        boxes = [case.box for case in cases if case.want.property == name and not case.nodes]
        right = (
            each
            for each in snapshot.nodes.values()
            if each.setting
            and (each.setting.words or (each.setting.role and not property_of(name).inherited))
            and each.box not in boxes
            and flawed.isdisjoint(x.id for x in snapshot.lineage(each.id))
        )
        spared[name] = list({(each.tag, each.classes, each.color): each.id for each in right}.values())[:MOST_SPARED]
    return spared


def _want(use: OffBrandUse, element: _Example) -> StyleTarget[str]:
    value = use.proposed
    if durations := element.written:
        times = (f"{round(float(time.removesuffix('s')) * 1000)}ms" for time in durations.split(", "))
        value = ", ".join(use.proposed if time == use.current else time for time in times)
    return StyleTarget(element.selector, use.property or element.property or "", value)


async def _try(
    page: LivePage, wants: Sequence[StyleTarget[str]], spared: Mapping[str, Sequence[int]], variables: Sequence[str]
) -> list[list[Edit] | None]:
    """Motion comes last: with transitions on, no other value could be read back at once."""
    motion = [want for want in wants if property_of(want.property).kind == "time"]
    still = [want for want in wants if want not in motion]
    tried = dict(zip(still, await edits_for(page, still, spared, barred=variables), strict=True)) if still else {}
    if motion:
        await thaw(page)
        tried |= zip(motion, await edits_for(page, motion, barred=variables), strict=True)
    return [tried[want] for want in wants]
