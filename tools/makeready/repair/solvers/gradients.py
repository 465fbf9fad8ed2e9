"""Gradients, fitted to the comp's pixels where an element's own ground shows."""

from collections.abc import Iterator

import cv2
import numpy as np

from makeready.engine import off_loop
from makeready.imaging.arrays import Plane, channel_step
from makeready.imaging.gradients import fit_gradient
from makeready.match.correspondence import Correspondence
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case, OneOf
from makeready.repair.solvers.placement import covering

SAMPLES = 1200
LEAST_AREA = 500
MOST_FITS = 6
# In levels: the least spread of a gradient's colors, and the largest step between its neighboring pixels.
LEAST_SPREAD, STEEPEST = 2.5, 8
LEAST_WRONG = 0.1
# A ground with less of its area smooth is a photograph, which no gradient should imitate.
LEAST_SMOOTH = 0.6


async def gradients(case: Case) -> list[OneOf]:
    groups: list[tuple[Node, list[tuple[Node, str]]]] = []
    for node, css in await off_loop(list, _fitted(case.match, case.memory.setdefault(gradients, set()))):
        # Elements that lie on each other are rivals for one gradient.
        rivals = next((each for first, each in groups if first.box.overlap(node.box) > 0.9 * node.box.area), None)
        if rivals is None:
            groups.append((node, rivals := []))
        rivals.append((node, css))
    found = []
    for _, rivals in groups:
        patches = []
        for node, css in rivals:
            alike = [x.id for x in case.match.snapshot.nodes.values() if (x.tag, x.classes) == (node.tag, node.classes)]
            patches += await covering(case, [node.id, *alike * bool(node.classes)], "background-image", css)
        found.append(OneOf(patches))
    return found


def _fitted(match: Correspondence, done: set[object]) -> Iterator[tuple[Node, str]]:
    comp = match.metric.plain
    wrong = channel_step(comp, match.plain) > 2 * match.tolerances.fill + 2
    rough = cv2.morphologyEx(comp, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    smooth = rough <= STEEPEST + match.metric.noise
    totals, fits = cv2.integral((wrong & smooth).astype(np.uint8)), 0
    nodes = [
        each for each in match.snapshot.nodes.values() if each.shown and not each.media and each.parent is not None
    ]
    for node in sorted(nodes, key=lambda each: (not each.paints, -each.box.area)):
        rows, columns = (
            slice(each.start, min(each.stop, most)) for each, most in zip(node.box.slices(), comp.shape, strict=False)
        )
        area, key = (
            node.box.overlap(match.frame),
            (node.tag, node.classes, node.box.rounded().edges[2:] * (not node.classes)),
        )
        if area < LEAST_AREA or key in done or "url(" in node.styles["background-image"] or fits == MOST_FITS:
            continue
        if not node.paints and any("url(" in x.styles["background-image"] for x in match.snapshot.lineage(node.id)):
            continue
        count = np.diff(np.diff(totals[np.ix_([rows.start, rows.stop], [columns.start, columns.stop])]), axis=0).item()
        if count < 0.3 * LEAST_WRONG * area or not match.is_in_place(node):
            continue
        points = _ground(match, node, smooth)
        colors = comp[points[:, 1], points[:, 0]].astype(float)
        if len(points) < 60 or wrong[points[:, 1], points[:, 0]].mean() < LEAST_WRONG or _is_flat(colors):
            continue
        done.add(key)
        fits += 1
        fit = fit_gradient(points + 0.5 - (node.box.x, node.box.y), colors, node.box.width, node.box.height)
        if fit.misfit < 0.4 * colors.std(axis=0).mean():
            yield node, fit.css


def _is_flat(colors: Plane) -> bool:
    """One color, or a few with nothing between."""
    _, counts = np.unique(colors // 3, axis=0, return_counts=True)
    return bool(colors.std(axis=0).max() < LEAST_SPREAD or np.sort(counts)[-3:].sum() > 0.9 * len(colors))


def _ground(match: Correspondence, node: Node, smooth: Plane) -> Plane:
    """Points, as x and y, at which nothing inside or on top of the element covers its background."""
    snapshot, own = match.snapshot, np.zeros(smooth.shape, bool)
    words = snapshot.words_within.get(node.id, [])
    if node.styles["background-clip"] == "text":
        for word in words:
            window = word.ink.grown(2).slices()
            patch = match.metric.plain[window].astype(int)
            if patch.size:
                own[window] = np.abs(patch - patch[0, 0]).max(axis=2) > 30
    else:
        own[node.box.grown(-2 - max(node.borders) - 0.15 * min(node.box.width, node.box.height, 40)).slices()] = True
        above = {each.id for each in snapshot.lineage(node.id)}
        for other in snapshot.nodes.values():
            is_over = other.id > node.id or other.stack > node.stack
            if other.id not in above and is_over and other.paints and other.box.overlap(node.box):
                own[other.box.grown(2).slices()] = False
        for word in snapshot.words:
            own[word.ink.grown(2).slices()] = False
        if (own & smooth).sum() < LEAST_SMOOTH * own.sum():
            own[:] = False
    points = np.argwhere(own & smooth)[:, ::-1]
    return points[np.random.default_rng(0).permutation(len(points))[:SAMPLES]]
