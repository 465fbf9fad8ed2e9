"""The request, result and stored table of `check_screens`."""

from typing import Literal

from pydantic import Field

from makeready.models.base import Model, PageText, Request, Result, first_few
from makeready.models.measured import MeasuredView
from makeready.models.repair import Source

DESIGN_FILE = "makeready.toml"
NOT_CHECKED = "It has not been checked yet."


class CheckScreensRequest(Request):
    screens: list[str] = Field(default=[], max_length=1000, description=f"Names in {DESIGN_FILE}. Default: all.")
    base_url: str | None = Field(default=None, description="In place of the file's.")


class ScreenRow(Model):
    """One view of a screen."""

    screen: PageText
    comp: PageText
    conditions: PageText = Field(default="", description="Its viewport, color scheme, steps and element.")
    state: Literal["done", "not done", "not measured"] = "not measured"
    differences: int = 0
    accepted: int = 0
    not_measured: list[str] = Field(default=[], description="Why all or a part of it was not judged.")
    usability: list[str] | None = Field(default=None, description="Faults at the widths around its own, if swept.")

    @property
    def name(self) -> str:
        return f"{self.comp} ({self.conditions})" if self.conditions else self.comp

    @property
    def cells(self) -> list[str]:
        """Below `COLUMNS`."""
        faults = "-" if self.usability is None else len(self.usability)
        counts = self.differences, self.accepted, len(self.not_measured), faults
        return [self.screen, self.name, self.state, *map(str, counts)]


COLUMNS = ("Screen", "View", "State", "Differences", "Accepted", "Not measured", "Usability")


class TokenUse(Model):
    """The custom property that gives an element the value that differs."""

    name: PageText
    source: Source | None = None
    wanted: list[float] = Field(default=[], description="A color's channels from 0 to 1, or the factor for a length.")
    is_shared: bool = Field(default=False, description="The difference is on elements of several rules that use it.")


class SharedCause(Model):
    id: str
    name: str = Field(description="The token, rule or component.")
    source: Source | None = None
    through: str | None = Field(default=None, description="The token that its value comes from, and where that is.")
    values: list[str] = Field(description="The comp's, and what the page has.")
    screens: list[str]
    differences: list[str] = Field(description="The ids of those that it accounts for.")

    @property
    def line(self) -> str:
        place = f" ({self.source.file}:{self.source.line or 1})" if self.source and self.source.file else ""
        screens = first_few(self.screens, 6)
        through = f", through {self.through}" * bool(self.through)
        return f"[{self.id}] {self.name}{place}{through}: {'; '.join(self.values)}. On {screens}."


class CheckScreensResult(Result):
    done: bool
    views: list[ScreenRow]
    causes: list[SharedCause] = Field(default=[], description="Each once, those of the most views first.")
    problems: list[str] = Field(default=[], description="Faults of the file that are no one screen's.")
    notes: list[str] = []
    files: dict[str, str] = {}


class CheckedView(Model):
    row: ScreenRow
    at: str = ""
    """Empty if it has not been checked."""
    folder: str | None = Field(default=None, pattern="^[0-9a-f]{16}$", description="Of its pictures.")
    view: MeasuredView | None = None
    tokens: dict[str, TokenUse] = Field(default={}, description="By the id of a difference.")
    side_effects: dict[str, str] = Field(default={}, description="Ids of differences, each with its cause's.")
    notes: list[str] = []
    sources: dict[str, str] = Field(default={}, description="Digests of the files that it was measured on.")


class ScreenTable(Model):
    file_sha256: str
    started: str = ""
    """When the last check began, which need not have been of all screens."""
    shard: tuple[int, int] | None = None
    problems: list[str] = []
    views: list[CheckedView] = []

    @property
    def is_done(self) -> bool:
        return not self.problems and all(each.row.state == "done" for each in self.views)
