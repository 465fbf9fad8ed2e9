"""Differences between a page and its comp, and the edits that close them."""

from typing import Literal

from pydantic import Field

from makeready.models.base import Model
from makeready.models.geometry import Box

DifferenceKind = Literal[
    "moved", "resized", "font-size", "font-weight", "letter-spacing", "line-height", "wrapping", "typeface",
    "text-color", "fill", "radius", "border", "shadow", "words", "order", "missing", "invented", "appearance",
]  # fmt: skip


class Difference(Model):
    number: int = Field(description="Its label in the picture.")
    kind: DifferenceKind
    selector: str
    box: Box
    comp: str
    page: str
    displaced: int | None = Field(None, description="How many other elements the same cause puts wrong.")
    repairs: list[int] | None = Field(None, description="Numbers of the repairs that close it.")
    instruction: str | None = Field(None, description="What to do where CSS cannot mend it.")


class Source(Model):
    """Where a repair belongs."""

    file: str | None = Field(None, description="Relative to the workspace, or a URL if no workspace file matches.")
    line: int | None = None
    swap: str | None = Field(None, description="For a utility class, the class to replace and its replacement.")
    note: str | None = None


class Repair(Model):
    number: int
    selector: str
    property: str
    current: str
    proposed: str
    gain: float = Field(description="Share of the page's visible error that this edit removed, 0-1.")
    confidence: float
    source: Source


class Origin(Model):
    """The rule that an edit changes, as the browser holds it. Lines and columns count from 0 in the served text."""

    kind: Literal["sheet", "style-element", "style-attribute", "constructed"]
    url: str = Field(description="Of the stylesheet, or of the document for the other kinds.")
    sheet_id: str = Field(description="Valid only while the page is open.")
    selector: str = Field(description="The rule's selector list. Empty for a style attribute.")
    line: int = Field(description="Of the declaration, or of the rule's block when it has none.")
    column: int
    property: str | None = Field(None, description="As written, maybe a shorthand. None if the rule lacks one.")
    value: str | None = None
    rewritten: str | None = Field(None, description="The written value with the edit in it, if that can be said.")
    conditions: list[str] = Field([], description="Enclosing @media and @container conditions, outermost first.")


class Edit(Model):
    """One tried change: `property: value` for what `selector` matches."""

    selector: str
    property: str
    value: str
    current: str
    important: bool = False
    conditions: list[str] = Field([], description="At-rules to wrap it in, such as '@media (min-width: 768px)'.")
    origin: Origin | None = Field(None, description="None if the edit needs a rule of its own.")


class ElementCount(Model):
    matching: int
    total: int
