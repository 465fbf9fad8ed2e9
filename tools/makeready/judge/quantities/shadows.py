"""Shadows, most of them fitted to the wrong pixels beside a box."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from makeready.css.values import Unit, decimal, shadow_lengths, shadow_reach, write_color
from makeready.imaging.arrays import LUMA
from makeready.imaging.shadows import MOST_LEFT, fit_shadow
from makeready.judge.leftover import Leftover, samples
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.hard_shadows import HARD_REACH
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.patches import RIM
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

# In CSS pixels: how far from its box a soft shadow is sought.
SHADOW_REACH = 24
# The share of a faint shade that may be the comp's noise.
NOISY = 0.75


def is_hard(shadow: object) -> bool:
    """Whether a fitted one has no blur to speak of."""
    return str(shadow).split()[2:3] in (["0"], ["1px"], ["2px"])


def border_shadows(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    """Those that are one band with a border, and so were found with the box's edges."""
    for node, shadow in ((pairs.scene.snapshot.nodes[x], y) for x, y in pairs.hard_shadows.items()):
        there, own = pairs.there(node), node.border_colors[0][:3]
        across, down = (round(shadow.offsets.get(x + 2, 0) - shadow.offsets.get(x, 0)) for x in (0, 1))
        is_own = np.abs(shadow.color - own).max() <= pairs.noise.flat
        color = (
            (0, 0, 0) if shadow.color.mean() <= pairs.noise.flat else own if is_own else shadow.color.round().tolist()
        )
        shaded = Box.around([there, there.moved(across, down)])
        redrawn.strike_frame(pairs, node, shaded, RIM)
        css = _as_css((across, down, 0, 0), color)
        yield Measurement("shadow", node.id, "box-shadow", css, "none", node.box.grown(HARD_REACH), shaded)


def recolored_shadow(left: Leftover) -> Iterator[Measurement]:
    """The page's hard shadow, where the comp has another flat color in just its band."""
    for node in (each for each in left.scene.painters[1:] if each.shadow != "none" and all(left.patch.is_flat)):
        there, layers = left.pairs.there(node), shadow_lengths(node.shadow)
        if len(layers) == 1 and not layers[0][2] and there.overlap(left.box) < 0.2 * left.box.area:
            shaded = there.moved(*layers[0][:2]).grown(layers[0][3] + 1)
            is_shade = np.abs(left.patch.colors[0] - left.scene.ground_color(node.parent)).max() > left.pairs.noise.step
            if is_shade and shaded.overlap(left.box) > 0.9 * left.box.area:
                css = _as_css(layers[0], left.patch.colors[0].tolist())
                yield Measurement("shadow", node.id, "box-shadow", css, node.shadow, node.box.grown(HARD_REACH), shaded)


def soft_shadows(left: Leftover) -> Iterator[Measurement]:
    casters = _casters(left) if left.patch.is_soft else []
    darker = float(np.subtract(*left.patch.colors[::-1]).mean())
    for node in (each for each in casters if not _prolongs(left, each)):
        there, key = left.pairs.there(node), left.scene.kind_of(node.id)
        if key not in left.fitted:
            left.fitted[key] = _fitted_shadow(left.pairs, left.redrawn, node, left.holder, _reach(left, there, 12))
        theirs = (
            left.fitted[key] or f"a shadow that is {abs(darker):.0f} levels {'darker' if darker > 0 else 'lighter'}"
        )
        boxes = node.box.grown(SHADOW_REACH), there.grown(SHADOW_REACH)
        yield Measurement("shadow", node.id, "box-shadow", theirs, node.shadow[:300], *boxes)


def faint_shadows(pairs: Pairs, redrawn: Redrawn, fitted: dict[object, str | None]) -> Iterator[Measurement]:
    """Too faint to show in any one pixel of an export, but not in the whole strip below a box that has none."""
    scene = pairs.scene
    boxes = (scene.snapshot.nodes[x] for x, sides in pairs.edges.items() if len(sides) == 4)
    uncut = (x for x in boxes if x.clip.bottom > x.box.bottom + RIM)
    for node in (x for x in uncut if x.shadow == "none" and x.box.width > 2 * SHADOW_REACH):
        if (ground := scene.ground_of(node.parent)).pictured:
            continue
        there = pairs.there(node)
        left, right = there.x + 0.15 * there.width, there.right - 0.15 * there.width
        below = Box.from_edges(left, there.bottom + RIM, right, there.bottom + 3 * RIM)
        shades = [_shade(pairs, redrawn, x, ground) for x in (below, below.moved(0, -there.height - 4 * RIM))]
        # What is as dark above the box is its ground's own color.
        if shades[0] - max(shades[1], 0) > pairs.noise.flat:
            if (key := scene.kind_of(node.id)) not in fitted:
                fitted[key] = _fitted_shadow(pairs, redrawn, node, ground, SHADOW_REACH, NOISY)
            if (css := fitted[key]) and css != "none" and not is_hard(css):
                places = node.box.grown(SHADOW_REACH), there.grown(SHADOW_REACH)
                yield Measurement("shadow", node.id, "box-shadow", css, "none", *places)


def _shade(pairs: Pairs, redrawn: Redrawn, strip: Box, ground: Node) -> float:
    """How much darker most of it is in the comp. Zero if little of it shows the ground."""
    window = pairs.scene.window(strip)
    own = redrawn.known[window] & (redrawn.owners[window] == ground.id)
    if not own.size or own.mean() < 0.5:
        return 0
    return float(np.quantile((redrawn.pixels[window][own] - pairs.scene.comp[window][own].astype(float)) @ LUMA, 0.3))


def hard_shadow(left: Leftover) -> Iterator[Measurement]:
    """A band along a side or two of a box."""
    band, axis = left.box, int(left.box.width > left.box.height)
    for node in (x for x in left.inside if len(left.pairs.edges.get(x.id, ())) == 4 and x.shadow == "none"):
        there = left.pairs.there(node)
        is_along = (
            not _prolongs(left, node) and (band.height, band.width)[axis] > 0.7 * (there.height, there.width)[axis]
        )
        if is_along and there.grown(HARD_REACH).overlap(band) == band.area and there.grown(1).overlap(band) < band.area:
            if (key := (node.id, "hard")) not in left.fitted:
                reach = _reach(left, there, HARD_REACH)
                left.fitted[key] = _fitted_shadow(left.pairs, left.redrawn, node, left.holder, reach)
            if (css := left.fitted[key]) and is_hard(css):
                boxes = node.box.grown(HARD_REACH), there.grown(HARD_REACH)
                yield Measurement("shadow", node.id, "box-shadow", css, "none", *boxes)


def _prolongs(left: Leftover, node: Node) -> bool:
    """Whether the comp has the box's own fill there, and so more of the box."""
    is_alike = np.abs(left.patch.colors[0] - node.fill[:3]).max() <= 2 * left.patch.flat
    return bool(is_alike) and node.fill[3] == 1 and node.shadow == "none"


def _casters(left: Leftover) -> list[Node]:
    """The boxes beside which the patch lies, as their shadow would."""
    pairs, box, found = left.pairs, left.box, []
    unit = (left.patch.mask.shape[1] - 2 * RIM) / box.width
    for node in (each for each in left.inside if len(pairs.edges.get(each.id, ())) >= 2 or each.shadow != "none"):
        there = pairs.there(node)
        near = there.grown(max(SHADOW_REACH, shadow_reach(node.shadow))).within(box).moved(-box.x, -box.y)
        is_outer = left.scene.ground_of(node.parent) is left.holder and not any(
            x.id in pairs.edges and x in left.inside and model_of(x).clips
            for x in list(left.scene.snapshot.lineage(node.id))[1:]
        )
        if min(near.width, near.height) > 0 and there.grown(2).overlap(box) < 0.98 * box.area and is_outer:
            found.append((int(left.patch.mask[RIM:, RIM:][near.slices(unit)].sum()), node))
    most = max((count for count, _ in found), default=0)
    kept = [node for count, node in sorted(found, key=lambda each: -each[0]) if count >= 0.3 * most > 0]
    reach = Box.around(map(pairs.there, kept)).grown(5 * SHADOW_REACH) if kept else None
    return kept if reach and reach.overlap(box) >= 0.9 * box.area else []


def _reach(left: Leftover, there: Box, least: float) -> float:
    beyond = max(there.x - left.box.x, left.box.right - there.right, left.box.bottom - there.bottom)
    return min(100, max(least, 1.5 * beyond))


def _fitted_shadow(
    pairs: Pairs, redrawn: Redrawn, node: Node, holder: Node, reach: float, most_left: float = MOST_LEFT
) -> str | None:
    there = pairs.there(node)
    points, theirs, ours = samples(pairs.scene, redrawn, holder, there.grown(reach), there)
    if len(points) < 60:
        return None
    is_plain = holder.fill[3] == 1 and not holder.pictured
    ground = np.array(holder.fill[:3]) if is_plain else np.median(ours, axis=0)
    shade = theirs - (ours if node.shadow == "none" else ground)
    scene, near = pairs.scene, there.grown(2 * reach)
    alike = (x for x in scene.snapshot.children[node.parent] if scene.kind_of(x.id) == scene.kind_of(node.id))
    casters = [x for x in map(pairs.there, alike) if x.overlap(near)][:6] or [there]
    if not (shadow := fit_shadow(casters, points, shade, ground, most_left)):
        return "none" if np.abs(shade).mean() < pairs.noise.flat else None
    if shadow_lengths(node.shadow) == [list(shadow.lengths)] and f" {decimal(shadow.alpha, 2)})" in node.shadow:
        return node.shadow
    return _as_css(shadow.lengths, shadow.color, shadow.alpha)


def _as_css(lengths: Sequence[float], color: Iterable[float], alpha: float = 1) -> str:
    """Without a spread of zero."""
    return f"{' '.join(map(Unit().write, lengths if lengths[3] else lengths[:3]))} {write_color(color, alpha)}"
