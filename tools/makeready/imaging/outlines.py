"""The outline of a painted box, in a picture that may be compressed: its sides, borders and corners."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, lengths_of, quantile
from makeready.models.geometry import Box

# JPEG keeps brightness sharp and blurs color, so color counts for less.
WEIGHED = np.array([[0.299, 0.587, 0.114], [-0.06, -0.116, 0.175], [0.175, -0.147, -0.028]], np.float32).T
FAINTEST_EDGE = 1.6
# In levels: the largest step that compression leaves beside an edge.
RINGING = 16
REACH, THICKEST_BORDER = 12, 6
LARGEST_RADIUS = 160


@dataclass(frozen=True, eq=False)
class Side:
    at: int
    """How far outside the rough box it ends, with its border."""
    contrast: float
    border: int = 0
    border_color: Plane | None = None


def _size(steps: Plane) -> Plane:
    return lengths_of(steps @ WEIGHED)


def _turned(image: Pixels, box: Box, turns: int, outside: int, inside: int, along: slice) -> Plane:
    """Part of the strip along the top, right, bottom or left side, the outside first. The picture's rim repeats."""
    left, top, right, bottom = (round(edge) for edge in box.edges)
    across, down, depths = np.arange(left, right), np.arange(top, bottom), np.arange(-outside, inside)
    rows, columns = (
        (top + depths, across[along]),
        (down[along], right - 1 - depths),
        (bottom - 1 - depths, across[::-1][along]),
        (down[::-1][along], left + depths),
    )[turns]
    strip = image[rows.clip(0, len(image) - 1)[:, None], columns.clip(0, image.shape[1] - 1)].astype(np.float32)
    return np.asarray(strip.swapaxes(0, 1) if turns % 2 else strip)


def side_of(image: Pixels, rough: Box, turns: int, color: Plane) -> Side | None:
    """The first sharp step outside a box that lies just within a flat fill of about that `color`."""
    length = round(rough.edges[2 + turns % 2]) - round(rough.edges[turns % 2])
    margin = int(min(min(rough.width, rough.height) / 2, 0.42 * length, 48))
    middle = slice(margin, length - margin, 1 + length // 200)
    strip = _turned(image, rough, turns, REACH + THICKEST_BORDER + 4, 3, middle)[::-1]
    # Something may cover a part of the side.
    is_own = _size(strip[0] - color) < 10
    profile = quantile(strip[:, is_own] if is_own.mean() > 0.15 else strip, axis=1)
    steps = _size(np.diff(profile, axis=0))
    # Ringing comes before a strong edge, and is a small share of it.
    away = _size(profile[1 : REACH + 6] - quantile(profile[:3]))
    is_sharp = steps[: REACH + 3] >= max(FAINTEST_EDGE, min(0.22 * steps[: REACH + 3].max(), RINGING))
    strong = np.flatnonzero(is_sharp & (np.maximum(away[:-2], away[1:-1]) >= 0.5 * min(away.max(), 12)))
    if not len(strong):
        return None
    first = int(strong[0]) + 1
    fill, outside = profile[max(first - 2, 0)], profile[first + 2]
    for width in range(1, THICKEST_BORDER + 1):
        # A border is no blend of the two sides, and unlike a shadow it ends as sharply as it starts.
        if (drop := steps[first + width - 1]) <= max(4, 2.5 * steps[first + width + 1]):
            continue
        band, beyond = profile[first : first + width], profile[first + width + 1]
        color = band[_size(band - fill).argmax()]
        share = np.clip((color - fill) @ WEIGHED @ ((beyond - fill) @ WEIGHED) / (_size(beyond - fill) ** 2 + 1), 0, 1)
        own = float(_size(color - fill - share * (beyond - fill)))
        is_apart = own > max(4, 0.12 * float(_size(beyond - fill))) or (
            width > 2 and _size(color - fill) > 12 and _size(band - color).max() < 0.3 * drop
        )
        end = float(_size(color - beyond))
        if is_apart and drop > 0.55 * end and end > 0.25 * _size(color - fill):
            return Side(first + width - 3, float(_size(color - fill)), width, color)
    blend = _size(profile[first : first + 2] - fill) < 0.5 * _size(outside - fill)
    return Side(first + int(blend.sum()) - 3, float(_size(outside - fill)))


@lru_cache(16)
def _corners(depth: int) -> tuple[Plane, Plane, Plane]:
    """Radii, how much of each pixel of a top left corner lies outside at each, and the squares of that."""
    radii = np.unique(np.concatenate([np.arange(min(depth, 40) + 1), np.arange(40, depth, 2), [depth]])).astype(
        np.float32
    )
    away = np.maximum(radii[:, None] - np.arange(depth, dtype=np.float32) - 0.5, 0)
    inside = np.clip(radii[:, None, None] + 0.5 - np.hypot(away[:, :, None], away[:, None, :]), 0, 1)
    inside[0] = 1
    outside = 1 - inside.reshape(len(radii), -1)
    return radii, outside, outside**2


def corner_radii(image: Pixels, box: Box, paint: Plane, *, bordered: bool = False) -> list[float]:
    """From the top left, clockwise. `paint` is the color of the box's rim, or a picture of all that it shows."""
    half, found = min(box.width, box.height) / 2, list[tuple[float, float]]()
    depth = int(min(half, LARGEST_RADIUS))
    for turns in range(4 * (depth >= 2)):
        strip = _turned(image, box.grown(2), turns, 0, depth + 2, slice(depth + 2))
        inside = np.rot90(paint, turns)[:depth, :depth] if paint.ndim == 3 else paint
        # The ground may be shaded, or two grounds may meet at the corner.
        grounds = (strip[0, 0], strip[2, 2], (strip[:1, 2:] + strip[2:, :1]) / 2)
        fits = [_corner(strip[2:, 2:], inside, each, bordered) for each in (grounds[0], grounds[2])]
        found.append(min(fits, key=lambda fit: fit[2])[:2])
    sure = [each for each in found if each[1] > FAINTEST_EDGE]
    if not sure:
        return [0] * 4
    order = sorted(sure)
    weights = np.cumsum([min(contrast, 40) for _, contrast in order])
    usual = order[int(np.searchsorted(weights, weights[-1] / 2))][0]
    radii = [
        x if contrast > FAINTEST_EDGE and abs(x - usual) > 2.5 + 0.2 * usual + 8 / contrast else usual
        for x, contrast in found
    ]
    return [round(half) if each > 0.85 * half else each * (each > 1) for each in radii]


def _corner(patch: Plane, inside: Plane, ground: Plane, bordered: bool) -> tuple[float, float, float]:
    """Its radius, the contrast that shows it, and what is left unexplained."""
    contrast = np.broadcast_to((inside - ground) @ WEIGHED, patch.shape)
    energy = np.einsum("yxc,yxc->yx", contrast, contrast)
    covered = np.clip(np.einsum("yxc,yxc->yx", (patch - ground) @ WEIGHED, contrast) / (energy + 0.1), 0, 1)
    # Whatever lies past the outline is inside, be it a label or the fill within a border.
    is_past = np.cumsum(covered, axis=1) - covered >= (0.7 if bordered else 2.5)
    covered = np.maximum(covered, is_past).ravel()
    weights = np.minimum(energy / (quantile(energy[:12, :12].ravel()) + 0.1), 1).ravel()
    radii, shapes, squares = _corners(len(patch))
    bare, weights = 1 - covered.astype(np.float32), weights.astype(np.float32)
    misfits = squares @ weights - 2 * (shapes @ (bare * weights)) + bare**2 @ weights
    best = int(misfits.argmin())
    is_round = misfits[best] < 4 + 0.6 * radii[best]
    return float(radii[best]), float(np.sqrt(quantile(energy[:6, :6].ravel()))) * is_round, float(misfits[best])


def outline_steps(image: Pixels, box: Box, radii: list[float]) -> Plane:
    """All around a rounded box, how sharp an edge the picture has, or 0. The picture's own rim counts as one."""
    points, normals = [], []
    for turns, radius in enumerate(radii):
        length = (box.width, box.height)[turns % 2]
        angles = np.linspace(np.pi, 1.5 * np.pi, int(radius * 0.8) + 2)[1:-1]
        arc, along = (
            np.stack([np.cos(angles), np.sin(angles)], axis=1),
            np.arange(radius + 1, length - radii[(turns + 1) % 4], 2),
        )
        turn = np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), turns)
        corner = (box.edges[(0, 2, 2, 0)[turns]], box.edges[(1, 1, 3, 3)[turns]])
        points.append(np.concatenate([radius + radius * arc, along[:, None] * (1, 0)]) @ turn + corner)
        normals.append(np.concatenate([arc, np.tile((0, -1), (len(along), 1))]) @ turn)
    places = np.concatenate(points)[:, None] + np.concatenate(normals)[:, None] * np.arange(-3.5, 2)[:, None] - 0.5
    places = places[:: 1 + len(places) // 4000].astype(np.float32)
    colors = cv2.remap(image, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    steps = _size(np.diff(colors.astype(np.float32), axis=1))
    is_rim = ((places[:, -1] < 0) | (places[:, -1] > np.array(image.shape[1::-1]) - 1)).any(axis=1)
    edge = steps[:, 2:].max(axis=1)
    return np.where(is_rim, FAINTEST_EDGE, edge * (edge > np.maximum(0.7 * FAINTEST_EDGE, steps[:, 0])))
