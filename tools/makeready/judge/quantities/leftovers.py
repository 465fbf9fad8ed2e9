"""Pixels that differ plainly where no quantity explains them: a lost fill or border, a shadow, a gradient, an icon."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.css.properties import SIDES
from makeready.css.values import write_color
from makeready.imaging.arrays import Pixels
from makeready.imaging.color import palette, to_hex
from makeready.imaging.gradients import fit_gradient
from makeready.judge.leftover import SAMPLES, Leftover, samples
from makeready.judge.measurement import Measurement
from makeready.judge.memory import roughly
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import PICTURE_TAGS
from makeready.judge.patches import RIM, patches_of
from makeready.judge.quantities.glyphs import glyph_styles
from makeready.judge.quantities.presence import placed_missing
from makeready.judge.quantities.shadows import faint_shadows, hard_shadow, recolored_shadow, soft_shadows
from makeready.judge.redrawn import LARGEST_GENERATED, Redrawn
from makeready.judge.scene import covers, is_veil, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

MOST_LEFTOVERS = 24
# In CSS pixels: the side from which a graphic is artwork.
LARGE = 72
CONTROLS = ("a", "button", "input", "select", "textarea", "label", "summary")


def leftovers(pairs: Pairs, redrawn: Redrawn, tolerance: float) -> list[Measurement]:
    found: dict[object, Measurement] = {}
    fitted: dict[object, str | None] = {}
    for patch in patches_of(pairs, redrawn, tolerance):
        if len(found) < MOST_LEFTOVERS and not _is_pointer(pairs, patch.box):
            left = Leftover(pairs, redrawn, patch, fitted)
            guesses = recolored_shadow, _rule, _lost_box, soft_shadows, hard_shadow, _gradient, _graphic, _appearance
            for each in next(filter(None, (list(guess(left)) for guess in guesses))):
                found.setdefault(each if each.kind == "missing" else (each.kind, each.node, each.property), each)
    for each in faint_shadows(pairs, redrawn, fitted) if pairs.noise.source == "export" else ():
        found.setdefault((each.kind, each.node, each.property), each)
    return list(found.values())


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


def _line(left: Leftover, width: float, side: int) -> str:
    """The patch as a border, of the comp if `side` is 0 and else of the page."""
    blurred = left.pairs.noise.source != "render" and width > 1
    color = (side == 0 and width == 1 and _translucent(left)) or to_hex(left.patch.colors[side])
    return f"{max(1, round(width - blurred))}px solid {color}"


def _translucent(left: Leftover) -> str | None:
    """The color of a line through which the page's own pixels show."""
    window = left.scene.window(left.box)
    theirs, ours = (each[window].reshape(-1, 3).astype(float) for each in (left.scene.comp, left.redrawn.pixels))
    varying = ours - ours.mean(axis=0)
    alpha = round(1 - float((theirs * varying).sum() / max((varying**2).sum(), 1)), 2)
    if varying.std() < 8 or not 0.03 < alpha < 0.8:
        return None
    return write_color(((theirs - (1 - alpha) * ours).mean(axis=0) / alpha).clip(0, 255).round().tolist(), alpha)


def _rule(left: Leftover) -> Iterator[Measurement]:
    box = left.box
    axis, length, found = int(box.width > box.height), max(box.width, box.height), []
    if min(box.width, box.height) > 5 or length < 24:
        return
    pinned = [x for x in left.scene.snapshot.nodes.values() if x.shown and not model_of(x).in_flow]
    for place, node in enumerate(nodes := [left.holder, *left.inside, *pinned]):
        if abs((node.box.height, node.box.width)[axis] - length) < (slack := 0.15 * length + 6):
            there = left.pairs.there(node)
            for side in (axis, axis + 2) if abs(there.center[1 - axis] - box.center[1 - axis]) < slack else ():
                distance = round(abs(there.edges[side] - box.center[axis]) / 2.5)
                found.append((distance, side not in node.bordered_sides, -model_of(node).padding[side], place, side))
    if found and min(found)[0] <= 2:
        *_, place, side = min(found)
        node, width = nodes[place], min(box.width, box.height)
        ours = _line(left, node.borders[side], 1) if side in node.bordered_sides else "none"
        theirs = "none" if ours != "none" and not left.patch.has_outline else _line(left, width, 0)
        yield Measurement("border", node.id, f"border-{SIDES[side]}", theirs, ours, left.here, box)


def _lost_box(left: Leftover) -> Iterator[Measurement]:
    mask, node = left.patch.mask[RIM:-RIM, RIM:-RIM], left.fitting([left.holder, *left.inside], 0.8)
    is_backdrop = left.box.area > left.holder.box.area / 4 and left.pairs.shows_unfound(left.holder)
    if (
        node
        and mask[6:-6, 6:-6].size
        and mask[6:-6, 6:-6].mean() < 0.05
        and min(mask[0].mean(), mask[:, 0].mean()) > 0.5
    ):
        ours = _line(left, max(node.borders), 1) if node.bordered_sides else "none"
        theirs = _line(left, float(np.median(mask[:6].sum(axis=0))), 0) if left.patch.has_outline else "none"
        yield Measurement("border", node.id, "border", theirs, ours, node.box, left.box)
    elif is_backdrop or not (bare := left.fitting([each for each in left.inside if not covers(each)])):
        return
    elif left.patch.is_flat[1] and (color := _fill(left)):
        yield Measurement("fill", bare.id, "background-color", color, "none", bare.box, left.box)
    elif (
        left.patch.share > 0.3
        and left.patch.is_soft
        and left.patch.is_flat[1]
        and (css := _fitted_gradient(left, bare))
    ):
        yield Measurement("fill", bare.id, "background-image", css, "none", bare.box, left.box)


def _fill(left: Leftover) -> str | None:
    """The comp's one color in the patch. Words may take up much of a small box."""
    if left.patch.share > 0.3 and left.patch.is_flat[0]:
        return to_hex(left.patch.colors[0])
    window, bar = left.scene.window(left.box.grown(-2)), 2 * left.patch.flat + 8
    inside, ours = (each[window].reshape(-1, 3) for each in (left.scene.comp, left.redrawn.pixels))
    if not len(inside):
        return None
    color = np.median(inside, axis=0)
    is_other = np.abs(color - np.median(ours, axis=0)).max() > bar
    return to_hex(color) if is_other and (np.abs(inside - color).max(axis=1) <= bar).mean() > 0.45 else None


def _fitted_gradient(left: Leftover, node: Node) -> str | None:
    there = left.scene.frame if node is left.scene.canvas else left.pairs.there(node)
    inside = there.grown(-2 - max(node.borders) - 0.3 * max(model_of(node).radii))
    points, colors, _ = samples(left.scene, left.redrawn, left.holder, inside)
    if len(points) < 60:
        return None
    if (spread := float(colors.std(axis=0).mean())) < 0.5 * left.pairs.noise.flat:
        return to_hex(np.median(colors, axis=0))
    seen = points[:SAMPLES] - (there.x, there.y), colors[:SAMPLES], there.width, there.height
    fit = left.pairs.memory.recall((node.id, roughly([*there.edges, spread], 4)), lambda: fit_gradient(*seen))
    return fit.css if fit.misfit < min(0.4 * spread, left.pairs.noise.flat) else None


def _gradient(left: Leftover) -> Iterator[Measurement]:
    node = left.holder
    there = left.scene.frame if node is left.scene.canvas else left.pairs.there(node)
    is_wide = left.patch.is_soft and left.box.area > 0.1 * there.within(left.scene.frame).area
    if is_wide and node.tag not in PICTURE_TAGS and not model_of(node).picture:
        if (key := (node.id, "fill")) not in left.fitted:
            left.fitted[key] = _fitted_gradient(left, node)
        if css := left.fitted[key]:
            ours = model_of(node).gradient or to_hex(left.patch.colors[1])
            yield Measurement("fill", node.id, "background-image", css, ours, left.scene.visible(node), there)


def _graphic(left: Leftover) -> Iterator[Measurement]:
    if (
        left.patch.is_bare
        and not (left.box.area > LARGE**2 and left.pairs.shows_unfound(left.holder))
        and left.patch.has_outline
        and left.patch.stands_alone
        and left.holder.tag not in PICTURE_TAGS
        and not (left.fitting(left.unfound) or left.unfound_nearby)
    ):
        colors, is_large = _colors(left.patch.comp), min(left.box.width, left.box.height) > LARGE
        advice = "Add this artwork. If there is no file of it, spec_grid and make_plate can lift it from the comp."
        advice = advice if is_large else f"Add what the comp shows in the box {left.box}, in {colors}."
        yield placed_missing(left.pairs, left.box, f"{'artwork' if is_large else 'a graphic'} in {colors}", advice)


def _generating(left: Leftover) -> Node:
    """The innermost element around the patch that has a ::before or ::after, or else its holder."""
    around = (x for x in left.inside[::-1] if x.pseudos and x.box.area < LARGEST_GENERATED)
    return next(
        (x for x in around if left.pairs.there(x).grown(12).overlap(left.box) > 0.9 * left.box.area), left.holder
    )


def _appearance(left: Leftover) -> Iterator[Measurement]:
    node = left.fitting([left.holder, *left.inside], 0.25) or left.unfound_nearby or _generating(left)
    node = (
        behind
        if model_of(behind := left.scene.backdrop_of(node.id)).picture and is_veil(node) and covers(node)
        else node
    )
    theirs, ours, boxes = _colors(left.patch.comp), _colors(left.patch.page), (left.here, left.box)
    if styles := list(glyph_styles(left.pairs, node)):
        yield from styles
        return
    is_gone = left.patch.is_flat[0] and not left.patch.has_outline and left.box.area > node.box.area / 10
    if is_gone and node in left.unfound:
        advice = "Remove it: the comp does not have it."
        yield Measurement("invented", node.id, "", "nothing", f"a graphic in {ours}", *boxes, instruction=advice)
        return
    is_blank = left.patch.is_flat[1] and left.patch.has_outline and len(ours.split()) == 1
    if is_blank and node.tag in PICTURE_TAGS and not any(x.node is node for x in left.pairs.pictures):
        advice = f"The comp has a graphic in {theirs} here, and this element shows nothing."
        yield Measurement("missing", node.id, "", f"a graphic in {theirs}", "nothing", *boxes, instruction=advice)
        return
    file = model_of(node).picture if node in left.unfound else ""
    advice = (
        f"The comp shows another picture than {file}." if file else "Compare the pictures: it is drawn differently."
    )
    yield Measurement(
        "appearance", node.id, "", theirs + ", otherwise" * (theirs == ours), ours, *boxes, instruction=advice
    )


def _colors(crop: Pixels) -> str:
    return " ".join(to_hex(each.color) for each in palette(crop, most=3))
