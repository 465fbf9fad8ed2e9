"""The page scripts that read the cascade and try edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from typing_extensions import TypedDict

from makeready.browser.page import LivePage
from makeready.browser.script import page_script


@dataclass(frozen=True, kw_only=True)
class FoundPlace:
    selector: str
    slots: tuple[tuple[int, str], ...]
    important: bool
    wrappers: tuple[str, ...] = ()
    guards: tuple[str, ...] = ()
    host: str = ""
    rule: str | None = None
    order: int = -1
    size: int = 1
    inline: bool = False
    lone: bool = False


@dataclass(frozen=True, kw_only=True)
class FoundDeclaration(FoundPlace):
    property: str
    name: str
    authored: str
    idle: tuple[str, ...]


class FoundPlaces(TypedDict):
    places: list[FoundPlace]
    chosen: list[list[int]]


class FoundToken(TypedDict):
    name: str
    value: str
    color: tuple[float, float, float, float] | None


class TrialAnswers(TypedDict):
    start: list[float | str]
    changes: list[tuple[list[int], list[float | str]]]


class Wanted(TypedDict):
    nodes: list[int]
    values: list[str]


@page_script("repair/cascade")
async def read_cascade(page: LivePage, foreign: Mapping[str, str], physical: Mapping[str, str]) -> list[str]:
    """Work out the cascade for the scripts below. Returns the URLs of sheets that `foreign` should have held."""


@page_script("repair/declarations")
async def read_declarations(page: LivePage, properties: Sequence[str]) -> list[FoundDeclaration]:
    """Those that win on the snapshot's elements."""


@page_script("repair/tokens")
async def read_tokens(page: LivePage) -> list[FoundToken]:
    """The custom properties that the whole page sees."""


@page_script("repair/new_places")
async def find_new_places(page: LivePage, asked: Sequence[tuple[int, str, str]]) -> FoundPlaces:
    """For each (element, pseudo-element, property), where a declaration would win."""


@page_script("repair/trials")
async def run_trials(
    page: LivePage,
    base: str,
    trials: Sequence[Mapping[str, object]] = (),
    words: Sequence[int] = (),
    nodes: Sequence[int] = (),
    styles: Sequence[tuple[int, str, str]] = (),
    faults: bool = False,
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


@page_script("repair/hidden_texts")
async def hidden_texts(page: LivePage) -> list[tuple[int, int, str]]:
    """Each element with `display: none` in a parent that is drawn, that parent, and what the element says."""


@page_script("repair/reword")
async def reword(
    page: LivePage, words: Sequence[tuple[int, int, str]] = (), undo: bool = False
) -> list[tuple[str, str]]:
    """Each of `words` is (first, last, new text), and gives its text node before and after."""


@page_script("repair/states")
async def narrow_to_states(page: LivePage, node: int, selector: str) -> list[str]:
    """`selector`, narrowed by each mark of a state or theme that the element or an ancestor has, nearest first."""


@page_script("repair/breakpoints")
async def read_breakpoints(page: LivePage) -> list[str]:
    """The page's own `@media` conditions, the most used first."""


@page_script("repair/meets")
async def meets(page: LivePage, conditions: Sequence[str]) -> list[bool]:
    """Whether each `@media` condition holds, or each selector matches something."""
