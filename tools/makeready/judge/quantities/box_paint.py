"""The fill and corners of each box."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from statistics import median

import cv2
import numpy as np

from makeready.css.properties import SIDES
from makeready.imaging.arrays import LUMA, Pixels, Plane, quantile
from makeready.imaging.color import to_hex
from makeready.judge.measurement import Measurement, color_of
from makeready.judge.memory import roughly
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.pictures import PICTURE_TAGS
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, covers, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

LEAST_PIXELS = 12
# The share of a box that must show one and the same step for that to be its fill's.
EVEN = 0.7
FAINTEST_CORNER, PLAIN_CORNER = 6, 24
LARGEST_CORNER, OUTSIDE = 48, 6
# The two sides that meet in each, clockwise from the top left.
CORNERS = (0, 1), (2, 1), (2, 3), (0, 3)
Corner = tuple[float, float, tuple[int, int]]
"""The page's radius, the comp's, and the two sides."""


def fills(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    """Each fill that differs is also put right in `redrawn`, so that what lies on it can be judged."""
    scene = pairs.scene
    # Padding all round is a sign of a box, even if the page draws none.
    padded = [x for x in scene.snapshot.nodes.values() if x.shown and not x.paints and min(model_of(x).padding) > 0]
    for node in dict.fromkeys([*scene.painters, *filter(pairs.content, padded)]):
        is_clear = not covers(node) and node is not scene.canvas
        if node.tag in PICTURE_TAGS or (is_clear and node.paints and len(pairs.edges.get(node.id, ())) < 3):
            continue
        there = scene.frame if node is scene.canvas else pairs.there(node)
        window = scene.window(there)
        owned = redrawn.owners[window] == (scene.ground_of(node.id) if is_clear else node).id
        own = owned & redrawn.known[window]
        stride = 1 + int((own.size / 20_000) ** 0.5)
        inner = own[::stride, ::stride]
        if not inner.size:
            continue
        rim = np.ones((2 * round(2.5 * scene.ratio / stride) + 1,) * 2, np.uint8)
        inner = cv2.erode(inner.astype(np.uint8), rim, borderType=cv2.BORDER_CONSTANT, borderValue=0) > 0
        if inner.sum() < LEAST_PIXELS or (is_clear and node.paints and inner.mean() < 0.35):
            continue
        ours = redrawn.pixels[window][::stride, ::stride][inner].astype(np.int16)
        steps = scene.comp[window][::stride, ::stride][inner] - ours
        step = np.median(steps, axis=0)
        error = pairs.noise.flat + (20 / min(there.width, there.height) if scene.compression.jpeg else 0)
        if _is_bled(pairs, node, step, error) or (np.abs(steps - step).max(axis=1) <= 2 * error + 2).mean() < EVEN:
            continue
        if is_clear and not node.paints and not _ends_at(scene, redrawn, there, step):
            continue
        shown, is_stepped = np.median(ours, axis=0), np.zeros(inner.shape, bool)
        is_stepped[inner] = np.abs(steps).max(axis=1) > error
        if section := _section(pairs, node, there, is_stepped, inner):
            node, there, is_clear = section, pairs.there(section), True
            window = scene.window(there)
            owned = redrawn.owners[window] == scene.ground_of(node.id).id
        value = np.array(node.fill[:3]) if node.fill[3] == 1 and node.opacity == 1 and not node.pictured else shown
        is_backed = node.fill[3] == 1 and np.abs(shown - node.fill[:3]).max() <= error
        # The comp may show another part of a picture that was not found, in another tone.
        if not is_backed and pairs.shows_unfound(node):
            continue
        name = "background" if node.pictured and not is_backed else "background-color"
        told = (to_hex(value + step), "none") if is_clear else (color_of(value + step), color_of(value))
        yield Measurement("fill", node.id, name, told[0], told[1], scene.visible(node), there, error)
        mended = cv2.add(redrawn.pixels[window], (*step.tolist(), 0))
        cv2.copyTo(mended, owned.view(np.uint8), redrawn.pixels[window])
        redrawn.refilled.add(node.id)
        # The old fill rings along its edges, and the lines on it did not change with it.
        lined = (x for x in scene.descendants(node.id) if x.bordered_sides and not covers(x))
        for framed in [*lined, *[node] * (node is not scene.canvas)]:
            redrawn.strike_frame(pairs, framed, pairs.there(framed), 2)
        for x, y in product(there.edges[::2], there.edges[1::2]):
            redrawn.known[scene.window(Box(x=x, y=y, width=0, height=0).grown(max(model_of(node).radii) + 2))] = False
        # The old fill shows through these.
        for each in pairs.pictures:
            is_small = each.node.id not in pairs.edges and each.here.area < 0.2 * node.box.area
            if each.there and is_small and there.overlap(each.there):
                redrawn.known[scene.window(each.there.grown(4))] = False


def _ends_at(scene: Scene, redrawn: Redrawn, there: Box, step: Plane) -> bool:
    """Whether the comp has the page's color again a little outside each side of the box."""
    left, top, right, bottom = there.grown(OUTSIDE).edges
    lines = (
        (left, top, left, bottom),
        (right, top, right, bottom),
        (left, top, right, top),
        (left, bottom, right, bottom),
    )
    windows = [scene.window(Box.from_edges(*each).grown(1)) for each in lines]
    steps = [(scene.comp[each] - redrawn.pixels[each].astype(np.int16)).reshape(-1, 3) for each in windows]
    return all(len(each) and np.abs(np.median(each, axis=0)).max() < np.abs(step).max() / 2 for each in steps)


def _section(pairs: Pairs, ground: Node, there: Box, is_stepped: Plane, is_known: Plane) -> Node | None:
    """The outermost box with no fill that holds all the pixels which differ, while others of its ground are right."""
    if is_stepped.sum() > 0.97 * is_known.sum():
        return None
    frame, scene = there.within(pairs.scene.frame), pairs.scene
    top = next(iter(scene.snapshot.nodes)) if ground is scene.canvas else ground.id
    for node in (x for x in scene.descendants(top) if not covers(x) and x.box.area > 0.1 * frame.area):
        window = pairs.there(node).moved(-frame.x, -frame.y).slices(is_known.shape[1] / frame.width)
        if is_stepped[window].sum() > 0.97 * max(is_stepped.sum(), is_known[window].sum()):
            return node
    return None


def _is_bled(pairs: Pairs, node: Node, step: Plane, error: float) -> bool:
    """Whether the step is within the error, or only of the hue that a JPEG smears into a box from around it."""
    around = np.subtract(node.fill[:3], pairs.scene.ground_of(node.parent).fill[:3])
    reach = (3 if pairs.noise.source != "render" else 1) * bool(pairs.scene.compression.jpeg)
    bled = reach * float(np.abs(around - around @ LUMA).max()) / max(min(node.box.width, node.box.height), 12)
    return bool(abs(step @ LUMA) <= error and np.abs(step).max() <= error + bled)


def corners(pairs: Pairs, redrawn: Redrawn) -> Iterator[Measurement]:
    scene, share = pairs.scene, pairs.noise.radius[1]
    for node in scene.painters[1:]:
        radii, there = model_of(node).radii, pairs.there(node)
        is_placed = any(x.node is node and x.there and x.here == node.box and x.part == "image" for x in pairs.pictures)
        is_placed &= not (node.tag == "svg" or model_of(node).picture.endswith(".svg"))
        # Without edges of its own, a small picture's corner may only be that of what it shows.
        length = pairs.noise.radius[0] * (1 if node.id in pairs.edges else 2.5)
        found = set(pairs.edges.get(node.id, range(4) if is_placed else ()))
        here, seen, contrast = node.box.scaled(scene.ratio).rounded().scaled(1 / scene.ratio), [], 0.0
        there = Box.from_edges(*np.add(here.edges, np.subtract(there.edges, node.box.edges)).tolist())
        twins = [_is_twin_corner(scene, here, there, sides, radii[at]) for at, sides in enumerate(CORNERS)]
        place, ground = roughly(there.edges, 0.1), scene.ground_of(node.parent)
        looks = node.id, place, here.width, here.height, *radii, node.fill, ground.fill, *node.borders, node.shadow
        for corner, sides in enumerate(() if all(twins) else CORNERS):
            spot = here.edges[sides[0]], here.edges[sides[1]]
            # A corner that it shares with a box which cuts it off is that box's.
            cutters = (x for x in list(scene.snapshot.lineage(node.id))[1:] if model_of(x).clips and not radii[corner])
            is_shared = any(
                abs(x.box.edges[sides[0]] - spot[0]) + abs(x.box.edges[sides[1]] - spot[1]) < 3
                for x in cutters
                if x.id in pairs.edges or any(model_of(x).radii)
            )
            if is_shared or not set(sides) <= found:
                continue
            if not (own := pairs.memory.recall((looks, sides), partial(_radius, scene, scene.page, here, sides))):
                continue
            if twins[corner]:
                seen.append((radii[corner], radii[corner], sides))
            elif other := pairs.memory.recall((place, sides), partial(_radius, scene, scene.comp, there, sides)):
                ours, theirs, contrast = own[0], other[0], max(contrast, other[1])
                half = min(there.width, there.height) / 2
                is_round = radii[corner] >= min(here.width, here.height) / 2 - 0.6 and theirs >= 0.85 * half
                bias = radii[corner] - ours if abs(radii[corner] - ours) < 2 + 0.15 * ours else 0
                if abs(radii[corner] - ours) < 3 + 0.3 * ours:
                    seen.append((radii[corner], radii[corner] if is_round else max(0, theirs + bias), sides))
        wrong = [each for each in seen if abs(each[1] - each[0]) > length + share * min(each[:2])]
        is_one = (
            len(wrong) == 1
            and not node.media
            and node.shadow == "none"
            and contrast > PLAIN_CORNER
            and abs(wrong[0][1] - wrong[0][0]) > 3 * (length + share * min(wrong[0][:2]))
        )
        is_many = (len(wrong) > 1 and np.ptp([x[1] for x in wrong]) < 2 * (length + share * wrong[0][1])) or len(
            wrong
        ) > 2
        if wrong and (card := _uncut_by(scene, node, wrong, 2 * length)):
            advice = "What it holds covers its round corners."
            yield Measurement("radius", card.id, "overflow", "hidden", "visible", node.box, there, instruction=advice)
        elif is_one or (is_many and (contrast > PLAIN_CORNER or len(wrong) > 2)):
            alike = [each for each in (seen if 2 * len(wrong) > len(seen) else wrong) if each[0] == wrong[0][0]]
            ours, theirs = alike[0][0], median(each[1] for each in alike)
            error = max(length + share * min(ours, theirs), min(length + share * theirs, abs(theirs - ours) / 2))
            # Where other corners are right, the shorthand would spoil them.
            is_part = len(seen) > 2 and (is_one or (2 * len(wrong) <= len(seen) and abs(theirs - ours) > 3 * length))
            names = [f"border-{SIDES[y]}-{SIDES[x]}-radius" for *_, (x, y) in alike] if is_part else ["border-radius"]
            for name in names:
                yield Measurement(
                    "radius", node.id, name, 0 if theirs < length else theirs, ours, node.box, there, error
                )
        for ours, theirs, (across, down) in wrong:
            spot_box = Box(x=there.edges[across], y=there.edges[down], width=0, height=0)
            redrawn.known[scene.window(spot_box.grown(max(ours, theirs) + 4))] = False


def _uncut_by(scene: Scene, node: Node, wrong: Sequence[Corner], error: float) -> Node | None:
    """The box around a panel that has the comp's radius in each of its wrong corners, and could cut all it holds."""
    for card in list(scene.snapshot.lineage(node.parent))[: 0 if node.media else 2]:
        radii, room = dict(zip(CORNERS, model_of(card).radii, strict=True)), card.box.grown(1)
        if not model_of(card).clips and all(
            ours < theirs and abs(radii[sides] - theirs) <= error + 0.2 * theirs
            and all(abs(card.box.edges[x] - node.box.edges[x]) < 2 for x in sides)
            for ours, theirs, sides in wrong
        ):  # fmt: skip
            is_inside = (room.overlap(x.box) >= x.box.area - 1 for x in scene.descendants(card.id) if x.shown)
            return card if all(is_inside) else None
    return None


def _is_twin_corner(scene: Scene, here: Box, there: Box, sides: tuple[int, int], radius: float) -> bool:
    spots = (Box(x=each.edges[sides[0]], y=each.edges[sides[1]], width=0, height=0) for each in (here, there))
    return scene.is_twin(*(each.grown(radius + 4) for each in spots))


def _radius(scene: Scene, image: Pixels, box: Box, sides: tuple[int, int]) -> tuple[float, float] | None:
    """That of the quarter circle whose outside is most like the color past the corner, and the contrast there."""
    half = min(box.width, box.height) / 2
    found = _radius_at(scene, image, box, sides, scene.ratio)
    # A large box's corner may be too wide for the patch, and is then measured at a reduced size.
    if half > 3 * LARGEST_CORNER and (not found or found[0] * scene.ratio > 2 * LARGEST_CORNER):
        return _radius_at(scene, image, box, sides, min(scene.ratio, LARGEST_CORNER / half))
    return found


def _radius_at(
    scene: Scene, image: Pixels, box: Box, sides: tuple[int, int], zoom: float
) -> tuple[float, float] | None:
    half = min(box.width, box.height) / 2
    size, margin = min(int(half * zoom), 3 * LARGEST_CORNER), 3
    if size < 3:
        return None
    steps = (np.arange(-margin, size, dtype=np.float32) + 0.5) / zoom
    x, y = ((box.edges[side] + (steps if side < 2 else -steps)) * scene.ratio - 0.5 for side in sides)
    grid = np.meshgrid(x.astype(np.float32), y.astype(np.float32))
    patch = cv2.remap(image, *grid, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    # Past each of the two edges, since a shadow differs from one to the other.
    outside = patch[0][None] + patch[:, 0][:, None] - patch[0, 0]
    weights = LUMA if np.abs((patch[margin + 1 :, margin + 1 :] - patch[0, 0]) @ LUMA).max() > 12 else np.full(3, 1 / 3)
    apart = np.abs(patch - np.where(np.abs(outside - patch[0, 0]).max() < 40, outside, patch[0, 0])) @ weights
    # Whatever lies behind an outline is inside, whichever color it has.
    apart = np.minimum(np.maximum.accumulate(apart, axis=0), np.maximum.accumulate(apart, axis=1))[margin:, margin:]
    contrast = float(min(quantile(apart[-1, 1:4]), quantile(apart[1:4, -1]), apart.diagonal()[-1]))
    # Past a corner where other things meet, or on a photograph, nothing tells inside from outside.
    rim = np.concatenate([patch[0, : margin + min(size, 24)], patch[: margin + min(size, 24), 0]]) @ weights
    if contrast < max(FAINTEST_CORNER, 2.5 * float(quantile(np.abs(rim - quantile(rim)), 0.85))):
        return None
    inside = np.minimum(apart / contrast, 1)
    # A hairline is fainter on its arc, where it is spread over two pixels.
    inside[1:, 1:][inside[:-1, :-1] > 0.4] = 1
    centers = np.arange(size) + 0.5

    # An edge that was placed half a pixel out is faint all along, which is no rounding.
    straight = np.outer(inside[:, -1], inside[-1])

    def misfit(radius: float) -> float:
        gaps = np.maximum(radius - centers, 0)
        covered = np.clip(radius + 0.5 - np.hypot(gaps, gaps[:, None]), 0, 1) if radius else 1
        return float(np.abs(covered * straight - inside).sum())

    rough = min(float(1 - inside.diagonal().mean()) * size / (1 - 0.5**0.5), size)
    tries = np.unique(np.clip(np.round(2 * (rough + np.linspace(-1, 1, 13) * (3 + 0.1 * rough))) / 2, 0, size))
    return float(min(tries, key=misfit)) / zoom, contrast
