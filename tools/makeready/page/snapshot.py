"""The elements and words of a live page, as they stand under the present patch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from makeready.browser.page import LivePage
from makeready.css.values import Rgba
from makeready.models.geometry import Box

MOST_NODES = 6000


@dataclass(frozen=True)
class Lettering:
    family: str
    """A font-family value."""
    size: float
    weight: int = 400
    italic: bool = False
    tracking: float = 0
    """In CSS pixels."""


@dataclass(frozen=True, eq=False)
class Node:
    id: int
    parent: int | None
    tag: str
    classes: str
    box: Box
    clip: Box
    stack: list[float]
    """The z-index of each stacking context down to it: with document order, its place in painting."""
    opacity: float
    shown: bool
    display: str
    media: bool
    pseudos: list[str]
    fill: Rgba
    pictured: bool
    borders: list[float]
    """Left, top, right, bottom, as in `Box.edges`."""
    border_colors: list[Rgba]
    radius: str
    shadow: str
    color: Rgba
    font: Lettering
    transform: str
    align: str
    styles: dict[str, str]
    """The computed value of each property that was asked for."""

    @property
    def bordered_sides(self) -> list[int]:
        return [side for side in range(4) if self.borders[side] and self.border_colors[side][3]]

    @property
    def paints(self) -> bool:
        """Whether it draws a box of its own."""
        drawn = self.media or self.pictured or self.fill[3] > 0 or bool(self.bordered_sides) or self.shadow != "none"
        return drawn and self.shown and self.box.overlap(self.clip) >= 1


@dataclass(frozen=True, eq=False)
class PageWord:
    id: int
    node: int
    run: int
    """The same for all words of one text node."""
    text: str
    box: Box
    ink: Box
    """From the font's metrics: good to a pixel."""
    whole: bool
    """False if it is broken over lines, scaled or turned."""


@dataclass(frozen=True)
class Snapshot:
    nodes: dict[int, Node]
    """In document order."""
    words: list[PageWord]
    complete: bool

    def lineage(self, node: int | None) -> Iterator[Node]:
        """The node, then its ancestors."""
        while node is not None and node in self.nodes:
            yield self.nodes[node]
            node = self.nodes[node].parent

    def with_ancestors(self, nodes: Iterable[int]) -> set[int]:
        return {each.id for node in nodes for each in self.lineage(node)}

    @property
    def rem(self) -> float:
        return next(iter(self.nodes.values())).font.size

    def block_of(self, node: int) -> Node:
        """The box in which the node's text wraps."""
        return next(
            each for each in self.lineage(node) if each.display not in ("inline", "contents") or each.parent is None
        )

    @cached_property
    def words_within(self) -> dict[int, list[PageWord]]:
        found: dict[int, list[PageWord]] = {}
        for word in self.words:
            for node in self.lineage(word.node):
                found.setdefault(node.id, []).append(word)
        return found

    @cached_property
    def children(self) -> dict[int | None, list[Node]]:
        found: dict[int | None, list[Node]] = {}
        for node in self.nodes.values():
            found.setdefault(node.parent, []).append(node)
        return found


async def take_snapshot(
    page: LivePage, height: float, styles: Sequence[str] = (), *, with_words: bool = True
) -> Snapshot:
    found = await page.run(
        "scene", {"height": height, "mostNodes": MOST_NODES, "withWords": with_words, "styles": styles}
    )
    nodes = {}
    for each in found["nodes"]:
        each["box"], each["clip"] = Box.from_edges(*each.pop("edges")), Box.from_edges(*each["clip"])
        nodes[each["id"]] = Node(**each | {"font": Lettering(**each["font"])})
    words = [
        PageWord(box=Box.from_edges(*each.pop("edges")), ink=Box.from_edges(*each.pop("ink")), **each)
        for each in found["words"]
    ]
    return Snapshot(nodes, words, found["complete"])
