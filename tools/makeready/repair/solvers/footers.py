"""Cards whose last parts stand level in the comp, however much each holds above: those are held to the bottom."""

from collections.abc import Iterator, Sequence

import numpy as np

from makeready.match.correspondence import Correspondence
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case, Choice
from makeready.repair.cascade import Declaration
from makeready.repair.solvers.placement import lays_out, together

COLUMN = {"display": "flex", "flex-direction": "column"}
# In pixels: the spread of heights that is level, and the one that is plainly not.
LEVEL, UNEVEN = 1.5, 6
DEEPEST = 3


async def held_to_the_bottom(case: Case) -> list[Choice]:
    choices = []
    for card, *inner, footer in _paths(case.match):
        wanted = [(card, COLUMN), *((each, COLUMN | {"flex-grow": "1"}) for each in inner)]
        patch: dict[Declaration, str] = {}
        for node, values in [*wanted, (footer, {"margin-top": "auto"})]:
            now = node.styles | {"display": node.display}
            if lacking := {name: value for name, value in values.items() if now.get(name) != value}:
                ways = await together(case, node.id, lacking)
                patch |= min(ways, key=lambda way: way[1])[0] if ways else {}
        choices.append(Choice(patch, 1 + 0.25 * len(patch), measured=True))
    return choices


def _paths(match: Correspondence) -> Iterator[list[Node]]:
    """From the first card of each such row down to its last part."""
    children = match.snapshot.children
    for parent, cards in children.items():
        if parent is None or not lays_out(match.snapshot.nodes[parent]):
            continue
        row = [each for each in cards if (each.tag, each.box.y) == (cards[0].tag, cards[0].box.y)]
        paths = [[each] for each in row]
        while len(paths) > 1 and len(paths[0]) <= DEEPEST and all(path[-1].id in children for path in paths):
            paths = [[*path, children[path[-1].id][-1]] for path in paths]
            if _is_level_only_there(match, [path[-1] for path in paths]):
                yield paths[0]
                break


def _is_level_only_there(match: Correspondence, parts: Sequence[Node]) -> bool:
    firsts = [words[0] for each in parts if (words := match.placed_within(each.id))]
    if len(firsts) < len(parts):
        return False
    here = np.array([each.word.box.y for each in firsts])
    return bool(np.ptp(here) > UNEVEN and np.ptp(here + [each.dy for each in firsts]) <= LEVEL)
