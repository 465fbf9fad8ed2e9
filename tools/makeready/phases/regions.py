"""A verdict for each region of the spec, which allows for another face and a little drift."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from makeready.comp.plates.leftovers import drawn_twice, how_to_remove, marks_in
from makeready.comp.plates.reference import Reference
from makeready.comp.score import REGION_MARGIN, score_pair, working_copy
from makeready.comp.spec.paragraphs import rough_size
from makeready.comp.spec.survey import Survey
from makeready.imaging.arrays import Pixels, Plane, channel_step, resized, scaled
from makeready.imaging.artwork import activity, within
from makeready.imaging.color import delta_e, from_hex, sample
from makeready.imaging.erase import box_mask, filled, widened
from makeready.imaging.metrics import WORKING_SCALE
from makeready.models.geometry import Box
from makeready.models.scores import RegionScore, Verdict
from makeready.models.spec import RASTER, SpecRegion
from makeready.phases.sight import Sight, is_card
from makeready.phases.words import Placed

Shift = tuple[float, float]
# An edge of the comp is found if the page has one this near, with this share of its strength.
EDGE_REACH = 12
EDGE_STRENGTH = 0.3
LEAST_EDGES_FOUND = 0.45
OTHER_COLOR_DELTA_E = 20
SIZE_RANGE = (0.7, 1.65)
# A raster is placed if it paints this share of its region's content, and scores this against comp or plate.
LEAST_RASTER_SHARE = 0.5
LEAST_PLACED_SCORE = 0.7
# Artwork that was vector in the first place comes out with fewer wrong pixels than this.
SAME_DRAWING_ERROR = 0.02


@dataclass(frozen=True)
class Plate:
    path: str
    reference: Reference
    fitted: Pixels | None
    """None if the plates gate was forced without one."""


@dataclass(frozen=True)
class RegionJudge:
    found: Survey
    sight: Sight
    lines: Sequence[Placed]
    plates: Mapping[str, Plate]

    @cached_property
    def _comp(self) -> Pixels:
        return self.found.wordless[: len(self.sight.page)]

    @cached_property
    def _page(self) -> Pixels:
        """Without the comp's words, but with icon fonts, which are text too."""
        boxes = [
            word.box.grown(0.2 * word.box.height) for each in self.lines if each.match for word in each.match.words
        ]
        is_word = box_mask(self.sight.page.shape, boxes)[..., None] > 0
        return np.where(is_word, self.sight.without_text, self.sight.page)

    def judge(self, region: SpecRegion) -> tuple[RegionScore, str | None]:
        """Its score, and what blocks the gate there besides its words."""
        box = within(region.box, Box(x=0, y=0, width=self._comp.shape[1], height=len(self._comp)))
        shifts = self._shifts(region, box)
        worded = region.kind in ("text", "control")
        pair = (self.found.plain, self.sight.page) if worded else (self._comp, self._page)
        window = box.grown(REGION_MARGIN + 16)
        inner = Box(x=16, y=16, width=window.width - 32, height=window.height - 32).slices(WORKING_SCALE)
        ours = working_copy(_cut(pair[0], window), 1)
        scored = [
            (score_pair(ours, working_copy(_cut(pair[1], window, each), 1), region.kind, inner), each)
            for each in shifts
        ]
        (score, verdict, scores), shift = max(scored, key=lambda entry: entry[0][0])
        fault = None
        if region.kind in RASTER:
            fault = self._raster_fault(region, box, shift)
        elif region.kind != "text":
            fault = self._chrome_fault(region, box, shifts)
        own = [each for each in self.lines if each.region is region]
        if fault or any(each.fault and not each.match for each in own):
            verdict = "missing" if fault or not any(each.rival or each.match for each in own) else "contradicted"
        elif self._has_other_style(region, box, shift, own):
            verdict = "contradicted"
        elif verdict in ("missing", "contradicted"):
            verdict = _softened(region, scores.color)
        return RegionScore(id=region.id, kind=region.kind, box=box, score=score, verdict=verdict, scores=scores), fault

    def doubled(self, region: SpecRegion) -> str | None:
        """A warning, if its plate holds marks that the page draws as well."""
        plate, box = self.plates[region.id], region.box
        if plate.fitted is None:
            return None
        marks = [each.moved(box.x, box.y) for each in marks_in(scaled(plate.fitted, 1 / plate.reference.ratio))]
        twice = drawn_twice(marks, self.sight.without_rasters) if marks else []
        return f"{region.id} holds marks that the page also draws {how_to_remove(twice)}." if twice else None

    def _shifts(self, region: SpecRegion, box: Box) -> list[Shift]:
        """Where it may have gone: nowhere, or along with the words in it, beside it or above it."""

        def gap(each: Placed) -> float:
            other = each.line.box
            return max(other.x - box.right, box.x - other.right, 0) + max(other.y - box.bottom, box.y - other.bottom, 0)

        matched = sorted((each for each in self.lines if each.match), key=gap)
        above = [each for each in matched if each.line.box.bottom <= box.y][:1]
        moves = [shift for each in matched[:2] for shift in each.shifts] + [(0, each.shifts[1][1]) for each in above]
        shifts: list[Shift] = [(0, 0)]
        for move in moves:
            across, down = (0, move[1]) if box.width > 0.5 * self.found.frame.width else move
            if all(abs(across - x) + abs(down - y) > 8 for x, y in shifts):
                shifts.append((round(across), round(down)))
        return shifts

    def _chrome_fault(self, region: SpecRegion, box: Box, shifts: list[Shift]) -> str | None:
        if box.y + max(down for _, down in shifts) + EDGE_REACH >= len(self._comp):
            return None
        look = f"fill {region.fill}" if region.fill else f"colors {' '.join(region.palette[:3])}"
        if not any(self._shows(region, box, shift) for shift in shifts):
            return f"is not on the page. Add it ({look})" + "; make_plate can cut it from the comp" * (not region.fill)
        must_be_built = is_card(region) and self.found.lines_in(box)
        if must_be_built and not any(self._is_built(box, shift) for shift in shifts):
            return f"is only painted into a larger picture. Build it as an element ({look})"
        return None

    def _shows(self, region: SpecRegion, box: Box, shift: Shift) -> bool:
        if region.fill and min(box.width, box.height) > 16:
            (fill, outside), (seen, _) = _fill_and_ground(self._comp, box), _fill_and_ground(self._page, box, shift)
            step = min(np.abs(each - outside).max() for each in (fill, from_hex(region.fill)))
            is_large = min(box.width, box.height) > 64
            # A band's only edges are its neighbors', and those are judged by themselves.
            apart = np.abs(fill - from_hex(self.found.background)).max() if self.found.background[0] == "#" else 0
            if not is_card(region) and np.abs(seen - fill).max() <= np.clip(0.3 * apart, 2, 12):
                return True
            # In a small box, compression and the erased label tint the fill.
            if step >= (5 if is_large else 20):
                if np.abs(seen - outside).max() < 0.3 * step:
                    return False
                if is_large and np.abs(seen - fill).max() < 0.3 * step:
                    return True
        return self._has_edges(self._page, box, shift, outline=bool(region.fill))

    def _is_built(self, box: Box, shift: Shift) -> bool:
        bare = self.sight.without_graphics
        fill, outside = _fill_and_ground(bare, box, shift)
        return bool(np.abs(fill - outside).max() >= 3) or self._has_edges(bare, box, shift, outline=True)

    def _has_edges(self, page: Pixels, box: Box, shift: Shift, *, outline: bool) -> bool:
        margin = EDGE_REACH + 4
        ours, theirs = _cut(self._comp, box.grown(margin)), _cut(page, box.grown(margin), shift)
        own = Box(x=margin, y=margin, width=box.width, height=box.height)
        zone = box_mask(ours.shape, [own.grown(3)]) - box_mask(ours.shape, [own.grown(-5)] * outline)
        return _edges_found(activity(ours) * zone, activity(theirs)) >= LEAST_EDGES_FOUND

    def _raster_fault(self, region: SpecRegion, box: Box, shift: Shift) -> str | None:
        plate = self.plates[region.id]
        rows, columns = self._comp[box.slices()].shape[:2]

        def plain(picture: Pixels) -> Pixels:
            whole = scaled(picture, 1 / plate.reference.ratio)
            return resized(whole[:rows], columns, rows)

        covered = widened(plain(plate.reference.overlay), 4)
        page, bare = (_cut(each, box, shift) for each in (self.sight.page, self.sight.without_rasters))
        clean = plain(plate.reference.clean)
        content = (activity(clean) > (0 if region.kind == "texture" else 6)) & (covered == 0)
        if not content.any():
            return None
        steps = channel_step(page, bare)[content]
        if (steps > (0 if region.kind == "texture" else 3)).mean() < LEAST_RASTER_SHARE:
            if (
                region.kind != "texture"
                and _least_error(self._comp, self._page, box, shift, content) < SAME_DRAWING_ERROR
            ):
                return None
            return f"shows no raster there. Place {plate.path} in that box, with nothing opaque over it"
        shown = working_copy(filled(_cut(self.sight.without_text, box, shift), covered), 1)
        wanted = (filled(each, covered) for each in (clean, *([] if plate.fitted is None else [plain(plate.fitted)])))
        score = max(score_pair(working_copy(each, 1), shown, region.kind)[0] for each in wanted)
        if score < LEAST_PLACED_SCORE:
            return (
                f"shows a picture that scores only {score:.2f} against its plate. Let {plate.path} cover just that box"
            )
        return None

    def _has_other_style(self, region: SpecRegion, box: Box, shift: Shift, own: Sequence[Placed]) -> bool:
        if region.fill:
            seen = _fill_and_ground(self._page, box, shift)[0]
            fills = _fill_and_ground(self._comp, box)[0], from_hex(region.fill)
            if min(delta_e(seen, each) for each in fills) > OTHER_COLOR_DELTA_E:
                return True
        longest = max(own, key=lambda each: each.line.box.width, default=None)
        if longest is None or longest.match is None:
            return False
        word = max(longest.match.words, key=lambda word: word.box.width)
        if not SIZE_RANGE[0] < word.box.height / 1.15 / rough_size(longest.line) < SIZE_RANGE[1]:
            return True
        ink = self.sight.live_ink[word.box.slices()]
        if not ink.size:
            return False
        color = np.median(self.sight.page[word.box.slices()][ink >= 0.9 * ink.max()], axis=0)
        return min(delta_e(color, from_hex(each.color)) for each in longest.line.words) > OTHER_COLOR_DELTA_E


def _softened(region: SpecRegion, color_score: float) -> Verdict:
    """For a region that is there: other glyphs or another icon set are a drift, other colors are not."""
    return "drift" if region.kind != "chrome" or region.fill or color_score >= 0.6 else "contradicted"


def _cut(image: Pixels, box: Box, shift: Shift = (0, 0)) -> Pixels:
    """`box`, moved by `shift`. Past the picture's edge, its last pixels continue."""
    left, top, right, bottom = (round(edge) for edge in box.edges)
    rows = np.clip(np.arange(top, max(bottom, top + 1)) + round(shift[1]), 0, len(image) - 1)
    columns = np.clip(np.arange(left, max(right, left + 1)) + round(shift[0]), 0, image.shape[1] - 1)
    return image.take(rows, axis=0).take(columns, axis=1)


def _typical(crop: Pixels) -> Plane:
    return np.asarray(np.median(sample(crop, 4000), axis=0))


def _fill_and_ground(image: Pixels, box: Box, shift: Shift = (0, 0)) -> tuple[Plane, Plane]:
    """The typical colors in the middle of `box`, and just outside it."""
    around = _cut(image, box.grown(7), shift)
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    return _typical(_cut(image, box.grown(-0.2 * min(box.width, box.height)), shift)), np.median(rim, axis=0)


def _edges_found(ours: Plane, theirs: Plane) -> float:
    edges = ours >= max(4, 0.4 * np.quantile(ours[ours > 0], 0.9)) if ours.any() else ours > 0
    if edges.sum() < 12:
        return 1
    near = cv2.dilate(theirs, np.ones((2 * EDGE_REACH + 1,) * 2, np.uint8))
    return float((near[edges] >= np.minimum(EDGE_STRENGTH * ours[edges], 24)).mean())


def _least_error(comp: Pixels, page: Pixels, box: Box, shift: Shift, content: Plane) -> float:
    """The share of `content` that differs, at the best offset nearby."""
    ours, around = comp[box.slices()], _cut(page, box.grown(EDGE_REACH), shift)
    _, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(around, ours, cv2.TM_SQDIFF))
    return float((channel_step(ours, around[y : y + len(ours), x : x + ours.shape[1]])[content] > 24).mean())
