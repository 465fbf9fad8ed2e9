"""The request, result and stored records of `apply_changes`."""

from typing import Literal, Self

from pydantic import Field, model_validator

from makeready.models.base import Model, Request, Result
from makeready.models.repair import Edit, Source

ChangeStatus = Literal["planned", "written", "unconfirmed", "reverted", "undone", "unchanged"]


class ApplyChangesRequest(Request):
    repairs: list[int] | None = Field(
        default=None,
        min_length=1,
        max_length=1000,
        description="Numbers of the session's latest repairs. Default: all.",
    )
    tokens: bool = Field(default=False, description="Add the brand's token layer instead of repairs.")
    write: bool = Field(default=False, description="Edit the files. Default: false, a dry run.")
    undo: bool = Field(default=False, description="Take back the last write, at once.")
    target: str | None = Field(
        default=None, description="Default: the page last measured. Give it again if its URL has a password or token."
    )

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        if (self.repairs is not None) + self.tokens + self.undo > 1:
            raise ValueError("give only one of `repairs`, `tokens` and `undo`")
        return self


class Skipped(Model):
    number: int
    change: str
    source: Source = Field(description="Where to make the change by hand, and why it was not written.")


class Gain(Model):
    measure: Literal["overall", "score", "aggregate", "faults"] = Field(
        description="The field of the tool that gave the repairs, or the count of usability faults. A mean over views."
    )
    before: float
    after: float
    error_removed: float | None = Field(
        default=None, description="With a comp: share of the visible error that went. Negative if it grew."
    )
    faults: list[int] | None = Field(default=None, description="Usability faults before and after, beside a score.")
    differences: list[int] | None = Field(default=None, description="With a comp: their count before and after.")


class ApplyChangesResult(Result):
    status: ChangeStatus
    repairs: list[int] = Field(default=[], description="The repairs that the diff holds.")
    edited: list[str] = Field(default=[], description="The files that the diff touches, relative to the workspace.")
    diff: str = Field(default="", description="Empty if too long for a reply; `files.diff` is always whole.")
    gain: Gain | None = None
    unconfirmed: list[int] = Field(default=[], description="Written repairs that the reloaded page does not show.")
    skipped: list[Skipped] = []
    notes: list[str] = []
    files: dict[str, str] = {}


class WrittenFile(Model):
    """`before` and `after` are SHA-256 digests. A file that the write created has no `before`."""

    file: str
    before: str | None
    after: str
    repairs: list[int] = Field(description="All repairs of the offer that `after` holds, those of earlier writes too.")
    measured: str | None = Field(description="The digest of the version that those repairs were located in.")


class Undelivered(Model):
    """An edit that was written to `files`, and that the page was not served."""

    edit: Edit
    files: list[str]


class Write(Model):
    at: str
    offer: str
    repairs: list[int]
    files: list[WrittenFile]
    undelivered: list[Undelivered] = []
    comp_sha256: str = ""
    changed: list[tuple[str, str]] = Field(default=[], description="The selector and longhand of each new value.")


class Journal(Model):
    writes: list[Write] = []
