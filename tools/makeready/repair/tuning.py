"""Settle a color or a length exactly, from how the picture answers to it."""

from collections.abc import Sequence

import cv2
import numpy as np

from makeready.css.values import Rgba, absolute, parse_color, write_color
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, Plane, channel_step
from makeready.match.pixel_error import Photo
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Declaration
from makeready.repair.objective import Workbench
from makeready.repair.parameters import Parameter, parameters_for

MOST_STEPS = 3
MOST_PICTURES = 10


async def tune_color(
    bench: Workbench, snapshot: Snapshot, declarations: Sequence[Declaration], before: Photo
) -> Workbench:
    """The declarations are in the patch with one color, and `before` shows the page with another."""
    shot = await bench.photo()
    response = await off_loop(channel_step, before.raw, shot.raw)
    if not response.any():
        return bench
    x, y, width, height = cv2.boundingRect(response)
    window = slice(max(0, y - 4), y + height + 4), slice(max(0, x - 4), x + width + 4)
    stride = max(1, int((width * height / 60_000) ** 0.5))
    color = await _color_of(bench, declarations[0])
    gain = color[3] * snapshot.nodes[declarations[0].slots[0][0]].opacity
    cover = _soft(response[window], stride)[..., None] / max(float(response.max()), 1) * max(gain, 0.05)

    def residue(picture: Photo) -> Plane:
        return _soft(bench.view.metric.comp[window], stride) - _soft(picture.pixels[window], stride)

    def misfit(picture: Photo) -> float:
        return float((residue(picture) ** 2 * cover).sum() / cover.sum())

    least, tried = await off_loop(misfit, shot), {write_color(color[:3], color[3])}
    for _ in range(MOST_STEPS):
        if least < 0.01 or not bench.has_time:
            return bench
        solved = np.clip(
            color[:3] + (await off_loop(residue, shot) * cover).sum(axis=(0, 1)) / (cover**2).sum(), 0, 255
        )
        # A color that the page already has is the likelier truth, if the picture cannot tell them apart.
        reach = min(bench.view.metric.compression.stroke, 12)
        known = [each for each in _page_colors(bench, snapshot) if np.abs(solved - each).max() <= reach]
        nearest = sorted(known, key=lambda each: float(np.abs(solved - each).sum()))[:1]
        for candidate, allowance in [*((each, 1.1) for each in nearest), (tuple(solved.round()), 0.97)]:
            value = write_color(candidate, color[3])
            if value in tried:
                continue
            tried.add(value)
            other = bench.plus(dict.fromkeys(declarations, value))
            trial = await other.photo()
            if (left := await off_loop(misfit, trial)) <= allowance * least:
                bench, shot, least = other, trial, left
                color = candidate[0], candidate[1], candidate[2], color[3]
                break
        else:
            break
    return bench


async def tune_length(bench: Workbench, parameter: Parameter, length: float, reach: float) -> Workbench:
    """Walk downhill from `length`, which is in the patch, in steps that halve from about `reach`."""
    finest = parameter.row.step
    step, last = finest * max(round(reach / finest), 1), bench.photos_taken + MOST_PICTURES
    while bench.has_time and bench.photos_taken < last and await bench.error() > 0:
        for candidate in (length + step, length - step):
            if better := await bench.improved(parameter.at(candidate)):
                bench, length = better, candidate
                break
        else:
            if step <= finest:
                return bench
            step = finest * (round(step / finest) // 2)
    return bench


async def polish(bench: Workbench, snapshot: Snapshot) -> Workbench:
    """A length solved to the pixel may really be a fraction, such as 0.85rem. Try those close by."""
    parameters = await parameters_for(bench, snapshot, bench.patch)
    taken: set[Declaration] = set()
    rem, last = snapshot.rem, bench.photos_taken + 2 * MOST_PICTURES
    spelled = {length for each in bench.cascade.spellings if (length := absolute(each, rem))}
    for parameter in sorted(parameters, key=lambda each: (each.row.role != "type-size", -len(each.parts))):
        own = set(parameter.declarations)
        if not parameter.start or not taken.isdisjoint(own) or not bench.patch.keys() >= own:
            continue
        taken.update(parameter.declarations)
        if parameter.row.role == "tracking":
            near = [parameter.start + change for change in (0.03, -0.03, 0.1, -0.1)]
        else:
            steps = [
                round(parameter.start / step + side) * step for step in (rem / 20, rem / 40) for side in (-0.5, 0.5)
            ]
            near = [each for each in (*steps, *spelled) if 0.02 < abs(each - parameter.start) < 0.6]
        error = await bench.error()
        for length in sorted(set(near), key=lambda each: abs(each - parameter.start))[:4]:
            if bench.photos_taken < last and bench.has_time and await bench.error() > 0.02 * error:
                bench = await bench.improved(parameter.at(length), margin=0.03 * error) or bench
    return bench


async def _color_of(bench: Workbench, declaration: Declaration) -> Rgba:
    return parse_color((await bench.computed([(declaration.slots[0], declaration.effect)]))[0])


def _soft(pixels: Pixels, stride: int) -> Plane:
    """JPEG spreads a stroke's color over its neighbors."""
    return np.asarray(cv2.blur(pixels, (3, 3))[::stride, ::stride], np.float32)


def _page_colors(bench: Workbench, snapshot: Snapshot) -> set[tuple[float, float, float]]:
    used = (color for node in snapshot.nodes.values() for color in (node.color, node.fill, node.border_colors[0]))
    return {(each[0], each[1], each[2]) for each in (*bench.cascade.colors.values(), *used) if each[3]}
