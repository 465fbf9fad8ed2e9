"""The radius of each box's corners."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median

import cv2
import numpy as np

from makeready.css.properties import SIDES
from makeready.imaging.arrays import LUMA, Pixels, quantile
from makeready.judge.measurement import Measurement
from makeready.judge.memory import roughly
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node

FAINTEST_CORNER, PLAIN_CORNER = 6, 24
LARGEST_CORNER = 48
# The two sides that meet in each, clockwise from the top left.
CORNERS = (0, 1), (2, 1), (2, 3), (0, 3)
Corner = tuple[float, float, tuple[int, int]]
"""The page's radius, the comp's, and the two sides."""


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
            and _is_wrong_close_up(scene, there, wrong[0])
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


def _is_wrong_close_up(scene: Scene, there: Box, corner: Corner) -> bool:
    """Further in, a panel of the ground's color may make a JPEG's ringing pass for the box."""
    ours, theirs, sides = corner
    spot = Box(x=there.edges[sides[0]], y=there.edges[sides[1]], width=0, height=0)
    found = _radius(scene, scene.comp, there.within(spot.grown(2 * max(ours, theirs) + 24)), sides)
    return not found or abs(found[0] - ours) > abs(found[0] - theirs)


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
