"""An icon as a reply names it."""

from makeready.models.base import Model
from makeready.models.geometry import Box


class NamedIcon(Model):
    set: str
    name: str
    style: str | None = None
    size: int
    stroke: float | None = None
    """Its stroke-width, in the units of its own 24-unit square."""
    color: str
    box: Box
    """Its whole square."""

    @property
    def title(self) -> str:
        return f"{self.set} {self.name}" + f" ({self.style})" * bool(self.style)

    def __str__(self) -> str:
        return f"{self.title} {self.size}px{f' stroke {self.stroke:g}' if self.stroke else ''} {self.color}"
