"""From the judge's differences to tried edits, each with what it mends and what it is worth."""

import logging
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace

from makeready.browser.page import ScriptError
from makeready.browser.repair_scripts import reword
from makeready.deadline import Deadline
from makeready.imaging.arrays import Pixels
from makeready.judge.differences import Discrepancy
from makeready.judge.rendering import drawn
from makeready.judge.verdict import Verdict
from makeready.models.repair import Difference, Edit, ElementCount, Repair, Source
from makeready.repair.cascade import Declaration
from makeready.repair.direct import as_edits
from makeready.repair.judged import JudgedView, JudgedViews
from makeready.repair.patch import patch_css
from makeready.repair.rewording import rewordings
from makeready.repair.rounds import Rounds
from makeready.repair.solvers.lengths import LAYOUT_KINDS
from makeready.repair.steps import Step
from makeready.repair.tidying import tidied
from makeready.repair.trial import without
from makeready.repair.veto import Veto
from makeready.store.workspace import Workspace

OUT_OF_TIME = (
    "The search ran short of its {:g} s. The verdict is whole, but no repair was tried for some differences. "
    "A larger time_budget tries more."
)
FAILED = "The search for repairs failed, which is a fault of Makeready. The verdict is whole."
SHADOW_TREE = "patch_css cannot reach into a shadow tree. Make those repairs in the component's own styles."
# Of the budget: the least that the search gets, and by when it ends. The rest is for locating and the report.
LEAST_SHARE, END_SHARE = 0.25, 0.92
COLOR_KINDS = ("text-color", "fill", "border")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Worth:
    gain: float
    confidence: float


@dataclass(frozen=True)
class Findings:
    edits: list[Edit] = field(default_factory=list)
    """The most useful first. Repair number n is `edits[n - 1]`."""
    worths: list[Worth] = field(default_factory=list)
    mends: list[set[str]] = field(default_factory=list)
    """For each edit, the ids of the differences that it closes."""
    patch_css: str = ""
    after: list[Pixels] = field(default_factory=list)
    """Each view with all the repairs made. Empty if there are none."""
    elements_after: list[ElementCount] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def linked(self, differences: Sequence[Difference]) -> list[Difference]:
        """Each with the numbers of the repairs that close it."""
        numbers = ([n for n, ids in enumerate(self.mends, 1) if each.id in ids] for each in differences)
        return [each.model_copy(update={"repairs": x or None}) for each, x in zip(differences, numbers, strict=True)]

    def repairs(self, sources: Sequence[Source]) -> list[Repair]:
        return [
            Repair(
                number=number,
                selector=edit.selector,
                property=edit.property,
                current=edit.current,
                proposed=edit.value,
                gain=worth.gain,
                confidence=worth.confidence,
                source=source,
            )
            for number, (edit, worth, source) in enumerate(zip(self.edits, self.worths, sources, strict=True), 1)
        ]


async def find_repairs(
    workspace: Workspace,
    verdicts: Sequence[Verdict],
    seconds: float,
    left_alone: Collection[str],
    spent: float = 0,
    written: Collection[tuple[str, str]] = (),
) -> Findings:
    """Edits that mend the views' differences, but for those whose ids are `left_alone`. The pages stay as they were.

    `seconds` is for each view, and `spent` is what the call has used of that already. `written` has the selector and
    longhand of what earlier calls have set.
    """
    if all(each.id in left_alone for verdict in verdicts for each in verdict.differences):
        return Findings()
    whole = seconds * len(verdicts)
    deadline = Deadline(max(LEAST_SHARE * whole, END_SHARE * whole - spent))
    async with AsyncExitStack() as stack:
        builds = [await stack.enter_async_context(drawn(each.build, each.rendering)) for each in verdicts]
        views = await JudgedViews.open(workspace, builds, verdicts, deadline, left_alone, written)
        try:
            found = await _search(views)
        except (ArithmeticError, LookupError, ValueError, ScriptError):
            logger.exception("The search failed.")
            found = Findings(notes=[FAILED])
        for each in views.judged:
            await reword(each.build.page, undo=True)
            await each.view.stylist.show()
    return replace(found, notes=[*found.notes, *[OUT_OF_TIME.format(seconds)] * deadline.was_missed])


async def _search(views: JudgedViews) -> Findings:
    words = await rewordings(views)
    await Rounds(views, Veto(views)).run()
    styles = await _edits(views)
    left = sum(len(each.verdict.differences) for each in views.judged)
    total = left + len(words) + sum(gain for _, gain, _, _ in styles)
    distinct = {edit.model_dump_json(): edit for edit in words.values()}.values()
    ranked = [(edit, 1.0, 0.9, {x for x in words if words[x] == edit}) for edit in distinct]
    ranked += sorted(styles, key=lambda each: -each[1])
    if not ranked:
        return Findings()
    return Findings(
        [edit for edit, *_ in ranked],
        [Worth(round(min(1, max(gain, 0) / total), 4), confidence) for _, gain, confidence, _ in ranked],
        [ids for *_, ids in ranked],
        patch_css(edit for edit, *_ in styles),
        [each.verdict.scene.clean for each in views.judged],
        [each.verdict.elements for each in views.judged],
        [SHADOW_TREE] * any(edit.host for edit, *_ in styles),
    )


async def _edits(views: JudgedViews) -> list[tuple[Edit, float, float, set[str]]]:
    """In the patch's order, each with its gain, its confidence and what it mends."""
    found: dict[Declaration, tuple[Edit, float, float, set[str]]] = {}
    places = {key: at for at, key in enumerate(views.search.patch)}
    order: dict[Declaration, int] = {}
    for judged in views.judged:
        view = judged.view
        steps = {key: step for step in views.search.steps if step.view is view for key in step.patch}
        own = {
            key: value
            for key, value in views.search.patch.items()
            if (key in steps and value != key.authored) or (key in steps and key.order < 0)
        }
        patch = tidied(own, view.stylist.cascade, view.snapshot.rem, views.search.patch)
        for key, edit in zip(patch, await as_edits(view.stylist.under(patch), view.snapshot), strict=True):
            parts = [each for each in own if each.rule_key == key.rule_key and each.sets_part_of(key)]
            made = list(dict.fromkeys(steps[each] for each in parts))
            gain = sum(steps[each].gain / len(steps[each].patch) for each in parts)
            mends = {name for step in made for name in _mended(views, judged, step)}
            if edit.value == edit.current:
                # It keeps what another edit would change, and what it changes is that edit's value.
                alone, rest = {replace(key, authored=None): patch[key]}, without(views.search.patch, parts)
                [edit] = await as_edits(view.stylist.under(alone), view.snapshot, rest)
            if edit.value != edit.current:
                edit = edit.model_copy(update={"error": _error_bar(judged, key, made[0])})
                found[key] = edit, gain, _confidence(views, judged, key, mends), mends
                order[key] = max(places[each] for each in parts)
    return [found[key] for key in sorted(found, key=order.__getitem__)]


def _error_bar(judged: JudgedView, key: Declaration, step: Step) -> float | None:
    """How far the writer may move the value, to give it one of the project's tokens."""
    reason, pairs = step.reason, judged.first.pairs
    if step.aspect == "layout":
        return pairs.noise.edge if pairs and key.row.kind == "length" else None
    if step.aspect == "style" and isinstance(reason, Discrepancy) and key.row.kind in ("color", "length"):
        return reason.first.error * (0.8 if reason.kind == "radius" else 1)
    return None


def _mended(views: JudgedViews, own: JudgedView, step: Step) -> set[str]:
    """Of the differences that the caller is shown: those like the one that asked for the step, in any view."""
    reason, found = step.reason, set()
    assert isinstance(reason, Discrepancy)
    snapshot = own.first.scene.snapshot
    listed = [
        x for x in zip(own.first.differences, own.first.discrepancies, strict=True) if x[0].id not in views.left_alone
    ]
    styled = {node for key in step.patch for node, _ in key.slots}
    kinds = set(LAYOUT_KINDS) if step.aspect == "layout" else {reason.kind, *(key.row.difference for key in step.patch)}
    kinds = {*kinds, *COLOR_KINDS} if reason.kind in COLOR_KINDS and any(x.stands_for for x in step.patch) else kinds
    left = {each.id for each in own.verdict.differences}
    for told, each in listed:
        is_reached = not styled.isdisjoint(
            snapshot.with_ancestors(each.nodes[:1]) if step.aspect != "layout" else each.nodes
        )
        is_reached |= step.aspect == "style" and any(key.stands_for for key in step.patch)
        is_same = (each.kind, each.nodes[0], each.property_name) == (reason.kind, reason.nodes[0], reason.property_name)
        if is_same or (each.kind in kinds and is_reached and told.id not in left):
            found.add(told.id)
    if not found and listed:
        # It showed only once another was mended, and belongs to the nearest.
        above = snapshot.with_ancestors(reason.nodes[:1])
        found.add(
            max(listed, key=lambda x: (len(above & snapshot.with_ancestors(x[1].nodes[:1])), x[1].kind in kinds))[0].id
        )
    named = {(told.kind, told.selector, told.property) for told, _ in listed if told.id in found}
    for other in (each for each in views.judged if each is not own):
        open_ids = {each.id for each in other.verdict.differences}
        found |= {
            x.id for x in other.first.differences if (x.kind, x.selector, x.property) in named and x.id not in open_ids
        }
    return found


def _confidence(views: JudgedViews, judged: JudgedView, key: Declaration, mends: set[str]) -> float:
    """By whether the judge finds its differences gone, how much else is still wrong, and how exact the comp is."""
    left = [each for view in views.judged for each in view.verdict.differences if each.id not in views.left_alone]
    source = judged.first.pairs.noise.source if judged.first.pairs else "render"
    surest = {"render": 0.99, "export": 0.95, "drawing": 0.8}[source] - 0.07 * (key.authored is None)
    if not mends or not mends.isdisjoint(each.id for each in left):
        return 0.6
    return round(surest - 0.08 * (key.row.is_layout_length and bool(left)), 2)
