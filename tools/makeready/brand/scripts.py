"""The page scripts that read a design system, in the order in which they run.

The census and those after it go on from a snapshot that has settings.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.models.base import Model
from makeready.models.geometry import Box
from makeready.models.observation import (
    Accent,
    Asset,
    Component,
    Declared,
    Density,
    FontFace,
    Interruption,
    Motion,
    PageRegion,
    TypeStyle,
    Usage,
)


class ServedFont(FontFace):
    urls: list[str]


class Stylesheets(Model):
    variables: dict[str, str]
    named: list[Accent]
    """The colors that the sheets call primary."""
    fonts: list[ServedFont]
    breakpoints: list[int]
    reduced_motion: bool


class Census(Model):
    title: str
    backdrop: str = ""
    """Empty if only pixels can tell."""
    body_inks: list[str]
    heading_inks: list[str]
    accents: list[Accent]
    text_colors: list[Usage]
    fills: list[Usage]
    border_colors: list[Usage]
    gradients: list[Usage]
    type: list[TypeStyle]
    spacing: list[Usage]
    widths: list[Usage]
    radii: list[Usage]
    borders: list[Usage]
    shadows: list[Usage]
    headings: list[str]
    actions: list[str]
    menu: list[str]


class FoundLayout(Model):
    components: list[Component]
    regions: list[PageRegion]
    density: Density


class FoundAsset(Asset):
    url: str = ""
    content: str | None = None
    """What it draws, if it has no file."""


@page_script("brand/waiting")
async def find_waiting(page: LivePage) -> Literal["scroll", "images"] | None:
    """What below the fold has yet to show."""


@page_script("brand/stylesheets")
async def read_stylesheets(page: LivePage, foreign: Mapping[str, str]) -> Stylesheets:
    """`foreign` has the text of those from other origins, by URL."""


@page_script("brand/motion")
async def read_motion(page: LivePage, ignore: Sequence[str]) -> Motion:
    """Before the page is frozen."""


@page_script("brand/interruption")
async def find_interruption(page: LivePage) -> Interruption | None:
    """An overlay that stands between the visitor and the page."""


@page_script("brand/specimens")
async def show_specimens(page: LivePage, shown: bool) -> None:
    """Add an element for each role that the stylesheets style, or take them away."""


@page_script("brand/looks")
async def read_looks(page: LivePage, nodes: Sequence[int]) -> list[dict[str, str]]:
    """How some of a snapshot's elements look now."""


@page_script("brand/census")
async def take_census(page: LivePage) -> Census:
    """Count colors, type, spacing and shapes, and collect the copy."""


@page_script("brand/layout")
async def read_layout(page: LivePage, columns: int, rows: int) -> FoundLayout:
    """Density is measured on a grid of `columns` and `rows`."""


@page_script("brand/assets")
async def find_assets(page: LivePage) -> list[FoundAsset]:
    """The logo, images, icons, videos and textures."""


@page_script("brand/logo")
async def isolate_logo(page: LivePage, shown: bool) -> list[Box] | None:
    """Keep the logo's pictures visible while all else is hidden, and return their boxes. Or undo that."""


@page_script("brand/declared")
async def read_declared(page: LivePage) -> Declared:
    """Every value that the stylesheets declare."""
