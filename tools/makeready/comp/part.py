"""A comp of one component: find its element on the page, and photograph that."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from makeready.browser.page import LivePage
from makeready.browser.repair_scripts import describe_groups
from makeready.browser.still import freeze, reveal_page, take_still
from makeready.comp.build import Build
from makeready.comp.load import Comp
from makeready.comp.reading import read_comp
from makeready.comp.suspects import Suspect, box_in_comp, enlargement, shows_top_of_page, suspects, usual_ratio
from makeready.engine import off_loop
from makeready.errors import MakereadyError
from makeready.imaging.align import aligned
from makeready.imaging.arrays import Pixels, channel_step, rim_of
from makeready.imaging.color import commonest
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.page.recording import matching, place_origin, take_snapshot
from makeready.page.snapshot import Snapshot
from makeready.store.workspace import Workspace

DEEPEST = 20_000
# Costs this close are equal. Without words, no more than this share of an element may look otherwise.
TIE, MOST_UNLIKE = 0.04, 0.4
OTHER_GROUND = 6


@dataclass(frozen=True)
class Part:
    comp: Comp
    """At the ratio that its words show."""
    suspect: Suspect
    selector: str
    rival: str | None = None
    """An element that was written alike and fits as well."""


async def find_part(
    page: LivePage, workspace: Workspace, comp: Comp, selector: str | None, *, measure_ratio: bool, whole: Comp | None
) -> Part | None:
    """None if no element fits, or if the comp reads as well as the top of the `whole` page."""
    await reveal_page(page, DEEPEST)
    await freeze(page)
    snapshot = await take_snapshot(page, None)
    chosen = await _selected(page, snapshot, selector) if selector else None
    reading = await read_comp(workspace, comp)
    if whole and shows_top_of_page(snapshot, reading, comp.ratio / whole.ratio):
        return None
    if measure_ratio:
        by_size = snapshot.nodes[chosen].box.width if chosen is not None else 0
        zoom = enlargement(snapshot, reading) or (comp.bounds.width / by_size if by_size else 1)
        comp = replace(comp, ratio=usual_ratio(zoom * comp.ratio))
        reading = await read_comp(workspace, comp)
        await page.resize(page.viewport, max(1, comp.ratio))
    if selector and chosen is not None:
        node = snapshot.nodes[chosen]
        return Part(comp, Suspect(node, box_in_comp(node, reading, comp.bounds), 0), selector)
    ranked = await _by_look(page, comp, await off_loop(suspects, snapshot, reading, comp.bounds), bool(reading.lines))
    if not ranked:
        return None
    best = ranked[0]
    rivals = [each for each in ranked[1:] if each.cost - best.cost < TIE and not each.node.box.overlap(best.node.box)]
    name, *others = await describe_groups(page, [[each.node.id] for each in (best, *rivals)])
    if any((each.node.tag, each.node.classes) != (best.node.tag, best.node.classes) for each in rivals):
        raise MakereadyError(which_one(name, *others))
    return Part(comp, best, name, next(iter(others), None))


def which_one(*selectors: str) -> str:
    listed = " or ".join(quoted(each, 120) for each in selectors[:4])
    return f"The comp fits more than one element equally well. Is it {listed}? Pass that one as `selector`."


async def _selected(page: LivePage, snapshot: Snapshot, selector: str) -> int:
    if (found := await matching(page, selector)) is None:
        raise MakereadyError(f"selector {selector!r} is not a valid CSS selector. Correct it.")
    shown = [
        each
        for each in found
        if each in snapshot.nodes and snapshot.nodes[each].shown and snapshot.nodes[each].box.area
    ]
    if not shown:
        raise MakereadyError(
            f"selector {selector!r} matches nothing that {page.target.label} shows. Correct it, reach the element "
            "with `steps`, or leave it out to have the component found by its words."
        )
    if len(shown) > 1:
        names = ", ".join(quoted(each, 120) for each in await describe_groups(page, [[each] for each in shown[:4]]))
        raise MakereadyError(f"selector {selector!r} matches {len(shown)} elements. Pass one of them, such as {names}.")
    return shown[0]


async def _by_look(page: LivePage, comp: Comp, rivals: list[Suspect], has_words: bool) -> list[Suspect]:
    """Pictures settle what words and sizes leave open."""
    close = [each for each in rivals if each.cost < rivals[0].cost + 0.3]
    if has_words and len(close) < 2:
        return close
    (left, top), found = await place_origin(page), []
    for each in close:
        area = comp.bounds.moved(left + round(each.node.box.x) - each.box.x, top + round(each.node.box.y) - each.box.y)
        unlike = await off_loop(_unlike_share, comp.pixels, await page.screenshot(area))
        found += [replace(each, cost=each.cost + unlike)] * (has_words or unlike < MOST_UNLIKE)
    return sorted(found, key=lambda each: round(each.cost, 4))


def _unlike_share(comp: Pixels, shot: Pixels) -> float:
    ours = aligned(shot, comp.shape[1], len(comp), "top")
    return float((channel_step(cv2.blur(comp, (5, 5)), cv2.blur(ours, (5, 5))) > 16).mean())


async def photograph_part(page: LivePage, part: Part) -> Build:
    comp, node, box = part.comp, part.suspect.node, part.suspect.box
    still = await take_still(page)
    area = comp.bounds.moved(*await place_origin(page, node.id, box.x, box.y))
    shot = await page.screenshot(area)
    pixels = aligned(shot, comp.pixels.shape[1], len(comp.pixels), "top")
    rim = commonest(rim_of(pixels))
    # What shows through a transparent comp: past a round corner, the ground behind the component.
    comp = comp.over(pixels[0, 0] if node.fill[3] and node.radius != "0px" else rim)
    build = Build(page, comp, await off_loop(still.framed, area, shot), (node.id, box))
    if box != comp.bounds and np.abs(comp.pixels[0, 0].astype(int) - rim).max() > OTHER_GROUND:
        return build.masking(_margins(comp.bounds, box))
    return build


def _margins(frame: Box, box: Box) -> list[Box]:
    """The artboard around a component is no part of the page."""
    return [
        Box.from_edges(0, 0, frame.right, box.y),
        Box.from_edges(0, box.bottom, frame.right, frame.bottom),
        Box.from_edges(0, 0, box.x, frame.bottom),
        Box.from_edges(box.right, 0, frame.right, frame.bottom),
    ]
