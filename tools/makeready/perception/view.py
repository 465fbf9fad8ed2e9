"""What one render shows, as a tree of painted elements and a picture."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.css.values import Rgba
from makeready.engine import off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.color import Rgb, palette
from makeready.models.geometry import Box

MOST_NODES = 5000
PICTURED_SCREENS = 3
MEDIA = ("img", "svg", "canvas", "video", "iframe", "object", "embed")
CONTROLS = ("input", "select", "textarea", "button")


def over(top: Rgba, below: Rgb) -> Rgb:
    red, green, blue = (round(ours * top[3] + theirs * (1 - top[3])) for ours, theirs in zip(top, below, strict=False))
    return red, green, blue


@dataclass(eq=False)
class Element:
    id: int
    parent: "Element | None"
    box: Box
    tag: str
    role: str
    type: str
    hints: str
    """Its classes, id and labels. Only a last resort, for things that geometry and roles cannot tell."""
    text: str
    """Its own, without its children's."""
    text_box: Box | None
    marks: str
    """What its ::before and ::after write."""
    selected: list[str]
    display: str
    sticky: bool
    pointer: bool
    fill: Rgba
    backing: str
    """"url", "gradient" or nothing."""
    tiled: bool
    ink: Rgba
    face: str
    family: str
    size: float
    weight: float
    leading: float
    tracking: float
    """Letter spacing, in ems."""
    href: str
    current: bool
    """Whether ARIA calls it the current or selected one."""
    italic: bool
    transform: str
    underline: bool
    align: str
    padding: list[float]
    borders: list[float]
    border_color: Rgba
    radius: float
    shadow: list[float]
    """Reach in pixels, and opacity."""
    behind: Rgb
    """Its ancestors' background colors, flattened."""
    children: list["Element"] = field(default_factory=list)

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
class View:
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

    @property
    def root(self) -> Element:
        return self.elements[0]

    @property
    def is_blank(self) -> bool:
        has_content = any(
            each.text or each.tag in MEDIA + CONTROLS or each.backing == "url" or each.is_boxed
            for each in self.elements
        )
        return not has_content or not cv2.meanStdDev(self.pixels)[1].any()

    def window(self, box: Box) -> tuple[slice, slice]:
        return Box(x=box.x - self.frame.x, y=box.y - self.frame.y, width=box.width, height=box.height).slices()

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


def _is_card(element: Element, view: View) -> bool:
    """A panel that lies on the background, however much of it the panels cover."""
    return element is not view.root and element.radius > 0 and element.box.width < 0.9 * view.frame.width


@page_script("perception/perceive")
async def _perceive(
    page: LivePage, scope: str | None, selectors: Sequence[str], ignore: Sequence[str], most: int
) -> dict[str, Any]:
    """What a person would see of each element under `scope`."""


async def read_view(page: LivePage, scope: str | None, selectors: Sequence[str] = ()) -> View | None:
    """None if `scope` matches nothing that is shown. Freeze the page first."""
    found = await _perceive(page, scope, selectors, page.capture.ignore, MOST_NODES)
    if invalid := found.get("invalid"):
        raise MakereadyError(f"selector {invalid[:80]!r} is not a valid CSS selector. Correct it.")
    if not found["nodes"]:
        return None
    if len(found["nodes"]) == MOST_NODES:
        page.note(f"Only the first {MOST_NODES} elements were judged.")
    canvas: Rgb = (255, 255, 255)
    for fill in found["behind"]:
        canvas = over(fill, canvas)
    elements: list[Element] = []
    for each in found["nodes"]:
        parent = None if each["parent"] is None else elements[each["parent"]]
        boxes = {"box": Box(**each["box"]), "text_box": each["text_box"] and Box(**each["text_box"])}
        behind = parent.ground if parent else canvas
        elements.append(Element(**each | boxes | {"id": len(elements), "parent": parent, "behind": behind}))
        if parent:
            parent.children.append(elements[-1])
    screen = page.viewport
    frame = elements[0].box if scope else Box(x=0, y=0, width=screen.width, height=max(found["height"], screen.height))
    area = frame.model_copy(update={"height": min(frame.height, PICTURED_SCREENS * screen.height)})
    pixels = await off_loop(scaled, await page.screenshot(area), 1 / page.scale)
    return View(elements, frame, screen.height, bool(scope), pixels)
