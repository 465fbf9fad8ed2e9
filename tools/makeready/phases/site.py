"""The page under construction, as the gates reach it."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from makeready.browser.page import LivePage
from makeready.engine import Engine
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.offers import Offer
from makeready.models.phases import MotionEvidence
from makeready.models.repair import Repair
from makeready.models.scores import Verdict

# How far down the page the gates after the hero look, in CSS pixels.
DEEPEST = 20_000


@dataclass(frozen=True)
class Site:
    engine: Engine
    target: str
    capture: CaptureArguments
    viewport: Viewport

    def render(self, viewport: Viewport | None = None, scale: float = 1) -> AbstractAsyncContextManager[LivePage]:
        return self.engine.render(self.target, viewport or self.viewport, self.capture, scale=scale)


@dataclass
class Report:
    """What a gate found. It passes if there are no blockers."""

    blockers: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    score: float | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    motion: list[MotionEvidence] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    patch_css: str = ""
    offer: Offer | None = None
    pictures: dict[str, bytes] = field(default_factory=dict)
