"""A comp's typefaces as a reply names them."""

from pydantic import Field

from makeready.models.base import Model, PageText


class FontCandidate(Model):
    family: str
    confidence: float = Field(description="The chance that it is the very face.")


class NamedTypeface(Model):
    family: PageText
    matches: bool = Field(description="False if no known face matches, and `family` is only the nearest.")
    candidates: list[FontCandidate] = []
    weights: list[str]
    license: str | None = None
    install: str | None = None
    add: str | None = Field(default=None, description="The line that loads it in this project.")
    css: str | None = Field(default=None, description="Its font-family value.")
