"""What tracing an edit asks of a page, whose elements are known by their places in a snapshot's `markup`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter, ValidationError

from makeready.browser.linker import standalone
from makeready.browser.page import LivePage, ScriptError
from makeready.browser.script import page_script

LONGEST_MAP = 2**25
MAP_MILLISECONDS = 8000


@dataclass(frozen=True)
class DevNote:
    """Where a framework says that a tag is written: in a source `file`, or in a served `script`."""

    name: str = ""
    file: str | None = None
    script: str | None = None
    line: int | None = None
    """From 1."""
    column: int | None = None
    """From 0."""
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Restyled:
    values: list[str]
    layout: int
    """The same for the same boxes and lines."""


@dataclass(frozen=True)
class _Marks:
    count: int
    marks: list[list[DevNote]]


@page_script("source/matching")
async def matching(page: LivePage, selector: str) -> list[int]:
    """Empty for a selector that is not valid."""


@page_script("source/restyle")
async def restyle(
    page: LivePage,
    css: str,
    classes: Mapping[int, str],
    read: Sequence[tuple[int, str, str]],
    height: float,
    keep: bool = False,
) -> Restyled:
    """`read` lists element, pseudo-element and property. With `keep` the page stays so until the next call."""


@page_script("source/distances")
async def distances(page: LivePage, goal: str, trials: Sequence[str]) -> list[float]:
    """For each stylesheet: by how many pixels, in all, the texts lie from where `goal` puts them."""


@page_script("source/fetch_own")
async def fetch_own(
    page: LivePage, url: str, longest: int = LONGEST_MAP, milliseconds: int = MAP_MILLISECONDS
) -> str | None:
    """The text at a URL of the page's own origin."""


async def read_marks(page: LivePage, count: int, most: int) -> list[list[DevNote]]:
    """For the document's `count` elements. They come from the page's own world, so malformed ones count as none."""
    try:
        answer = await page.evaluate(f"{standalone('source/marks')}({{ most: {most} }})", own_world=False)
        found = TypeAdapter(_Marks).validate_json(str(answer.get("value")))
    except (ScriptError, ValidationError):
        return []
    return found.marks if min(found.count, most) == count else []
