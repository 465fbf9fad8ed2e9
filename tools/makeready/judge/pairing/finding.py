"""Find the page in the comp: words first, then pictures and boxes by the words in and around them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from makeready.judge.memory import Memory, roughly
from makeready.judge.pairing.edges import FAINTEST, NEAR, Content, find_edges, shown_sides
from makeready.judge.pairing.hard_shadows import find_hard_shadow
from makeready.judge.pairing.insets import find_insets, find_paddings
from makeready.judge.pairing.pairs import STILL, THICKEST_LINE, Pairs, Shifts
from makeready.judge.pairing.pictures import (
    LARGEST_ICON,
    PICTURE_TAGS,
    SAME_PICTURE,
    Picture,
    find_picture,
    pictures_of,
)
from makeready.judge.pairing.repeats import in_order, rows_of
from makeready.judge.pairing.words import SAME_SHAPE, glyphs_of, place_words
from makeready.judge.scene import Scene, model_of
from makeready.models.geometry import Box
from makeready.page.snapshot import Node


def pair(scene: Scene, earlier: Pairs | None = None) -> Pairs:
    """`earlier` is of the same page and comp, under other styles."""
    known, places, memory = {}, {}, Memory()
    # Against this browser's own pixels, a word is found exactly only once it stands in its place.
    if earlier and earlier.noise.source != "render":
        known = {glyphs_of(earlier.scene, x.word): x for x in earlier.words.values() if x.likeness >= SAME_SHAPE}
        places = {x.node.id: x.there for x in earlier.pictures if x.part == "image" and x.likeness >= SAME_PICTURE}
        memory = earlier.memory
    pairs = Pairs(scene, *place_words(scene, known), memory=memory)
    for each in pairs.words.values():
        pairs.note(each.word.node, each.word.ink, each.there)
    pictures, painted = list(pictures_of(scene)), {node.id for node in scene.painters[1:]}
    for row in rows_of([each for each in pictures if each.part == "image"]):
        found = []
        for picture in row:
            as_before = [replace(picture, there=there).shifts] if (there := places.get(picture.node.id)) else []
            found.append(_found(pairs, picture, [*as_before, *pairs.nearby(picture.here, 3), STILL]))
        for picture in in_order(scene, found):
            _keep_image(pairs, picture, has_box=picture.node.id in painted)
            painted.discard(picture.node.id)
    # Inner boxes first, since an outer one lies around them.
    for node in (each for each in reversed(scene.snapshot.nodes.values()) if each.id in painted):
        _pair_box(pairs, node)
    for picture in (each for each in pictures if each.part != "image"):
        holder, guesses = pairs.shifts(picture.node), pairs.nearby(picture.here, 2)
        corners = [(holder[x], holder[y]) * 2 for x, y in ((0, 1), (2, 3), (2, 1))]
        guesses = [*corners[:2], *guesses] if picture.part == "generated" else [*corners, holder]
        pairs.pictures.append(_found(pairs, picture, guesses))
    return pairs


def _keep_image(pairs: Pairs, image: Picture, *, has_box: bool) -> None:
    pairs.pictures.append(image)
    if has_box:
        _pair_box(pairs, image.node)
    if image.there:
        # The comp may crop it otherwise.
        edges, sides = pairs.there(image.node).edges, pairs.edges.get(image.node.id, ())
        crop = Box.from_edges(*(edges[x] if x in sides else image.there.edges[x] for x in range(4)))
        pairs.note(image.node.parent, image.here, image.there.within(crop))


def _cut_sides(scene: Scene, image: Picture, sides: Sequence[int]) -> dict[int, float]:
    """Where the frame or a parent cuts a photograph, its pixels say where it ends: also beyond, if uncropped."""
    box = image.node.box
    if not image.there or image.here != scene.visible(image.node).within(scene.frame):
        return {}
    beyond = np.subtract(image.there.edges, scene.frame.edges) * (-1, -1, 1, 1)
    is_whole = model_of(image.node).aspect and image.likeness >= SAME_PICTURE
    in_comp = {x: image.shifts[x] for x in sides if -1.5 < beyond[x] < (np.inf if is_whole else 1.5)}
    on_page = (x for x in (0, 2) if is_whole and image.here.edges[x] != box.edges[x])
    return in_comp | {x: image.shifts[x] + image.rim(x) for x in on_page}


def _ends_line(scene: Scene, rule: Node, found: dict[int, float], side: int) -> bool:
    """Whether a thin line reaches that far in the comp, where any edge that crosses its way looks like its end."""
    inward, top = 1 - side, rule.box.y + found.get(1, 0)
    left = rule.box.edges[side] + found[side] + 8 * inward - 4
    across = scene.comp_luma[scene.window(Box(x=left, y=top - 4, width=8, height=rule.box.height + 8))]
    return not across.size or bool(np.ptp(across.mean(axis=1)) >= FAINTEST / 2)


def _found(pairs: Pairs, picture: Picture, guesses: Sequence[Shifts]) -> Picture:
    scene, here = pairs.scene, picture.here
    luma = scene.page_luma[scene.window(here)]
    quarters = (
        each.mean() for half in np.array_split(luma, 2) for each in np.array_split(half, 2, axis=1) if each.size
    )
    looks = roughly([here.width, here.height]), roughly(quarters, 8)
    key = picture.node.id, picture.part, looks, roughly(np.add(here.edges, guesses[0]), 16)
    found = pairs.memory.recall(key, lambda: find_picture(scene, picture, guesses))
    return replace(found, node=picture.node, here=here)


def _pair_box(pairs: Pairs, node: Node) -> None:
    scene = pairs.scene
    sides = shown_sides(scene, node)
    image = next((each for each in pairs.pictures if each.node is node and each.there), None)
    # An icon may touch the edges of its file, but has no box.
    is_icon = node.tag in PICTURE_TAGS and min(node.box.width, node.box.height) < LARGEST_ICON
    if not sides or (is_icon and (image or len(sides) < 4)):
        return
    guesses = [image.shifts, *pairs.guesses(node)] if image else pairs.guesses(node)
    found = _edges(pairs, node, sides, guesses, content := pairs.content(node))
    found |= _cut_sides(scene, image, sides) if image else {}
    # A picture that fills it hides its own edges.
    for inner in (x for x in scene.snapshot.children.get(node.id, ()) if x.media and x.box == node.box):
        found |= pairs.edges.get(inner.id, {})
    if node.box.height <= THICKEST_LINE:
        found = {side: shift for side, shift in found.items() if side % 2 or _ends_line(scene, node, found, side)}
    if found and not (content and _is_undrawn(pairs, node, found)):
        pairs.edges[node.id] = found
        # A cropped photograph's pixels do not say where it ends.
        found |= dict.fromkeys(pairs.flush_sides(node) if image else (), 0)
        if content and pairs.is_invaded(node):
            found = pairs.edges[node.id] = _edges(pairs, node, sides, guesses, content, is_wary=True) or found
        if content:
            found |= find_insets(scene, node, content, found) | find_paddings(scene, node, found)
        if shadow := find_hard_shadow(scene, node, found):
            pairs.hard_shadows[node.id] = shadow
            found |= shadow.edges
        if len(found) == 4:
            pairs.note(node.parent, node.box, pairs.there(node))
    else:
        pairs.lost.add(node.id)


def _edges(
    pairs: Pairs,
    node: Node,
    sides: list[int],
    guesses: Sequence[Shifts],
    content: Content | None,
    *,
    is_wary: bool = False,
) -> dict[int, float]:
    """A box that has only moved, with all that it holds, is where it was found before. Near there, it shows better."""
    scene, ground = pairs.scene, pairs.scene.ground_of(node.parent)
    drawn = [round(each * scene.ratio) / scene.ratio for each in node.box.edges]

    def places() -> dict[int, float]:
        return {x: drawn[x] + y for x, y in find_edges(scene, node, sides, guesses, content, is_wary=is_wary).items()}

    looks = node.fill, ground.fill, node.shadow, *node.borders, *model_of(node).radii, *sides
    key = (
        node.id,
        looks,
        is_wary,
        roughly(np.add(node.box.edges, guesses[0]), 4),
        content and roughly(content.there.edges, 4),
    )
    found = pairs.memory.recall(key, places) if max(map(abs, guesses[0])) > 4 * NEAR else places()
    return {side: place - drawn[side] for side, place in found.items()}


def _is_undrawn(pairs: Pairs, node: Node, found: dict[int, float]) -> bool:
    """Whether the comp has the ground's color around its content, so that edges found far off are other things'."""
    scene, guess = pairs.scene, pairs.guesses(node)[0]
    color = scene.ground_color(node.parent)
    if node.fill[3] < 1 or node.bordered_sides or node.shadow != "none":
        return False
    # The comp's box may hug the content, where the page's is stretched.
    shifts = [(max if side < 2 else min)(guess[side], found.get(side, guess[side])) for side in range(4)]
    inside = scene.comp[scene.window(Box.from_edges(*np.add(node.box.edges, shifts).tolist()))].reshape(-1, 3)
    if not len(inside) or max(abs(shift - guess[side]) for side, shift in found.items()) <= NEAR:
        return False
    theirs, ours = (np.abs(np.subtract(each, color)).max() for each in (np.median(inside[::7], axis=0), node.fill[:3]))
    return bool(theirs < 2 and ours > 24)
