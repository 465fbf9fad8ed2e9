"""The judge: one look at a page beside its comp, and every difference between them. It tries no edit."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2

from makeready.browser.repair_scripts import describe_groups
from makeready.comp.build import Build
from makeready.comp.reading import overrule_by_page, read_comp
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.imaging.compression import Compression
from makeready.judge.differences import Discrepancy, differences_of
from makeready.judge.far_off import is_far_off
from makeready.judge.measure import measure
from makeready.judge.pairing.finding import pair
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities.typefaces import Typefaces
from makeready.judge.reach import further_reach, usual_reach
from makeready.judge.rendering import AS_IT_IS, UNHINTED, Rendering, drawn, is_hinted, reproducing
from makeready.judge.scene import UNSEEN_STEP, Scene
from makeready.judge.texts import Text
from makeready.models.reading import CompReading
from makeready.models.repair import Difference, ElementCount, Tolerance
from makeready.page.recording import MOST_NODES, take_snapshot
from makeready.store.workspace import Workspace

# In CSS pixels: how far places and box sizes may be off. A comp that this browser can reproduce has no such slack
# unless it is `loose`. Even `strict` has some, since a browser rounds each line to a pixel and a design tool does not.
TOLERANCES: dict[Tolerance, float] = {"strict": 0.7, "normal": 2, "loose": 4}
MOST_DIFFERENCES = 120
# Among many differences, mending some brings this share more into view.
UNCOVERED = 0.15
UNREAD = CompReading(background="#ffffff", lines=[], surfaces=[])


@dataclass(frozen=True)
class Standing:
    """How near a page is to its comp."""

    differences: int
    matching: int
    misfits: dict[str, float]
    """The weight of the differences, by their kind."""

    @property
    def misfit(self) -> float:
        return sum(self.misfits.values())

    def is_worse_than(self, before: "Standing") -> bool:
        has_more = self.differences > (1 + UNCOVERED) * before.differences and self.misfit > before.misfit
        return has_more and self.matching <= before.matching


@dataclass(frozen=True, eq=False)
class Verdict:
    build: Build
    scene: Scene
    tolerance: Tolerance
    elements: ElementCount
    typefaces: Typefaces
    differences: list[Difference] = field(default_factory=list)
    """The gravest first. Their numbers, views, sources and repairs are the caller's to give."""
    discrepancies: list[Discrepancy] = field(default_factory=list)
    """One for each difference, with its elements and measurements."""
    drifts: list[Discrepancy] = field(default_factory=list)
    """The first things out of place, and large spaces below a box, which other differences may account for."""
    pairs: Pairs | None = None
    """None if the page has the comp's very pixels."""
    texts: list[Text] = field(default_factory=list)
    rendering: Rendering = AS_IT_IS
    """How the page was drawn to be judged."""
    is_far_off: bool = False
    """Too far for edits."""
    notes: list[str] = field(default_factory=list)

    @property
    def is_exact(self) -> bool:
        """Whether the comp has this browser's own pixels."""
        return self.pairs is None or self.pairs.noise.source == "render"

    @property
    def standing(self) -> Standing:
        misfits: dict[str, float] = {}
        for each in self.discrepancies:
            misfits[each.kind] = misfits.get(each.kind, 0) + each.misfit
        return Standing(len(self.differences), self.elements.matching, misfits)

    @property
    def slack(self) -> float:
        return slack_of(self.pairs, self.tolerance) if self.pairs else 0


def slack_of(pairs: Pairs, tolerance: Tolerance) -> float:
    return 0 if pairs.noise.source == "render" and tolerance != "loose" else TOLERANCES[tolerance]


async def judge(workspace: Workspace, build: Build, tolerance: Tolerance = "normal") -> Verdict:
    """The page is left as it was."""
    scene = await scene_of(build, build.as_it_stood)
    notes = [f"Only the first {MOST_NODES} elements were compared one by one."] * (not scene.snapshot.complete)
    blank = Verdict(build, scene, tolerance, _count(scene, []), Typefaces(workspace), notes=notes)
    if await off_loop(_is_same, scene):
        return blank
    blank = replace(blank, notes=[*notes, *await overrule_by_page(workspace, build.comp, scene.snapshot.words)])
    pairs = await _paired(workspace, build, scene)
    is_foreign = pairs.noise.source != "render"
    if is_foreign and not scene.compression.jpeg and (rendering := await reproducing(build, pairs)):
        return await _judge_drawn(workspace, replace(blank, rendering=rendering))
    verdict = await _judge_pairs(workspace, blank, pairs)
    if is_foreign and verdict.differences and await is_hinted(build, pairs):
        unhinted = await _judge_drawn(workspace, replace(blank, rendering=Rendering(UNHINTED)))
        verdict = min(unhinted, verdict, key=lambda each: len(each.differences))
    return verdict


async def _judge_drawn(workspace: Workspace, blank: Verdict) -> Verdict:
    async with drawn(blank.build, blank.rendering) as redrawn:
        return replace(await judge_again(workspace, redrawn, blank), build=blank.build)


async def judge_again(workspace: Workspace, build: Build, earlier: Verdict) -> Verdict:
    """With a new picture, of a page that is being drawn as for the `earlier` verdict and may have been restyled."""
    scene = await scene_of(build, await build.reshoot(), earlier.rendering)
    blank = Verdict(build, scene, earlier.tolerance, _count(scene, []), earlier.typefaces)
    blank = replace(blank, rendering=earlier.rendering, notes=earlier.notes)
    if await off_loop(_is_same, scene):
        return blank
    return await _judge_pairs(workspace, blank, await _paired(workspace, build, scene, earlier.pairs))


async def scene_of(build: Build, pixels: Pixels, rendering: Rendering = AS_IT_IS) -> Scene:
    """Without the comp's reading."""
    comp, still = build.comp, build.still
    snapshot = await take_snapshot(build.page, usual_reach(build), with_box_model=True)
    compression = await off_loop(Compression.of, comp.pixels, comp.content, comp.lossy, pixels)
    ignored, is_hinted = [*still.ignored, *still.excluded], rendering == AS_IT_IS
    return Scene(comp.pixels, pixels, comp.ratio, compression, snapshot, UNREAD, ignored, build.part, is_hinted)


async def _paired(workspace: Workspace, build: Build, scene: Scene, earlier: Pairs | None = None) -> Pairs:
    pairs = await off_loop(pair, replace(scene, reading=await read_comp(workspace, build.comp)), earlier)
    if not (reach := await further_reach(build.page, pairs)):
        return pairs
    snapshot = await take_snapshot(build.page, reach, with_box_model=True)
    return await off_loop(pair, replace(pairs.scene, snapshot=snapshot), earlier)


async def _judge_pairs(workspace: Workspace, blank: Verdict, pairs: Pairs) -> Verdict:
    scene, build, tolerance = pairs.scene, blank.build, blank.tolerance
    measured, texts = await measure(workspace, build, pairs, slack_of(pairs, tolerance), blank.typefaces)
    found, drifts = (
        differences_of(scene, (x for x in measured if x.is_masked == each), drift=tolerance != "loose")
        for each in (False, True)
    )
    return replace(
        blank,
        scene=scene,
        elements=_count(scene, found),
        differences=await _worded(build, found[:MOST_DIFFERENCES]),
        discrepancies=found[:MOST_DIFFERENCES],
        drifts=drifts,
        pairs=pairs,
        texts=texts,
        is_far_off=is_far_off(pairs, found),
    )


def _is_same(scene: Scene) -> bool:
    return bool(cv2.norm(scene.comp, scene.page, cv2.NORM_INF) <= UNSEEN_STEP)


async def _worded(build: Build, found: Sequence[Discrepancy]) -> list[Difference]:
    groups = [group for each in found for group in (each.nodes, *([node] for _, node in each.first.mentions))]
    names = iter(await describe_groups(build.page, groups) if groups else ())
    capture, differences = build.page.capture, list[Difference]()
    view = f"{build.comp.sha256} {build.comp.viewport} {capture.color_scheme} {capture.steps}"
    for each in found:
        selector, (theirs, ours) = next(names)[:300], each.told()
        more = [sentence.format(f"`{next(names)[:120]}`") for sentence, _ in each.first.mentions]
        # Several things may be missing from one element.
        subject = f"{view} {each.kind} {each.property_name} {selector} {theirs * (each.kind == 'missing')}"
        while (name := hashlib.sha256(subject.encode(errors="replace")).hexdigest()[:6]) in {x.id for x in differences}:
            subject += "+"
        differences.append(
            Difference(
                number=0,
                id=name,
                kind=each.kind,
                selector=selector,
                property=each.property_name or None,
                box=each.box.rounded(),
                comp_box=each.there.rounded(),
                comp=theirs,
                page=ours,
                displaced=len(each.displaced) or None,
                instruction=each.first.instruction and " ".join([each.first.instruction, *more]),
            )
        )
    return differences


def _count(scene: Scene, found: Sequence[Discrepancy]) -> ElementCount:
    """Of the elements that put text or paint in the picture. Each missing thing is one more."""
    nodes, frame = scene.snapshot.nodes.values(), scene.frame
    elements = {node.id for node in nodes if node.paints and node.box.overlap(frame)}
    elements |= {word.node for word in scene.snapshot.words if word.ink.overlap(frame)}
    wrong = {node for each in found for node in (*each.displaced, *each.nodes * (each.kind != "missing"))}
    total = len(elements) + sum(each.kind == "missing" for each in found)
    return ElementCount(matching=max(0, min(len(elements - wrong), total - bool(found))), total=total)
