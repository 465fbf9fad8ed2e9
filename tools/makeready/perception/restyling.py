"""Edits that restyle some elements, and leave the rest of the page as it looks."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from makeready.browser.page import LivePage
from makeready.css.properties import is_custom, property_of
from makeready.css.style_target import StyleTarget
from makeready.models.repair import Edit
from makeready.page.recording import selectors_for, take_snapshot
from makeready.page.snapshot import Node
from makeready.perception.outcome import Restyling
from makeready.perception.view import Element
from makeready.repair.direct import edits_for
from makeready.repair.patch import patch_css

MOST_SELECTORS = 6
# What a variable may also set, beside the paint and type that every node records.
SPACING = ("padding", "gap")


class Ways(NamedTuple):
    in_place: list[Edit]
    """On the rules that own the values, where those style nothing else."""
    own: list[Edit]
    """New rules for just these elements."""
    forced: list[Edit]


async def _nodes_under(page: LivePage, edits: Sequence[Edit], styles: Sequence[str]) -> dict[int, Node]:
    await page.set_css(patch_css(edits))
    return (await take_snapshot(page, None, styles, with_words=False)).nodes


def _look(node: Node) -> object:
    return node.fill, node.color, node.font, node.radius, node.shadow, node.borders, node.border_colors, node.styles


def _is_absolute(target: Restyling) -> bool:
    """Whether it computes alike for every element, so that all can be asked for at once."""
    return property_of(target.property).kind in ("color", "family", "keyword") or str(target.value).endswith("px")


async def ways_to(
    page: LivePage, targets: Sequence[Restyling], named: Collection[Element] = (), *, with_variables: bool = True
) -> Ways:
    """Only the targets and `named` may change, with all that is in them."""
    if not (targets := [each for each in targets if each.subject]):
        return Ways([], [], [])
    nodes = await _nodes_under(page, [], [each.property for each in targets])
    free, root = {each.node.id for each in (*named, *(x for target in targets for x in target.subject))}, min(nodes)
    for each in nodes.values():
        free |= {each.id} if each.parent in free else set()
    others = [each for each in nodes if each not in free and each != root]
    wants, own = [], []
    selectors = await selectors_for(page, [[each.node.id for each in target.subject] for target in targets])
    for target, found in zip(targets, selectors, strict=True):
        names, (elements, name, value, *_) = found[:MOST_SELECTORS], target
        whole = ", ".join(names)
        wants += [
            StyleTarget(each, name, value) for each in ([whole] if whole and others and _is_absolute(target) else names)
        ]
        if whole and (node := nodes.get(elements[0].node.id)) and (now := node.styles[name]) != value:
            own.append(Edit(selector=whole, property=name, value=str(value), current=now[:120], subject=names[0]))

    async def sparing(barred: list[int]) -> list[Edit]:
        return [edit for edits in await edits_for(page, wants, barred=barred) for edit in edits or ()]

    edits = await sparing(others if with_variables else [root, *others])
    if others and any(is_custom(each.property) or each.selector in ("html", ":root") for each in edits):
        # Only a trial shows who else uses a variable.
        before, after = [await _nodes_under(page, each, SPACING) for each in ([], edits)]
        if any(_look(before[each]) != _look(after[each]) for each in before.keys() & after.keys() & {*others}):
            edits = await sparing([root, *others])
    return Ways(edits, own, [each.model_copy(update={"important": True}) for each in own])


async def best_first(page: LivePage, targets: Sequence[Restyling], ways: Ways) -> list[list[Edit]]:
    """One new rule for them all reads better than several, or than edits that reach only some."""
    if not ways.own:
        return [ways.in_place]
    values = []
    for edits in ways:
        nodes = await _nodes_under(page, edits, [each.property for each in targets])
        values.append([nodes[x.node.id].styles[y.property] for y in targets for x in y.subject if x.node.id in nodes])
    is_longer = len(ways.in_place) > len(ways.own) and not any(each.rule for each in ways.in_place)
    is_own_better = values[1] == values[2] and (is_longer or values[0] != values[2])
    return [ways.own, ways.in_place, ways.forced] if is_own_better else list(ways)
