"""What the review page shows."""

from dataclasses import dataclass, field

from makeready.models.brand import Brand
from makeready.models.comp_diff import CompDiffResult
from makeready.models.decisions import Decisions
from makeready.models.geometry import Box
from makeready.models.goal import Goal
from makeready.models.measured import Measured, MeasuredView, Subject
from makeready.models.perception_step import Loop, LoopSummary, PerceptionStepResult
from makeready.models.phases import Attempt, BuildRecord, BuildState, Phase, PhaseStatus
from makeready.models.plates import PlateRecord
from makeready.models.reading import Correction
from makeready.models.repair import Repair
from makeready.models.screens import ScreenRow, SharedCause
from makeready.models.verification import VerificationHistory, VerificationReport
from makeready.report.pictures import StoredPicture

# Older series have a tile, which counts toward the verdict, but no pictures.
MOST_SECTIONS = 8
MOST_FAILING_SCREENS = 24


@dataclass(frozen=True, eq=False)
class Shot:
    """One view of the page at one moment, from comp_diff or from a gate's `attempt`."""

    label: str
    measured: Measured
    view: MeasuredView
    build: StoredPicture | None
    repaired: StoredPicture | None
    heatmap: StoredPicture | None = None
    report: CompDiffResult | None = None
    attempt: Attempt | None = None

    @property
    def is_refused(self) -> bool:
        """By its gate, for something other than a likeness, such as motion."""
        is_explained = any(each.blockers for each in self.measured.views)
        return self.attempt is not None and self.attempt.outcome == "refused" and not is_explained

    @property
    def repairs(self) -> list[Repair]:
        """Of a call with several views, each shows its own repairs, and the first also those that none claims."""
        own = {number for each in self.view.differences for number in each.repairs or ()}
        claimed = {number for view in self.measured.views for x in view.differences for number in x.repairs or ()}
        is_first = self.view is self.measured.views[0]
        return [x for x in self.measured.repairs if x.number in own or (is_first and x.number not in claimed)]

    def placed(self, box: Box) -> Box:
        """In percent of the picture as it is shown."""
        width, height = self.build.size if self.build and self.build.size else (1, 1)
        top, bottom = self.view.rows or (0, height)
        shown = box.scaled(self.view.pixel_ratio).moved(0, -top)
        across, down = 100 / width, 100 / (bottom - top)
        return Box(x=shown.x * across, y=shown.y * down, width=shown.width * across, height=shown.height * down)


@dataclass(frozen=True)
class Proof:
    """The series of measurements of one subject."""

    subject: Subject
    comp: StoredPicture | None
    """None if the file has changed or gone since."""
    shots: list[Shot]
    scores: list[tuple[str, float]]
    threshold: float | None
    """The last that was asked for."""
    stricter: Shot | None
    """comp_diff's last run, if gates have seen the same page since."""
    is_superseded: bool
    """A later measurement shows another page, or has a newer comp."""
    is_comp_current: bool
    edited: list[str]
    """The page's files that have changed since it was last measured."""
    corrections: list[Correction] = field(default_factory=list)
    is_dropped: bool = False
    is_in_table: bool = False
    """A row of the screens' table tells its last measurement."""


@dataclass(frozen=True)
class ScreenView:
    row: ScreenRow
    at: str
    view: MeasuredView | None
    thumbnail: StoredPicture | None


@dataclass(frozen=True)
class Screens:
    views: list[ScreenView]
    causes: list[SharedCause]
    problems: list[str]


@dataclass(frozen=True)
class Phases:
    state: BuildState
    statuses: list[PhaseStatus]
    plates: list[PlateRecord]
    on_older_page: list[Phase]
    reopened_by: list[str]

    @property
    def forced(self) -> list[Attempt]:
        return [each for each in self.state.attempts if each.outcome == "forced"]

    @property
    def forced_earlier(self) -> list[tuple[BuildRecord, Attempt]]:
        return [(build, each) for build in self.state.earlier for each in build.attempts if each.outcome == "forced"]


@dataclass(frozen=True)
class VerificationSection:
    history: VerificationHistory
    report: VerificationReport
    picture: StoredPicture | None
    edited: list[str]


@dataclass(frozen=True)
class BrandWork:
    brand: Brand
    font_stacks: dict[str, str]
    """By the role of a type style, as CSS."""
    sheet: StoredPicture | None
    verifications: list[VerificationSection]
    """The latest for each target and viewport."""


@dataclass(frozen=True)
class GoalWork:
    goal: Goal
    loop: Loop
    report: PerceptionStepResult | None
    picture: StoredPicture | None
    earlier: list[LoopSummary]
    edited: list[str]


@dataclass(frozen=True)
class Review:
    session: str
    written: str
    proofs: list[Proof] = field(default_factory=list)
    phases: Phases | None = None
    brand: BrandWork | None = None
    goal: GoalWork | None = None
    decisions: Decisions = field(default_factory=Decisions)
    screens: Screens | None = None
    most_sections: int = MOST_SECTIONS
