"""The last resort, for what neither words nor edges explain: try the rules around a wrong patch, picture by picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from makeready.css.values import parse_color, write_color
from makeready.engine import off_loop
from makeready.imaging.arrays import Plane, channel_step
from makeready.match.correspondence import Correspondence
from makeready.match.pixel_error import FULL_STEP, Photo
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.cascade import BORDER_COLORS, CORNERS, Declaration
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.parameters import Parameter, parameters_for
from makeready.repair.restyle import with_siblings
from makeready.repair.suspects import LENGTHS
from makeready.repair.tuning import tune_color, tune_length
from makeready.repair.workbench import Patch, Watch, Workbench, joined

MOST_PATCHES = 5
MOST_PICTURES = 48
PICTURES_A_PATCH = 30
MOST_NODES = 5
TYPE_LENGTHS = ("font-size", "letter-spacing")
COLORS = ("color", "background-color", *BORDER_COLORS)
# An edit found by trial must mend this share of its patch, or it is only a lucky accident.
MENDED = 0.5


async def probe_leftovers(bench: Workbench, match: Correspondence) -> None:
    if not match.faithful:
        return
    last = len(bench.errors) + MOST_PICTURES
    seen: set[tuple[str, str]] = set()
    for area in (await off_loop(bench.metric.leftovers, match.shot, 3 * bench.metric.noise))[:MOST_PATCHES]:
        nodes = _nodes_at(match, area)
        if nodes and nodes[0].id not in match.surplus and (nodes[0].tag, nodes[0].classes) not in seen:
            seen.add((nodes[0].tag, nodes[0].classes))
            await _Probe(bench, match, area.grown(2), nodes, min(last, len(bench.errors) + PICTURES_A_PATCH)).run()


def _nodes_at(match: Correspondence, area: Box) -> list[Node]:
    """The elements that fit the patch best."""

    def fit(node: Node) -> float:
        shared = node.box.grown(3).overlap(area)
        return shared / (node.box.grown(3).area + area.area - shared)

    snapshot = match.snapshot
    ranked = sorted((node for node in snapshot.nodes.values() if node.shown and fit(node)), key=lambda node: -fit(node))
    drawn = [
        node
        for node in ranked
        if node.paints
        or node.pseudos
        or any(word.node == node.id for word in snapshot.words_within.get(node.id, [])[:3])
    ]
    return list(dict.fromkeys([*drawn[:3], *ranked[:3]]))[:MOST_NODES]


class _Probe:
    def __init__(
        self, bench: Workbench, match: Correspondence, area: Box, nodes: list[Node], last_picture: int
    ) -> None:
        self.bench, self.match, self.nodes, self.last_picture = bench, match, nodes, last_picture
        self.window = area.slices(bench.metric.ratio)
        self.misfit = LayoutLoss(bench, match)

    @property
    def may_go_on(self) -> bool:
        return self.bench.has_time and len(self.bench.errors) < self.last_picture

    def wrong(self, shot: Photo) -> float:
        return float(np.minimum(shot.steps[self.window], FULL_STEP).sum(dtype=np.int64))

    async def run(self) -> None:
        shot = await self.bench.shoot()
        if shot.steps[self.window].max() <= 3 * self.bench.metric.noise:
            return
        same_shapes = await off_loop(self._has_same_shapes, shot)
        for attempt in (self._colors, self._lengths) if same_shapes else (self._lengths, self._colors):
            start = self.bench.patch
            await attempt(shot)
            after = await self.bench.shoot()
            if self.wrong(after) <= (1 - MENDED) * self.wrong(shot) and after.error < shot.error:
                return
            self.bench.patch = start

    def _declarations(self, properties: Sequence[str]) -> list[Declaration]:
        cascade, snapshot = self.bench.cascade, self.match.snapshot
        nodes = [node for node in self.nodes if node.id not in self.match.surplus]
        slots = [(node.id, pseudo) for node in nodes for pseudo in ("", *node.pseudos, *["::placeholder"] * node.media)]
        return list(
            dict.fromkeys(
                found
                for slot in slots
                for name in properties
                if (found := next(cascade.owners(snapshot, slot, name), None))
            )
        )

    async def _colors(self, shot: Photo) -> None:
        bench, done = self.bench, set()
        declarations = self._declarations(COLORS)
        for declaration, computed in zip(
            declarations, await bench.computed([(each.slots[0], each.property) for each in declarations]), strict=True
        ):
            color, node = parse_color(computed), self.match.snapshot.nodes.get(declaration.slots[0][0])
            borderless = (
                declaration.property in BORDER_COLORS
                and node
                and not declaration.slots[0][1]
                and not node.bordered_sides
            )
            if declaration in done or not color[3] or borderless or not self.may_go_on:
                continue
            group = with_siblings(bench, declaration)
            done.update(group)
            step = np.where(np.array(color[:3]) > 127, -100, 100)
            probe = await bench.shoot(
                joined(bench.patch, dict.fromkeys(group, write_color(color[:3] + step, color[3])))
            )
            if (change := await off_loop(self._color_change, shot, probe)) is None:
                continue
            target = bench.cascade.variable(self.match.snapshot, declaration)
            for chosen in ([target], group) if target else (group,):
                if await bench.keep_if_better(dict.fromkeys(chosen, write_color(color[:3] + change, color[3]))):
                    await tune_color(bench, self.match.snapshot, chosen, shot)
                    return

    def _color_change(self, shot: Photo, probe: Photo) -> Plane | None:
        """What to add to a color that `probe` shows 100 levels off. None if no color would mend the patch."""
        cover = channel_step(probe.raw[self.window], shot.raw[self.window])[..., None].astype(np.float32) / 100
        if not cover.any():
            return None
        residue = self.bench.metric.comp[self.window].astype(np.float32) - shot.pixels[self.window]
        change: Plane = (residue * cover).sum(axis=(0, 1)) / (cover**2).sum()
        return change if ((residue - cover * change) ** 2).sum() <= 0.6 * (residue**2).sum() else None

    def _has_same_shapes(self, shot: Photo) -> bool:
        ours, theirs = (
            cv2.Laplacian(each[self.window].max(axis=2), cv2.CV_32F) for each in (shot.pixels, self.bench.metric.comp)
        )
        return abs(float((ours * theirs).sum())) > 0.8 * float(np.sqrt((ours**2).sum() * (theirs**2).sum())) - 1

    async def _lengths(self, shot: Photo) -> None:
        bench = self.bench
        parameters = await parameters_for(
            bench, self.match.snapshot, self._declarations([*TYPE_LENGTHS, *CORNERS, *sorted(LENGTHS)])
        )
        parameters = [
            parameter for parameter in parameters if parameter.effect not in CORNERS or len(parameter.parts) > 1
        ]
        tries: list[tuple[Parameter | None, float | None, Patch]] = []
        for parameter in parameters:
            factors = (
                (1 / 3, 2)
                if parameter.effect in CORNERS
                else (0.8, 1.25)
                if "margin" not in parameter.effect and "padding" not in parameter.effect
                else (2 / 3, 5 / 3)
            )
            lengths = (
                [_rounded(parameter.start * factor) for factor in factors]
                if parameter.start
                else [4.0] * (parameter.effect in CORNERS)
            )
            tries += [(parameter, length, parameter.at(length)) for length in lengths]
            tries += [(parameter, None, patch) for patch in parameter.keywords() if parameter.start]
        for declaration in self._declarations(["font-weight"]):
            tries += [
                (None, None, {declaration: weight}) for weight in ("400", "700") if weight != declaration.authored
            ]
        best = None
        local = await off_loop(self._local, shot)
        least = shot.error - 0.1 * local
        for entry in await self._harmless(tries):
            if not self.may_go_on or least < shot.error - 0.9 * local:
                break
            if (error := await bench.error(joined(bench.patch, entry[2]))) < least:
                best, least = entry, error
        if best:
            turned, length, patch = best
            bench.patch = joined(bench.patch, patch)
            if turned and length is not None:
                await tune_length(bench, turned, length, abs(length - turned.start) / 2)

    def _local(self, shot: Photo) -> float:
        """About how much of the error lies in the patch."""
        return shot.error * self.wrong(shot) / max(float(np.minimum(shot.steps, FULL_STEP).sum(dtype=np.int64)), 1)

    async def _harmless(
        self, tries: list[tuple[Parameter | None, float | None, Patch]]
    ) -> list[tuple[Parameter | None, float | None, Patch]]:
        """Those that could change the patch and put no more anchors wrong, the most promising first."""
        patches = [patch for _, _, patch in tries]
        start, layouts = await self.misfit.layouts(patches)
        losses = self.misfit.loss(layouts) - self.misfit.loss(start)
        near = await self.bench.trials(Watch(nodes=[node.id for node in self.nodes]), patches)
        kept = []
        for entry, loss, (moved, _) in zip(tries, losses, near.changes, strict=True):
            declaration = next(iter(entry[2]))
            unseen = declaration.effect in (*CORNERS, *TYPE_LENGTHS, "font-weight") or any(
                pseudo for _, pseudo in declaration.slots
            )
            boxed = "padding" in declaration.effect and any(node.media for node in self.nodes[:2])
            if loss <= 2.5 and (moved or unseen or boxed or loss < 0):
                kept.append((round(float(loss)), entry))
        return [entry for _, entry in sorted(kept, key=lambda pair: pair[0])]


def _rounded(length: float) -> float:
    return float(round(length)) if abs(length) >= 3 else round(length * 2) / 2
