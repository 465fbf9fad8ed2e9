"""A goal: the spec that a caller writes, and the assertions that it is locked into."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from makeready.models.base import Model
from makeready.models.geometry import Box

Dimension = Literal["layout", "colors", "typography", "spacing", "components"]
# In bytes. A spec with every field of every part is a third of this.
LARGEST_SPEC = 2**18


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "none"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"{value:g}"
    return (
        {"true": "yes", "false": "none", "no": "none", "null": None}.get(value.lower(), value)
        if isinstance(value, str)
        else value
    )


Value = Annotated[Annotated[str, Field(min_length=1, max_length=120)] | None, BeforeValidator(_as_text)]
"""Exact ("16px", "#1a1a2e"), a range ("14-16px", ">= 24px") or loose ("dark"). "not " before it negates it."""


Phrases = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=2000)]],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]
MOST_VIEWPORTS = 4


class Section(Model):
    model_config = ConfigDict(extra="forbid")

    selector: str | None = Field(default=None, max_length=500)
    viewports: Phrases = Field(default=[], max_length=MOST_VIEWPORTS, description="In place of the whole spec's.")


class GoalPart(Section):
    """A region or a component, and what must be true of it."""

    name: str = Field(max_length=200)
    location: str | None = Field(default=None, max_length=200)
    required: bool = True
    absent: bool = False
    nth: Value = Field(default=None, description="It is about the first, middle, last or nth of them.")
    count: Value = None
    label: str | None = Field(default=None, max_length=120)
    purpose: Value = None
    length: Value = None
    side: Value = None
    above: Value = None
    below: Value = None
    beside: Value = None
    left_of: Value = None
    right_of: Value = None
    behind: Value = None
    type: Value = None
    columns: Value = None
    width: Value = None
    height: Value = None
    sticky: Value = None
    align: Value = None
    color: Value = None
    background: Value = None
    text_color: Value = None
    border_color: Value = None
    gradient: Value = None
    filled: Value = None
    striped: Value = None
    palette: Value = None
    family: Value = None
    font_size: Value = None
    weight: Value = None
    case: Value = None
    italic: Value = None
    underline: Value = None
    tracking: Value = None
    line_height: Value = None
    padding: Value = None
    gap: Value = None
    density: Value = None
    unit: Value = None
    apart: Value = None
    radius: Value = None
    shadow: Value = None
    border: Value = None
    min_contrast: Value = None
    min_size: Value = None
    stands_out: Value = None
    order: Phrases = Field(default=[], max_length=20)
    hover: dict[str, Value] | Value = Field(default=None, description="Aspects under the pointer, or yes: it changes.")


NamedPart = Annotated[GoalPart, BeforeValidator(lambda given: {"name": given} if isinstance(given, str) else given)]


class LayoutSpec(Section):
    type: Value = None
    columns: Value = None
    align: Value = None
    regions: list[NamedPart] = Field(default=[], max_length=20)
    order: Phrases = Field(default=[], max_length=20)


class Colors(Section):
    background: Value = None
    primary: Value = None
    accent: Value = None
    text: Value = None
    heading: Value = None
    link: Value = None
    palette: Value = None
    min_contrast: Value = None


class Typography(Section):
    family: Value = None
    scale: Value = None
    size: Value = None
    weight: Value = None
    line_height: Value = None
    heading_family: Value = None
    heading_size: Value = None
    heading_weight: Value = None
    min_size: Value = None


class Spacing(Section):
    density: Value = None
    unit: Value = None
    padding: Value = None
    gap: Value = None
    radius: Value = None


class GoalSpec(Model):
    model_config = ConfigDict(extra="forbid")

    layout: LayoutSpec = Field(default_factory=LayoutSpec)
    colors: Colors = Field(default_factory=Colors)
    typography: Typography = Field(default_factory=Typography)
    spacing: Spacing = Field(default_factory=Spacing)
    components: list[NamedPart] = Field(default=[], max_length=60)
    viewports: Phrases = Field(default=[], max_length=MOST_VIEWPORTS, description="The goal holds at each.")
    widths: Value = Field(default=None, description="The range in which the page must be usable.")
    gaps: Phrases = Field(default=[], max_length=1000, description="What is meant and not asserted yet.")
    waived: Phrases = Field(default=[], max_length=1000, description="What is meant, and knowingly not scored.")


class PictureMark(Model):
    """A line of words in a picture or, with no text, a surface."""

    text: str = ""
    box: Box


class Assertion(Model):
    """One claim that a render passes or fails."""

    dimension: Dimension
    text: str
    kind: str = Field(description="What it is about: a region, a component, or a line or surface of a picture.")
    aspect: str
    value: str = ""
    negated: bool = False
    plural: bool = False
    least: int | None = Field(default=None, description="How many must fit, where the goal counts them.")
    label: str | None = Field(default=None, description="It is about the ones that say this.")
    purpose: str | None = Field(default=None, description="It is about the ones that are for this.")
    within: str | None = None
    within_selector: str | None = None
    selector: str | None = None
    weight: float = Field(default=1, description="Within its dimension.")
    marks: list[PictureMark] = []
    nth: str | None = None
    sequence: list[str] = Field(default=[], description="For an order.")
    viewport: str | None = Field(default=None, description="Where it holds, if not at the goal's.")
    hovered: bool = False

    @property
    def gap(self) -> str:
        """What its failure is called in the harvested patterns."""
        return f"{self.kind} {self.aspect}"


class GoalPicture(Model):
    file: str
    sha256: str
    pixel_ratio: float


class Goal(Model):
    """What the first step locks."""

    words: str | None = None
    spec: GoalSpec | None = None
    picture: GoalPicture | None = None
    not_understood: list[str] = []
    viewport: str
    selector: str | None = None
    assertions: list[Assertion]
    given_up: list[Assertion] = Field(default=[], description="What an earlier version of it asked, and this does not.")

    @property
    def waived(self) -> list[str]:
        return list(dict.fromkeys([*(self.spec.waived if self.spec else ()), *(each.text for each in self.given_up)]))
