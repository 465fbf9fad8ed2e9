"""The page scripts that read the cascade and try edits."""

from collections.abc import Mapping, Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from makeready.browser.page import LivePage
from makeready.browser.script import page_script


class FoundPlace(TypedDict):
    selector: str
    wrappers: list[str]
    important: bool
    rule: str | None
    slots: list[tuple[int, str]]


class FoundDeclaration(FoundPlace):
    property: str
    authored: str
    idle: list[str]
    order: int
    inline: bool


class FoundToken(TypedDict):
    name: str
    value: NotRequired[str]
    color: NotRequired[tuple[float, float, float, float]]


class TrialAnswers(TypedDict):
    start: list[float | str]
    changes: list[tuple[list[int], list[float | str]]]


class Wanted(TypedDict):
    nodes: list[int]
    values: list[str]


@page_script("repair/cascade")
async def read_cascade(page: LivePage, foreign: Mapping[str, str]) -> list[str]:
    """Work out the cascade for the scripts below. Returns the URLs of sheets that `foreign` should have held."""


@page_script("repair/declarations")
async def read_declarations(page: LivePage, properties: Sequence[str]) -> list[FoundDeclaration]:
    """Those that win on the snapshot's elements."""


@page_script("repair/tokens")
async def read_tokens(page: LivePage) -> list[FoundToken]:
    """The custom properties that the whole page sees."""


@page_script("repair/new_places")
async def find_new_places(page: LivePage, asked: Sequence[tuple[int, str]]) -> list[list[FoundPlace]]:
    """For each (element, property), where a declaration would win."""


@page_script("repair/trials")
async def run_trials(
    page: LivePage,
    base: str,
    trials: Sequence[Mapping[str, object]] = (),
    words: Sequence[int] = (),
    nodes: Sequence[int] = (),
    styles: Sequence[tuple[int, str, str]] = (),
) -> TrialAnswers:
    """What each trial changes, on top of the stylesheet `base`."""


@page_script("repair/wanted")
async def find_wanted(
    page: LivePage, selector: str, property: str, value: str, longhands: Sequence[str], most: int
) -> Wanted:
    """The elements that `selector` matches, and what the declaration computes to on the first."""


@page_script("repair/describe")
async def describe_groups(page: LivePage, groups: Sequence[Sequence[int]]) -> list[str]:
    """A selector for each group of the snapshot's elements."""


@page_script("repair/page_width")
async def page_width(page: LivePage) -> float:
    """With what overflows."""
