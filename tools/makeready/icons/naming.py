"""Name a picture's icons. A mark that no icon really fits gets no name."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from makeready.icons.choice import LOOSEST, NOISE, Fitted, chosen
from makeready.icons.fitting import IconFit, fits_of
from makeready.icons.marks import Mark
from makeready.imaging.color import to_hex
from makeready.models.geometry import Box
from makeready.models.icons import NamedIcon

MOST_MARKS = 150
SIZES = (11, 97)


@dataclass(frozen=True)
class IconMatch:
    box: Box
    """Around the ink."""
    icon: NamedIcon | None
    """None for artwork."""
    rivals: frozenset[tuple[str, str]] = frozenset()
    """The set and name of each icon that fits about as well, the named one included."""


def name_marks(marks: Sequence[Mark], ratio: float, own_sets: Collection[str] = ()) -> list[IconMatch]:
    """`marks` has the larger first. What lies in a named icon is left out."""
    fitted: list[Fitted] = []
    known: dict[bytes, Fitted] = {}
    for mark in marks:
        if not any(other.box.overlap(mark.box) and fits and fits[0].error < LOOSEST for other, fits in fitted):
            key = mark.coverage.tobytes()
            if key not in known and len(known) < MOST_MARKS:
                known[key] = mark, [each for each in fits_of(mark, ratio) if SIZES[0] <= each.box.width <= SIZES[1]]
            if key in known:
                first, fits = known[key]
                shift = np.subtract(mark.corner, first.corner) / ratio
                fitted.append((mark, [IconFit(x.icon, x.box.moved(*shift), x.error, x.gain) for x in fits]))
    fitted = [(mark, [each for each in fits if not _is_crowded(each, mark, marks)]) for mark, fits in fitted]
    found = []
    for (mark, fits), best in zip(fitted, chosen(fitted, own_sets), strict=True):
        rivals = {(x.icon.set, x.icon.name) for x in fits if best and x.error < 2 * best.error + NOISE}
        found.append(IconMatch(mark.box, _described(best, mark) if best else None, frozenset(rivals)))
    return found


def _is_crowded(fit: IconFit, mark: Mark, marks: Sequence[Mark]) -> bool:
    """Whether it is only a piece of a larger mark, which leaves no room for the icon's own square."""
    for whole in marks:
        if whole.box.area > mark.box.area and whole.box.overlap(mark.box) >= mark.box.area:
            is_tile = whole.box.overlap(fit.box.grown(2)) >= 0.999 * fit.box.grown(2).area
            is_neighbor = max(whole.box.width, whole.box.height) > 1.8 * fit.box.width
            if not (is_tile or (is_neighbor and _stands_apart(fit, mark, whole))):
                return True
    return False


def _stands_apart(fit: IconFit, mark: Mark, whole: Mark) -> bool:
    """Whether the icon's square holds none of the larger mark's other ink."""
    ratio = whole.coverage.shape[1] / (whole.box.width + 3)
    square = fit.box.moved(-whole.corner[0] / ratio, -whole.corner[1] / ratio)
    inside = whole.coverage[square.slices(ratio)].sum() * np.linalg.norm(whole.contrast)
    return bool(inside < 1.05 * mark.coverage.sum() * np.linalg.norm(mark.contrast))


def _described(fit: IconFit, mark: Mark) -> NamedIcon:
    # A stroke that covers whole pixels shows its color. That of a thinner one has to be worked out.
    is_solid = fit.gain < 1.06
    color = np.clip(mark.backdrop + mark.contrast * (float(mark.coverage.max()) if is_solid else fit.gain), 0, 255)
    icon, size = fit.icon, round(fit.box.width)
    return NamedIcon(
        set=icon.set,
        name=icon.name,
        style=icon.style or None,
        size=size,
        stroke=icon.stroke,
        color=to_hex(color),
        box=Box(x=round(fit.box.center[0] - size / 2), y=round(fit.box.center[1] - size / 2), width=size, height=size),
    )
