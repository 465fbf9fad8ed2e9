"""Pixel scores of a build against a comp."""

from typing import Literal

from makeready.models.base import Model
from makeready.models.geometry import Box

Alignment = Literal["top", "stretch", "cover"]
Verdict = Literal["match", "drift", "missing", "contradicted"]
RegionKind = Literal["plate", "image", "texture", "text", "control", "chrome", "band"]


class Scores(Model):
    structure: float
    color: float
    detail: float
    bands: float


class Region(Model):
    id: str
    kind: RegionKind
    box: Box


class RegionScore(Region):
    score: float
    verdict: Verdict
    scores: Scores | None = None


class Comparison(Model):
    overall: float
    verdict: Verdict
    scores: Scores
    regions: list[RegionScore]


class SpecOutline(Model):
    """The part of a stored spec that a comparison needs."""

    comp_sha256: str
    viewport: str
    regions: list[Region]


def percent(share: float) -> str:
    """As every reply, picture and page says it: rounded down, so that only a perfect score reads 100."""
    return f"{int(share * 1000 + 1e-6) / 10:g}%"
