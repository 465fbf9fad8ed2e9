"""How a file that was found is shown: its crop, tint and corners, and what lies over it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import cv2
import numpy as np

from makeready.comp.load import Comp
from makeready.comp.ocr import read_words
from makeready.comp.spec.audit import MOST_CEDED, headline
from makeready.comp.spec.survey import holds
from makeready.design.overlay import AssetPicture, cut, directions, over, rim_color, slopes
from makeready.design.pieces import is_piece
from makeready.imaging.arrays import Plane, channel_step, frame_of, resized, scaled, strongest
from makeready.imaging.artwork import BUSY_STEP, activity, patches
from makeready.imaging.color import to_hex
from makeready.imaging.erase import box_mask, filled, widened
from makeready.imaging.outlines import corner_radii
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

# In levels: how far a pixel may be from the file's and still show it, and a color from the file's and be no tint.
SAME_PIXEL, SAME_COLOR = 14, 48
# A thing this long may be partly covered. The comp must have these shares of its edges.
LARGE = 80
LEAST_SHARED, LEAST_TINTED = 0.45, 0.75


class Canvas:
    """A comp at a pixel to the CSS pixel."""

    def __init__(self, comp: Comp, lines: Sequence[TextLine]) -> None:
        self.comp, self.lines, self.plain = comp, lines, scaled(comp.pixels, 1 / comp.ratio)
        self.frame = frame_of(self.plain)

    @cached_property
    def activity(self) -> Plane:
        return activity(self.plain)

    @cached_property
    def written(self) -> Plane:
        """Not a lone character, which may be an icon that was misread."""
        words = (word for line in self.lines for word in line.words if len(word.text) > 1)
        return box_mask(self.plain.shape, (word.box.grown(2) for word in words))


def placed(canvas: Canvas, picture: AssetPicture, whole: Box, likeness: float, *, is_clear: bool) -> ShownAsset | None:
    """None for a comp, and a preview or another state of one. Nothing covers what `is_clear`."""
    is_large = max(whole.width, whole.height) >= LARGE
    whole = _snapped(whole, picture, canvas.frame)
    box = whole.rounded().within(canvas.frame)
    if min(box.width, box.height) < 4:
        return None
    theirs, layer = canvas.plain[box.slices()].astype(np.float32), picture.drawn(whole, box)
    ours, tint = _painted(picture, layer, theirs, rim_color(canvas.plain[box.grown(2).slices()]))
    # Another program may have drawn it a pixel aside, or sharper.
    seen, near = cv2.GaussianBlur(theirs, (0, 0), 0.8), np.ones((3, 3), np.uint8)
    steps = channel_step(seen, seen.clip(cv2.erode(ours, near), cv2.dilate(ours, near)))
    is_same = steps < SAME_PIXEL
    if picture.is_opaque and is_large:
        rows = _stretch(is_same.mean(axis=1))
        columns = _stretch(is_same[rows].mean(axis=0))
        rows = _stretch(is_same[:, columns].mean(axis=1))
        box = Box.from_edges(box.x + columns.start, box.y + rows.start, box.x + columns.stop, box.y + rows.stop)
        layer, ours, theirs, steps = (each[rows, columns] for each in (layer, ours, theirs, steps))
        if min(box.width, box.height) < 24 or is_same[rows, columns].mean() < 0.4 or box.area < 0.12 * whole.area:
            return None
    if is_large and (picture.is_opaque or not is_clear):
        likeness = _shared_edges(layer, ours, theirs, canvas.written[box.slices()])
        least = LEAST_TINTED if tint and not picture.is_opaque else LEAST_SHARED
        # To lie just across the page is evidence too, and much of such a backdrop is covered.
        if likeness < least * (0.6 if (whole.x, whole.width) == (0, canvas.frame.width) else 1):
            return None
    busy = canvas.activity[box.slices()] > BUSY_STEP
    drawn = np.max([activity(over(layer, np.full(3, level)).astype(np.uint8)) for level in (0, 254)], axis=0)
    is_drawn = widened(drawn > BUSY_STEP / 3, 2) > 0
    foreign = busy & (~is_drawn | (steps > SAME_COLOR)) & (canvas.written[box.slices()] == 0)
    words = (word.box for line in canvas.lines if line.box.overlap(box) for word in line.words)
    own = [word for word in words if holds(box.grown(2), word) and _has_word(canvas, picture, whole, word)]
    if _has_much_text(canvas, picture, whole, box, own):
        return None
    foreign[:2] = foreign[-2:] = foreign[:, :2] = foreign[:, -2:] = False
    is_square = picture.is_opaque or (is_large and (layer[[3, 3, -4, -4], [3, -4, 3, -4], 3] > 200).all())
    corners = corner_radii(canvas.plain, box, ours) if is_square else []
    # The ground shows at a round corner, and covers nothing.
    for turns, radius in enumerate(corners):
        np.rot90(foreign, turns)[: int(radius) + 2, : int(radius) + 2] &= not 0 < radius < min(foreign.shape) / 4
    blots = cv2.morphologyEx(foreign.astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    covers = [each.moved(box.x, box.y) for each in patches(blots, 6) if max(each.width, each.height) > 10]
    is_bare = not covers and len(own) >= sum(len(line.words) for line in canvas.lines) / 2
    if picture.is_opaque and is_bare and box.area > 0.9 * canvas.frame.area:
        return None
    # A piece cannot show what the comp crops, tints or covers.
    is_all_shown = not tint and box.area > 0.97 * whole.area and (steps[3:-3, 3:-3] > SAME_COLOR).sum() < box.area / 500
    may_be_piece = picture.is_opaque and not picture.is_vector and holds(canvas.frame, whole, 0.99)
    return ShownAsset(
        size=picture.size,
        box=box,
        whole=whole,
        likeness=round(likeness, 3),
        is_opaque=picture.is_opaque,
        tint=tint,
        corners=corners,
        covers=covers * is_large,
        words=own,
        is_piece=may_be_piece and is_all_shown and is_piece(canvas.comp, picture.content, whole, has_words=bool(own)),
    )


def aligned(canvas: Canvas, picture: AssetPicture, whole: Box, *, may_scale: bool) -> Box:
    """To a fraction of a pixel, by Gauss-Newton steps (Lucas and Kanade 1981) in which what covers it counts little."""
    window = whole.rounded().within(canvas.frame)
    zoom = min(1, 360 / window.area**0.5)
    theirs = cut(canvas.plain, window, zoom)
    rim, places = rim_color(theirs), np.indices(theirs.shape[:2], np.float32)
    for _ in range(3):
        ours = _painted(picture, picture.drawn(whole, window, zoom), theirs, rim)[0]
        across, down = slopes(ours)
        left = cv2.GaussianBlur(ours - theirs, (0, 0), 0.7)
        size = strongest(np.abs(across)) + strongest(np.abs(down))
        edge = (size > 0.7) & (strongest(np.abs(left)) < 3 + 2 * size)
        y, x = (places[:, edge] - np.array(theirs.shape[:2])[:, None] / 2)[..., None]
        terms = np.stack(
            [across[edge], down[edge], (across[edge] * x + down[edge] * y) * may_scale / 100], axis=2
        ).reshape(-1, 3)
        dx, dy, growth = np.linalg.solve(terms.T @ terms + 20 * np.eye(3), terms.T @ left[edge].ravel()).tolist()
        middle = window.center
        whole = whole.moved(-middle[0], -middle[1]).scaled(1 + growth / 100)
        whole = whole.moved(middle[0] + dx / zoom, middle[1] + dy / zoom)
    return whole


def _shared_edges(layer: Plane, ours: Plane, theirs: Plane, written: Plane) -> float:
    """The share of the file's edges that the comp has, in their colors. A level or upright one could be any box's."""
    zoom = min(1, 240 / written.size**0.5)
    drawn = directions(scaled(layer, zoom))
    here, there = (np.dstack(slopes(scaled(each, zoom))) for each in (ours, theirs))
    size = np.linalg.norm(here, axis=2)
    is_shared = (size > 0.5) & (np.linalg.norm(here - there, axis=2) < 0.5 * size + 0.2)
    weights = 0.2 * np.linalg.norm(drawn, axis=2) ** 2 + np.minimum(np.abs(drawn[..., 1]), 0.5)
    weights *= (size > 1) | (np.linalg.norm(drawn, axis=2) > 0.8)
    weights *= is_shared | (scaled(written, zoom) == 0)
    return float((weights * is_shared).sum() / (weights.sum() + 5))


def _has_word(canvas: Canvas, picture: AssetPicture, whole: Box, word: Box) -> bool:
    window = word.grown(1).rounded().within(canvas.frame)
    patch = cut(canvas.plain, window, 1)
    layer = picture.drawn(whole, window)
    ours = layer[..., 3] if picture.color is not None else over(layer, rim_color(patch)).mean(axis=2)
    here, there = (np.dstack(slopes(each)) for each in (ours, patch.mean(axis=2)))
    return bool(abs(np.vdot(here, there)) > 0.65 * np.linalg.norm(here) * np.linalg.norm(there) + 10)


def is_a_copy(canvas: Canvas, picture: AssetPicture, whole: Box) -> bool:
    """Of the comp or much of it, as a preview is: it has the headline, and more besides."""
    top = headline(canvas.lines)
    if not top or not holds(whole, top.box) or whole.height < 4 * top.box.height:
        return False
    return all(_has_word(canvas, picture, whole, word.box) for word in top.words[:2])


def _snapped(whole: Box, picture: AssetPicture, frame: Box) -> Box:
    """To the file's own size or half of it, and to the comp's edges, where it is that within its error."""
    slack = 0.7 + 0.004 * whole.width
    usual = (picture.size[0], picture.size[0] / 2, frame.width, round(whole.width))
    width = next(each for each in usual if abs(each - whole.width) <= slack)
    height = width / picture.aspect
    x, y = whole.center[0] - width / 2, whole.center[1] - height / 2
    x, y = (
        next((each for each in (0, room) if abs(each - at) <= slack), round(2 * at) / 2)
        for at, room in ((x, frame.width - width), (y, frame.height - height))
    )
    return Box(x=x, y=y, width=width, height=round(height, 1))


def _painted(picture: AssetPicture, layer: Plane, theirs: Plane, rim: Plane) -> tuple[Plane, str | None]:
    """The file as the comp would show it, and its tint."""
    if picture.is_opaque:
        return _veiled(layer[..., :3], theirs)
    alpha = layer[..., 3] / 255
    hidden = widened(alpha > 0.02, 1)
    ground = rim
    if max(alpha.shape) >= LARGE and not hidden.all():
        clear = theirs[hidden == 0][:: 1 + alpha.size // 4000]
        ground = np.median(clear, axis=0)
        if (np.abs(clear - ground).max(axis=1) < SAME_PIXEL / 2).mean() < 0.4:
            ground = filled(theirs, hidden)
    if picture.color is None or not (solid := alpha > 0.6 * alpha.max()).any():
        return over(layer, ground), None
    color = np.median((ground + (theirs - ground) / np.maximum(alpha, 0.02)[..., None])[solid], axis=0).clip(0, 255)
    # Compression smears the color of thin strokes, but keeps its sum.
    summed = np.median(np.reshape(ground, (-1, 3)), axis=0) + (theirs - ground).sum(axis=(0, 1)) / alpha.sum()
    color = min(color, summed.clip(0, 255), key=lambda each: np.abs(each - picture.color).max())
    tinted = over(np.dstack([alpha[..., None] * color, layer[..., 3]]), ground)
    return tinted, to_hex(color) if np.abs(color - picture.color).max() * alpha.max() > SAME_COLOR else None


def _veiled(ours: Plane, theirs: Plane) -> tuple[Plane, str | None]:
    """Under a translucent color, or multiplied by one, if it needs that to look as the comp does."""
    here, there = (resized(each, 32, 32).reshape(-1, 3) for each in (ours, theirs))
    is_level = np.abs(np.median(here - there, axis=0)).max() < SAME_PIXEL / 2
    if (np.abs(here - there).max(axis=1) < SAME_PIXEL / 2).mean() > 0.25 - 0.15 * is_level:
        return ours, None

    def terms(colors: Plane) -> Plane:
        light = colors.mean(axis=-1, keepdims=True) / 255
        return np.concatenate([colors / 255, light**2, np.ones_like(light)], axis=-1)

    # Any blend is near enough to this for a comparison. What covers the picture drops out of the fit.
    known, kept = terms(here), np.ones(len(here), bool)
    for _ in range(4):
        blend = np.linalg.solve(known[kept].T @ known[kept] + 0.02 * np.eye(5), known[kept].T @ there[kept])
        left = np.abs(known @ blend - there).max(axis=1)
        kept = left <= max(np.median(left), 4)
    spread = here[kept] - here[kept].mean(axis=0)
    gains = ((spread * there[kept]).sum(axis=0) / ((spread**2).sum(axis=0) + 1)).clip(0, 1)
    lift, gain = np.median(there[kept] - gains * here[kept], axis=0), float(gains.mean())
    tint = f"{to_hex(lift / (1 - gain))}{round(255 * (1 - gain)):02x}" if 0.08 < gain < 0.92 else None
    if tint and np.ptp(gains) > 0.15:
        tint = f"{to_hex(lift + 255 * gains)} multiply"
    return ((terms(ours) @ blend).astype(np.float32) if tint else ours), tint


def _stretch(shares: Plane) -> slice:
    """The run of rows in which most pixels show the file, as far as something over it allows."""
    sums = np.concatenate([[0], np.cumsum(shares - 0.3)])
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    start = int(sums[: end + 1].argmin())
    # The outermost row blends with the ground.
    return slice((start - 1) * (start > 2), len(shares) if end >= len(shares) - 2 else max(end, start) + 1)


def _has_much_text(canvas: Canvas, picture: AssetPicture, whole: Box, box: Box, words: Sequence[Box]) -> bool:
    lines = [line for line in canvas.lines if any(word.box in words for word in line.words)]
    area, all_area = (sum(line.box.area for line in each) for each in (lines, canvas.lines))
    is_logo = len(lines) == 1 and box.height < 4 * lines[0].box.height and len(lines[0].words) < 4
    return (not is_logo and area > MOST_CEDED * all_area) or is_a_copy(canvas, picture, whole)


def shows_the_pages_words(canvas: Canvas, picture: AssetPicture, shown: ShownAsset) -> bool:
    """Another view or state of the design has a photograph in common with the comp, and its words too."""
    is_whole = shown.likeness > 0.75 and shown.box.area > 0.8 * shown.whole.area
    if is_whole or not picture.is_opaque or max(shown.box.width, shown.box.height) < LARGE:
        return False
    if (activity(picture.reduced(200)[..., :3].astype(np.uint8)) <= 2).mean() < 0.15:
        return False
    ours = {word.text for line in canvas.lines for word in line.words if len(word.text) > 3}
    near = shown.box.grown(200).within(shown.whole).rounded()
    read = read_words(picture.drawn(shown.whole, near, min(1, 520 / near.area**0.5))[..., :3].astype(np.uint8))
    shared = accumulate(({word} for word in read if word in ours), set[str].__or__)
    return any(len(each) >= min(3, len(ours)) for each in shared)
