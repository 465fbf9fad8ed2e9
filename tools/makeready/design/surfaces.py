"""A comp's painted boxes, with their corners, borders, gradients and shadows. Pictures here are at 1x."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from makeready.comp.spec.survey import holds
from makeready.css.properties import CLOCKWISE
from makeready.imaging.arrays import Pixels, Plane, frame_of, in_stretches, strongest
from makeready.imaging.color import commonest, from_hex, to_hex
from makeready.imaging.erase import box_mask
from makeready.imaging.gradients import fit_gradient
from makeready.imaging.outlines import Side, corner_radii, outline_steps, side_of
from makeready.imaging.shadows import fit_shadow
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import Surface, TextLine

# In levels: the steps under which pixels are of one fill. A faint card needs the first, a ringing button the last.
CALM_STEPS = (1, 3, 8)
SMALLEST_SIDE, THINNEST_BAR = 12, 4
# Of its outline. One that holds words may be partly covered.
LEAST_OUTLINED, LEAST_WORDED = 0.85, 0.66
SMALLEST_CARD = 64
SHADOW_REACH = 130
MOST_SHADOW_FITS = 12
# In levels: how far the colors of a gradient are from their middle.
LEAST_GRADIENT = 5


def find_surfaces(
    wordless: Pixels, lines: Sequence[TextLine], assets: Sequence[ShownAsset], stated: Sequence[Surface], *, lossy: bool
) -> list[Surface]:
    """With those that a design file has `stated`. The larger come first."""
    frame, fits = frame_of(wordless), list[tuple[float, Surface]]()
    for rough, colors in _calm_areas(wordless, lossy):
        if rough.area > 0.97 * frame.area or _is_lettering(rough, lines) or _is_pictured(rough, lines, assets):
            continue
        if not any(_is_at(each, rough) for _, each in fits):
            fill = np.median(colors, axis=0) if lossy else np.array(commonest(colors))
            has_words = any(holds(rough, line.box) for line in lines)
            fits += filter(None, [_surface(wordless, rough, fill, frame, has_words)])
    found = list(stated)
    for _, surface in sorted(fits, key=lambda fit: -fit[0]):
        if not any(_is_same(each, surface) for each in found):
            found.append(surface)
    found = [each for each in found if each in stated or _stands_alone(wordless, each, found, lines, assets)]
    found = sorted(_with_cards(found, assets, frame), key=lambda each: -each.box.area)
    boxes = [*(each.box for each in found), *(each.box for each in assets), *(each.box for each in lines)]
    shadows: list[tuple[Surface, str | None]] = []
    for surface in found:
        inset = min(3 + surface.border_width + 0.3 * surface.radius, min(surface.box.width, surface.box.height) / 2 - 2)
        surface.gradient = gradient_in(wordless, surface.box, boxes[: len(boxes) - len(lines)], inset)
        surface.shadow = _shadow(wordless, surface, boxes, shadows)
    return found


def _calm_areas(image: Pixels, lossy: bool) -> Iterator[tuple[Box, Plane]]:
    def swings(part: Pixels) -> Plane:
        part = cv2.blur(part, (3, 3)) if lossy else part
        spread = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        return strongest(spread)

    swing, seen = in_stretches(swings, image, reach=4), set[tuple[int, ...]]()
    for step in CALM_STEPS:
        _, labels, stats, _ = cv2.connectedComponentsWithStats((swing <= step).astype(np.uint8), connectivity=4)
        widths, heights, areas = stats[:, 2:].T
        is_bar = (widths >= 48) & (areas > 0.8 * widths * heights) & (heights > 1)
        is_box = (np.minimum(widths, heights) >= SMALLEST_SIDE - 4) & (areas > 0.15 * widths * heights)
        for label in sorted(np.flatnonzero(is_bar | is_box), key=lambda each: -areas[each]):
            x, y, width, height, area = stats[label].tolist()
            if label and (x, y, width, height) not in seen:
                seen.add((x, y, width, height))
                if not _is_boxlike(labels[y : y + height, x : x + width], int(label)):
                    continue
                stride = 1 + int(area**0.5 / 60)
                window = slice(y, y + height, stride), slice(x, x + width, stride)
                if len(colors := image[window][labels[window] == label]):
                    yield Box(x=x, y=y, width=width, height=height), colors


def _is_boxlike(labels: Plane, label: int) -> bool:
    """Three of its sides are straight in their middles, as far as ringing allows."""
    rows, columns = (slice(side // 3, side - side // 3) for side in labels.shape)
    depth = 2 + min(4, min(labels.shape) // 16)
    rims = labels[:depth, columns], labels[-depth:, columns], labels[rows, :depth].T, labels[rows, -depth:].T
    return sum(np.count_nonzero((rim == label).any(axis=0)) / rim.shape[1] >= 0.6 for rim in rims) >= 3


def _is_lettering(box: Box, lines: Sequence[TextLine]) -> bool:
    """What is left where words were painted out."""
    return any(line.box.overlap(box) and holds(line.box.grown(4), box, 0.8) for line in lines)


def _is_pictured(box: Box, lines: Sequence[TextLine], assets: Sequence[ShownAsset]) -> bool:
    for each in assets:
        if holds(each.box.grown(2), box, 0.9) and not any(holds(cover.grown(3), box, 0.9) for cover in each.covers):
            has_words = any(holds(box, line.box) for line in lines)
            if not has_words or (each.is_opaque and box.area > 0.3 * each.box.area):
                return True
    return False


def _stands_alone(
    image: Pixels, surface: Surface, found: Sequence[Surface], lines: Sequence[TextLine], assets: Sequence[ShownAsset]
) -> bool:
    """Not a piece of the fill around it, and not a calm patch of a picture."""
    box = surface.box
    containers = [each for each in found if each is not surface and holds(each.box.grown(1), box, 0.95)]
    container = min(containers, key=lambda each: each.box.area, default=None)
    file = next((each for each in reversed(assets) if holds(each.box.grown(2), box, 0.9)), None)
    has_content = any(holds(box, x) for x in (*(x.box for x in lines), *(x.box for x in assets if x is not file)))
    if container and not surface.border_width and np.allclose(from_hex(container.fill), from_hex(surface.fill), atol=2):
        # A white card may lie on a white band, and show only by its shadow.
        return has_content and surface.radius > 2 and holds(container.box.grown(-8), box, 0.999)
    if has_content:
        return True
    if not _is_painted(image, surface, [each.box for each in found if each is not surface]):
        return False
    if not file:
        return True
    is_on_card = (
        container and container.box.area < file.box.area and any(holds(container.box, line.box) for line in lines)
    )
    return bool(is_on_card) or any(cover.grown(-2).likeness(box) > 0.8 for cover in file.covers)


def _is_painted(image: Pixels, surface: Surface, others: Sequence[Box]) -> bool:
    """Of a box with no words: its fill is even, and so is the ground around it."""
    box, frame = surface.box, frame_of(image)
    inner = box.grown(-min(2 + surface.border_width + surface.radius / 3, min(box.width, box.height) / 2 - 1))
    inside = _samples(image, inner, [], 400)[1]
    evenness = (np.abs(inside - from_hex(surface.fill)).max(axis=1) <= 3).mean()
    if evenness > 0.9 and surface.border_width and not surface.border_side and box.area > 48**2:
        return True
    beside = [each.grown(2) for each in others if each.area > box.area / 4 and not holds(each, box)]
    around = _samples(image, box.grown(8).within(frame), [box.grown(2), *beside], 4000)[1]
    ground = np.median(around, axis=0) if len(around) else np.full(3, np.inf)
    is_alone = not len(around) or (np.abs(around - ground).max(axis=1) <= 14).mean() > 0.7
    contrast = max(np.abs(ground - from_hex(each)).max() for each in (surface.fill, surface.border_color) if each)
    is_alone = is_alone and contrast > 2 + 300 / max(box.width, box.height)
    return bool((is_alone or box.width >= frame.width) and (evenness > 0.5 or gradient_in(image, inner, [])))


def _is_same(one: Surface, other: Surface) -> bool:
    is_alike = one.box.likeness(other.box) > 0.6 and np.allclose(from_hex(one.fill), from_hex(other.fill), atol=6)
    return bool(is_alike or _is_at(one, other.box))


def _is_at(surface: Surface, box: Box) -> bool:
    return all(abs(x - y) <= 3 + surface.border_width for x, y in zip(surface.box.edges, box.edges, strict=True))


def _surface(image: Pixels, rough: Box, fill: Plane, frame: Box, has_words: bool) -> tuple[float, Surface] | None:
    """With the sharpness of its outline."""
    rooms = rough.y, frame.right - rough.right, frame.bottom - rough.bottom, rough.x
    seen: list[Side | None] = []
    for turns, room in enumerate(rooms):
        seen.append(side_of(image, rough, turns, fill) if room else Side(0, 0))
        # A panel with round corners may lie over one side of a card.
        if seen.count(None) > (has_words and min(rough.width, rough.height) > 100):
            return None
    sides = [each or Side(0, 0) for each in seen]
    # Grain and ringing have faint edges of their own, but only short ones.
    if sorted(each.contrast for each in sides)[-2 if min(rooms) else -1] < 200 / max(rough.width, rough.height):
        return None
    widths = [each.border for each in sides]
    # A hard shadow thickens two sides of a border, and a soft one may pass for a border on one.
    width = min(widths) or (max(widths) if sum(map(bool, widths)) == 1 and max(widths) > 2 else 0)
    if sum(map(bool, widths)) in (2, 3) and (widths[0] and widths[3]):
        width = min(widths[0], widths[3])
    edged = [bool(width and (each or (widths[0] and widths[3]))) for each in widths]
    top, right, bottom, left = (x.at - x.border + width * has for x, has in zip(sides, edged, strict=True))
    box = Box.from_edges(rough.x - left, rough.y - top, rough.right + right, rough.bottom + bottom).within(frame)
    if min(box.width, box.height) < (THINNEST_BAR if box.width >= 48 else SMALLEST_SIDE):
        return None
    color = next((each.border_color for each in sides if width and each.border == width), None)
    is_ringed = color is not None and all(edged)
    radii = corner_radii(image, box, color if color is not None and is_ringed else fill, bordered=is_ringed)
    # A corner at the comp's edge is cut off, and shows no radius.
    radii = [each * bool(rooms[at] and rooms[at - 1]) for at, each in enumerate(radii)]
    steps = outline_steps(image, box, radii)
    if (steps > 0).mean() < (LEAST_WORDED if has_words else LEAST_OUTLINED):
        return None
    return float(np.sqrt(steps).mean()), Surface(
        box=box,
        fill=to_hex(fill),
        radius=max(radii, key=radii.count),
        corners=radii if len(set(radii)) > 1 else None,
        border_width=width,
        border_color=None if color is None else to_hex(color),
        border_side=None if is_ringed or not width else CLOCKWISE[edged.index(True)],
    )


def _with_cards(surfaces: list[Surface], assets: Sequence[ShownAsset], frame: Box) -> list[Surface]:
    """Panels and pictures that share a side, and have round corners only where they do not, are one card."""
    pictures = [Surface(box=each.box, fill="", radius=0, corners=each.corners or None) for each in assets]
    groups = [[each] for each in (*surfaces, *pictures) if each.box.width < frame.width - 2]

    boxes = [each[0].box for each in groups]

    def abut(pair: tuple[int, int]) -> bool:
        one, other = boxes[pair[0]], boxes[pair[1]]
        if not one.grown(3).overlap(other) or holds(one, other, 0.5) or holds(other, one, 0.5):
            return False
        is_flush = (np.abs(np.subtract(one.edges, other.edges)) <= 2).reshape(2, 2).all(axis=0).any()
        # One may run on into the other's round corners.
        radius = max(each.radius for at in pair for each in groups[at])
        return bool(is_flush and min(one.within(other).width, one.within(other).height) <= radius + 3)

    while pair := next(filter(abut, combinations(range(len(boxes)), 2)), None):
        groups[pair[0]] += groups.pop(pair[1])
        boxes[pair[0]] = Box.around([boxes[pair[0]], boxes.pop(pair[1])])
    for box, parts in zip(boxes, groups, strict=True):
        panels = [each for each in parts if each.fill]
        # Two buttons side by side are no card.
        if len(parts) < 2 or min(box.width, box.height) < SMALLEST_CARD:
            continue
        if not panels or any(each.box.likeness(box) > 0.95 for each in surfaces):
            continue
        nearest = (min(parts, key=lambda x: np.abs(_corner(x.box, at) - _corner(box, at)).sum()) for at in range(4))
        # A pale corner on a pale ground shows less of its radius than it has.
        radii = sorted(filter(None, ((x.corners or [x.radius] * 4)[at] for at, x in enumerate(nearest))))
        if len(radii) > 1 or sum(radii) > 3:
            radius = radii[len(radii) // 2]
            main = max(panels, key=lambda each: each.box.area)
            alike = [x for x in panels if np.allclose(from_hex(x.fill), from_hex(main.fill), atol=2)]
            surfaces = [each for each in surfaces if each not in alike]
            surfaces.append(main.model_copy(update={"box": box, "radius": round(radius), "corners": None}))
            # The card clips its panels' outer corners.
            for each in (each for each in panels if each.corners or each.radius < 3):
                each.radius, each.corners = 0, None
    return surfaces


def _corner(box: Box, turns: int) -> Plane:
    return np.array([box.edges[(0, 2, 2, 0)[turns]], box.edges[(1, 1, 3, 3)[turns]]])


def _samples(image: Pixels, area: Box, hidden: Sequence[Box], most: int) -> tuple[Plane, Plane]:
    """Evenly spread points of `area` that lie in nothing `hidden`, and their colors."""
    area = area.rounded()
    across = max(2, int((area.area / most) ** 0.5))
    strides = (min(across, max(1, int(side // 6))) for side in (area.height, area.width))
    window = tuple(slice(x.start, x.stop, step) for x, step in zip(area.slices(), strides, strict=True))
    taken = box_mask((round(area.height), round(area.width)), (x.moved(-area.x, -area.y) for x in hidden))
    rows, columns = np.nonzero(taken[:: window[0].step, :: window[1].step] == 0)
    points = np.stack([area.x + columns * window[1].step, area.y + rows * window[0].step], axis=1) + 0.5
    return points, image[window][rows, columns].astype(float)


def gradient_in(image: Pixels, box: Box, others: Sequence[Box], inset: float = 0) -> str | None:
    """Of a surface or the page. What lies in it is left out, with room for its shadow."""
    if min(box.width, box.height) < 1 + 2 * inset:
        return None
    inside = [x.grown(6 + 0.12 * min(x.width, x.height)) for x in others if x.overlap(box) and not holds(x, box, 0.9)]
    points, colors = _samples(image, box.grown(-inset), inside, 500)
    if len(points) < 12 or (spread := np.quantile(np.abs(colors - np.median(colors, 0)).max(1), 0.7)) < LEAST_GRADIENT:
        return None
    fit = fit_gradient(points - (box.x, box.y), colors, box.width, box.height)
    return fit.css if fit.misfit < 1 + 0.12 * spread else None


def _shadow(
    image: Pixels, surface: Surface, boxes: Sequence[Box], known: list[tuple[Surface, str | None]]
) -> str | None:
    box, frame = surface.box, frame_of(image)
    if any(x.area > box.area and holds(x, box, 0.95) and not holds(x, box.grown(4), 0.999) for x in boxes):
        return None  # A card's panel has the card's.
    if min(box.width, box.height) < 20:
        return None
    containers = [each.grown(-3) for each in boxes if holds(each, box.grown(4), 0.999)]
    reach = min(SHADOW_REACH, 16 + min(box.width, box.height) / 2)
    area = box.grown(reach).within(min(containers, key=lambda each: each.area, default=frame))
    others = [each.grown(3) for each in boxes if each.overlap(area) and not holds(each, box.grown(4), 0.999)]
    hidden = [*(x for x in others if x != box.grown(3)), box.grown(1.5)]
    # A hard shadow's edge is near the box, and falls between points that are far apart.
    sampled = _samples(image, area, hidden, 2500), _samples(image, box.grown(14).within(area), hidden, 10**6)
    # A stride would fall on the same few columns.
    picks = [
        np.random.default_rng(0).permutation(len(each[0]))[:most]
        for each, most in zip(sampled, (900, 500), strict=True)
    ]
    points, colors = (np.concatenate([far[picks[0]], near[picks[1]]]) for far, near in zip(*sampled, strict=True))
    beyond = np.maximum(np.maximum(box.edges[:2] - points, points - box.edges[2:]), 0)
    # The model has square corners.
    straight = np.array(box.grown(-surface.radius).edges)
    is_beside = ((straight[:2] < points) & (points < straight[2:])).any(axis=1)
    away = beyond.max(axis=1)
    if (near := is_beside & (away < 12)).sum() < 12 or not (far := away > 0.6 * away.max()).any():
        return None
    ground = np.median(colors[far], axis=0)
    if np.quantile((ground - colors[near]).mean(axis=1), 0.85) < 2.5:
        return None
    if twin := next((x for x in known if (x[0].fill, x[0].box.height) == (surface.fill, box.height)), None):
        return twin[1]
    if len(known) >= MOST_SHADOW_FITS:
        return None
    css = None
    if fit := fit_shadow([box], points[is_beside], colors[is_beside] - ground, ground, 0.3):
        # A neighbor's shadow pulls a soft one sideways.
        lengths = [fit.lengths[0] * (abs(fit.lengths[0]) > 0.2 * fit.lengths[2]), *fit.lengths[1:]]
        css = " ".join([f"{to_hex(fit.color)}{round(255 * fit.alpha):02x}", *(f"{each}px" for each in lengths)])
    known.append((surface, css))
    return css
