"""Fit a CSS gradient to the colors of some points of a box. The geometry is that of CSS Images 3, section 3."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from scipy.optimize import minimize

from makeready.imaging.arrays import Plane
from makeready.imaging.color import to_hex

KNOTS = np.linspace(0, 1, 7)
STOPS = [round(0.1 * step, 1) for step in range(11)]
# In levels of 255: what each further number of a gradient must take off the misfit.
PRICE = 0.25
DIRECTIONS = {0: "to top, ", 90: "to right, ", 180: "", 270: "to left, "}


@dataclass(frozen=True)
class Gradient:
    css: str
    misfit: float
    """The root mean square of what it leaves unexplained, in levels."""


def fit_gradient(points: Plane, colors: Plane, width: float, height: float) -> Gradient:
    """`points` are x and y from the box's corner."""

    def misfit(places: Plane) -> float:
        return _through(places, colors, KNOTS)[1]

    def along(angle: float) -> Plane:
        across, down = np.sin(np.radians(angle)), -np.cos(np.radians(angle))
        length = abs(width * across) + abs(height * down)
        return np.asarray((points - (width / 2, height / 2)) @ (across, down) / length + 0.5)

    rough = min(range(45, 225, 15), key=lambda angle: misfit(along(angle)))
    angle = min(
        range(rough - 8, rough + 9),
        key=lambda each: misfit(along(each)) + PRICE * sum(each % step > 0 for step in (45, 15, 5)) / 3,
    )
    shapes = [(f"linear-gradient({DIRECTIONS.get(angle, f'{angle}deg, ')}", along(angle), 0.0)]
    if misfit(along(angle)) > 1:
        shapes += _radial(points, colors, width, height)
    opening, places, _ = min(shapes, key=lambda shape: misfit(shape[1]) + PRICE * shape[2])
    stops, left = _stops(places, colors)
    return Gradient(f"{opening}{stops})", left)


def _radial(points: Plane, colors: Plane, width: float, height: float) -> Iterator[tuple[str, Plane, float]]:
    """A circle and an ellipse that reach the farthest corner, and an ellipse of any shape."""
    size = np.array([width, height])

    def radii(center: Plane, shape: float) -> Plane:
        far = np.maximum(center, 1 - center) * size
        return np.asarray(np.hypot(far[0], far[1] * shape) / np.array([1, shape]))

    def places(center: Plane, reach: Plane) -> Plane:
        return np.asarray(np.hypot(*((points - center * size) / reach).T))

    def misfit(guess: Plane) -> float:
        return _through(places(guess[:2], radii(guess[:2], np.exp(guess[2]))), colors, KNOTS)[1]

    starts = product((0, 0.25, 0.5, 0.75, 1), (0, 0.5, 1), (0, np.log(width / height)))
    start = min(map(np.array, starts), key=misfit)
    simplex = start + 0.15 * np.eye(4, 3)
    best = minimize(misfit, start, method="Nelder-Mead", options={"initial_simplex": simplex, "maxfev": 120}).x
    center = np.round(best[:2] * 20) / 20 + 0
    at = "at {:.0%} {:.0%}".format(*center)
    far = np.maximum(center, 1 - center) * size
    yield f"radial-gradient(circle {at}, ", places(center, radii(center, 1)), 2
    yield f"radial-gradient({at}, ", places(center, far * np.sqrt(2)), 2
    free = np.maximum(np.round(radii(center, np.exp(best[2])) / size * 20), 1) / 20
    yield f"radial-gradient({free[0]:.0%} {free[1]:.0%} {at}, ", places(center, free * size), 4


def _stops(places: Plane, colors: Plane) -> tuple[str, float]:
    tried = [*combinations(STOPS, 2), *((0, middle, last) for middle, last in combinations(STOPS[1:], 2))]
    fits = [(stops, *_through(places, colors, np.array(stops))) for stops in [*tried, (0, 0.25, 0.5, 0.75, 1)]]
    stops, found, left = min(fits, key=lambda fit: fit[2] + PRICE * (len(fit[0]) + len({*fit[0]} - {0, 1})))
    is_even = np.allclose(stops, np.linspace(0, 1, len(stops)))
    written = (to_hex(color) + f" {stop:.0%}" * (not is_even) for stop, color in zip(stops, found, strict=True))
    return ", ".join(written), left


def _through(places: Plane, colors: Plane, stops: Plane) -> tuple[Plane, float]:
    """The colors at `stops` that explain `colors` best, and what is left."""
    numbers = np.arange(len(stops))
    shares = np.maximum(1 - np.abs(np.interp(places, stops, numbers) - numbers[:, None]), 0)
    # A stop that no point is near keeps the mean color.
    ridge = 1e-3 * np.eye(len(stops))
    mean = np.ones(len(colors)) @ colors / len(colors)
    found = (mean + np.linalg.solve(shares @ shares.T + ridge, shares @ (colors - mean))).clip(0, 255)
    return found, float(np.linalg.norm(shares.T @ found - colors) / colors.size**0.5)
