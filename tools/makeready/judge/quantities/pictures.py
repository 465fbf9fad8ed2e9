"""Each picture's file, crop and tint, and the place of those that are not elements."""

from collections.abc import Iterator

import numpy as np

from makeready.css.values import write_color
from makeready.imaging.arrays import LUMA, Plane
from makeready.judge.measurement import Measurement, color_of, written
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import LARGEST_ICON, SAME_PICTURE, Picture
from makeready.judge.quantities.glyphs import glyph_styles
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import is_veil, model_of
from makeready.models.geometry import Box

# A photograph's crop counts from this share of its size, besides the tolerance.
CROP_SHARE = 0.01


def placements(pairs: Pairs, tolerance: float) -> Iterator[Measurement]:
    """Of a picture within its element."""
    for picture in pairs.pictures:
        node, here, there = picture.node, picture.here, picture.there
        if there is None or (picture.part == "image" and node.id not in pairs.edges):
            continue
        is_small = max(here.width, here.height) < 2 * LARGEST_ICON
        slack = pairs.noise.edge + (
            0 if is_small or pairs.noise.source == "render" else CROP_SHARE * max(here.width, here.height)
        )
        bars = np.tile(picture.errors, 2) + slack + tolerance
        if (np.abs(picture.shifts) <= bars).all():
            continue
        expected = min(
            _carried(pairs, picture), key=lambda box: float((np.abs(np.subtract(box.edges, there.edges)) / bars).max())
        )
        if (np.abs(np.subtract(expected.edges, there.edges)) <= bars + pairs.noise.edge).all():
            continue
        holder, ours = pairs.there(node), node.box
        is_resized = bool(
            abs(there.width - expected.width) > 2 * bars[0] or abs(there.height - expected.height) > 2 * bars[1]
        )
        if picture.part == "generated" and is_resized and (styles := list(glyph_styles(pairs, node))):
            yield from styles
            continue
        names = {"image": ("object-position", "object-fit"), "background": ("background-position", "background-size")}
        name = names.get(picture.part, ("", ""))[is_resized]
        subject = {"image": "the picture", "background": "the background image", "generated": "the marker"}[
            picture.part
        ]
        theirs, mine = (f"{subject} {x.moved(-box.x, -box.y)}" for x, box in ((there, holder), (here, ours)))
        yield Measurement("resized" if is_resized else "moved", node.id, name, theirs, mine, here, there)


def _carried(pairs: Pairs, picture: Picture) -> Iterator[Box]:
    """Where it would be if it only went with its element: held to a corner or the middle, or scaled with it."""
    node, here = picture.node, picture.here
    box, holder = pairs.scene.visible(node) if node is pairs.scene.canvas else node.box, pairs.there(node)
    holder = box if node is pairs.scene.canvas else holder
    across, down = holder.width / max(box.width, 1), holder.height / max(box.height, 1)
    scales = {(1.0, 1.0), (across, down), *((each, each) for each in (across, down))}
    for x in (0, 0.5, 1):
        for y in (0, 0.5, 1):
            for wider, taller in scales:
                left = holder.x + x * holder.width + (here.x - box.x - x * box.width) * wider
                top = holder.y + y * holder.height + (here.y - box.y - y * box.height) * taller
                yield Box(x=left, y=top, width=here.width * wider, height=here.height * taller)
    if picture.part == "generated":
        yield from (here.moved(*each[:2]) for each in pairs.nearby(here, 2))
        if words := [each for each in pairs.words.values() if node.box.overlap(each.word.ink)]:
            left, top = words[0].shifts[:2]
            yield from (here.moved(left, top), here.moved(left, (top + words[-1].shifts[1]) / 2))


def veils(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    """The fill of an element that lies over a photograph, from how the photograph's contrast differs."""
    scene = pairs.scene
    for picture in (x for x in pairs.pictures if x.there and x.here.area > (2 * LARGEST_ICON) ** 2):
        around = [*scene.snapshot.children.get(picture.node.id, ()), *scene.snapshot.children[picture.node.parent]]
        over = (x for x in around if not model_of(x).in_flow and x.box.likeness(picture.node.box) > 0.9 and x.shown)
        if not (veil := next((x for x in over if is_veil(x) and not x.pictured), None)):
            continue
        assert picture.there
        window = scene.window(picture.there)
        own = (redrawn.known[window] & np.isin(redrawn.owners[window], [picture.node.id, veil.id]))[::4, ::4]
        theirs, ours = (each[window][::4, ::4][own].astype(float) for each in (scene.comp, redrawn.pixels))
        if len(ours) < 100 or (varying := ours - ours.mean(axis=0)).std() < 4:
            continue
        gain = float((theirs * varying).sum() / (varying**2).sum())
        added, alpha = (theirs - gain * ours).mean(axis=0), veil.fill[3] * veil.opacity
        wanted = round(1 - gain * (1 - alpha), 2)
        is_same = abs(gain - 1) < 0.04 and np.abs((theirs - ours).mean(axis=0)).max() <= pairs.noise.flat
        if is_same or (theirs - gain * ours - added).std() > 2 * pairs.noise.flat or not 0.03 < wanted < 0.97:
            continue
        color = ((gain * alpha * np.array(veil.fill[:3]) + added) / wanted).clip(0, 255).round().tolist()
        told = write_color(color, min(1, round(wanted / veil.opacity, 2))), write_color(veil.fill[:3], veil.fill[3])
        redrawn.known[scene.window(pairs.there(veil))] = False
        yield Measurement("fill", veil.id, "background-color", *told, veil.box, pairs.there(veil))


def _is_along(one: Plane, other: Plane) -> bool:
    """Whether two steps from one ground lead toward the same color."""
    return bool(one @ other > 0.98 * np.linalg.norm(one) * np.linalg.norm(other) > 0)


def tints(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    scene, noise = pairs.scene, pairs.noise
    for picture in pairs.pictures:
        if picture.there is None or picture.likeness < SAME_PICTURE:
            continue
        # Another renderer's bullet has another size, which passes for another color.
        is_bullet = model_of(picture.node).has_marker and picture.part == "generated" and noise.source != "render"
        if is_bullet or scene.is_twin(picture.here.grown(1), picture.there.grown(1)):
            continue
        is_mark = picture.here.area < (2 * LARGEST_ICON) ** 2 and not any(model_of(picture.node).radii)
        inset = 0.15 * min(picture.there.width, picture.there.height) * any(model_of(picture.node).radii)
        window = scene.window(picture.there.grown(2 if is_mark else -inset))
        stride = 1 + int((redrawn.known[window].size / 20_000) ** 0.5)
        own = (redrawn.known[window] & (is_mark | (redrawn.owners[window] == picture.node.id)))[::stride, ::stride]
        if own.sum() < 16:
            continue
        theirs, ours = (
            each[window][::stride, ::stride][own].astype(np.float32) for each in (scene.comp, redrawn.pixels)
        )
        mine, step, error = (
            ours.mean(axis=0),
            (theirs - ours).mean(axis=0),
            1.5 * noise.flat + 20 * noise.flat / min(picture.there.width, picture.there.height),
        )
        ground = np.median(redrawn.pixels[window][[0, -1]].reshape(-1, 3), axis=0)
        if is_mark:
            # Most of its box is ground, and its outline is as heavy as the renderer made it.
            strength = np.abs(ours - ground).max(axis=1)
            coverage = np.minimum(strength / max(float(np.quantile(strength, 0.9)), 12), 1)
            share, fringe = max(float(coverage.mean()), 0.05), float(((coverage > 0.15) & (coverage < 0.85)).mean())
            mine, step = ground + (mine - ground) / share, step / share
            # A larger one has more ink, in the same color.
            heavier = 2 * noise.stems * min(1, 0.3 + fringe / share) + abs(picture.there.area / picture.here.area - 1)
            error = noise.flat * (1 + 0.5 / share) + heavier * float(np.abs(mine - ground).max())
        # Another contrast, as of a faded picture, may leave the mean alone.
        spreads = [float((each @ LUMA).std()) for each in (theirs, ours)]
        is_faded = not is_mark and abs(spreads[0] - spreads[1]) > 2 * noise.flat + 0.12 * spreads[1]
        if np.abs(step).max() <= error and not is_faded:
            continue
        redrawn.known[window] = False
        ink = np.array(picture.node.color[:3]) - ground
        if is_mark and picture.node.tag != "img" and picture.part != "background" and _is_along(mine - ground, ink):
            # It is drawn in the color of its text.
            theirs_color = color_of(picture.node.color[:3] + step * np.linalg.norm(ink) / np.linalg.norm(mine - ground))
            yield Measurement(
                "text-color",
                picture.node.id,
                "color",
                theirs_color,
                color_of(picture.node.color),
                picture.here,
                picture.there,
                error,
            )
        else:
            name = model_of(picture.node).picture or "the picture"
            theirs_told, ours_told = (f"{name} averages {written(color_of(each), '')}" for each in (mine + step, mine))
            theirs_told += f", with {'more' if spreads[0] > spreads[1] else 'less'} contrast" * is_faded
            advice = "It is the same picture in another tint. Look for an opacity, a filter, a fill or an overlay."
            yield Measurement(
                "appearance",
                picture.node.id,
                "",
                theirs_told,
                ours_told,
                picture.here,
                picture.there,
                instruction=advice,
            )
