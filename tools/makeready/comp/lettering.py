"""Solve the face, size, weight and tracking of a comp's words, by drawing them in the browser until they agree."""

import base64
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.comp.load import Comp
from makeready.engine import off_loop
from makeready.imaging.arrays import scaled
from makeready.imaging.color import to_hex
from makeready.imaging.ink import find_ink
from makeready.models.geometry import Box
from makeready.page.snapshot import Lettering

# Taller lettering is compared at a reduced size.
TALLEST_PIXELS = 44
# A likeness from here up means the very same glyphs.
SAME_GLYPHS = 0.95
BATCH = 8


@dataclass(frozen=True)
class Sample:
    """A stretch of one line of the comp. Two to five words work best."""

    text: str
    box: Box
    """Tight around its ink."""
    start: Lettering | None = None
    """What the page uses now. Its values win a tie."""


@dataclass(frozen=True)
class Fit:
    lettering: Lettering
    likeness: float
    """Correlation with the comp's ink, up to 1."""


@page_script("comp/fit_lettering")
async def _fit(
    page: LivePage, samples: Sequence[dict[str, Any] | None], families: Sequence[str] | None
) -> list[list[Fit]]:
    """The best fits of each sample."""


async def fit_lettering(
    page: LivePage, comp: Comp, samples: Sequence[Sample], families: Sequence[str] | None = None
) -> list[list[Fit]]:
    """For each sample, the fits of its own family and the closest `families` (see `Face.css`), best first.

    Empty without ink, and if `families` are given and none comes near to the same glyphs.
    """
    jobs = await off_loop(lambda: [_job(comp, sample) for sample in samples])
    answers = []
    for first in range(0, len(jobs), BATCH):
        answers += await _fit(page, jobs[first : first + BATCH], families)
    return answers


def _job(comp: Comp, sample: Sample) -> dict[str, Any] | None:
    crop = comp.pixels[sample.box.grown(max(2, 0.12 * sample.box.height)).slices(comp.ratio)]
    factor = min(1, TALLEST_PIXELS / max(sample.box.height * comp.ratio, 1))
    ink = find_ink(scaled(crop, factor)) if crop.size else None
    if ink is None:
        return None
    # An underline is no part of the glyphs.
    lower = ink.coverage[round(0.65 * len(ink.coverage)) :]
    if len(sample.text) > 3 and not sample.text.isupper():
        lower[(lower > 0.3).sum(axis=1) > 0.88 * sample.box.width * comp.ratio * factor] = 0
    return {
        "text": sample.text,
        "start": asdict(sample.start) if sample.start else None,
        "scale": comp.ratio * factor,
        "edges": ink.edges(),
        "color": to_hex(ink.color),
        "width": ink.coverage.shape[1],
        "height": len(ink.coverage),
        "coverage": base64.b64encode((ink.coverage * 255).astype(np.uint8).tobytes()).decode(),
    }
