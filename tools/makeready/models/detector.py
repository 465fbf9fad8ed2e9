"""What the detector finds in a rendered page."""

from typing import Literal

from makeready.models.base import Model
from makeready.models.geometry import Box

Rule = Literal["organic-clip-path", "buried-raster"]


class Finding(Model):
    rule: Rule
    selector: str
    box: Box
    detail: str
    """What was measured, and what to do about it."""

    def __str__(self) -> str:
        return f"{self.rule}: {self.selector} ({self.box}) {self.detail}"
