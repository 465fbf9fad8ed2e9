"""What the review page shows. A picture in `bytes` is a PNG file."""

from dataclasses import dataclass, field

from makeready.imaging.arrays import Pixels
from makeready.models.brand import Brand
from makeready.models.comp_diff import CompDiffResult
from makeready.models.goal import Goal
from makeready.models.perception_step import Loop, LoopSummary, PerceptionStepResult
from makeready.models.phases import Attempt, BuildState, PhaseStatus
from makeready.models.plates import PlateRecord
from makeready.models.verification import VerificationHistory, VerificationReport


@dataclass(frozen=True)
class Shot:
    """The page at one moment, from comp_diff (with its `report`) or from a gate."""

    label: str
    score: float
    build: Pixels
    report: CompDiffResult | None = None


@dataclass(frozen=True)
class Proof:
    """One comp against one target at one viewport."""

    comp_name: str
    target: str
    viewport: str
    comp: Pixels | None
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
class Verification:
    history: VerificationHistory
    report: VerificationReport
    picture: bytes | None


@dataclass(frozen=True)
class BrandWork:
    brand: Brand
    sheet: bytes | None
    verifications: list[Verification]


@dataclass(frozen=True)
class GoalWork:
    goal: Goal
    loop: Loop
    report: PerceptionStepResult | None
    picture: bytes | None
    earlier: list[LoopSummary]


@dataclass(frozen=True)
class Review:
    session: str
    written: str
    proofs: list[Proof] = field(default_factory=list)
    phases: Phases | None = None
    brand: BrandWork | None = None
    goal: GoalWork | None = None
