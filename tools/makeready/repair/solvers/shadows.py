"""Fit a box-shadow to the shade that the comp has around a box."""

from itertools import product

import numpy as np
from scipy.special import ndtr

from makeready.css.values import decimal
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels, Plane, scaled
from makeready.match.correspondence import Correspondence
from makeready.match.style_target import StyleTarget
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case, Restyle
from makeready.repair.objective import Workbench

DROPS = (0, 1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24)
BLURS = (2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48)
SPREADS = (0, -4, -12)
REACH = 48
MOST_KINDS = 4


def shaded_otherwise(match: Correspondence, page: Pixels) -> list[Node]:
    """Boxes that are in place, and under whose lower edge the comp is darker or lighter than further off."""
    found, comp, (depth, row, further) = [], match.metric.plain, match.tolerances.shade
    for node_id, shifts in match.boxes.items():
        node = match.snapshot.nodes[node_id]
        box, bottom = node.box, int(node.box.bottom + 0.5)
        if 3 not in shifts or any(shifts.values()) or min(box.width, box.height) < 20 or bottom + 12 > len(page):
            continue
        columns = slice(max(0, round(box.x + box.width / 4)), round(box.right - box.width / 4))
        shade = comp[bottom : bottom + REACH, columns].astype(np.float32) - page[bottom : bottom + REACH, columns]
        if shade.size:
            rows = np.median(shade.mean(axis=2), axis=1)
            fades = np.abs(rows[-6:]).min() < abs(rows[0]) / 2 and abs(rows[1]) <= abs(rows[0]) + 1
            soft = node.shadow != "none" or abs(rows[row]) >= further
            if abs(rows[0]) >= depth and fades and soft:
                found.append(node)
    return found


async def box_shadows(case: Case) -> list[Restyle]:
    bench, match, comp = case.bench, case.match, case.match.metric.plain

    async def plain(under: Workbench) -> Pixels:
        return await off_loop(scaled, (await under.photo()).pixels, 1 / match.metric.ratio)

    kinds: dict[tuple[str, str], list[Node]] = {}
    for node in await off_loop(shaded_otherwise, match, await plain(bench)):
        kinds.setdefault((node.tag, node.classes), []).append(node)
    found, boxes = [], [match.snapshot.nodes[node] for node in match.boxes]
    for nodes in list(kinds.values())[:MOST_KINDS]:
        owner = bench.cascade.winner((nodes[0].id, ""), "box-shadow")
        shadow = await off_loop(
            fit_shadow, comp, await plain(bench.plus({owner: "none"} if owner else {})), nodes[0].box
        )
        wanted = dict.fromkeys(nodes, shadow) | {node: node.shadow for node in boxes if node not in nodes}
        found.append(Restyle([StyleTarget((node.id, ""), "box-shadow", value) for node, value in wanted.items()]))
    return found


def fit_shadow(comp: Pixels, bare: Pixels, box: Box) -> str:
    """The black shadow that best turns `bare` into `comp` around `box`, spelled as the browser computes it."""
    window = box.grown(REACH).slices()
    ours, theirs = bare[window].mean(axis=2), comp[window].mean(axis=2)
    ys, xs = (np.arange(part.start, part.start + size) + 0.5 for part, size in zip(window, ours.shape, strict=True))
    beside, level = (xs < box.x) | (xs > box.right), (ys < box.y) | (ys > box.bottom)
    # Only straight stretches outside the box: corners are rounded, and other content is not shade.
    usable = (beside[None] ^ level[:, None]) & (np.abs(ours - np.median(ours[level])) < 20) & (ours > 30)
    rows, columns = (each[:: max(1, int(usable.sum()) // 3000)] for each in np.nonzero(usable))
    shade = 1 - theirs[rows, columns] / ours[rows, columns]

    def covered(places: Plane, low: float, high: float, blur: float) -> Plane:
        return np.asarray(ndtr((places - low) / (blur / 2)) - ndtr((places - high) / (blur / 2)))

    best, least = "none", 0.7 * float(shade @ shade)
    for drop, blur, spread in product(DROPS, BLURS, SPREADS):
        across = covered(xs, box.x - spread, box.right + spread, blur)[columns]
        model = across * covered(ys, box.y + drop - spread, box.bottom + drop + spread, blur)[rows]
        alpha = float(model @ shade / max(model @ model, 1e-9))
        misfit = float(((shade - alpha * model) ** 2).sum()) * (1.1 if spread else 1)
        if misfit < least and 0.02 <= alpha < 0.99:
            best, least = f"rgba(0, 0, 0, {decimal(alpha, 2)}) 0px {drop}px {blur}px {spread}px", misfit
    return best
