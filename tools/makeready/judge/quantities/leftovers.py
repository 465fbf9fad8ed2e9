"""Pixels that differ plainly where no quantity explains them: a lost fill or border, a shadow, a gradient, an icon."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.css.properties import SIDES
from makeready.css.values import Unit, shadow_reach, write_color
from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.color import palette, to_hex
from makeready.imaging.gradients import fit_gradient
from makeready.imaging.shadows import fit_shadow
from makeready.judge.measurement import Measurement
from makeready.judge.memory import roughly
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import PICTURE_TAGS
from makeready.judge.patches import RIM, Patch, patches_of
from makeready.judge.quantities.glyphs import glyph_styles
from makeready.judge.quantities.presence import placed_missing
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import covers, is_veil, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

MOST_LEFTOVERS = 24
# In CSS pixels: how far from its box a shadow is sought, and the side from which a graphic is artwork.
SHADOW_REACH, HARD_REACH, LARGE = 24, 18, 72
SAMPLES = 1500
CONTROLS = ("a", "button", "input", "select", "textarea", "label", "summary")


def leftovers(pairs: Pairs, redrawn: Redrawn, tolerance: float) -> list[Measurement]:
    found: dict[object, Measurement] = {}
    fitted: dict[object, str | None] = {}
    for patch in patches_of(pairs, redrawn, tolerance):
        if len(found) < MOST_LEFTOVERS and not _is_pointer(pairs, patch.box):
            for each in _Leftover(pairs, redrawn, patch, fitted).explained():
                found.setdefault(each if each.kind == "missing" else (each.kind, each.node, each.property), each)
    return list(found.values())


def is_hard(shadow: object) -> bool:
    """Whether a fitted one has no blur to speak of."""
    return str(shadow).split()[2:3] in (["0"], ["1px"], ["2px"])


def is_sure(pairs: Pairs, found: Measurement, disturbed: Sequence[Box]) -> bool:
    """Moving and stretching boxes leaves scraps. What truly differs there shows once the layout is right."""
    sides = sorted((found.there.width, found.there.height))
    is_icon = found.kind == "missing" and pairs.noise.source == "render" and sides[0] >= 12 and sides[1] <= 48
    if found.kind in ("fill", "invented", "font-size", "typeface") or is_icon:
        return True
    is_large = found.kind == "missing" and min(found.there.width, found.there.height) > LARGE
    return not any(
        each.overlap(found.there) > (0.9 if is_large else 0.5) * found.there.area
        and (not is_large or each.area < 4 * found.there.area)
        for each in disturbed
    )


def _is_pointer(pairs: Pairs, box: Box) -> bool:
    """A mouse cursor over a control or a caret in a field, which designers draw to show a state."""
    if box.width > 36 or not 10 <= box.height <= 44:
        return False
    crop = pairs.scene.comp[pairs.scene.window(box.grown(1))]
    is_black_and_white = crop.max(axis=2).min() < 60 and crop.min(axis=2).max() > 225
    for node in (each for each in pairs.scene.snapshot.nodes.values() if each.tag in CONTROLS and each.shown):
        there = pairs.there(node)
        if box.width <= 3 and node.tag in ("input", "textarea") and there.overlap(box) == box.area:
            return True
        # An icon sits on its label's line, and a cursor hangs from the spot that it points at.
        hangs = there.grown(2).overlap(box) > 0 and box.center[1] > there.center[1] + 4 and box.y > there.y
        if is_black_and_white and hangs and 0.5 < box.width / box.height < 1.15:
            return True
    return False


class _Leftover:
    """One patch, and the things that it may be."""

    def __init__(self, pairs: Pairs, redrawn: Redrawn, patch: Patch, fitted: dict[object, str | None]) -> None:
        self.pairs, self.scene, self.redrawn, self.patch, self.fitted = pairs, pairs.scene, redrawn, patch, fitted
        self.box, self.holder = patch.box, patch.holder
        self.here = self.box.moved(*(-each for each in pairs.shifts(self.holder)[:2]))
        top = next(iter(self.scene.snapshot.nodes)) if self.holder is self.scene.canvas else self.holder.id
        self.inside = [each for each in self.scene.descendants(top) if each.shown and each.box.area]
        images = (each.node for each in pairs.pictures if not each.there and each.part == "image")
        self.unfound = [*(self.scene.snapshot.nodes[each] for each in sorted(pairs.lost)), *images]

    def explained(self) -> Sequence[Measurement]:
        guesses = (
            self._rule,
            self._lost_box,
            self._shadows,
            self._hard_shadow,
            self._gradient,
            self._graphic,
            self._appearance,
        )
        return next(found for guess in guesses if (found := list(guess())))

    def _fitting(self, nodes: Sequence[Node], least: float = 0.55) -> Node | None:
        """The element whose box is most like the patch's, the innermost of equals."""
        near = [each for each in nodes if least / 2 < each.box.area / max(self.box.area, 1) < 2 / least]
        fits = [
            (round(self.pairs.there(x).within(self.scene.frame).likeness(self.box), 2), n) for n, x in enumerate(near)
        ]
        return near[max(fits)[1]] if fits and max(fits)[0] > least else None

    def _line(self, width: float, side: int) -> str:
        """The patch as a border, of the comp if `side` is 0 and else of the page."""
        blurred = self.pairs.noise.source != "render" and width > 1
        color = (side == 0 and width == 1 and self._translucent()) or to_hex(self.patch.colors[side])
        return f"{max(1, round(width - blurred))}px solid {color}"

    def _translucent(self) -> str | None:
        """The color of a line through which the page's own pixels show."""
        window = self.scene.window(self.box)
        theirs, ours = (each[window].reshape(-1, 3).astype(float) for each in (self.scene.comp, self.redrawn.pixels))
        varying = ours - ours.mean(axis=0)
        alpha = round(1 - float((theirs * varying).sum() / max((varying**2).sum(), 1)), 2)
        if varying.std() < 8 or not 0.03 < alpha < 0.8:
            return None
        return write_color(((theirs - (1 - alpha) * ours).mean(axis=0) / alpha).clip(0, 255).round().tolist(), alpha)

    def _rule(self) -> Iterator[Measurement]:
        box = self.box
        axis, length, found = int(box.width > box.height), max(box.width, box.height), []
        if min(box.width, box.height) > 5 or length < 24:
            return
        pinned = [x for x in self.scene.snapshot.nodes.values() if x.shown and not model_of(x).in_flow]
        for place, node in enumerate(nodes := [self.holder, *self.inside, *pinned]):
            if abs((node.box.height, node.box.width)[axis] - length) < (slack := 0.15 * length + 6):
                there = self.pairs.there(node)
                for side in (axis, axis + 2) if abs(there.center[1 - axis] - box.center[1 - axis]) < slack else ():
                    distance = round(abs(there.edges[side] - box.center[axis]) / 2.5)
                    found.append(
                        (distance, side not in node.bordered_sides, -model_of(node).padding[side], place, side)
                    )
        if found and min(found)[0] <= 2:
            *_, place, side = min(found)
            node, width = nodes[place], min(box.width, box.height)
            ours = self._line(node.borders[side], 1) if side in node.bordered_sides else "none"
            theirs = "none" if ours != "none" and not self.patch.has_outline else self._line(width, 0)
            yield Measurement("border", node.id, f"border-{SIDES[side]}", theirs, ours, self.here, box)

    def _lost_box(self) -> Iterator[Measurement]:
        mask, node = self.patch.mask[RIM:-RIM, RIM:-RIM], self._fitting([self.holder, *self.inside], 0.8)
        if (
            node
            and mask[6:-6, 6:-6].size
            and mask[6:-6, 6:-6].mean() < 0.05
            and min(mask[0].mean(), mask[:, 0].mean()) > 0.5
        ):
            ours = self._line(max(node.borders), 1) if node.bordered_sides else "none"
            theirs = self._line(float(np.median(mask[:6].sum(axis=0))), 0) if self.patch.has_outline else "none"
            yield Measurement("border", node.id, "border", theirs, ours, node.box, self.box)
        elif not (bare := self._fitting([each for each in self.inside if not covers(each)])):
            return
        elif self.patch.is_flat[1] and (color := self._fill()):
            yield Measurement("fill", bare.id, "background-color", color, "none", bare.box, self.box)
        elif (
            self.patch.share > 0.3
            and self.patch.is_soft
            and self.patch.is_flat[1]
            and (css := self._fitted_gradient(bare))
        ):
            yield Measurement("fill", bare.id, "background-image", css, "none", bare.box, self.box)

    def _fill(self) -> str | None:
        """The comp's one color in the patch. Words may take up much of a small box."""
        if self.patch.share > 0.3 and self.patch.is_flat[0]:
            return to_hex(self.patch.colors[0])
        window, bar = self.scene.window(self.box.grown(-2)), 2 * self.patch.flat + 8
        inside, ours = (each[window].reshape(-1, 3) for each in (self.scene.comp, self.redrawn.pixels))
        if not len(inside):
            return None
        color = np.median(inside, axis=0)
        is_other = np.abs(color - np.median(ours, axis=0)).max() > bar
        return to_hex(color) if is_other and (np.abs(inside - color).max(axis=1) <= bar).mean() > 0.45 else None

    def _hard_shadow(self) -> Iterator[Measurement]:
        """A band along a side or two of a box."""
        band, axis = self.box, int(self.box.width > self.box.height)
        for node in (x for x in self.inside if len(self.pairs.edges.get(x.id, ())) == 4 and x.shadow == "none"):
            there = self.pairs.there(node)
            is_along = (band.height, band.width)[axis] > 0.7 * (there.height, there.width)[axis]
            if (
                is_along
                and there.grown(HARD_REACH).overlap(band) == band.area
                and there.grown(1).overlap(band) < band.area
            ):
                if (key := (node.id, "hard")) not in self.fitted:
                    self.fitted[key] = self._fitted_shadow(node, there, HARD_REACH)
                if (css := self.fitted[key]) and is_hard(css):
                    boxes = node.box.grown(HARD_REACH), there.grown(HARD_REACH)
                    yield Measurement("shadow", node.id, "box-shadow", css, "none", *boxes)

    def _shadows(self) -> Iterator[Measurement]:
        casters = self._casters() if self.patch.is_soft else []
        darker = float(np.subtract(*self.patch.colors[::-1]).mean())
        for node in casters:
            there, key = self.pairs.there(node), self.scene.kind_of(node.id)
            if key not in self.fitted:
                self.fitted[key] = self._fitted_shadow(node, there)
            theirs = (
                self.fitted[key] or f"a shadow that is {abs(darker):.0f} levels {'darker' if darker > 0 else 'lighter'}"
            )
            boxes = node.box.grown(SHADOW_REACH), there.grown(SHADOW_REACH)
            yield Measurement("shadow", node.id, "box-shadow", theirs, node.shadow[:300], *boxes)

    def _casters(self) -> list[Node]:
        """The boxes beside which the patch lies, as their shadow would."""
        pairs, box, found = self.pairs, self.box, []
        unit = (self.patch.mask.shape[1] - 2 * RIM) / box.width
        for node in (each for each in self.inside if len(pairs.edges.get(each.id, ())) >= 2 or each.shadow != "none"):
            there = pairs.there(node)
            near = there.grown(max(SHADOW_REACH, shadow_reach(node.shadow))).within(box).moved(-box.x, -box.y)
            is_outer = self.scene.ground_of(node.parent) is self.holder and not any(
                x.id in pairs.edges and x in self.inside and model_of(x).clips
                for x in list(self.scene.snapshot.lineage(node.id))[1:]
            )
            if min(near.width, near.height) > 0 and there.grown(2).overlap(box) < 0.98 * box.area and is_outer:
                found.append((int(self.patch.mask[RIM:, RIM:][near.slices(unit)].sum()), node))
        most = max((count for count, _ in found), default=0)
        kept = [node for count, node in sorted(found, key=lambda each: -each[0]) if count >= 0.3 * most > 0]
        reach = Box.around(map(pairs.there, kept)).grown(5 * SHADOW_REACH) if kept else None
        return kept if reach and reach.overlap(box) >= 0.9 * box.area else []

    def _samples(self, box: Box, outside: Box | None = None) -> tuple[Plane, Pixels, Pixels]:
        """Points of `box` that show the holder's paint, and the comp's and the page's colors at them."""
        window, ratio = self.scene.window(box), self.scene.ratio
        rows, columns = np.nonzero((self.redrawn.owners[window] == self.holder.id) & self.redrawn.known[window])
        chosen = np.random.default_rng(0).permutation(len(rows))[: 4 * SAMPLES]
        rows, columns = rows[chosen] + window[0].start, columns[chosen] + window[1].start
        points = (np.stack([columns, rows], axis=1) + 0.5) / ratio
        is_kept = np.ones(len(points), bool)
        if outside:
            # Only beside its straight stretches, since corners may be round.
            beyond = np.maximum(np.subtract(outside.edges[:2], points), np.subtract(points, outside.edges[2:]))
            is_kept = (beyond.max(axis=1) > 0) & (beyond.min(axis=1) < -0.15 * min(outside.width, outside.height))
        at = rows[is_kept][: 2 * SAMPLES], columns[is_kept][: 2 * SAMPLES]
        return points[is_kept][: 2 * SAMPLES], self.scene.comp[at].astype(float), self.redrawn.pixels[at].astype(float)

    def _fitted_shadow(self, node: Node, there: Box, least: float = 12) -> str | None:
        reach = max(there.x - self.box.x, self.box.right - there.right, self.box.bottom - there.bottom)
        points, theirs, ours = self._samples(there.grown(min(100, max(least, 1.5 * reach))), there)
        if len(points) < 60:
            return None
        is_plain = self.holder.fill[3] == 1 and not self.holder.pictured
        ground = np.array(self.holder.fill[:3]) if is_plain else np.median(ours, axis=0)
        shade = theirs - (ours if node.shadow == "none" else ground)
        if not (shadow := fit_shadow(there, points, shade, ground)):
            return "none" if np.abs(shade).mean() < self.pairs.noise.flat else None
        lengths = shadow.lengths if shadow.lengths[3] else shadow.lengths[:3]
        return f"{' '.join(map(Unit().write, lengths))} {write_color(shadow.color, shadow.alpha)}"

    def _fitted_gradient(self, node: Node) -> str | None:
        there = self.scene.frame if node is self.scene.canvas else self.pairs.there(node)
        points, colors, _ = self._samples(there.grown(-2 - max(node.borders) - 0.3 * max(model_of(node).radii)))
        if len(points) < 60:
            return None
        if (spread := float(colors.std(axis=0).mean())) < 0.5 * self.pairs.noise.flat:
            return to_hex(np.median(colors, axis=0))
        seen = points[:SAMPLES] - (there.x, there.y), colors[:SAMPLES], there.width, there.height
        fit = self.pairs.memory.recall((node.id, roughly([*there.edges, spread], 4)), lambda: fit_gradient(*seen))
        return fit.css if fit.misfit < min(0.4 * spread, self.pairs.noise.flat) else None

    def _gradient(self) -> Iterator[Measurement]:
        node = self.holder
        there = self.scene.frame if node is self.scene.canvas else self.pairs.there(node)
        is_wide = self.patch.is_soft and self.box.area > 0.1 * there.within(self.scene.frame).area
        if is_wide and node.tag not in PICTURE_TAGS and not model_of(node).picture:
            if (key := (node.id, "fill")) not in self.fitted:
                self.fitted[key] = self._fitted_gradient(node)
            if css := self.fitted[key]:
                ours = model_of(node).gradient or to_hex(self.patch.colors[1])
                yield Measurement("fill", node.id, "background-image", css, ours, self.scene.visible(node), there)

    def _graphic(self) -> Iterator[Measurement]:
        behind = self.scene.backdrop_of(self.holder.id)
        if any(each.node is behind and not each.there for each in self.pairs.pictures) and self.box.area > LARGE**2:
            return
        if (
            self.patch.is_bare
            and self.patch.has_outline
            and self.holder.tag not in PICTURE_TAGS
            and not self._fitting(self.unfound)
        ):
            colors, is_large = _colors(self.patch.comp), min(self.box.width, self.box.height) > LARGE
            advice = "Add this artwork. If there is no file of it, spec_grid and make_plate can lift it from the comp."
            advice = advice if is_large else f"Add what the comp shows in the box {self.box}, in {colors}."
            yield placed_missing(self.pairs, self.box, f"{'artwork' if is_large else 'a graphic'} in {colors}", advice)

    def _appearance(self) -> Iterator[Measurement]:
        node = self._fitting([self.holder, *self.inside], 0.25) or self.holder
        node = (
            behind
            if model_of(behind := self.scene.backdrop_of(node.id)).picture and is_veil(node) and covers(node)
            else node
        )
        theirs, ours, boxes = _colors(self.patch.comp), _colors(self.patch.page), (self.here, self.box)
        if styles := list(glyph_styles(self.pairs, node)):
            yield from styles
            return
        if node in self.unfound and self.patch.is_flat[0] and not self.patch.has_outline:
            advice = "Remove it: the comp does not have it."
            yield Measurement("invented", node.id, "", "nothing", f"a graphic in {ours}", *boxes, instruction=advice)
            return
        if node.tag in PICTURE_TAGS and self.patch.is_flat[1] and self.patch.has_outline and len(ours.split()) == 1:
            advice = f"The comp has a graphic in {theirs} here, and this element shows nothing."
            yield Measurement("missing", node.id, "", f"a graphic in {theirs}", "nothing", *boxes, instruction=advice)
            return
        file = model_of(node).picture if node in self.unfound else ""
        advice = (
            f"The comp shows another picture than {file}." if file else "Compare the pictures: it is drawn differently."
        )
        yield Measurement(
            "appearance", node.id, "", theirs + ", otherwise" * (theirs == ours), ours, *boxes, instruction=advice
        )


def _colors(crop: Pixels) -> str:
    return " ".join(to_hex(each.color) for each in palette(crop, most=3))
