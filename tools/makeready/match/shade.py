"""Shade that the comp has around a box and the page has not, and the shadow that would cast it."""

from itertools import product

import numpy as np
from scipy.special import ndtr

from makeready.css.values import Unit, pixels, write_color
from makeready.imaging.arrays import Pixels, Plane
from makeready.match.correspondence import Correspondence
from makeready.page.snapshot import Node

DROPS = (0, 1, 2, 4, 8, 12, 20)
BLURS = (0, 2, 4, 8, 16, 24, 40)
SPREADS = (0, -4, -12)
REACH = 64
SAMPLES = 3000


def shaded_otherwise(match: Correspondence) -> list[Node]:
    """Boxes that are in place, and past whose lower or right edge the comp is darker or lighter than further off."""
    found: list[Node] = []
    nodes = (each for each in match.snapshot.nodes.values() if each.shown and (each.paints or each.shadow != "none"))
    for node in sorted(nodes, key=lambda each: each.shadow == "none"):
        is_new = min(node.box.width, node.box.height) >= 16 and all(x.box.likeness(node.box) < 0.97 for x in found)
        side = 3 if node.box.bottom < match.frame.bottom - 12 else 2
        if is_new and _is_shaded(match, node, side) and _holds_still(match, node):
            found.append(node)
    return found


def _is_shaded(match: Correspondence, node: Node, side: int) -> bool:
    page, comp = (each if side % 2 else each.swapaxes(0, 1) for each in (match.plain, match.metric.plain))
    (depth, row, further), edges, at = match.tolerances.shade, node.box.edges, int(node.box.edges[side] + 0.5)
    start, end = max(0, edges[1 - side % 2]), min(edges[3 - side % 2], page.shape[1])
    if not 3 < at < len(page) - 12 or end - start < 16:
        return False
    window = slice(at - 3, at + REACH), slice(round(0.75 * start + 0.25 * end), round(0.25 * start + 0.75 * end))
    if np.abs(comp[at, window[1]].astype(int) - page[at, window[1]]).max() < depth:
        return False
    profile = np.median(comp[window].astype(np.float32) - page[window], axis=1)
    inside, _, _, *rows = profile.mean(axis=1) * np.sign(profile[3].mean())
    fades = np.abs(rows[-6:]).min() < rows[0] / 2 and rows[1] <= rows[0] + 1
    return bool(rows[0] >= max(depth, 2 * abs(inside)) and fades and (node.shadow != "none" or rows[row] >= further))


def _holds_still(match: Correspondence, node: Node) -> bool:
    """A hard shadow makes its box seem larger, so the words in it have the last word."""
    words = match.placed_within(node.id)
    return match.is_in_place(node) or (
        bool(words) and all(abs(each.dx) + abs(each.dy) < match.tolerances.edge + 0.1 for each in words)
    )


def fit_shadow(comp: Pixels, bare: Pixels, node: Node) -> str:
    """The shadow that best turns `bare` into `comp` around the element. Its blur is twice a Gaussian's deviation."""
    box, radius = node.box, min(pixels(node.radius) or 0, node.box.width / 3, node.box.height / 3)
    window = box.grown(REACH).slices()
    ours, theirs = bare[window].astype(np.float32), comp[window].astype(np.float32)
    ys, xs = (np.arange(part.start, part.start + size) + 0.5 for part, size in zip(window, ours.shape, strict=False))
    out_x, out_y = np.maximum(box.x - xs, xs - box.right)[None], np.maximum(box.y - ys, ys - box.bottom)[:, None]
    # Only straight stretches outside the box: corners are rounded, and other content is not shade.
    straight = ((out_x > 0) & (out_y < -radius)) | ((out_y > 0) & (out_x < -radius))
    if not straight.any():
        return "none"
    ground = np.median(ours[straight], axis=0)
    rows, columns = np.nonzero(straight & (np.abs(ours - ground).max(axis=2) < 20))
    rows, columns = (each[:: max(1, len(each) // SAMPLES) | 1] for each in (rows, columns))
    shade = (theirs - ours)[rows, columns]

    def covered(places: Plane, low: float, high: float, blur: float) -> Plane:
        return np.asarray(ndtr((places - low) / max(blur / 2, 0.1)) - ndtr((places - high) / max(blur / 2, 0.1)))

    def fit(shape: tuple[int, ...]) -> tuple[float, Plane]:
        x, y, blur, spread = shape
        model = covered(xs, box.x + x - spread, box.right + x + spread, blur)[columns]
        model = model * covered(ys, box.y + y - spread, box.bottom + y + spread, blur)[rows]
        tint = np.clip(model @ shade / max(model @ model, 1e-9), -ground, 255 - ground)
        return float(((shade - model[:, None] * tint) ** 2).sum()) * (1 + 0.1 * bool(spread) + 0.1 * bool(x)), tint

    best: tuple[int, ...] = min(product([0], DROPS, BLURS, SPREADS), key=lambda shape: fit(shape)[0])
    for step in (4, 2, 2, 1, 1, 1):
        near = (tuple(np.add(best, np.multiply(way, step)).tolist()) for way in product((0, -1, 1), repeat=4))
        best = min((shape for shape in near if shape[2] >= 0), key=lambda shape: fit(shape)[0])
    left, tint = fit(best)
    if left > 0.7 * float((shade**2).sum()) or np.abs(tint).max() < 3:
        return "none"
    return f"{' '.join(map(Unit().write, best if best[3] else best[:3]))} {_color(tint, ground)}"


def _color(tint: Plane, ground: Plane) -> str:
    """Many pairs of color and opacity shift one ground alike. Black if that does, else the faintest that can."""
    black = -float(tint @ ground) / max(float(ground @ ground), 1)
    if black > 0 and np.abs(tint + black * ground).max() <= 1.5 + 0.06 * np.abs(tint).max():
        return write_color((0, 0, 0), min(1, round(black, 2)))
    alpha = min(
        1, np.ceil(20 * float(np.max(np.abs(tint) / np.maximum(np.where(tint < 0, ground, 255 - ground), 1)))) / 20
    )
    return write_color(np.clip(ground + tint / alpha, 0, 255), alpha)
