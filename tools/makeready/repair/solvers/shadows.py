"""Fit a box-shadow to the shade that the comp has around a box."""

import re

from makeready.css.properties import property_of
from makeready.engine import off_loop
from makeready.imaging.arrays import scaled
from makeready.match.shade import fit_shadow, shaded_otherwise
from makeready.page.snapshot import Node
from makeready.repair.candidates import Case, OneOf
from makeready.repair.solvers.placement import covering

PROPERTY = "box-shadow"
MOST_KINDS = 4
MOST_TOKENS = 4


async def box_shadows(case: Case) -> list[OneOf]:
    bench, match, found = case.bench, case.match, []
    kinds: dict[tuple[str, str], list[Node]] = {}
    for node in await off_loop(shaded_otherwise, match):
        kinds.setdefault((node.tag, node.classes), []).append(node)
    tokens = [f"var({name})" for name in bench.cascade.tokens if re.search(property_of(PROPERTY).hint or "", name)]
    for nodes in list(kinds.values())[:MOST_KINDS]:
        if (key := (box_shadows, nodes[0].id, nodes[0].shadow)) in case.memory:
            continue
        case.memory[key], ids = True, [node.id for node in nodes]
        owner = bench.cascade.winner((ids[0], ""), PROPERTY)
        bare = await off_loop(
            scaled, (await bench.plus({owner: "none"} if owner else {}).photo()).pixels, 1 / match.metric.ratio
        )
        patches = await covering(case, ids, PROPERTY, await off_loop(fit_shadow, match.metric.plain, bare, nodes[0]))
        # The sheet's own come first, and so win a tie.
        own = [dict.fromkeys(patch, token) for patch in patches[:1] for token in tokens[:MOST_TOKENS]]
        found.append(OneOf([*own, *patches]))
    return found
