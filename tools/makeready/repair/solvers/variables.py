"""A rule that sets `--size` and then writes a plain height has probably lost its `var(--size)`.

No plain value can do the same where variants of the rule give the variable other values.
"""

import re

from makeready.css.properties import Property
from makeready.repair.candidates import Case, Guess
from makeready.repair.cascade import Declaration

_STATE = re.compile(r"hover|focus|active|disabled|checked|visited")
# By a spacing's axis, how the names for the other one end.
_CROSSWISE = (r"-p?(y|block|top|bottom)$", r"-p?(x|inline|left|right)$")


async def idle_variables(case: Case) -> list[Guess]:
    """The sides of one rule's padding go together, each with its own first choice, then its second."""
    groups: dict[tuple[int, str | None, int], dict[Declaration, str]] = {}
    for each in case.bench.cascade.declarations:
        for rank, name in enumerate([name for name in each.idle if _suits(name, each.row)][:2]):
            groups.setdefault((each.order, each.row.hint, rank), {})[each] = f"var({name})"
    return [Guess(patch) for patch in groups.values()]


def _suits(name: str, row: Property) -> bool:
    crosswise = row.is_spacing and re.search(_CROSSWISE[row.axis or 0], name)
    return bool(row.hint and re.search(row.hint, name)) and not crosswise and not _STATE.search(name)
