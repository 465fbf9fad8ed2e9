"""Where in the markup something that the page lacks belongs."""

from collections.abc import Iterator
from dataclasses import replace

from makeready.browser.repair_scripts import Blank
from makeready.match.arrangement import shown_boxes
from makeready.match.correspondence import Correspondence
from makeready.models.geometry import Box
from makeready.page.snapshot import Node
from makeready.repair.explain.discrepancy import Discrepancy

# In pixels: how much further off than the nearest an element may be, and still be the neighbor in the markup.
FARTHER = 100


def places_for(match: Correspondence, box: Box) -> list[tuple[int, bool]]:
    """Elements beside which something at `box` in the comp could stand, and whether after. The likeliest first."""

    def ranked() -> Iterator[tuple[float, int, bool]]:
        for node, (_, there) in shown_boxes(match).items():
            across, down = (
                max(there.x - box.right, box.x - there.right),
                max(there.y - box.bottom, box.y - there.bottom),
            )
            if max(across, down) > -2 and match.snapshot.nodes[node].tag not in ("html", "body"):
                is_after = box.x > there.x if down < 0 else box.y > there.y
                # What stands in one row with it is a closer neighbor than what lies above.
                distance = max(across, 0) / 4 if down < 0 else 60 + down + 2 * max(across, 0)
                yield distance + 20 * (1 - _size_likeness(there, box)) + 10 * (not is_after), node, is_after

    nearest = sorted(ranked())[:10]
    return [(node, after) for distance, node, after in nearest if distance <= nearest[0][0] + FARTHER]


def locate_missing(match: Correspondence, missing: Discrepancy, blank: Blank | None = None) -> Discrepancy:
    """With where it goes in the markup, and the sibling that is most like it."""
    places = [(blank.beside, blank.after)] if blank else places_for(match, missing.box)
    if not places:
        return missing
    (node, after), shown = places[0], shown_boxes(match)
    parent = match.snapshot.nodes[node].parent
    is_boxed = any(each.box == missing.box for each in match.reading.surfaces)

    def likeness(sibling: Node) -> float:
        there = shown[sibling.id][1]
        return (
            (sibling.paints == is_boxed)
            * min(there.height, missing.box.height)
            / max(there.height, missing.box.height, 1)
        )

    twin = max((each for each in match.snapshot.children[parent] if each.id in shown), key=likeness)
    mentions = [(f"It goes {'after' if after else 'before'} {{}}.", node)]
    mentions += [("Copy {} for its markup.", twin.id)] * (likeness(twin) > 0.7)
    return replace(missing, nodes=[node if parent is None else parent], mentions=mentions)


def _size_likeness(one: Box, other: Box) -> float:
    return one.moved(other.x - one.x, other.y - one.y).likeness(other)
