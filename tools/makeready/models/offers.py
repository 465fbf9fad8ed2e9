"""The numbered edits last offered in a session, and where in the workspace each belongs."""

from typing import Any, Literal

from pydantic import Field

from makeready.models.base import CaptureArguments, Model
from makeready.models.repair import Edit, Source

OfferingTool = Literal["comp_diff", "verify_target", "perception_step"]
SpotAction = Literal["change", "add", "append", "embed", "swap"]


class Spot(Model):
    """A stretch of a file as it was when the page was measured, in characters."""

    file: str
    sha256: str
    action: SpotAction = Field(
        description="Change this declaration, add to this block's body, append a rule here, "
        "embed a style element here, or swap this class."
    )
    start: int
    end: int
    quote: str = Field(default="", description="The quotation mark around the style attribute that holds the stretch.")
    classes: str = Field(default="", description="What a swap puts in its place.")
    compiled: bool = Field(default=False, description="The page gets this file through a build step.")


class Placement(Model):
    """With no spots, the edit cannot be written safely, and `source.note` says where to look."""

    edit: Edit
    source: Source
    spots: list[Spot] = []


class Offer(Model):
    """Repair number n is `placements[n - 1]`. The other fields say how to measure the page again."""

    tool: OfferingTool
    target: str = Field(description="`Target.label`, which holds no password.")
    viewport: str
    capture: CaptureArguments
    comp: str | None = None
    arguments: dict[str, Any] = Field(default={}, description="Whatever else the tool's own measure needs.")
    placements: list[Placement]
