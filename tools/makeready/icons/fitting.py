"""Draw the likeliest icons at a mark's size and place, and measure what each leaves unexplained."""

from dataclasses import dataclass

import numpy as np

from makeready.icons.index import SIDE, Icon, index, outline_of
from makeready.icons.marks import Mark
from makeready.imaging.arrays import Plane
from makeready.imaging.moments import PIXEL_BLUR, gaussian_taps, moments_of
from makeready.imaging.threads import one_blas_thread
from makeready.models.geometry import Box

SHORTLIST, FINALISTS = 48, 12
# In the picture's pixels, and in an icon's cells: the blur that hides how each was antialiased.
BLUR, CELL_BLUR = 0.9, 1.1
# A mark whose shortlist has nothing closer is not worth a second look.
HOPELESS = 0.06


@dataclass(frozen=True)
class IconFit:
    icon: Icon
    box: Box
    """The icon's whole square, in CSS pixels."""
    error: float
    """The share of the mark's picture that it leaves unexplained."""
    gain: float
    """The mark's coverage where the icon's is 1."""


def fits_of(mark: Mark, ratio: float) -> list[IconFit]:
    """The closest first."""
    ink = moments_of(mark.coverage)
    with one_blas_thread():
        numbers = index().nearest(outline_of(mark.coverage, ink), SHORTLIST)
    pictures = index().pictures(numbers)
    centers, radii = _moments(pictures)
    zooms = float(np.hypot(ink.spread_x, ink.spread_y)) / radii
    # Each is a left edge, a top edge and the pixels to a cell.
    poses = np.column_stack([ink[:2] - centers * zooms[:, None], zooms])
    blur = max(BLUR, CELL_BLUR * float(np.median(zooms)))
    down, across = (gaussian_taps(np.arange(side) + 0.5, side, blur) for side in mark.coverage.shape)
    seen = down @ mark.coverage @ across.T
    errors = _errors(seen, _drawn(pictures, poses, seen.shape, blur))[0]
    if errors.min() > HOPELESS:
        return []
    best = np.argsort(errors, kind="stable")[:FINALISTS]
    pictures, poses = pictures[best], poses[best]
    poses += _step(seen, _drawn(pictures, poses, seen.shape, blur), poses)
    errors, gains = _errors(seen, _drawn(pictures, poses, seen.shape, blur))
    found = []
    for number, (x, y, zoom), error, gain in zip(best, poses.tolist(), errors.tolist(), gains.tolist(), strict=True):
        box = Box(x=mark.corner[0] + x, y=mark.corner[1] + y, width=SIDE * zoom, height=SIDE * zoom).scaled(1 / ratio)
        found.append(IconFit(index().icon(numbers[number]), box, error, gain))
    return sorted(found, key=lambda each: each.error)


def _moments(pictures: Plane) -> tuple[Plane, Plane]:
    places = np.arange(SIDE) + 0.5
    profiles = np.stack([pictures.sum(axis=1), pictures.sum(axis=2)], axis=1) / pictures.sum(axis=(1, 2))[:, None, None]
    centers = profiles @ places
    return centers, np.sqrt((profiles @ places**2 - centers**2 - PIXEL_BLUR).sum(axis=1))


def _drawn(pictures: Plane, poses: Plane, shape: tuple[int, ...], blur: float) -> Plane:
    """As the mark's pixels would show each, under the same blur."""
    zooms = poses[:, 2, None, None].astype(np.float32)
    # In cells. A cell has already averaged over its own square.
    spread = np.sqrt(np.maximum((blur**2 + PIXEL_BLUR) / zooms**2 - PIXEL_BLUR, 0.2))
    taps = []
    for axis in (0, 1):
        places = (np.arange(shape[1 - axis]) + 0.5 - poses[:, axis, None]).astype(np.float32)[:, :, None] / zooms
        distances = (places - np.arange(SIDE, dtype=np.float32) - 0.5) / spread
        taps.append(np.exp(-0.5 * np.minimum(distances**2, 40)) / (spread * (2 * np.pi) ** 0.5))
    return np.asarray(taps[1] @ pictures @ taps[0].swapaxes(1, 2))


def _errors(seen: Plane, drawn: Plane) -> tuple[Plane, Plane]:
    agreement, energies = (drawn * seen).sum(axis=(1, 2)), np.square(drawn).sum(axis=(1, 2)) + 1e-9
    return np.maximum(1 - agreement**2 / energies / np.square(seen).sum(), 0), agreement / energies


def _step(seen: Plane, drawn: Plane, poses: Plane) -> Plane:
    """One Gauss-Newton step of each pose."""
    down, across = np.gradient(drawn, axis=(1, 2))
    y, x = np.indices(seen.shape) + 0.5
    outward = (across * (x - poses[:, 0, None, None]) + down * (y - poses[:, 1, None, None])) / poses[:, 2, None, None]
    slopes = np.stack([drawn, -across, -down, -outward], axis=1).reshape(len(drawn), 4, -1)
    solved = np.linalg.solve(slopes @ slopes.swapaxes(1, 2) + 1e-3 * np.eye(4), slopes @ seen.reshape(-1, 1))[..., 0]
    limits = np.column_stack([np.ones((len(poses), 2)), 0.05 * poses[:, 2]])
    return np.asarray(np.clip(solved[:, 1:] / np.maximum(solved[:, :1], 0.1), -limits, limits))
