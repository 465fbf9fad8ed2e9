"""Everything that an element-by-element look at a page gives: differences, tried edits and counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import anyio

from makeready.comp.build import Build
from makeready.comp.reading import read_comp
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.match.correspondence import Correspondence
from makeready.models.geometry import Box
from makeready.models.repair import Difference, Edit, ElementCount, Repair, Source
from makeready.page.snapshot import MOST_NODES, Snapshot
from makeready.progress import progress
from makeready.repair.cascade import Declaration
from makeready.repair.confirm import Worth, confirm, spare_phones
from makeready.repair.direct import as_edits, describe
from makeready.repair.explain.causes import ON_BOXES, box_of, explain
from makeready.repair.explain.discrepancy import Discrepancy
from makeready.repair.explain.remainder import remaining
from makeready.repair.objective import NEGLIGIBLE, Objective, View
from makeready.repair.patch import patch_css
from makeready.repair.search import Search
from makeready.repair.solvers.typography import TypeReader, TypeVerdict
from makeready.repair.tidying import tidy
from makeready.repair.trial import as_css
from makeready.store.workspace import Workspace

MOST_DIFFERENCES = 120
LARGE = 0.01
# What an agent must do by hand comes before what the patch does for it.
BY_HAND = ("missing", "words", "invented", "order")
OUT_OF_TIME = "The search used up its {:g} s, and these are the best repairs so far. Apply them and call again."


@dataclass(frozen=True)
class ViewFindings:
    elements: ElementCount
    elements_after: ElementCount
    after: Pixels
    """The page with the patch applied."""
    differences: list[Difference] = field(default_factory=list)


@dataclass(frozen=True)
class Findings:
    views: list[ViewFindings]
    edits: list[Edit] = field(default_factory=list)
    """The most useful first. Repair number n is `edits[n - 1]`."""
    worths: list[Worth] = field(default_factory=list)
    patch_css: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def differences(self) -> list[Difference]:
        return [each for view in self.views for each in view.differences]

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
    workspace: Workspace, build: Build, seconds: float = 30, other_views: Sequence[Build] = ()
) -> Findings:
    """Compare photographed pages with their comps, and search for `seconds` at most. The pages are left unpatched."""
    objective = Objective([await View.open(workspace, each) for each in (build, *other_views)])
    first, notes = objective.views[0], []
    if not first.snapshot.complete:
        notes.append(f"Only the first {MOST_NODES} elements were compared one by one.")
    worths: dict[Declaration, Worth] = {}
    verdicts: dict[View, list[TypeVerdict]] = {}
    for view in objective.views:
        if await view.error(as_css(objective.patch)) <= NEGLIGIBLE:
            continue
        await read_comp(workspace, view.build.comp)
        search = Search(await objective.bench(view, anyio.current_time() + seconds / len(objective.views)))
        if not (bench := await search.run()).has_time:
            notes.append(OUT_OF_TIME.format(seconds))
        await progress("Confirming each repair")
        objective.benches[view], found = await confirm(objective, await tidy(bench))
        worths |= found
        verdicts[view] = reader.verdicts if (reader := search.memory.get(TypeReader)) else []
    edits: dict[Declaration, Edit] = {}
    for view, bench in objective.benches.items():
        if narrowed := await spare_phones(bench):
            notes.append(f"{len(narrowed)} of the repairs would overflow a phone, and so apply to wide screens only.")
        edits |= zip(bench.patch, await as_edits(bench, view.snapshot, narrowed), strict=True)
    ranked = {each: edits[each] for each in sorted(worths, key=lambda each: -worths[each].gain)}
    views = [await _account(objective, view, ranked, verdicts.get(view, [])) for view in objective.views]
    differences = [each for view in views for each in view.differences]
    for number, each in enumerate(differences, 1):
        each.number = number
    return Findings(views, list(ranked.values()), [worths[each] for each in ranked], patch_css(edits.values()), notes)


async def _account(
    objective: Objective, view: View, edits: Mapping[Declaration, Edit], verdicts: Sequence[TypeVerdict]
) -> ViewFindings:
    css, bench = as_css(objective.patch), objective.benches.get(view)
    end = await view.photo(css)
    if view.start.error <= NEGLIGIBLE:
        count = len(_elements(view.snapshot, view.frame))
        await view.show("")
        return ViewFindings(
            ElementCount(matching=count, total=count), ElementCount(matching=count, total=count), end.raw
        )
    last = await view.correspondence(css) if end.error > NEGLIGIBLE else None
    left = await off_loop(remaining, last, verdicts) if last else []
    first = await view.correspondence("")
    mended = (
        await explain(bench, first, {key: each for key, each in edits.items() if key in bench.patch}) if bench else []
    )
    for each in left:
        if each.kind not in (*BY_HAND, "appearance"):
            each.box = box_of(first, each.nodes, by_words=each.kind not in ON_BOXES)
    observed = sorted([*mended, *left], key=lambda each: not _is_grave(each, first.frame))[:MOST_DIFFERENCES]
    selectors = await describe(view.build.page, (each.nodes for each in observed))
    await view.show("")
    numbers = {declaration: number for number, declaration in enumerate(edits, 1)}
    differences = [
        Difference(
            number=0,
            kind=each.kind,
            selector=selector,
            box=each.box.rounded(),
            comp=each.comp,
            page=each.page,
            displaced=len(each.displaced) or None,
            repairs=[numbers[cause] for cause in each.causes] or None,
            instruction=each.instruction,
        )
        for each, selector in zip(observed, selectors, strict=True)
    ]
    before = _count(first, [*mended, *left])
    after = _count(last, left) if last else ElementCount(matching=before.total, total=before.total)
    return ViewFindings(before, after, end.raw, differences)


def _is_grave(observed: Discrepancy, frame: Box) -> bool:
    """Wrong words, or something large that is lost or added."""
    worded = '"' in observed.comp + observed.page
    return observed.kind in BY_HAND and (worded or observed.box.area > LARGE * frame.area)


def _elements(snapshot: Snapshot, frame: Box) -> set[int]:
    """Those that put text or paint in the picture."""
    painted = {node.id for node in snapshot.nodes.values() if node.paints and node.box.overlap(frame)}
    return painted | {word.node for word in snapshot.words if word.ink.overlap(frame)}


def _count(match: Correspondence, observed: Sequence[Discrepancy]) -> ElementCount:
    snapshot = match.snapshot
    wrong = {anchor.node for anchor in match.anchors if abs(anchor.miss) > anchor.slack + 0.4}
    for each in observed:
        if each.kind in ("font-size", "font-weight", "letter-spacing", "typeface", "text-color"):
            heirs = (word.node for node in each.nodes for word in snapshot.words_within.get(node, []))
            wrong |= {
                node
                for node in heirs
                if any(
                    placed.likeness < 1 or placed.dx or placed.dy or each.kind == "text-color"
                    for placed in match.placed_within(node)
                )
            }
        elif each.kind != "missing":
            wrong |= {*each.nodes, *each.displaced}
    elements, missing = _elements(snapshot, match.frame), sum(each.kind == "missing" for each in observed)
    matching = len(elements - wrong)
    return ElementCount(matching=min(matching, len(elements) + missing - bool(observed)), total=len(elements) + missing)
