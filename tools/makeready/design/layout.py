"""The flex and grid declarations that put each node of a tree where the comp has it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from makeready.css.properties import CLOCKWISE
from makeready.design.regions import TEXT_MARGIN
from makeready.design.tokens import style_of
from makeready.design.tree import DesignNode, tree_of
from makeready.models.geometry import Box
from makeready.models.spec import RASTER, Spec, SpecRegion

USUAL_LEADING = 1.25
# In CSS pixels: how far a thing may be from where a keyword would put it, the least margin of a centered page, and
# the most padding of a box that hugs its label.
SLACK, GUTTER, MOST_HUGGING = 1.1, 24, 48
# How far apart two things may be and share an edge, and how far short of its parent's a spread row may end.
NEIGHBORLY, MOST_RAGGED = 64, 12
# How far the start of a text in its own face is misread, and in ems how far a first letter's ink is from that start.
SURE, SIDE_BEARING = 1.3, 0.05


def px(*lengths: float) -> str:
    return " ".join(f"{round(each, 1):g}px" if round(each, 1) else "0" for each in lengths)


def laid_out(spec: Spec, frame: Box) -> DesignNode:
    leadings = {style_of(x): x.line_height for x in spec.regions if x.line_height}
    things = [
        DesignNode("group", each.box, each.box, each.name) for each in spec.layouts if each.box.likeness(frame) < 0.98
    ]
    painted = [each.box for each in spec.regions if each.fill]
    for region in spec.regions:
        text = _text(region, leadings.get(style_of(region))) if region.typesetting else None
        things += [text] if text else []
        if region.kind != "text":
            is_picture = region.kind in RASTER or not region.fill
            look = (round(region.box.height / 8),) if is_picture else (region.radius, bool(region.border_width))
            things.append(
                DesignNode("picture" if is_picture else "box", region.box, region.box, region.id, region, look)
            )
    _flush(things)
    # A frame that is painted is there already.
    root = tree_of([x for x in things if x.kind != "group" or all(x.box.likeness(y) < 0.95 for y in painted)], frame)
    arrange(root)
    return root


def arrange(root: DesignNode) -> None:
    for node in root.walk():
        if node.children:
            {"column": _column, "row": _row, "grid": _grid, "stack": _stack}[node.flow](node, root.box)
        elif node.kind != "text":
            node.css["height"] = px(node.box.height)


def _doubt(region: SpecRegion | None) -> float:
    """How far a text's start may be from where it was read. Another face's letters stand otherwise on their ink."""
    setting = region and region.typesetting
    if not (region and setting):
        return 0
    return SURE if setting.stand_in_spacing is None else 2 + 0.1 * (region.font_size or 16)


def _flush(things: Sequence[DesignNode]) -> None:
    """A text that nearly starts where a surer neighbor does, does."""
    settled = [each for each in things if each.kind != "text"]
    for text in sorted({*things} - {*settled}, key=lambda x: (_doubt(x.region), -x.box.width, x.box.y, x.box.x)):
        if "text-align" in text.css or not (region := text.region):
            continue
        own, doubt = text.box.x, _doubt(region)
        if doubt > SURE and region.kind == "text":
            own = region.box.x + TEXT_MARGIN - SIDE_BEARING * (region.font_size or 16)
        near = [each.box.x for each in settled if each.box.overlap(text.box.grown(NEIGHBORLY))]
        x = min(near, key=lambda each: abs(each - own), default=math.inf)
        shift = (x if abs(x - own) <= doubt else round(own)) - text.box.x
        text.css |= {"--stand-in-shift": px(round(-shift))} if SURE < abs(shift) < 2 * doubt > 2 * SURE else {}
        text.box = text.box.moved(shift, 0)
        settled.append(text)


def spaces_in(root: DesignNode) -> list[float]:
    values = (
        value
        for node in root.walk()
        for name, value in node.css.items()
        if name.startswith(("gap", "padding", "margin-top"))
    )
    return [
        round(float(x[:-2]))
        for value in values
        if "(" not in value
        for x in value.split()
        if x[-2:] == "px" and x[0] != "-"
    ]


def _text(region: SpecRegion, leading: float | None) -> DesignNode:
    setting, size = region.typesetting, region.font_size or 16
    assert setting
    lines, leading = setting.lines, region.line_height or leading or round(USUAL_LEADING * size)
    # As a browser places a baseline: it rounds the ascent and the descent, and then half the leading.
    ascent, descent = round(setting.ascent * size), round(setting.descent * size)
    first = sum(each.baseline - leading * at for at, each in enumerate(lines)) / len(lines)
    top = round(first) - ascent - math.floor((leading - ascent - descent) / 2)
    edges = {
        name: [x.x + share * x.width for x in lines] for name, share in (("left", 0), ("center", 0.5), ("right", 1))
    }
    middles = {name: sorted(each)[(len(each) - 1) // 2] for name, each in edges.items()}
    align = min(edges, key=lambda x: sum(min(abs(each - middles[x]), 4) for each in edges[x]) + 0.7 * (x != "left"))
    css = {"line-height": px(leading)} | ({"text-align": align} if align != "left" else {})
    indent = (lines[0].x - middles["left"]) * (align == "left")
    indent *= indent > (1.5 if setting.stand_in_spacing is None else size / 2)
    css |= {"text-indent": px(round(indent))} if indent else {}
    lengths = [each.width + indent * (not at) for at, each in enumerate(lines)]
    width, widths = max(lengths), None
    if len(lines) > 1:
        # Where the face is another, or hinted, widths are less sure.
        doubt = 1.5 if setting.stand_in_spacing is None and not setting.is_hinted else 2 + 0.015 * width
        most = min(length + below.first_word for length, below in zip(lengths, lines[1:], strict=False)) - doubt
        if most >= math.ceil(width + doubt):
            widths = math.ceil(width + doubt), most
            width = min(widths[0] + 2, math.floor(most))
    x = middles[align] - width * {"left": 0, "center": 0.5, "right": 1}[align]
    box = Box(x=x, y=top, width=width, height=leading * len(lines))
    left, cap = min(edges["left"]) + 1, lines[0].baseline - 0.7 * size
    ink = Box.from_edges(left, cap, max(left + 1, max(edges["right"]) - 1), max(cap + 1, lines[-1].baseline))
    return DesignNode("text", box, ink, region.id, region, style_of(region), widths=widths, css=css)


def _content(node: DesignNode, frame: Box) -> Box:
    """Sets its padding. A text may end short of it, so the right one is at most the left one."""
    whole, inner, region = Box.around(each.box for each in node.children), node.box, node.region
    if region and region.border_width:
        widths = [region.border_width * (region.border_side in (None, side)) for side in CLOCKWISE]
        inner = Box.from_edges(
            inner.x + widths[3], inner.y + widths[0], inner.right - widths[1], inner.bottom - widths[2]
        )
    top, left, bottom = whole.y - inner.y, max(0, round(whole.x - inner.x)), inner.bottom - whole.bottom
    bottom = inner.bottom - node.children[-1].box.bottom if node.flow == "column" else bottom
    right = max(0, round(inner.right - whole.right))
    centered = sum(abs(each.box.center[0] - inner.center[0]) <= SLACK + 0.4 for each in node.children)
    if 2 * centered > len(node.children) or abs(left - right) <= 1:
        left = min(left, right)
    # A spread row's far end is pinned to its padding, so that is as it was read.
    right = right if _is_spread(node) and abs(right - left) <= MOST_RAGGED else min(left, right)
    if centered == len(node.children) == 1 and node.children[0].kind == "text" and left > MOST_HUGGING and node.region:
        left = right = 0
    if bottom < 0:
        node.css["height"] = px(node.box.height)
    paddings = [max(0, top), right, max(0, bottom), left]
    if inner.width >= frame.width - 1 and left == right > 2 * GUTTER:
        node.css["padding"] = (
            f"{px(paddings[0])} max({px(GUTTER)}, (100% - {px(inner.width - 2 * left)}) / 2) {px(paddings[2])}"
        )
    elif any(round(each, 1) for each in paddings):
        short = paddings[: 4 if left != right else 3 if paddings[0] != paddings[2] else 2 if left != paddings[0] else 1]
        node.css["padding"] = px(*short)
    return Box.from_edges(inner.x + left, inner.y + paddings[0], inner.right - right, inner.bottom - paddings[2])


def _space(node: DesignNode, start: float, axis: int) -> None:
    """One gap, if that keeps every child within a pixel. Else the commonest, and margins for the rest."""
    boxes = [each.box for each in node.children]
    gaps = [other.edges[axis] - one.edges[axis + 2] for one, other in pairwise(boxes)]
    usual, count = Counter(map(round, gaps)).most_common(1)[0] if gaps else (0, 0)
    is_even = bool(gaps) and max(gaps) - min(gaps) <= 2
    gap = max(
        0, round(sum(gaps) / len(gaps)) if is_even else usual * (2 * count > len(gaps) and usual <= min(gaps) + 1)
    )
    node.css |= {"gap": px(gap)} if gap else {}
    for child in node.children:
        # The last one must end where the comp has it, or all that follows would drift.
        margin = child.box.edges[axis] - start
        margin = (
            round(margin) if abs(margin) > (0.5 if axis and child is node.children[-1] else 1.01 - 0.4 * axis) else 0
        )
        child.css |= {("margin-left", "margin-top")[axis]: px(margin)} if margin else {}
        start += margin + (child.box.width, child.box.height)[axis] + gap


def _align(node: DesignNode, children: Sequence[DesignNode], content: Box, axis: int) -> None:
    """Across the flow: the keyword that most children share, and their own for the others."""
    low, high = content.edges[axis], content.edges[axis + 2]

    # A row is only as tall as its tallest child, so without one that spans it, its middle and its end are elsewhere.
    names = ("start", "center", "end")[: 1 if axis and max(x.box.height for x in children) < high - low - 0.5 else 3]

    def keywords(box: Box) -> list[str]:
        misses = box.edges[axis] - low, box.center[axis] - (low + high) / 2, box.edges[axis + 2] - high
        return [
            name
            for name, miss in zip(names, misses, strict=False)
            if abs(miss) <= (0.55 if axis else SLACK + 0.4 * (name == "center"))
        ]

    fitting = [keywords(each.box) for each in children]
    usual = max(names, key=lambda name: sum(name in each for each in fitting))
    node.css |= {"align-items": usual} if children else {}
    for child, own in zip(children, fitting, strict=True):
        if usual not in own:
            child.css |= {"align-self": own[0] if own else "start"} if own or usual != "start" else {}
            child.css |= {} if own else {("margin-left", "margin-top")[axis]: px(round(child.box.edges[axis] - low))}


def _hugs(node: DesignNode) -> bool:
    """A text with no width. Hinted letters are not as wide as they were measured, and would push their neighbors."""
    setting = node.region.typesetting if node.region and node.kind == "text" else None
    return bool(setting and not node.widths and not setting.is_hinted)


def _size(node: DesignNode) -> None:
    """Of a child that does not fill its parent."""
    is_label = all(map(_hugs, node.children))
    padding = (node.box.width - node.children[0].box.width) / 2 if len(node.children) == 1 else math.inf
    is_button = is_label and padding <= MOST_HUGGING and abs(node.children[0].box.x - node.box.x - padding) <= SLACK
    is_spanned = any(each.box.width > node.box.width - 1 for each in node.children)
    is_bare = node.kind == "group" and not node.name and (node.flow == "row" or (is_label and is_spanned))
    if not (_hugs(node) if node.kind == "text" else is_bare or is_button):
        node.css["width"] = px(math.ceil(node.box.width - 0.05))


def _column(node: DesignNode, frame: Box) -> None:
    content = _content(node, frame)
    node.css = {"display": "flex", "flex-direction": "column"} | node.css
    _space(node, content.y, 1)
    filling = [each for each in node.children if _fills(each, content) and (_is_sized(node) or each.kind != "text")]
    _align(node, [each for each in node.children if each not in filling], content, 0)
    for child in node.children:
        if child not in filling:
            _size(child)
        else:
            child.css |= {"align-self": "stretch"} if "align-items" in node.css else {}
            child.is_filling = True
            if not _is_sized(node):
                _size(child)
            elif child.kind == "group" and _is_spread(child):
                child.box = Box.from_edges(content.x, child.box.y, content.right, child.box.bottom)


def _is_sized(node: DesignNode) -> bool:
    return node.is_filling or "width" in node.css or node.name == "page"


def _fills(child: DesignNode, content: Box) -> bool:
    box, align = child.box, child.css.get("text-align", "left")
    if child.kind == "group" and _is_spread(child):
        return box.x - content.x <= MOST_RAGGED >= content.right - box.right
    if child.kind != "text":
        return abs(box.x - content.x) <= SLACK and abs(box.right - content.right) <= SLACK + 0.3
    miss = {"left": box.x - content.x, "center": box.center[0] - content.center[0], "right": box.right - content.right}
    return bool(child.widths and child.widths[0] <= content.width <= child.widths[1] and abs(miss[align]) <= SLACK)


def _is_spread(node: DesignNode) -> bool:
    gaps = [other.box.x - one.box.right for one, other in pairwise(node.children)]
    return node.flow == "row" and min(gaps) > MOST_HUGGING and max(gaps) - min(gaps) <= 1


def _row(node: DesignNode, frame: Box) -> None:
    content, children = _content(node, frame), node.children
    node.css = {"display": "flex"} | node.css
    spans = _is_sized(node) and abs(children[-1].box.right - content.right) <= SLACK + 0.9
    gaps = [other.box.x - one.box.right for one, other in pairwise(children)]
    widths = [each.box.width for each in children]
    is_even = spans and max(gaps) - min(gaps) <= 1 and max(widths) - min(widths) <= 1
    shares = is_even and all(each.kind in ("box", "picture") for each in children)
    if spans and not shares and _is_spread(node) and children[0].box.x >= content.x - SLACK:
        node.css["justify-content"] = "space-between"
    else:
        _space(node, content.x, 0)
    _align(node, children, content, 1)
    for child in children:
        if shares:
            child.css["flex"], child.is_filling = f"1 1 {px(child.box.width)}", True
        else:
            _size(child)


def _grid(node: DesignNode, frame: Box) -> None:
    _content(node, frame)
    cells = node.children
    count = sum(abs(each.box.y - cells[0].box.y) <= 1 for each in cells)
    gaps = cells[count].box.y - max(each.box.bottom for each in cells[:count]), cells[1].box.x - cells[0].box.right
    tracks = {"display": "grid", "grid-template-columns": f"repeat({count}, 1fr)", "align-items": "start"}
    node.css = tracks | {"gap": px(*dict.fromkeys(gaps))} | node.css
    for cell in cells:
        cell.is_filling = True


def _stack(node: DesignNode, frame: Box) -> None:
    """All in one cell, so that what overlaps still gives its parent a height."""
    content = _content(node, frame)
    node.css = {"display": "grid", "place-items": "start"} | node.css
    for child in node.children:
        offsets = child.box.y - content.y, round(child.box.x - content.x)
        child.css |= {"grid-area": "1 / 1"} | ({"margin": px(offsets[0], 0, 0, offsets[1])} if any(offsets) else {})
        _size(child)
