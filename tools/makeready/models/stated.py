"""What a design file says of itself, beside its picture. Lengths are in the file's own units."""

from makeready.models.base import Model, PageText
from makeready.models.geometry import Box


class StatedType(Model):
    family: PageText
    size: float
    weight: int = 400
    italic: bool = False
    tracking: float = 0
    line_height: float | None = None
    color: str | None = None
    """None unless it is one opaque color."""

    def scaled(self, factor: float) -> "StatedType":
        lengths = {name: getattr(self, name) for name in ("size", "tracking", "line_height")}
        return self.model_copy(update={name: each and round(each * factor, 2) for name, each in lengths.items()})


class StatedText(Model):
    text: str
    box: Box
    middles: list[float] | None = None
    """Of each character that is no space, on one line. Without them, the text wraps somehow in its box."""
    runs: list[tuple[int, StatedType]] = []
    """Each type, with how many characters in a row are set in it. Spaces do not count."""


class StatedBox(Model):
    box: Box
    """With its border."""
    fill: str | None
    """None where what lies behind shows through."""
    radius: float
    border_width: float = 0
    border_color: str | None = None
    """None too unless it is one opaque color."""


class AutoLayout(Model):
    name: str
    box: Box
    css: str
    """The declarations that lay its children out."""


class Stated(Model):
    unit: float
    """The picture's pixels to one of the file's units."""
    texts: list[StatedText] = []
    boxes: list[StatedBox] = []
    layouts: list[AutoLayout] = []
    notes: list[str] = []
