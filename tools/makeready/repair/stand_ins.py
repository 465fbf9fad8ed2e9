"""Lengths that only imitate a cause: they put things in place at the comp's width, and at no other."""

from collections.abc import Sequence

import numpy as np

from makeready.css.properties import ACROSS
from makeready.css.values import absolute, decimal, pixels
from makeready.imaging.arrays import Plane
from makeready.models.geometry import Viewport
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Declaration
from makeready.repair.objective import NEGLIGIBLE, Workbench
from makeready.repair.trial import Patch, Watch, without

# In pixels: the least growth that could hide a keyword, and the least length that nobody writes unless it is round.
LEAST_GROWTH, LONG = 32, 128
OTHER_WIDTHS = (1.2, 0.8)
# How far from the middle of its box content may lie and be centered, and how far it must to be plainly not.
CENTERED, OFF_CENTER = 1.5, 8
ANCESTORS = 3
# With this share of the error left, the edits explain the picture.
EXPLAINED = 0.05


async def large_pushes(bench: Workbench) -> dict[Declaration, float]:
    """The edits that add much room across, each with its length."""
    rem, found = bench.view.snapshot.rem, {}
    spacing = [
        each for each in bench.patch if each.row.axis == ACROSS and (each.row.is_spacing or each.row.role == "offset")
    ]
    for each, before in zip(
        spacing, await bench.under({}).computed([(x.slots[0], x.effect) for x in spacing]), strict=True
    ):
        length = absolute(bench.patch[each], rem) or 0
        if abs(length) - abs(pixels(before) or 0) >= LEAST_GROWTH:
            found[each] = length
    return found


async def with_centered_measures(bench: Workbench) -> Workbench:
    """Much room on both sides of a block as wide as the page is a centered measure, which other widths keep."""
    pushes, snapshot = await large_pushes(bench), bench.view.snapshot
    for left in (each for each in pushes if each.property in ("margin-left", "padding-left") and pushes[each] >= LONG):
        twin, node = left.property.replace("left", "right"), snapshot.nodes.get(left.slots[0][0])
        right = next((x for x in pushes if (x.property, x.slots, pushes[x]) == (twin, left.slots, pushes[left])), None)
        if right is None or node is None or node.box.width < 0.8 * bench.view.frame.width:
            continue
        (was,) = await bench.under({}).computed([(left.slots[0], left.property)])
        width, sides = (await bench.computed([(left.slots[0], "width")]))[0], (left, right)
        measure = f"max({was}, 50% - {decimal(bench.view.frame.width / 2 - pushes[left], 0)}px)"
        ways: list[Patch] = [dict.fromkeys(sides, measure)]
        if left.row.role == "margin":
            ways.insert(
                0, {left.setting("max-width"): f"{decimal(pixels(width) or 0, 0)}px", **dict.fromkeys(sides, "auto")}
            )
        for trial in map(bench.plus, ways):
            if await trial.error() <= await bench.error() + NEGLIGIBLE:
                bench = trial
                break
    return bench


async def stand_ins(bench: Workbench) -> list[Declaration]:
    pushes, page, snapshot = await large_pushes(bench), bench.page, bench.view.snapshot
    # The same length on both sides holds its content in the middle at any width.
    lopsided = [
        each
        for each, length in pushes.items()
        if not any(other is not each and (other.slots, size) == (each.slots, length) for other, size in pushes.items())
    ]
    odd = (each for each in lopsided if (length := abs(pushes[each])) > LONG and length % 4 and length % 5)
    found = [each for each in odd if each.authored is None and each.row.role == "margin"]
    found += [each for each in await _pulls(bench) if each not in found]
    measured = page.viewport
    for each in (each for each in lopsided if each not in found and each.slots[0][0] in snapshot.nodes):
        holders = [node.id for node in snapshot.lineage(each.slots[0][0])][: 1 + ANCESTORS]
        made = (await _off_center(bench, snapshot, holders) <= CENTERED) & (
            await _off_center(bench.under(without(bench.patch, [each])), snapshot, holders) > OFF_CENTER
        )
        for share in OTHER_WIDTHS if made.any() else ():
            await page.resize(Viewport(round(measured.width * share), measured.height))
            is_lost = (await _off_center(bench, snapshot, holders))[made].max() > OFF_CENTER
            await page.resize(measured)
            if is_lost:
                found.append(each)
                break
    return found


async def _pulls(bench: Workbench) -> list[Declaration]:
    """New margins that drag one element far over another, and still leave the picture wrong."""
    if await bench.error() <= EXPLAINED * await bench.under({}).error():
        return []
    added = (each for each in bench.patch if each.row.role == "margin" and not absolute(each.authored or "0", 16))
    return [each for each in added if (absolute(bench.patch[each], bench.view.snapshot.rem) or 0) <= -LEAST_GROWTH]


async def _off_center(bench: Workbench, snapshot: Snapshot, lineage: Sequence[int]) -> Plane:
    """For what the first element shows and for all that each one shows, within each: left room less right room."""
    extents, boxes = [], []
    for holder in lineage:
        words = [word.id for word in snapshot.words_within.get(holder, [])]
        inner = [node.id for node in snapshot.nodes.values() if node.paints and node.id != holder]
        inner = [node for node in inner if any(each.id == holder for each in snapshot.lineage(node))]
        *shown, own = np.reshape((await bench.trials(Watch(words, [*inner, holder]))).start, (-1, 4))
        edges = np.array([each for each in shown if each[2] > each[0]] or [own])
        extents.append(edges[:, 0].min() + edges[:, 2].max())
        boxes.append(own[0] + own[2])
    return np.abs([*np.subtract(extents, boxes), *np.subtract(extents[0], boxes[1:])])
