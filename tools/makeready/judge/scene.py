"""All that a verdict rests on: two pictures of one size, the page's elements, and the comp's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane
from makeready.imaging.compression import Compression
from makeready.imaging.errors import visible_error
from makeready.imaging.registration import softened
from makeready.models.geometry import Box
from makeready.models.reading import CompReading
from makeready.page.snapshot import BoxModel, Node, PageWord, Snapshot

Window = tuple[slice, slice]
# In levels: two paintings of one page may differ so much.
UNSEEN_STEP = 3
# In pixels: the browser's own.
BODY_MARGIN = 8


@dataclass(frozen=True, eq=False)
class Scene:
    comp: Pixels
    clean: Pixels
    """The page as the browser drew it."""
    ratio: float
    compression: Compression
    snapshot: Snapshot
    """With each element's box model."""
    reading: CompReading
    ignored: Sequence[Box] = ()
    part: tuple[int, Box] | None = None
    """If the comp shows one component: its element, and its box in the comp."""
    is_hinted: bool = True
    """False if the page was drawn as a design tool would."""

    @cached_property
    def frame(self) -> Box:
        return Box(x=0, y=0, width=self.comp.shape[1] / self.ratio, height=len(self.comp) / self.ratio)

    @cached_property
    def page(self) -> Pixels:
        """Compressed as the comp was."""
        return self.compression.applied(self.clean)

    @cached_property
    def error(self) -> float:
        """Its wrong CSS pixels, each counting by how wrong it is."""
        return visible_error(self.comp, self.page, self.ratio)

    @cached_property
    def comp_luma(self) -> Plane:
        """A JPEG keeps luma at full size, and a little blur forgives hinting."""
        return softened(cv2.cvtColor(self.comp, cv2.COLOR_RGB2GRAY))

    @cached_property
    def page_luma(self) -> Plane:
        return softened(cv2.cvtColor(self.page, cv2.COLOR_RGB2GRAY))

    def window(self, box: Box) -> Window:
        """The pixels of `box` that are in the pictures."""
        rows, columns = box.slices(self.ratio)
        height, width = self.comp.shape[:2]
        return (
            slice(min(rows.start, height), min(rows.stop, height)),
            slice(min(columns.start, width), min(columns.stop, width)),
        )

    def shows(self, box: Box, share: float = 0.98) -> bool:
        return box.area > 0 and box.overlap(self.frame) >= share * box.area

    def is_twin(self, here: Box, there: Box) -> bool:
        """Whether the comp has at `there` the very pixels that the page has at `here`."""
        ours = self.page[self.window(here)]
        x, y = (
            round((one - other) * self.ratio) / self.ratio
            for one, other in zip(there.edges[:2], here.edges[:2], strict=True)
        )
        theirs = self.comp[self.window(here.moved(x, y))]
        is_alike = (
            ours.size
            and ours.shape == theirs.shape
            and abs(here.width - there.width) + abs(here.height - there.height) < 1.5
        )
        return bool(is_alike and cv2.absdiff(ours, theirs).max() <= UNSEEN_STEP)

    def is_ignored(self, box: Box) -> bool:
        return any(each.grown(1).overlap(box) > 0.6 * box.area for each in self.ignored)

    @cached_property
    def words(self) -> list[PageWord]:
        """With what form fields say. Those have negative ids."""
        fields = [
            PageWord(-1 - node.id, node.id, -1 - node.id, field.text, field.ink, field.ink, True, field.baseline)
            for node in self.snapshot.nodes.values()
            if node.shown and node.opacity > 0.05 and (field := model_of(node).field) and field.ink.overlap(node.clip)
        ]
        words = (*(each for each in self.snapshot.words if self._is_inked(each.node) or self._is_blank(each)), *fields)
        return [replace(x, whole=False) if x.id in self.covered else x for x in words if not self.is_ignored(x.ink)]

    @cached_property
    def covered(self) -> set[int]:
        """The words that lie under an opaque box, such as an open menu, even in part."""
        lids = [(x, self.visible(x)) for x in self.painters[1:] if x.stack and x.fill[3] == x.opacity == 1]
        return {
            word.id
            for lid, box in lids
            for word in self.snapshot.words
            if box.overlap(word.ink) > 0.1 * word.ink.area and _is_above(lid, self.snapshot.nodes[word.node])
        }

    def _is_inked(self, node: int) -> bool:
        """Transparent letters show only if they have an outline, or cut out a background."""
        own = self.snapshot.nodes[node]
        return bool(own.color[3] or model_of(own).is_stroked) or any(
            x.pictured for x in islice(self.snapshot.lineage(node), 4)
        )

    def _is_blank(self, word: PageWord) -> bool:
        """Transparent letters on a plain ground only lack their paint. Over a picture of words they are a pretence."""
        ground = self.page_luma[self.window(word.ink)]
        return bool(ground.size and ground.std() < UNSEEN_STEP)

    @cached_property
    def canvas(self) -> Node:
        """The element whose background fills the window."""
        first = next(iter(self.snapshot.nodes.values()))
        outer = [node for node in self.snapshot.nodes.values() if node.tag in ("html", "body")]
        return next((node for node in outer if node.fill[3] or node.pictured), outer[-1] if outer else first)

    @cached_property
    def painters(self) -> list[Node]:
        """The elements that draw or cut out a box, from the back to the front."""

        def draws(node: Node) -> bool:
            model = model_of(node)
            is_cut = node.shown and model.clips and any(model.radii)
            is_broken = node.display == "inline" and not node.media and node.box.height > 2.2 * node.font.size
            is_in_letters = node.pictured and not node.color[3] and node.id in self.snapshot.words_within
            is_box = not (is_broken or is_in_letters or node.tag == "html")
            return (node.paints or is_cut) and node.opacity > 0.02 and is_box

        others = [node for node in self.snapshot.nodes.values() if node is not self.canvas and draws(node)]
        return [self.canvas, *sorted((x for x in others if not self.is_ignored(x.box)), key=lambda x: x.stack)]

    def is_band(self, node: Node) -> bool:
        """Whether it spans the window, or would but for the body's default margin."""
        width = self.frame.width
        return node.box.width >= width or node.box.edges[::2] == (BODY_MARGIN, width - BODY_MARGIN)

    def visible(self, node: Node) -> Box:
        """Its box, less what an ancestor cuts off."""
        return self.frame if node is self.canvas else node.box.within(node.clip)

    @cached_property
    def owners(self) -> Plane:
        """For each pixel of the page, the id of the element whose paint shows there."""
        owners = np.empty(self.page.shape[:2], np.min_scalar_type(max(self.snapshot.nodes)))
        for node in self.painters:
            if node is self.canvas or covers(node):
                owners[self.window(self.visible(node))] = node.id
        return owners

    @cached_property
    def lettered(self) -> Plane:
        """A mask of the page's words, with their fringe."""
        mask = np.zeros(self.page.shape[:2], bool)
        for box in (box for word in self.words for box in (word.ink, word.rest) if box):
            mask[self.window(box.grown(2 + 1 / self.ratio))] = True
        return mask

    def ground_of(self, node: int | None) -> Node:
        """The element whose paint lies behind what `node` holds."""
        lineage = self.snapshot.lineage(node)
        return next((each for each in lineage if covers(each) and each.shown and each.tag != "html"), self.canvas)

    def ground_color(self, node: int | None) -> tuple[float, float, float]:
        """What the fills behind its content add up to. Pictures are left out."""
        inner = [x for x in self.snapshot.lineage(node) if x.shown and x is not self.canvas]
        red, green, blue = 255.0, 255.0, 255.0
        for *fill, alpha in (each.fill for each in (self.canvas, *reversed(inner))):
            red, green, blue = (alpha * x + (1 - alpha) * y for x, y in zip(fill, (red, green, blue), strict=True))
        return red, green, blue

    def is_among(self, owners: Plane, nodes: Sequence[int]) -> Plane:
        """A mask of the pixels that they own. `np.isin` takes six times as long."""
        table = np.zeros(max(self.snapshot.nodes) + 1, bool)
        table[nodes] = True
        return table.take(owners)

    def backdrop_of(self, node: int | None) -> Node:
        """The same, but past what only tints it."""
        ground = self.ground_of(node)
        return self.backdrop_of(ground.parent) if is_veil(ground) and ground is not self.canvas else ground

    def descendants(self, node: int) -> Iterator[Node]:
        for child in self.snapshot.children.get(node, ()):
            yield child
            yield from self.descendants(child.id)

    def kind_of(self, node: int) -> tuple[str, ...]:
        """The same for elements that were written alike, such as the titles of six cards."""
        kind: list[str] = []
        for each in self.snapshot.lineage(node):
            kind += [each.tag, *each.classes.split()[:1]]
            if each.classes or len(kind) > 3:
                break
        return tuple(kind)


def model_of(node: Node) -> BoxModel:
    assert node.box_model, "The judge needs a snapshot that was taken with_box_model."
    return node.box_model


def side_insets(node: Node) -> float:
    """Its left and right padding and borders together."""
    return sum(model_of(node).padding[::2]) + sum(node.borders[::2])


def is_veil(node: Node) -> bool:
    """Whether what lies behind it shows through."""
    return not (node.media or model_of(node).picture) and node.opacity * (node.fill[3] or 0.5) < 0.9


def covers(node: Node) -> bool:
    """Whether it paints its inside, and not only a border or a shadow."""
    return node.media or node.pictured or node.fill[3] > 0


def _is_above(box: Node, text: Node) -> bool:
    """Surely: by a higher `z-index`, or positioned and later in the page."""
    is_higher = max(box.stack) > max([0.5, *text.stack])
    return [*box.stack, 0] > [*text.stack, 0] and (is_higher or box.id > text.id)
