"""What the detector finds in a rendered page."""

from typing import Literal

from makeready.models.base import Model, PageText
from makeready.models.geometry import Box

Rule = Literal["organic-clip-path", "buried-raster"]


class Finding(Model):
    rule: Rule
    selector: PageText
    box: Box
    detail: str
    """What was measured, and what to do about it."""

    def __str__(self) -> str:
        return f"{self.rule}: {self.selector} ({self.box}) {self.detail}"
