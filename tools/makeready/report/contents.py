"""What the review page shows."""

from dataclasses import dataclass, field
from pathlib import Path

from makeready.models.brand import Brand
from makeready.models.comp_diff import CompDiffResult
from makeready.models.goal import Goal
from makeready.models.perception_step import Loop, LoopSummary, PerceptionStepResult
from makeready.models.phases import Attempt, BuildState, PhaseStatus
from makeready.models.plates import PlateRecord
from makeready.models.verification import VerificationHistory, VerificationReport


@dataclass(frozen=True)
class Picture:
    """Files of the same content are one picture."""

    path: Path = field(compare=False)
    sha256: str
    size: tuple[int, int] | None
    """Of a PNG file that we stored. None for a comp, which may have any format."""


@dataclass(frozen=True)
class Shot:
    """The page at one moment, from comp_diff (with its `report`) or from a gate."""

    label: str
    score: float
    build: Picture
    heatmap: Picture | None
    report: CompDiffResult | None = None


@dataclass(frozen=True)
class Proof:
    """One comp against one target at one viewport."""

    comp_name: str
    target: str
    viewport: str
    comp: Picture | None
    """None if the file has changed or gone since."""
    shots: list[Shot]
    scores: list[tuple[str, float]]


@dataclass(frozen=True)
class Phases:
    state: BuildState
    statuses: list[PhaseStatus]
    forced: list[Attempt]
    plates: list[PlateRecord]


@dataclass(frozen=True)
class VerificationSection:
    history: VerificationHistory
    report: VerificationReport
    picture: Picture | None


@dataclass(frozen=True)
class BrandWork:
    brand: Brand
    sheet: Picture | None
    verifications: list[VerificationSection]


@dataclass(frozen=True)
class GoalWork:
    goal: Goal
    loop: Loop
    report: PerceptionStepResult | None
    picture: Picture | None
    earlier: list[LoopSummary]


@dataclass(frozen=True)
class Review:
    session: str
    written: str
    proofs: list[Proof] = field(default_factory=list)
    phases: Phases | None = None
    brand: BrandWork | None = None
    goal: GoalWork | None = None
