"""A tree as lines that are short enough to write a page from."""

import re
from collections.abc import Iterator
from itertools import pairwise

from makeready.design.layout import px
from makeready.design.tokens import is_pill, type_value
from makeready.design.tree import DesignNode, tree_of
from makeready.models.base import quoted
from makeready.models.design import DesignTokens
from makeready.models.geometry import Box
from makeready.models.reading import CompReading
from makeready.models.spec import SpecRegion

MOST_ROUGH_LINES = 40
SHORT_NAMES = {"align-items": "items", "align-self": "self", "justify-content": "justify", "text-align": "text"}
UNSAID = ("display", "flex-direction", "grid-area", "place-items", "line-height", "width", "height", "flex")


def outline(root: DesignNode, tokens: DesignTokens, longest_text: int = 2000) -> list[str]:
    """One line for each node, indented by its depth. A component's later instances give only their content."""
    names = {value: name for name, value in (tokens.colors | tokens.radii | tokens.shadows).items()}
    styles = {re.sub(r"/[\d.]+px|, letter-spacing.*", "", value): name for name, value in tokens.type.items()}
    told: dict[str, list[str]] = {}

    def words(node: DesignNode, region: SpecRegion) -> list[str]:
        style = styles.get(re.sub(r", letter-spacing.*", "", type_value(region)), type_value(region))
        runs = [run for line in (region.typesetting.lines if region.typesetting else ()) for run in line.runs]
        others = [
            f"with {quoted(run.text, 24)} {run.weight} {names.get(run.color, run.color)}"
            for run in runs
            if (run.weight, run.color) != (region.font_weight, region.color)
        ]
        leading = node.css["line-height"]
        parts = [content(node), style + f"/{leading[:-2]}" * (f"/{leading}" not in tokens.type.get(style, ""))]
        if dot := region.typesetting and region.typesetting.bullet:
            others.insert(
                0, f"bullet {dot.box.width:g} {names.get(dot.color, dot.color)} at {dot.box.x - node.box.x:.0f}"
            )
        return [*parts, names.get(region.color or "", region.color or ""), *others[:2]]

    def content(node: DesignNode) -> str:
        region = node.region
        if region and node.kind == "text":
            return quoted((region.text or "").replace("\n", " " if node.widths else " | "), longest_text)
        return picture_of(region) if region and node.kind == "picture" else ""

    def paint(region: SpecRegion) -> Iterator[str]:
        yield from [f"fill {region.gradient or names.get(region.fill, region.fill)}"] if region.fill else []
        if region.corners or region.radius:
            radius = "round" if is_pill(region) else names.get(px(region.radius or 0), f"radius {region.radius or 0:g}")
            yield f"radius {px(*region.corners)}" if region.corners else radius
        if region.border_width:
            side = f"-{region.border_side}" if region.border_side else ""
            yield f"border{side} {region.border_width:g} {names.get(region.border_color or '', region.border_color)}"
        yield from [names.get(region.shadow, region.shadow)] if region.shadow else []

    def lines(node: DesignNode, depth: int) -> Iterator[str]:
        region, is_label = node.region, [x.region for x in node.children] == [node.region] and node.region
        head = [node.name, f"<{node.component}>" * bool(node.component)]
        if node.component and node.component in told:
            own = [each for each in paint(region) if each not in told[node.component]] if region else []
            yield "  " * depth + " ".join(
                filter(None, [*head, *own, *_spacing(node, ("margin",)), *map(content, node.walk())])
            )
            return
        if node.component:
            told[node.component] = [*paint(region)] if region else []
        size = "fills" if node.is_filling else f"width {node.box.width:.0f}" if "width" in node.css else "hugs"
        if not node.children and node.kind != "text":
            size = f"{node.box.width:.0f}x{node.box.height:.0f}{' fills' * node.is_filling}"
        if region and node.kind == "text":
            parts = [*words(node, region), size * (size != "hugs")]
        else:
            parts = [
                node.flow * (len(node.children) > 1),
                content(node),
                size * bool(depth),
                *(paint(region) if region else ()),
            ]
        parts += [*_spacing(node), *(words(node.children[0], region) if is_label and region else ())]
        yield "  " * depth + " ".join(filter(None, [*head, *parts]))
        for each in node.backdrops:
            place = each.box.moved(-node.box.x, -node.box.y)
            yield f"{'  ' * depth}  behind: {each.name} {content(each)} {place}"
        for child in () if is_label else node.children:
            yield from lines(child, depth + 1)

    return list(lines(root, 0))


def picture_of(region: SpecRegion) -> str:
    if region.asset:
        whole = region.asset_box and region.asset_box.moved(-region.box.x, -region.box.y)
        fit = {"whole": "", "cover": " cover"}.get(region.asset_fit or "", f" cropped from {whole}")
        return f"{quoted(region.asset, 200)}{fit}" + f" tinted {region.asset_tint}" * bool(region.asset_tint)
    if region.icon:
        return f"icon {region.icon}"
    return f"-> {region.plate}" if region.plate else "artwork, in no icon set" * bool(region.is_artwork)


def _spacing(node: DesignNode, only: tuple[str, ...] = ("",)) -> Iterator[str]:
    for name, value in node.css.items():
        is_plain = (name, value) in (("align-items", "start"), ("align-self", "stretch"))
        if (
            name not in (*UNSAID, "--stand-in-shift")
            and name.startswith(only)
            and not is_plain
            and (name != "align-items" or len(node.children) > 1)
        ):
            value = re.sub(r"max\(.*100% - ([\d.]+)px\) / 2\)", r"[centered, max \1]", value)
            yield f"{SHORT_NAMES.get(name, name)} {value.replace('px', '')}"


def rough_outline(reading: CompReading, frame: Box) -> list[str]:
    """From the words and flat boxes alone. The deepest levels go first where there are too many."""
    things = [
        DesignNode("text", x.box, x.box, quoted(x.text, 40), look=round(x.stroke)) for x in reading.lines if x.upright
    ]
    boxes = (x for x in reading.surfaces if x.box.area < 0.95 * frame.area and min(x.box.width, x.box.height) >= 16)
    things += [DesignNode("box", each.box, each.box, f"box {each.fill}") for each in boxes]

    def lines(node: DesignNode, depth: int) -> Iterator[tuple[int, str]]:
        children, axis = node.children, int(node.flow != "row")
        gaps = [round(b.box.edges[axis] - a.box.edges[axis + 2]) for a, b in pairwise(children)]
        is_text = bool(children) and all(each.kind == "text" for each in children)
        if is_text and (len(children) == 1 or (axis and max(gaps) < children[0].box.height)):
            yield depth, f"{node.name or f'text of {len(children)} lines,'} {node.box}: {children[0].name}"
            return
        spaced = f", gaps {'/'.join(map(str, dict.fromkeys(gaps)))}" * (node.flow in ("row", "column") and bool(gaps))
        flow = f"{node.flow} of {len(children)}," * bool(gaps)
        yield depth, " ".join(filter(None, [node.name, flow, f"{node.box}{spaced}"]))
        for child in children:
            yield from lines(child, depth + 1)

    found = list(lines(tree_of(things, frame), 0))
    deepest = max((x for x in range(12) if sum(depth <= x for depth, _ in found) <= MOST_ROUGH_LINES), default=1)
    return ["  " * depth + text for depth, text in found if depth <= deepest][:MOST_ROUGH_LINES]
