"""The comp's lettering as targets about each element's style."""

from collections.abc import Sequence

from makeready.comp.lettering import SAME_GLYPHS
from makeready.match.correspondence import Correspondence
from makeready.repair.cascade import Slot
from makeready.repair.style_target import StyleTarget
from makeready.repair.type_reading import TypeVerdict


def type_wishes(match: Correspondence, verdicts: Sequence[TypeVerdict]) -> list[list[StyleTarget[Slot]]]:
    """One list for each property that is wrong somewhere, in the order in which to settle them."""
    wanted = {node: verdict for verdict in verdicts for node in verdict.nodes}
    exact = {each.word.node for each in match.placed.values() if each.exact or not match.faithful}
    columns: dict[str, list[StyleTarget[Slot]]] = {}
    for node in (match.snapshot.nodes[each] for each in sorted(exact | wanted.keys())):
        verdict = wanted.get(node.id)
        font = verdict.lettering if verdict else node.font
        loose = verdict is not None and verdict.likeness < SAME_GLYPHS
        slot, weight = (node.id, ""), len(match.snapshot.words_within[node.id]) * (verdict.likeness if verdict else 1)
        family = (
            font.family
            if font.family == node.font.family
            else f"{font.family}, {_generic(font.family, node.font.family)}"
        )
        for target in (
            StyleTarget(slot, "text-transform", (verdict and verdict.case) or node.transform),
            StyleTarget(slot, "font-family", family, weight=weight),
            StyleTarget(slot, "font-style", "italic" if font.italic else "normal"),
            StyleTarget(slot, "font-weight", str(round(font.weight)), weight=weight),
            StyleTarget(slot, "font-size", font.size, 0.04 * font.size if loose else 0.21, weight),
            StyleTarget(slot, "letter-spacing", font.tracking, 0.012 * font.size if loose else 0.06, weight),
        ):
            columns.setdefault(target.property, []).append(target)
    return list(columns.values())


def _generic(family: str, stack: str) -> str:
    name = family.lower()
    if "mono" in name or "serif" in name or "sans" in name:
        return "monospace" if "mono" in name else "sans-serif" if "sans" in name else "serif"
    return stack.rpartition(",")[2].strip()
