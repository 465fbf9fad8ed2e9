"""Lay the first view's tree out again as another view has it, so that one page can serve both."""

import math
from collections import Counter
from dataclasses import replace

from makeready.comp.spec.survey import holds
from makeready.css.queries import USUAL_BREAKPOINTS
from makeready.design.layout import arrange
from makeready.design.tree import DesignNode, flow_of, group
from makeready.design.views import hidden_in, twins_of

TEXT_STYLES = ("line-height", "text-align", "text-indent", "--stand-in-shift")


def refitted(first: DesignNode, other: DesignNode) -> dict[DesignNode, DesignNode]:
    """For each of `first`'s nodes that `other` shows, the same node with its place and paint there."""
    twins = twins_of(first, other)
    hidden, found = hidden_in(first, other, twins), dict[DesignNode, DesignNode]()
    theirs = _unnamed(other, {twin: node for node, twin in twins.items()})
    twins |= {node: theirs[key] for key, node in _unnamed(first, {x: x for x in twins}).items() if key in theirs}
    twins[first] = other

    def holder(node: DesignNode, children: list[DesignNode]) -> DesignNode | None:
        own, taken = {twins.get(each) for each in node.walk()}, {*twins.values()}
        around = (x for x in other.walk() if x.kind != "group" and all(holds(x.ink, y.ink, 0.9) for y in children))
        free = (x for x in around if x not in taken and taken & {*x.walk()} <= own)
        return min(free, key=lambda each: each.box.area, default=None)

    def fit(node: DesignNode) -> DesignNode | None:
        children = [each for each in map(fit, node.children) if each]
        if node.kind != "group" and node not in twins and children and (home := holder(node, children)):
            twins[node] = home
        if twin := twins.get(node):
            css = {name: twin.css[name] for name in TEXT_STYLES if name in twin.css}
            found[node] = own = replace(twin, css=css, is_filling=False)
            if twin.lines > 1 and not twin.widths and (node.widths or node.lines != twin.lines):
                own.widths = math.ceil(twin.box.width), math.ceil(twin.box.width) + 2
        elif children:
            found[node] = own = group("column", children)
        else:
            # Words that were read as part of another text just follow that one.
            if any(each in found for each in node.children) or (node.kind == "text" and node not in hidden):
                css = {name: node.css[name] for name in TEXT_STYLES if name in node.css}
                found[node] = replace(node, css=css, widths=(0, math.inf), is_filling=False)
            return None
        own.flow, own.children = flow_of(children)
        if own.children != children:
            for at, each in enumerate(own.children):
                each.css["order"] = str(at)
        return own

    if root := fit(first):
        arrange(root)
    return found


def _unnamed(root: DesignNode, names: dict[DesignNode, DesignNode]) -> dict[object, DesignNode]:
    """Rules and artwork have no words or file, so they are known by what they follow."""
    found, counts, last = dict[object, DesignNode](), Counter[object](), None
    for node in root.walk():
        if node in names:
            last = names[node]
        elif node.kind != "text" and not node.children:
            counts[kind := (last, node.name.partition("-")[0])] += 1
            found[kind, counts[kind]] = node
    return found


def media_queries(first: float, others: list[float]) -> dict[float, str]:
    """For each other width, the windows that get its layout."""
    widths = sorted({first, *others})

    def border(at: int) -> int:
        low, high = widths[at : at + 2]
        usual = (each for each in sorted(USUAL_BREAKPOINTS) if low < each <= high)
        return min(usual, key=lambda each: abs(each - (low * high) ** 0.5), default=round(high))

    def query(at: int) -> str:
        least = [f"(min-width: {border(at - 1)}px)"] if at else []
        return " and ".join(least + ([f"(max-width: {border(at) - 1}px)"] if at < len(widths) - 1 else []))

    return {width: query(at) for at, width in enumerate(widths) if width != first}
