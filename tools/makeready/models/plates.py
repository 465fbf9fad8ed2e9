"""Plates: the request, result and stored records of `make_plate`."""

from typing import Literal

from pydantic import Field

from makeready.models.base import Model, Request, Result

Provider = Literal["local", "openai", "file"]


class MakePlateRequest(Request):
    region: str | None = Field(
        default=None, description="A region's id; an icon's cuts it out. Default: every missing or stale plate."
    )
    provider: Provider | None = Field(
        default=None, description="Default: local, or file if `file` is given. openai is paid."
    )
    file: str | None = Field(default=None, description="A picture made elsewhere, to register.")
    min_score: float | None = Field(default=None, ge=0, le=1, description="0-1. A plate below it is refused.")
    model: str | None = Field(default=None, description="For openai. Default: gpt-image-2.6-sunburst.")


class PlateRecord(Model):
    region: str
    path: str
    provider: Provider
    derived: bool = Field(description="Its pixels were lifted from the comp.")
    score: float
    size: str
    sha256: str
    cover: str | None = Field(default=None, description="For a local plate, a digest of what was painted out of it.")
    webp: str | None = None


class PlateRecords(Model):
    plates: dict[str, PlateRecord] = {}


class MadePlate(Model):
    region: str
    path: str
    provider: Provider
    derived: bool
    score: float
    size: str
    accepted: bool
    webp: str | None = Field(default=None, description="The same at the size that it is shown. Use this in the page.")
    kilobytes: dict[str, int] = Field(default={}, description="Of each file, by its format.")
    css: str | None = Field(default=None, description="Declarations that place it as in the comp.")
    warnings: list[str] = []


class MakePlateResult(Result):
    path: str | None = Field(default=None, description="Of the first plate.")
    score: float | None = Field(default=None, description="The lowest of the plates' scores.")
    plates: list[MadePlate]
    files: dict[str, str] = {}
