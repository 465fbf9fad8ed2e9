"""The numbered edits last offered in a session, and where in the workspace each belongs."""

from typing import Any, Literal

from pydantic import Field

from makeready.models.base import CaptureArguments, Model
from makeready.models.repair import Edit, Source
from makeready.models.usability import Swept

OfferingTool = Literal["comp_diff", "verify_target", "perception_step"]
BUILD_NEEDED = "The source is ahead of what the page was served, so a build is needed. Run it, and measure again."
SpotAction = Literal["change", "remove", "add", "append", "embed", "swap", "replace"]


class Spot(Model):
    """A stretch of a file as it was when the page was measured, in characters."""

    file: str
    sha256: str
    action: SpotAction = Field(
        description="Change or remove this declaration, add to this block's body, append a rule here, "
        "embed a style element here, swap this class, or replace this text."
    )
    start: int
    end: int
    quote: str = Field(default="", description="The mark around the style attribute or template that holds the CSS.")
    classes: str = Field(default="", description="What a swap puts in its place.")
    is_addition: bool = Field(default=False, description="A swap keeps the class, and only puts others beside it.")
    unless: list[str] = Field(default=[], description="Classes that make it needless, if another edit writes them.")
    text: str = Field(default="", description="What replaces the stretch, as it is to be written.")
    frame: tuple[str, str, str] = Field(
        default=("", "", ""), description="What goes before, between and after the texts that are inserted here."
    )
    value: str | None = Field(default=None, description="The edit's value in the author's notation.")
    property: str | None = Field(default=None, description="The one side of the edit's shorthand that is said here.")
    zeros: list[str] = Field(default=[], description="Sides that are 0, which a new shorthand may restate.")
    preludes: list[str] | None = Field(default=None, description="Of a new rule, outermost first, if not the edit's.")
    compiled: bool = Field(default=False, description="The page gets this file through a build step.")


class Placement(Model):
    """With no spots, the edit cannot be written safely, and `source.note` says where to look."""

    edit: Edit
    source: Source
    spots: list[Spot] = []
    name: str | None = Field(default=None, description="What the author calls the thing, where no selector does.")
    done_by: int | None = Field(
        default=None, description="The number of a repair whose writing makes this one needless."
    )
    stand_in: Edit | None = Field(default=None, description="What is written, if another edit gives the same layout.")
    instead: dict[str, str] = Field(default={}, description="Fields of the repair that the source puts otherwise.")

    def awaiting_build(self) -> "Placement":
        """What was measured is not what the source says, so no edit of it can be trusted."""
        source = self.source.model_copy(update={"note": BUILD_NEEDED, "swap": None})
        return self.model_copy(update={"spots": [], "source": source})


class Offer(Model):
    """Repair number n is `placements[n - 1]`. The other fields say how to measure the page again."""

    tool: OfferingTool
    caller: str | None = Field(default=None, description="The call that gave them, if `tool` only measures them.")
    target: str = Field(description="`Target.label`, which holds no password.")
    viewport: str
    capture: CaptureArguments
    comp: str | None = None
    comp_sha256: str = ""
    arguments: dict[str, Any] = Field(default={}, description="Whatever else the tool's own measure needs.")
    usability: Swept | None = Field(default=None, description="Where some repairs are for other widths.")
    placements: list[Placement]

    @property
    def call(self) -> str:
        return self.caller or self.tool
