"""Differences between a page and its comp, and the edits that close them."""

from typing import Literal, Self

from pydantic import Field

from makeready.models.base import Model, PageText
from makeready.models.geometry import Box

DifferenceKind = Literal[
    "moved", "resized", "font-size", "font-weight", "letter-spacing", "line-height", "wrapping", "typeface",
    "text-color", "fill", "radius", "border", "shadow", "words", "order", "missing", "invented", "appearance",
    "icon",
]  # fmt: skip

Tolerance = Literal["strict", "normal", "loose"]

# The `property` of an edit that changes an element's words.
WORDS = "text"


class OtherPlace(Model):
    file: str
    line: int


class Source(Model):
    """Where a repair belongs."""

    file: str | None = Field(
        default=None, description="Relative to the workspace, or a URL if no workspace file matches."
    )
    line: int | None = None
    swap: str | None = Field(default=None, description="For a utility class, the class to replace and its replacement.")
    note: str | None = None
    also: list[OtherPlace] | None = Field(default=None, description="Every other place that writing it changes.")

    def noting(self, note: str | None) -> Self:
        return self.model_copy(update={"note": note})


class Difference(Model):
    number: int = Field(description="Its label in the picture.")
    id: str = Field(default="", description="The same from call to call.")
    kind: DifferenceKind
    selector: PageText
    property: str | None = Field(default=None, description="The CSS property that it is about, if one is.")
    box: Box
    comp_box: Box | None = Field(default=None, description="Where the comp has what `box` shows.")
    comp: PageText
    page: PageText
    displaced: int | None = Field(default=None, description="How many other elements the same cause puts wrong.")
    rule: str | None = Field(default=None, description="The rule or component that owns it, at `source`.")
    source: Source | None = None
    repairs: list[int] | None = Field(default=None, description="Numbers of the repairs that close it.")
    instruction: str | None = Field(default=None, description="What to do where CSS cannot fix it.")
    view: int | None = Field(default=None, description="Its place in `views`, from 1, if there are several.")


class Repair(Model):
    number: int
    selector: str
    property: str
    current: PageText
    proposed: str
    gain: float = Field(description="Share of the measured misfit that this edit removes, 0-1.")
    confidence: float
    source: Source


class Edit(Model):
    """One tried change: `property: value` for what `selector` matches, when appended last."""

    selector: str
    property: str
    value: str
    current: PageText = Field(description="As authored where one declaration says it, else as computed.")
    important: bool = False
    wrappers: list[str] = Field(default=[], description="Enclosing at-rules, outermost first, such as '@layer base'.")
    guards: list[str] = Field(
        default=[], description="Media queries that only a patch needs, lest it beat the rules for other screens."
    )
    host: str = Field(default="", description="The tag of the component in whose shadow tree the rule stands.")
    subject: str = Field(description="A selector whose first match is an element that the edit restyles.")
    pseudo: str = Field(
        default="", description="'::before' or the like, if the edit restyles that part of the subject."
    )
    rule: str | None = Field(
        default=None, description="The selector list of the rule at fault. None if a new one is needed."
    )
    inline: bool = Field(default=False, description="The declaration at fault is in the subject's style attribute.")
    error: float | None = Field(
        default=None,
        description="The measurement's error bar, in CSS pixels or color levels. None: take the value as it is.",
    )


class ElementCount(Model):
    matching: int
    total: int
