"""What one render shows, as a tree of painted elements and a picture."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any

import cv2
import numpy as np

from makeready.browser.capture import invalid_selectors
from makeready.browser.page import LivePage
from makeready.css.values import Rgba
from makeready.engine import off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.color import Rgb, palette
from makeready.models.geometry import Box
from makeready.page.recording import take_snapshot
from makeready.page.snapshot import Appearance, Lettering, Looking, Node, Snapshot
from makeready.usability.faults import WidthFault

PICTURED_SCREENS = 3
MEDIA = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
CONTROLS = ("input", "select", "textarea", "button")
TEXT_INPUTS = ("text", "email", "password", "search", "tel", "url", "number", "date", "time", "datetime-local")
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def over(top: Rgba, below: Rgb) -> Rgb:
    red, green, blue = (round(ours * top[3] + theirs * (1 - top[3])) for ours, theirs in zip(top, below, strict=False))
    return red, green, blue


@dataclass(frozen=True, eq=False)
class Element(Appearance):
    """A node that can be seen, among the others that can."""

    node: Node
    parent: "Element | None"
    tag: str
    font: Lettering
    box: Box
    """From the document's corner, as `text_box` is."""
    behind: Rgb
    """Its ancestors' background colors, flattened."""
    children: list["Element"] = field(default_factory=list)

    @cached_property
    def borders(self) -> list[float]:
        """The widths that show: left, top, right, bottom."""
        return [width * bool(color[3]) for width, color in zip(self.node.borders, self.node.border_colors, strict=True)]

    @property
    def border_color(self) -> Rgb:
        sides = sorted(self.node.bordered_sides, key=lambda side: side == 0)
        return over(self.node.border_colors[sides[0] if sides else 1], self.ground)

    @cached_property
    def lineage(self) -> list["Element"]:
        """Itself, then its ancestors."""
        found = [self]
        while parent := found[-1].parent:
            found.append(parent)
        return found

    @cached_property
    def subtree(self) -> list["Element"]:
        found, waiting = [], [self]
        while waiting:
            found.append(waiting.pop())
            waiting += reversed(found[-1].children)
        return found

    @cached_property
    def texts(self) -> list["Element"]:
        """The elements in it that hold words."""
        return [each for each in self.subtree if re.search(r"[^\W_]", each.text)]

    @cached_property
    def words(self) -> str:
        return " ".join(each.text for each in self.subtree if each.text)

    @property
    def is_field(self) -> bool:
        """It shows what is typed or chosen, in its own type, though it may be empty now."""
        return self.tag in ("select", "textarea") or self.type in TEXT_INPUTS

    @cached_property
    def has_content(self) -> bool:
        return any(each.text or each.tag in MEDIA + CONTROLS for each in self.subtree)

    @property
    def block(self) -> "Element":
        """The box in which its text wraps."""
        return next((each for each in self.lineage if each.node.display != "inline"), self)

    @property
    def inner(self) -> Box:
        """Inside its padding."""
        (top, right, bottom, left), box = self.padding, self.box
        return Box.from_edges(box.x + left, box.y + top, box.right - right, box.bottom - bottom)

    @cached_property
    def ground(self) -> Rgb:
        return over(self.fill, self.behind)

    @property
    def is_boxed(self) -> bool:
        """Whether a fill, a border or a shadow sets it off from what is behind it. The body's fill is the canvas."""
        is_painted = self.ground != self.behind or bool(self.backing) or all(self.borders) or self.shadow[0] > 0
        return is_painted and self.tag not in ("html", "body")

    @property
    def is_link(self) -> bool:
        return self.tag == "a" or self.role in ("link", "menuitem")

    @property
    def is_picture(self) -> bool:
        return self.tag in ("img", "video") or self.role == "img" or (self.backing == "url" and not self.tiled)

    def is_hinted(self, pattern: str) -> bool:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.hints).lower()
        return bool(re.search(rf"\b({pattern})\b", spaced))

    def is_inside(self, other: "Element") -> bool:
        """By descent, or by lying wholly over it, as a fixed bar's menu may."""
        return other in self.lineage or (
            self not in other.lineage and other.box.overlap(self.box) >= 0.95 * self.box.area > 0
        )


def outermost(elements: Iterable[Element]) -> list[Element]:
    found = dict.fromkeys(elements)
    return [each for each in found if not any(above in found for above in each.lineage[1:])]


def innermost(elements: Iterable[Element]) -> list[Element]:
    found = dict.fromkeys(elements)
    holders = {above for each in found for above in each.lineage[1:]}
    return [each for each in found if each not in holders]


def rows_of(elements: Iterable[Element]) -> Iterator[list[Element]]:
    """Elements that stand side by side, left to right."""
    row: list[Element] = []
    for each in sorted(elements, key=lambda each: each.box.y):
        if row and each.box.y > row[0].box.y + min(row[0].box.height, each.box.height) / 2:
            yield sorted(row, key=lambda each: each.box.x)
            row = []
        row.append(each)
    if row:
        yield sorted(row, key=lambda each: each.box.x)


@dataclass(eq=False)
class PageView:
    elements: list[Element]
    """In document order. The first is the scope, or the root of the page."""
    frame: Box
    screen: float
    """The viewport's height."""
    scoped: bool
    pixels: Pixels
    """The top of the frame, at one pixel to the CSS pixel."""
    found: dict[str, list[Element]] = field(default_factory=dict)
    """Each kind's elements, once they have been sought."""
    contrasts: dict[int, WidthFault] = field(default_factory=dict)
    """By node. Read only where the goal asks for a contrast."""

    @property
    def root(self) -> Element:
        return self.elements[0]

    @property
    def is_blank(self) -> bool:
        has_paint = any(each.backing == "url" or each.is_boxed for each in self.elements)
        return not (has_paint or self.root.has_content) or not cv2.meanStdDev(self.pixels)[1].any()

    def window(self, box: Box) -> tuple[slice, slice]:
        return box.moved(-self.frame.x, -self.frame.y).slices()

    def color_of(self, element: Element) -> Rgb:
        """The color that most of it shows. Pictures in it do not count, unless they are all that there is."""
        is_whole = element is self.root
        window = self.window(self.frame if is_whole else element.box)
        shown = self.pixels[window]
        is_small = element.box.height < 100 and element.box.width < 400
        if (is_small and element.fill[3] == 1 and not element.backing) or not shown.size:
            return element.ground
        flat = np.ones(self.pixels.shape[:2], bool)
        for each in element.subtree:
            if (each.is_picture and not each.box.area > 0.9 * self.frame.area) or (is_whole and _is_card(each, self)):
                flat[self.window(each.box)] = False
        stride = max(1, int((shown.size / 3 / 10_000) ** 0.5))
        shown, kept = shown[::stride, ::stride], flat[window][::stride, ::stride]
        if kept.mean() > 0.1 and (first := palette(shown[kept][:, None])[0]).share > 0.3:
            # Shadows spread a pale ground over many near colors, so that a little pure white may be the commonest.
            near = shown[kept][np.abs(shown[kept].astype(int) - first.color).max(axis=1) <= 12]
            shown = near if len(near) else shown
        red, green, blue = np.median(shown.reshape(-1, 3), axis=0).round().astype(int).tolist()
        return red, green, blue


def _is_card(element: Element, view: PageView) -> bool:
    """A panel that lies on the background, however much of it the panels cover."""
    return element is not view.root and element.radius > 0 and element.box.width < 0.9 * view.frame.width


def elements_of(snapshot: Snapshot) -> list[Element]:
    elements: dict[int, Element] = {}
    left, top = -snapshot.document.x, -snapshot.document.y
    for node in snapshot.nodes.values():
        if seen := node.appearance:
            above = snapshot.lineage(node.parent)
            parent = next((elements[each.id] for each in above if each.id in elements), None)
            fields: dict[str, Any] = vars(seen) | {"text_box": seen.text_box and seen.text_box.moved(left, top)}
            behind = parent.ground if parent else _canvas(snapshot, node)
            elements[node.id] = Element(
                **fields,
                node=node,
                parent=parent,
                tag=node.tag,
                font=node.font,
                box=node.box.moved(left, top),
                behind=behind,
            )
            if parent:
                parent.children.append(elements[node.id])
    return list(elements.values())


def _canvas(snapshot: Snapshot, root: Node) -> Rgb:
    fills = [each.fill for each in snapshot.lineage(root.parent)]
    return reduce(lambda below, fill: over(fill, below), reversed(fills), (255, 255, 255))


async def read_view(page: LivePage, scope: str | None, selectors: Sequence[str] = ()) -> PageView | None:
    """None if `scope` matches nothing that is shown. Freeze the page first."""
    if invalid := await invalid_selectors(page, [*filter(None, [scope]), *selectors]):
        raise MakereadyError(f"selector {invalid[0][:80]!r} is not a valid CSS selector. Correct it.")
    snapshot = await take_snapshot(page, None, with_words=False, looking=Looking(scope, selectors, page.capture.ignore))
    if not (elements := elements_of(snapshot)):
        return None
    if not snapshot.complete:
        page.note(f"Only the first {len(snapshot.nodes)} elements were judged.")
    frame = elements[0].box if scope else snapshot.document.model_copy(update={"x": 0, "y": 0})
    area = frame.model_copy(update={"height": min(frame.height, PICTURED_SCREENS * page.viewport.height)})
    pixels = await off_loop(scaled, await page.screenshot(area), 1 / page.scale)
    return PageView(elements, frame, page.viewport.height, bool(scope), pixels)
