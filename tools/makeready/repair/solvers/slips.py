"""Slips that the page itself shows. Each throws many distances, which lengths would only make up for one by one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.css.properties import BORDER_WIDTHS, DOWN, PROPERTIES, SIDES
from makeready.css.selectors import is_reset
from makeready.css.values import absolute, other_counts
from makeready.judge.differences import Discrepancy
from makeready.judge.layout.resets import BROWSERS_OWN
from makeready.judge.pairing.pictures import LARGEST_ICON
from makeready.judge.scene import model_of
from makeready.page.snapshot import Node
from makeready.repair.candidates import Candidate, Case
from makeready.repair.cascade import Declaration, Place
from makeready.repair.solvers.choices import USUAL_RATIOS
from makeready.repair.solvers.lengths import LAYOUT_KINDS

# One thought of the author's, however many declarations it takes.
SLIP = -0.3
MOST_RULES = 8
OF_CONTAINERS = [x for x in PROPERTIES.values() if x.role in ("gap", "tracks") or x.on in ("container", "flex")]
OF_BLOCKS = [x.name for x in PROPERTIES.values() if x.is_dimension or (x.role, x.axis) == ("margin", DOWN)]


async def slips(case: Case) -> list[Candidate]:
    snapshot, wrong = case.view.snapshot, [x for x in case.differences if x.kind in LAYOUT_KINDS]
    if not wrong:
        return []
    around = {x: wrong[0] for x in snapshot.nodes.values() if x.display == "table"}
    around |= {x: each for each in reversed(wrong) for x in snapshot.lineage(each.nodes[0])}
    found = [*_resets(case, wrong), *_border_boxes(case, wrong[0]), *await _pictures(case, wrong[0])]
    for node, reason in around.items():
        solvers = _containers, _inlines, _tables, _columns, _ratios
        found += [x for solver in solvers for x in solver(case, node, reason)]
        found += await _even_columns(case, node, reason)
    return found


def _containers(case: Case, node: Node, reason: Discrepancy) -> Iterator[Candidate]:
    """A `gap` or an alignment on a plain block does nothing, so its author meant a flex or a grid container."""
    owners = (case.cascade.winner((node.id, ""), row.name) for row in OF_CONTAINERS)
    if node.display == "block" and (idle := [x for x in owners if x and not x.is_reset]):
        meant = {"grid": any(x.row.role == "tracks" for x in idle), "flex": any(x.row.on == "flex" for x in idle)}
        place = case.cascade.winner((node.id, ""), "display") or idle[0].setting("display")
        yield from (Candidate({place: word}, reason, SLIP) for word in meant if meant[word] or not any(meant.values()))


def _inlines(case: Case, node: Node, reason: Discrepancy) -> Iterator[Candidate]:
    """Nor does a size, or a margin above or below, on an inline element."""
    for child in (x for x in case.in_flow(node) if x.display == "inline" and not x.media):
        owners = (case.cascade.winner((child.id, ""), name) for name in OF_BLOCKS)
        if idle := next((x for x in owners if x and not x.is_reset and x.authored not in ("0", "0px", "auto")), None):
            place = case.cascade.winner((child.id, ""), "display") or idle.setting("display")
            yield from (Candidate({place: word}, reason, SLIP) for word in ("block", "inline-block"))


def _tables(case: Case, node: Node, reason: Discrepancy) -> Iterator[Candidate]:
    """A row's border shows only in a table whose borders collapse."""
    rows = (x for x in case.verdict.scene.descendants(node.id) if x.tag in ("tr", "td", "th"))
    if node.display == "table" and any(case.cascade.winner((x.id, ""), y) for x in rows for y in BORDER_WIDTHS):
        own = (x for x in case.cascade.declarations if (node.id, "") in x.slots and not is_reset(x.place.selector))
        rule = next(own, Declaration(Place("table"), "display", ((node.id, ""),)))
        yield Candidate({rule.setting("border-collapse"): "collapse"}, reason, SLIP)


def _columns(case: Case, node: Node, reason: Discrepancy) -> Iterator[Candidate]:
    """Fewer, for a grid whose last row leaves some empty."""
    owner, children = case.cascade.winner((node.id, ""), "grid-template-columns"), case.in_flow(node)
    if owner and "grid" in node.display and children and node.box.right - children[-1].box.right > node.box.width / 6:
        yield from (Candidate({owner: x}, reason, SLIP) for x in other_counts(case.stylist.written(owner) or "")[::2])


async def _even_columns(case: Case, grid: Node, reason: Discrepancy) -> list[Candidate]:
    """Equal columns, for a grid that has several and sizes none."""
    slot = grid.id, ""
    display, tracks = (case.cascade.winner(slot, name) for name in ("display", "grid-template-columns"))
    if grid.display != "grid" or not display or tracks:
        return []
    [sizes] = await case.stylist.computed([(slot, "grid-template-columns")])
    patch = {display.setting("grid-template-columns"): f"repeat({len(sizes.split())}, 1fr)"}
    return [Candidate(patch, reason, SLIP)] * (len(sizes.split()) > 1)


def _ratios(case: Case, node: Node, reason: Discrepancy) -> Iterator[Candidate]:
    """In place of one line height in pixels that a rule gives to several sizes of type."""
    owner = case.cascade.winner((node.id, ""), "line-height")
    if owner and absolute(case.stylist.written(owner), 1) and owner.has_several_sizes(case.view.snapshot):
        yield from (Candidate({owner: each}, reason) for each in USUAL_RATIOS)


def _border_boxes(case: Case, reason: Discrepancy) -> Iterator[Candidate]:
    """For every element, where several have their padding on top of their size, or one on top of `100%` or `100vh`."""
    nodes, height = case.view.snapshot.nodes, case.view.stylist.page.viewport.height
    models = {x.id: model for x in nodes.values() if (model := model_of(x)).is_content_box}
    padded = [x for x, y in models.items() if any(y.sizes[at] and any(y.padding[at::2]) for at in (0, 1))]
    spilling = [x for x, y in models.items() if y.width_share and any(y.padding[::2])]
    spilling += [x for x in padded if abs(nodes[x].box.height - sum(models[x].padding[1::2]) - height) < 1]
    if spilling or len({case.verdict.scene.kind_of(x) for x in padded}) > 1:
        place = replace(_reset(case).setting("box-sizing"), slots=tuple((x, "") for x in {*padded, *spilling}))
        yield Candidate({place: "border-box"}, reason, 2 * SLIP)


async def _pictures(case: Case, reason: Discrepancy) -> list[Candidate]:
    """For those that are wider than their container, have their attribute's height, or sit on a baseline."""
    snapshot, wishes = case.view.snapshot, []
    for node in (x for x in snapshot.nodes.values() if x.media and model_of(x).in_flow and x.box.width > LARGEST_ICON):
        holders, slot = list(snapshot.lineage(node.parent))[:2], (node.id, "")
        if any(node.box.right > each.box.right + 2 for each in holders):
            wishes.append((slot, "width", "100%"))
        if model_of(node).sizes[1] and not case.cascade.winner(slot, "height"):
            wishes.append((slot, "height", "auto"))
        words = snapshot.words_within.get(node.parent or 0, ())
        if node.display == "inline" and not any(node.box.y < x.baseline < node.box.bottom + 4 for x in words):
            wishes.append((slot, "display", "block"))
    ways = await case.cascade.ways([(slot, name) for slot, name, _ in wishes[: 3 * MOST_RULES]])
    places = {x: value for own, (*_, value) in zip(ways, wishes, strict=False) for x in own[:2]}
    return [Candidate({x: value}, reason, SLIP) for x, value in places.items()]


async def window_fits(case: Case) -> list[Candidate]:
    """`max-width: 100%` for all that a fixed width makes wider than the window."""
    scene = case.verdict.scene
    wide = [
        (each.id, "")
        for each in scene.snapshot.nodes.values()
        if each.shown and each.box.width > scene.frame.width + 2 and model_of(each).in_flow
        if each.media or model_of(each).sizes[0] == "width"
    ]
    ways = await case.cascade.ways([(slot, "max-width") for slot in wide])
    patch = {each[0]: "100%" for each in ways if each}
    return [Candidate(patch, case.differences[0], SLIP)] if case.differences and 0 < len(patch) <= MOST_RULES else []


def _reset(case: Case) -> Declaration:
    """One in the rule for every element, or in a new such rule."""
    own = (x for x in case.cascade.declarations if re.match(r"\*(,|$)", x.place.rule or "") and not x.place.host)
    return next(own, Declaration(Place("*"), "margin", ()))


def _resets(case: Case, differences: Sequence[Discrepancy]) -> Iterator[Candidate]:
    """The rule for every element gives up its margins or padding, or takes the browser's own away from several."""
    reset, asked = _reset(case), next((x for x in differences if x.first.page == BROWSERS_OWN), None)
    reason = asked or differences[0]
    for family in ("margin", "padding") if asked or reset.place.rule else ():
        own = (x for x in case.cascade.declarations if x.order == reset.order and x.row.role == family)
        if patch := {x: "0" for x in own if not x.is_reset}:
            yield Candidate(patch, reason, SLIP)
        spaced = [each for each in case.view.snapshot.nodes.values() if any(getattr(model_of(each), family))]
        names = [f"{family}-{side}" for side in SIDES]
        bare = {name: [x for x in spaced if not case.cascade.winner((x.id, ""), name)] for name in names}
        if len({x.tag for name, own in bare.items() for x in own if model_of(x).space(name)}) > 1:
            ways = (replace(reset.setting(name), slots=tuple((x.id, "") for x in own)) for name, own in bare.items())
            yield Candidate({each: "0" for each in ways if each.slots}, reason, SLIP)
