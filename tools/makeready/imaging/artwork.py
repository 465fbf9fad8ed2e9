"""Tell artwork, marks and rules from the ground that they lie on. Pictures here have a pixel to the CSS pixel."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from makeready.imaging.arrays import Pixels, Plane, blob_edges, in_stretches, is_near, strongest
from makeready.imaging.color import palette
from makeready.imaging.erase import box_mask
from makeready.models.geometry import Box

# How much the color changes around a pixel that shows something, in levels, once grain is smoothed away.
BUSY_STEP = 14
FAINT_STEP = 6
SEAM_STEP = 5
SMALLEST_GROUND = 6000
# As a share of the picture's width.
STRAY_REACH = 0.045
SHORTEST_RULE = 48
SMALLEST_ARTWORK_SIDE = 56
SMALLEST_ARTWORK_AREA = 96 * 96
LARGEST_MARK = 128
FLAT_COLORS = 6


def activity(image: Pixels) -> Plane:
    """The range of color in the 3x3 around each pixel, after a light blur."""

    def ranges(part: Pixels) -> Plane:
        spread = cv2.morphologyEx(cv2.GaussianBlur(part, (0, 0), 0.9), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return strongest(spread)

    return in_stretches(ranges, image, reach=8)


def straight_runs(busy: Plane) -> tuple[Plane, Plane]:
    """The long, thin, level and upright parts of a mask: rules, dashed or not, and the edges of boxes."""
    runs = []
    for along, across, bridge in (((1, SHORTEST_RULE), (11, 1), (1, 7)), ((SHORTEST_RULE, 1), (1, 11), (7, 1))):
        thin = busy - _opened(busy, across)
        bridged = cv2.morphologyEx(thin, cv2.MORPH_CLOSE, np.ones(bridge, np.uint8))
        runs.append(_opened(bridged, along))
    return runs[0], runs[1]


def thin_lines(image: Pixels, taken: Plane) -> list[Box]:
    """Rules, dashed or not. One is unlike both its sides, by more than ringing beside an edge is."""
    found, plane = [], cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    for is_upright in (False, True):
        turned, free = (cv2.transpose(each) if is_upright else each for each in (plane, taken))
        soft = cv2.blur(turned, (9, 1))
        above, below = np.roll(soft, 4, axis=0), np.roll(soft, -4, axis=0)
        depth = cv2.max(cv2.subtract(cv2.min(above, below), soft), cv2.subtract(soft, cv2.max(above, below)))
        swing = cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, np.ones((11, 1), np.uint8))
        runs = ((depth >= FAINT_STEP) & (depth > swing // 2) & (free == 0)).astype(np.uint8)
        for left, top, right, bottom in blob_edges(_opened(runs, (1, SHORTEST_RULE))):
            own = np.flatnonzero(runs[top:bottom, left:right].mean(axis=1) > 0.7)
            if len(own) and right - left >= 2 * SHORTEST_RULE:
                strength = depth[top + own[0], left:right]
                ends = np.flatnonzero(strength > 0.55 * np.median(strength))
                edges = left + int(ends[0]), top + int(own[0]), left + int(ends[-1]) + 1, top + int(own[-1]) + 1
                found.append(Box.from_edges(*(edges[at ^ is_upright] for at in range(4))))
    return found


def _opened(mask: Plane, shape: tuple[int, int]) -> Plane:
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((shape[0] | 1, shape[1] | 1), np.uint8), borderValue=0)


def patches(mask: Plane, join: int) -> list[Box]:
    return [Box.from_edges(*edges) for edges in blob_edges(mask, join=join)]


def is_flat(crop: Pixels, *, noisy: bool) -> bool:
    """Whether a few flat colors make up nearly all of a picture away from its edges, as in a chart or an icon."""
    near = np.zeros(crop.shape[:2], bool)
    swatches = palette(crop, most=FLAT_COLORS)
    steps = [is_near(crop, swatch.color, 10 if noisy else 2) for swatch in swatches]
    for step in steps:
        near |= cv2.dilate(_opened(step.astype(np.uint8), (3, 3)), np.ones((7, 7), np.uint8)) > 0
    return bool((~near).sum() < 0.12 * max((~steps[0]).sum(), 0.2 * near.size))


def figure_mask(image: Pixels, surfaces: Sequence[Box], *, noisy: bool) -> Plane:
    """Whatever is not ground: not part of a wide stretch of one color, nor the soft shadow of a surface."""
    smooth = cv2.blur(image, (5, 5)) if noisy else image
    calm = (activity(smooth) <= (4 if noisy else 0)).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(calm, connectivity=4)
    ground = np.zeros(calm.shape, np.uint8)
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= SMALLEST_GROUND) + 1:
        x, y, width, height, area = stats[label]
        window = slice(y, y + height), slice(x, x + width)
        own, part = labels[window] == label, smooth[window]
        color = np.median(part[np.divmod(np.flatnonzero(own)[:: 1 + area // 4000], width)], axis=0).astype(np.uint8)
        same = own & (is_near(part, color, 8 if noisy else 1))
        # A sky is calm too, but drifts in color.
        if same.sum() > 0.7 * area:
            ground[window] |= same
    halos = box_mask(calm.shape, (box.grown(32) for box in surfaces)) - box_mask(calm.shape, surfaces)
    ground |= _opened(halos & (activity(image) <= 4), (9, 9))
    return _opened(1 - ground, (15, 15))


def artwork_boxes(image: Pixels, loose: Plane, explained: Plane, figure: Plane) -> list[Box]:
    """Figures with much detail in them, and large clusters of `loose`: the busy pixels that nothing explains."""
    faint = (activity(image) > FAINT_STEP) & (1 - explained)
    found = []
    for box in filter(_is_large, patches(figure, 0)):
        inner = faint[box.grown(-8).slices()]
        # A gradient with a few icons on it is no artwork.
        clusters = [each for each in patches(inner, 14) if _is_large(each) or each.area > 0.4 * inner.size]
        if sum(each.area for each in clusters) > 0.15 * figure[box.slices()].sum():
            found.append(_tightened(box, image))
    rest = loose & (1 - box_mask(loose.shape, (box.grown(4) for box in found)))
    found += [box for box in filter(_is_large, patches(rest, 20)) if rest[box.slices()].mean() > 0.04]
    return [
        box
        for box in _rejoined(merged(found), image)
        if max(box.width, box.height) > LARGEST_MARK or not is_flat(image[box.slices()], noisy=True)
    ]


def _rejoined(boxes: list[Box], image: Pixels) -> list[Box]:
    """A flat band across a picture passes for ground and cuts it in two. A gutter has the ground's own color."""
    for pair in combinations(boxes, 2):
        upper, lower = sorted(pair, key=lambda box: box.y)
        if lower.y <= upper.bottom or max(abs(upper.x - lower.x), abs(upper.right - lower.right)) > 2:
            continue
        band = image[round(upper.bottom) : round(lower.y)].astype(np.int16)
        ends = [(round(upper.x) + 3, round(upper.x) - 4), (round(upper.right) - 4, round(upper.right) + 3)]
        steps = [np.abs(band[:, own] - band[:, past]).max(axis=1) for own, past in ends if 0 <= past < image.shape[1]]
        if steps and len(band) < min(upper.height, lower.height) / 3 and np.min(steps) > BUSY_STEP:
            return _rejoined(merged([*boxes, Box.around(pair)]), image)
    return boxes


def thumbnails(image: Pixels, figure: Plane) -> list[Box]:
    """Small rectangles whose content runs off their edges. An icon's tile has a calm margin all around."""
    found = []
    for box in patches(figure, 0):
        is_small = (
            min(box.width, box.height) >= SMALLEST_ARTWORK_SIDE and max(box.width, box.height) <= 2 * LARGEST_MARK
        )
        if not is_small or figure[box.slices()].mean() < 0.93:
            continue
        tight = _tightened(box, image)
        inner = activity(image[tight.grown(-4).slices()]) > BUSY_STEP
        corner = min(inner.shape) // 6
        rims = (np.rot90(inner, turns)[0, corner:-corner] for turns in range(4))
        if sum(rim.any() for rim in rims) >= 2 and all(straight_sides(image, tight)):
            found.append(tight)
    return found


def _tightened(box: Box, image: Pixels) -> Box:
    """A figure's mask is a few pixels too large. Each side moves in to the strongest edge near it."""
    part = image[box.slices()].astype(np.int16)
    insets = []
    for turns, at_frame in enumerate((box.y == 0, box.right == image.shape[1], box.bottom == len(image), box.x == 0)):
        steps = np.abs(np.diff(np.rot90(part, turns)[:9], axis=0)).max(axis=2).mean(axis=1)
        insets.append(int(steps.argmax()) + 1 if steps.max() > FAINT_STEP and not at_frame else 0)
    top, right, bottom, left = insets
    return Box.from_edges(box.x + left, box.y + top, box.right - right, box.bottom - bottom)


def with_fragments(box: Box, image: Pixels, fragments: Sequence[Box], limits: Box) -> Box:
    """Artwork takes in what is scattered beside it, except past a side where it ends in a straight edge."""
    straight = straight_sides(image, box)
    room = Box.from_edges(*np.where(straight, box.edges, limits.edges).tolist())
    reach = STRAY_REACH * image.shape[1]
    # Line art is all strokes. Beside a photograph, a long stroke is a rule.
    longest = np.inf if is_flat(image[box.slices()], noisy=True) else LARGEST_MARK
    waiting = [
        each for each in fragments if room.overlap(each) > 0.9 * each.area and max(each.width, each.height) < longest
    ]
    while near := [each for each in waiting if box.grown(reach).overlap(each)]:
        box = Box.around([box, *near])
        waiting = [each for each in waiting if each not in near]
    box = box.within(room)
    if box.width > 0.75 * room.width:
        return Box.from_edges(room.x, box.y, room.right, box.bottom)
    # Artwork that fades out slowly runs on to the side of its room: a cut would show as a seam.
    band = image[box.slices()[0]].astype(np.int16)
    left, right = (
        far
        if np.median(np.abs(band[:, round(near) + step] - band[:, round(far) + step]).max(axis=1)) > SEAM_STEP
        else near
        for near, far, step in ((box.x, room.x, 3), (box.right, room.right, -4))
    )
    return Box.from_edges(left, box.y, right, box.bottom)


def is_sky_of(calm: Box, picture: Box, image: Pixels) -> bool:
    """Whether a calm stretch above or below a picture is more of it: as wide, drifting in color, and with no seam."""
    upper, lower = sorted((calm, picture), key=lambda box: box.y)
    if max(abs(calm.x - picture.x), abs(calm.right - picture.right)) > 2 or lower.y - upper.bottom > 32:
        return False
    rows = np.median(image[calm.grown(-4).slices()], axis=1)
    join = Box.from_edges(calm.x, min(upper.bottom, lower.y) - 6, calm.right, max(upper.bottom, lower.y) + 6)
    across = np.median(image[join.slices()], axis=1)
    return bool(np.ptp(rows, axis=0).max() > SEAM_STEP >= np.abs(across[2:] - across[:-2]).max())


def straight_sides(image: Pixels, box: Box) -> list[bool]:
    """For left, top, right and bottom: whether the color steps along most of that side, as around a photograph."""
    padded = Box(x=box.x, y=box.y, width=box.width + 16, height=box.height + 16)
    part = np.pad(image, ((8, 8), (8, 8), (0, 0)), mode="edge")[padded.slices()]
    sides = (np.rot90(part, turns)[:25].astype(np.int16) for turns in (3, 0, 1, 2))
    steps = (np.abs(side[[14, -1]] - side[1]).max(axis=(0, 2)) for side in sides)
    return [bool((step > BUSY_STEP).mean() > 0.6) for step in steps]


def _is_large(box: Box) -> bool:
    return min(box.width, box.height) >= SMALLEST_ARTWORK_SIDE and box.area >= SMALLEST_ARTWORK_AREA


def merged(boxes: Sequence[Box], reach: float = 0) -> list[Box]:
    """Boxes that overlap, or come within `reach`, as one."""
    kept = list(boxes)
    while pair := next((pair for pair in combinations(kept, 2) if pair[0].grown(reach).overlap(pair[1])), None):
        kept = [box for box in kept if box not in pair] + [Box.around(pair)]
    return kept


def enclosure(image: Pixels, label: Box) -> Box | None:
    """The button around a label, in a picture whose words are erased. It may be grainy, or only an outline."""
    reach = Box.from_edges(
        label.x - 8 * label.height,
        label.y - 3 * label.height,
        label.right + 8 * label.height,
        label.bottom + 3 * label.height,
    )
    window = reach.slices()
    calm = (activity(image[window]) <= BUSY_STEP).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(calm, connectivity=4)
    own = labels[min(int(label.center[1]) - window[0].start, len(calm) - 1), int(label.center[0]) - window[1].start]
    x, y, width, height, area = (int(value) for value in stats[own])
    is_closed = x > 0 and y > 0 and x + width < calm.shape[1] and y + height < len(calm)
    if not own or not is_closed or area < 0.8 * width * height or width < label.width or height < 1.2 * label.height:
        return None
    return Box(x=x + window[1].start, y=y + window[0].start, width=width, height=height).grown(2)
