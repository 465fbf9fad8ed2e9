"""A scrollbar that takes room along a picture's right edge: a gray thumb, centered in a gray track."""

from collections.abc import Iterator

import numpy as np

from makeready.imaging.arrays import LUMA, Pixels

MOST_TINT = 16
FAINTEST_THUMB = 14


def scrollbar_width(pixels: Pixels, least: float, most: float, *, noisy: bool) -> int:
    """In the picture's pixels, from `least` to `most`, or 0 for none."""
    slack = 10 if noisy else 3
    # From the edge inward, and without the ends, where arrows and round corners are.
    strip = pixels[round(1.5 * most) : -round(1.5 * most), : -round(most) - 5 : -1].astype(np.int16)
    if len(strip) < 8 * most or strip.shape[1] < most:
        return 0
    widths = (
        _width(thumb, track, middle, slack)
        for middle in range(round(least / 2), round(most / 2) + 1, 2)
        for thumb, track in _partings(strip, middle, least, most)
    )
    return next((each for each in widths if least - 0.5 <= each <= most + 0.5), 0)


def _partings(strip: Pixels, middle: int, least: float, most: float) -> Iterator[tuple[Pixels, Pixels]]:
    """The rows that may be the thumb's and the track's, if column `middle` is two or three even stretches."""
    levels = strip[:, middle] @ LUMA
    changes = np.flatnonzero(np.abs(levels[2:] - levels[:-2]) >= FAINTEST_THUMB / 2) + 1
    ends = zip([0, *changes + 1], [*changes, len(strip)], strict=True)
    runs = [strip[start:end] for start, end in ends if end - start >= least / 2]
    if len(runs) in (2, 3) and sum(map(len, runs)) >= len(strip) - most:
        for at in (1,) if len(runs) == 3 else (0, 1):
            yield runs[at], np.concatenate(runs[:at] + runs[at + 1 :])


def _width(thumb: Pixels, track: Pixels, middle: int, slack: int) -> int:
    """Both are rows of the strip, from the edge inward. `middle` is a column that runs through the thumb."""
    across = np.median(thumb, axis=0)
    ink, ground = across[middle], np.median(track[:, middle], axis=0)
    contrast = np.abs(ink - ground).max()
    if contrast < FAINTEST_THUMB or max(np.ptp(ink), np.ptp(ground)) > MOST_TINT:
        return 0
    off = np.abs(across - ink).max(axis=1)
    beside = np.flatnonzero(off > contrast / 2)
    gap = int(beside[beside < middle].max(initial=-1)) + 1
    if not (beside > middle).any():
        return 0
    inner = int(beside[beside > middle][0])
    width = inner + gap
    if width + 2 > len(across) or inner - gap < width / 3:
        return 0

    def share(rows: Pixels, columns: slice, color: Pixels) -> float:
        """By lightness, since compression lets the page's colors bleed in."""
        return float(
            (np.abs((rows[:, columns] - color) @ LUMA).max(axis=1, initial=0) <= slack + 0.1 * contrast).mean()
        )

    # A page's own gutter is as even, but no track goes on beside and under it.
    is_track = share(track, slice(1, width - 2), ground) > 0.95
    is_thumb = share(thumb, slice(gap + 1, inner - 1), ink) > 0.9
    if gap:
        is_set_in = all(share(thumb, slice(at, at + 1), ground) > 0.9 for at in (gap // 2, width - 1 - gap // 2))
    else:
        page = slice(width + 1, width + 2)
        goes_on = np.abs(track[:, width + 1] - ground).max(axis=1) <= slack / 2
        is_set_in = bool(goes_on.mean() < 0.3) and share(thumb, page, ink) < 0.1
    return width if is_track and is_thumb and is_set_in else 0
