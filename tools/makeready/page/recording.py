"""Take a snapshot of a live page, and ask the page about that snapshot's elements."""

from collections.abc import Sequence

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.page.snapshot import Looking, Recorded, Snapshot

MOST_NODES = 6000
MOST_MARKUP = 20_000


@page_script("page/snapshot")
async def _record(
    page: LivePage,
    height: float | None,
    styles: Sequence[str],
    with_words: bool,
    looking: Looking | None,
    with_box_model: bool,
    most_nodes: int,
    most_markup: int,
) -> Recorded:
    """The one walk over the page."""


@page_script("page/selectors")
async def selectors_for(page: LivePage, groups: Sequence[Sequence[int]]) -> list[list[str]]:
    """For each group of a snapshot's elements, the few selectors that together match exactly that group."""


@page_script("page/matching")
async def matching(page: LivePage, selector: str) -> list[int] | None:
    """The ids of a snapshot's elements that `selector` matches. None if it is no selector."""


@page_script("page/origin")
async def place_origin(page: LivePage, node: int | None = None, x: float = 0, y: float = 0) -> tuple[float, float]:
    """The document's point that boxes are measured from. With `node`, it stays `x`, `y` before that one's corner."""


async def take_snapshot(
    page: LivePage,
    height: float | None,
    styles: Sequence[str] = (),
    *,
    with_words: bool = True,
    looking: Looking | None = None,
    with_box_model: bool = False,
) -> Snapshot:
    """What is in and near the first `height` pixels, or all. An element keeps its id as long as the page is open."""
    return (await _record(page, height, styles, with_words, looking, with_box_model, MOST_NODES, 0)).snapshot()


async def take_markup(page: LivePage, height: float) -> Snapshot:
    """With `markup`, and of the nodes only the first, since tracing an edit to its source needs no boxes."""
    return (await _record(page, height, (), False, None, False, 1, MOST_MARKUP)).snapshot()
