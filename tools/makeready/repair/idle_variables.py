"""A rule that sets `--size` and then writes a plain height has probably lost its `var(--size)`. Try putting it back.

No plain value can do the same where variants of the rule give the variable other values.
"""

import re

from makeready.repair.cascade import Declaration
from makeready.repair.workbench import Patch, Watch, Workbench, joined, without

# What a variable's name must say for it to suit a property.
NAMES = {
    "font-size": r"font-?size|-fs$|text",
    "font-weight": r"weight",
    "line-height": r"line-?height|leading",
    "color": r"(?<!bg)(?<!border)(?<!background)-color$|-fg$",
    "background-color": r"-bg(-color)?$|background",
    "radius": r"radius|rounded",
    "padding": r"padding|spacer|spacing|-p[xy]?$",
    "margin": r"margin|spacer|spacing",
    "gap": r"gap|gutter|spacing",
    "width": r"(?<!font-)size$|(?<!border-)width",
    "height": r"(?<!font-)size$|(?<!line-)height",
}
_STATE = re.compile(r"hover|focus|active|disabled|checked|visited")
_OTHER_AXIS = {"left|right|column": r"-p?(y|block|top|bottom)$", "top|bottom|row": r"-p?(x|inline|left|right)$"}
MOST_PICTURES = 6
# Alone, it must mend this share of the error. Less is left to the ordinary search.
MENDED = 0.5


async def restore_variables(bench: Workbench) -> None:
    """Before the search, on their own. After it, in place of the plain values that it found for the same elements."""
    patches = _candidates(bench)
    if not patches:
        return
    styles = list(dict.fromkeys((slot, each.property) for patch in patches for each in patch for slot in each.slots))
    untouched, *changes = (await bench.trials(Watch(styles=styles), [{}, *patches], whole=True)).changes
    for patch in [each for each, change in zip(patches, changes, strict=True) if change != untouched][:MOST_PICTURES]:
        rivals = [each for each in bench.patch if any(_competes(each, other) for other in patch)]
        if bench.has_time and (rivals or not bench.patch):
            trial = joined(without(bench.patch, rivals), patch)
            if await bench.error(trial) <= (1 if rivals else 1 - MENDED) * await bench.error():
                bench.patch = trial


def _candidates(bench: Workbench) -> list[Patch]:
    """The sides of one rule's padding go together, each with its own first choice, then its second."""
    groups: dict[tuple[int, str, int], Patch] = {}
    for each in bench.cascade.declarations:
        if each.idle and (kind := _kind(each.property)):
            for rank, name in enumerate(name for name in each.idle if _suits(name, kind, each.property)):
                groups.setdefault((each.order, kind, rank), {})[each] = f"var({name})"
    return [patch for (_, _, rank), patch in groups.items() if rank < 2]


def _kind(property: str) -> str | None:
    if property in NAMES:
        return property
    return next((kind for kind in ("radius", "padding", "margin", "gap", "max-width") if kind in property), None)


def _suits(name: str, kind: str, property: str) -> bool:
    crosswise = kind != "radius" and any(
        re.search(sides, property) and re.search(ending, name) for sides, ending in _OTHER_AXIS.items()
    )
    return bool(re.search(NAMES.get(kind, kind), name)) and not crosswise and not _STATE.search(name)


def _competes(one: Declaration, other: Declaration) -> bool:
    return one.effect == other.effect and not set(one.slots).isdisjoint(other.slots)
