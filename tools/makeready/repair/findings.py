"""Everything that an element-by-element look at a page gives: differences, tried edits and counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import anyio

from makeready.comp.build import Build
from makeready.comp.reading import read_comp
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.match.correspondence import Correspondence
from makeready.match.pixel_error import PixelError
from makeready.models.geometry import Box
from makeready.models.repair import Difference, Edit, ElementCount, Repair, Source
from makeready.page.snapshot import MOST_NODES, Snapshot, take_snapshot
from makeready.progress import progress
from makeready.repair.cascade import Cascade
from makeready.repair.causes import box_of, explain
from makeready.repair.confirm import Worth, confirm, spare_phones
from makeready.repair.direct import as_edits, describe
from makeready.repair.discrepancy import Discrepancy
from makeready.repair.patch import patch_css
from makeready.repair.remainder import remaining
from makeready.repair.search import NEGLIGIBLE, Search
from makeready.repair.tidying import tidy
from makeready.repair.workbench import Workbench
from makeready.store.workspace import Workspace

MOST_DIFFERENCES = 120
LARGE = 0.01
# What an agent must do by hand comes before what the patch does for it.
BY_HAND = ("missing", "words", "invented", "order")


@dataclass(frozen=True)
class Findings:
    elements: ElementCount
    elements_after: ElementCount
    after: Pixels
    """The page with the patch applied."""
    differences: list[Difference] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    """The most useful first. Repair number n is `edits[n - 1]`."""
    worths: list[Worth] = field(default_factory=list)
    patch_css: str = ""
    notes: list[str] = field(default_factory=list)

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


async def find_repairs(workspace: Workspace, build: Build, seconds: float = 30) -> Findings:
    """Compare a photographed page with its comp, and search for `seconds` at most. The page is left unpatched."""
    page, comp = build.page, build.comp
    content, pixels = (
        await off_loop(workspace.resolve(comp.name, "comp").read_bytes),
        await off_loop(lambda: build.pixels),
    )
    metric = await off_loop(PixelError, comp.pixels, comp.ratio, content, comp.lossy, pixels)
    start = await off_loop(metric.measure, pixels)
    snapshot = await take_snapshot(page, comp.height)
    notes = [] if snapshot.complete else [f"Only the first {MOST_NODES} elements were compared one by one."]
    if start.error <= NEGLIGIBLE:
        count = len(_elements(snapshot, Box(x=0, y=0, width=comp.viewport.width, height=comp.height)))
        everything = ElementCount(matching=count, total=count)
        return Findings(everything, everything, start.raw, notes=notes)
    reading = await read_comp(workspace, comp)
    bench = Workbench(build, metric, reading, await Cascade.read(page), anyio.current_time() + seconds)
    bench.remember({}, start)
    first = await bench.correspondence(snapshot)
    search = Search(bench, workspace, first)
    await search.run()
    if not bench.has_time:
        notes.append(
            f"The search used up its {seconds:g} s, and these are the best repairs so far. Apply them and call again."
        )
    await progress("Confirming each repair")
    await tidy(bench, next(iter(snapshot.nodes.values())).font.size)
    worths = await confirm(bench, start)
    end = await bench.shoot()
    last = await search.correspondence() if end.error > NEGLIGIBLE else None
    left = await off_loop(remaining, last, metric, reading, search.verdicts) if last else []
    in_order = dict(zip(bench.patch, await as_edits(bench, snapshot, {}), strict=True))
    mended = await explain(bench, first, {each: in_order[each] for each in worths})
    for each in left:
        if each.kind not in (*BY_HAND, "appearance"):
            each.box = box_of(
                first, each.nodes, by_words=each.kind not in ("fill", "radius", "border", "shadow", "resized", "moved")
            )
    observed = sorted([*mended, *left], key=lambda each: not _is_grave(each, first.frame))[:MOST_DIFFERENCES]
    selectors = await describe(page, (each.nodes for each in observed))
    if narrowed := await spare_phones(bench):
        in_order = dict(zip(bench.patch, await as_edits(bench, snapshot, narrowed), strict=True))
        notes.append(f"{len(narrowed)} of the repairs would overflow a phone, and so apply to wide screens only.")
    await bench.show({})
    numbers = {declaration: number for number, declaration in enumerate(worths, 1)}
    differences = [
        Difference(
            number=number,
            kind=each.kind,
            selector=selector,
            box=each.box.rounded(),
            comp=each.comp,
            page=each.page,
            displaced=len(each.displaced) or None,
            repairs=[numbers[cause] for cause in each.causes] or None,
            instruction=each.instruction,
        )
        for number, (each, selector) in enumerate(zip(observed, selectors, strict=True), 1)
    ]
    before = _count(first, [*mended, *left])
    return Findings(
        elements=before,
        elements_after=_count(last, left) if last else ElementCount(matching=before.total, total=before.total),
        after=end.raw,
        differences=differences,
        edits=[in_order[each] for each in worths],
        worths=list(worths.values()),
        patch_css=patch_css(in_order.values()),
        notes=notes,
    )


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
