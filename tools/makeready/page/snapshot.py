"""The elements and words of a rendered page. A snapshot is plain data, so it can be saved and replayed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pydantic import TypeAdapter
from pydantic_core import to_json

from makeready.css.properties import SIDES, property_of
from makeready.css.values import Rgba
from makeready.models.geometry import Box
from makeready.models.recipes import MisfitKind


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
class Appearance:
    """What a person would see of an element, and take it for."""

    role: str
    type: str
    hints: str
    """Its classes, id and labels. Only a last resort, for things that geometry and roles cannot tell."""
    href: str
    current: bool
    """Whether ARIA calls it the current or selected one."""
    selected: list[str]
    """Those of the selectors asked about that match it."""
    text: str
    """Its own, without its children's."""
    text_box: Box | None
    marks: str
    """What its ::before and ::after write."""
    sticky: bool
    pointer: bool
    fill: Rgba
    """Clear where the background paints only the text."""
    backing: Literal["url", "gradient", ""]
    tiled: bool
    ink: Rgba
    face: str
    family: Literal["serif", "sans-serif", "monospace"]
    leading: float
    underline: bool
    padding: list[float]
    """Clockwise from the top."""
    radius: float
    shadow: list[float]
    """Reach in pixels, and opacity."""


@dataclass(frozen=True)
class Tilt:
    degrees: float
    node: int
    property: str
    """Of that node, which is the nearest to add to it."""


@dataclass(frozen=True, eq=False)
class Setting:
    """The part that a painted element plays in a design system."""

    role: str = ""
    """A recipe's, or none."""
    words: str = ""
    """Its own, without its children's."""
    text_box: Box | None = None
    is_ornament: bool = False
    """Its words are hidden from readers, or painted by an outline or a background."""
    is_covered: bool = False
    """Its words lie under a bar at the top of the window."""
    misfit: MisfitKind | None = None
    is_placed: bool = False
    is_window: bool = False
    """It scrolls or clamps its text, so that only a part is meant to show."""
    tilt: Tilt | None = None
    pull: tuple[str, str] | None = None
    """A negative margin above or below it, with its value."""
    stack: list[str] = field(default_factory=list)
    look: dict[str, str] = field(default_factory=dict)
    """The declarations that would draw it again. Like `stack`, only with a role."""


@dataclass(frozen=True)
class Looking:
    """Asks for a facet of what can be seen: in the first shown element that `scope` matches, or anywhere."""

    scope: str | None = None
    selectors: Sequence[str] = ()
    ignore: Sequence[str] = ()
    facet: Literal["appearance", "setting"] = "appearance"


@dataclass(frozen=True)
class FieldText:
    """A form field's value or placeholder, which is in no text node."""

    text: str
    is_placeholder: bool
    color: Rgba
    ink: Box
    baseline: float


@dataclass(frozen=True, eq=False)
class BoxModel:
    """How an element takes up room. Sides run left, top, right, bottom, and axes across, down."""

    margin: list[float]
    """Zero where it is `auto`."""
    padding: list[float]
    gap: list[float]
    sizes: list[str]
    """For each axis, the property that sets its size, such as `max-width`. Empty if its content or parent does."""
    in_flow: bool
    line_height: float
    """Zero for `normal`."""
    line_scales: bool
    """Whether the line height goes with the font size."""
    radii: list[float]
    """Clockwise from the top left."""
    outline: float
    clips: bool
    has_marker: bool
    picture: str
    """The last part of the address of its image or background image."""
    gradient: str
    aspect: float
    """For a photograph that is stretched to its box, its own width over its height. Else zero."""
    field: FieldText | None = None
    is_stroked: bool = False
    """Whether its letters have an outline or a shadow."""
    decoration: str = "none"
    """Its own `text-decoration-line`."""
    is_truncated: bool = False
    """Whether it cuts its text off with an ellipsis."""
    is_content_box: bool = False
    width_share: float = 0
    """The percentage in its `width`, as a fraction."""
    is_spaced: bool = False
    """For a <br>: whether white space would part the words on its two sides without it."""

    def space(self, name: str) -> float:
        """One margin or padding, by its property."""
        lengths = self.margin if property_of(name).role == "margin" else self.padding
        return lengths[SIDES.index(name.partition("-")[2])]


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
    appearance: Appearance | None = None
    scale: float = 1
    """How much zooms and transforms enlarge it. Its boxes and its font are as they show."""
    box_model: BoxModel | None = None
    setting: Setting | None = None

    @property
    def em(self) -> float:
        """Its font size in its own units."""
        return self.font.size / self.scale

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
    """False if it is broken over lines, scaled or turned. In a scene, also if an opaque box lies over it."""
    baseline: float = 0
    rest: Box | None = None
    """Of a broken word, the part on the next line, or the drop cap."""


@dataclass(frozen=True)
class Markup:
    """An element, drawn or not, as its tag could be recognized in the source."""

    tag: str
    classes: list[str]
    style: str
    attributes: dict[str, str]
    words: str
    """Those of its own text nodes."""
    parent: int | None
    """By its place in the snapshot's `markup`."""
    seen: bool
    """Whether it is painted within the snapshot's height."""
    in_shadow: bool


@dataclass(frozen=True)
class Snapshot:
    nodes: dict[int, Node]
    """In document order."""
    words: list[PageWord]
    complete: bool
    document: Box = field(default_factory=lambda: Box.from_edges(0, 0, 0, 0))
    """The whole page. Like every box here, it is measured from the viewport's corner."""
    markup: list[Markup] = field(default_factory=list)

    def to_json(self) -> str:
        return to_json(Recorded([*self.nodes.values()], self.words, self.complete, self.document, self.markup)).decode()

    @staticmethod
    def from_json(text: str) -> "Snapshot":
        return TypeAdapter(Recorded).validate_json(text).snapshot()

    def lineage(self, node: int | None) -> Iterator[Node]:
        """The node, then its ancestors."""
        while node is not None and node in self.nodes:
            yield self.nodes[node]
            node = self.nodes[node].parent

    def with_ancestors(self, nodes: Iterable[int]) -> set[int]:
        found = set[int]()
        for node in nodes:
            if node not in self._ancestry:
                self._ancestry[node] = {each.id for each in self.lineage(node)}
            found |= self._ancestry[node]
        return found

    @cached_property
    def _ancestry(self) -> dict[int, set[int]]:
        return {}

    @property
    def rem(self) -> float:
        return next(iter(self.nodes.values())).em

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


@dataclass(frozen=True)
class Recorded:
    """A snapshot as the page sends it, and as it is saved."""

    nodes: list[Node]
    words: list[PageWord]
    complete: bool
    document: Box
    markup: list[Markup] = field(default_factory=list)

    def snapshot(self) -> Snapshot:
        return Snapshot({node.id: node for node in self.nodes}, self.words, self.complete, self.document, self.markup)
