"""One HTML page from a design's tree and tokens."""

import html
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from makeready.css.values import css_string
from makeready.design.layout import px
from makeready.design.texts import OTHER_COLOR, color_step
from makeready.design.tokens import is_pill
from makeready.design.tree import DesignNode
from makeready.design.typeset import generic_of
from makeready.models.design import DesignTokens
from makeready.models.spec import Spec, SpecRegion

RESET = """*, ::before, ::after { box-sizing: border-box; margin: 0 }
body * { flex-shrink: 0 }
img { display: block }
a { text-decoration: none }"""
BULLET = """.bulleted::before { content: ""; float: left; margin: var(--bullet-place); width: var(--bullet-size);
  aspect-ratio: 1; border-radius: 50%; background: var(--bullet) }"""
STAND_INS = {"letter-spacing": "--stand-in-spacing", "translate": "--stand-in-shift"}
Link = Callable[[str], str | None]
"""The URL of a workspace file from the draft's folder, if the file exists."""


class DraftView(NamedTuple):
    spec: Spec
    nodes: Mapping[DesignNode, DesignNode]
    """Those of the first view that it shows, and how."""


class Draft:
    def __init__(
        self, spec: Spec, root: DesignNode, tokens: DesignTokens, link: Link, views: Mapping[str, DraftView]
    ) -> None:
        self.spec, self.root, self.link, self.views = spec, root, link, views
        self.variables = tokens.colors | tokens.radii | tokens.shadows
        self.texts = [each for each in spec.regions if each.typesetting]
        sizes = {each.font_size or 0: 0 for each in self.texts}
        for each in self.texts:
            sizes[each.font_size or 0] += len(each.text or "")
        body = max(sizes, key=lambda size: sizes[size], default=0)
        self.headings = sorted((size for size in sizes if size > 1.15 * body), reverse=True)
        self.classes: dict[tuple[str, ...], str] = {}
        """By their rules: the first view's, then each other's. `&` stands for the selector."""
        self.stand_ins: list[str] = []

    def page(self) -> str:
        body = list(self._markup(self.root, 0))
        files = {
            (x.font_family or "", x.italic, file.weight): file.file
            for spec in (self.spec, *(each.spec for each in self.views.values()))
            for x in spec.regions
            for file in (x.typesetting.files if x.typesetting else ())
        }
        faces = [
            f"@font-face {{ font-family: {css_string(family)}; font-weight: {weight}; "
            f'font-style: {"italic" if italic else "normal"}; src: url("{url}") }}'
            for (family, italic, weight), file in files.items()
            if (url := self.link(file))
        ]
        variables = "".join(f"\n  --{name}: {value};" for name, value in self.variables.items())
        # A design tool lays letters out unhinted.
        is_hinted = any(each.typesetting and each.typesetting.is_hinted for each in self.texts)
        rules = [
            *faces,
            f":root {{{variables}\n}}",
            RESET,
            *[BULLET] * any(each.typesetting and each.typesetting.bullet for each in self.texts),
            *["html { text-rendering: geometricPrecision }"] * (not is_hinted),
        ]
        for at, query in enumerate(("", *self.views)):
            own = [
                x.replace("& ", f".{name} ", 1) for each, name in self.classes.items() for x in each[at].splitlines()
            ]
            rules += [f"@media {query} {{", *(f"  {each}" for each in own), "}"] if query else own
        rules += [
            "/* These only make the fallback lie as the design's face does. Delete them once that is loaded. */"
        ] * bool(self.stand_ins)
        title = max(self.texts, key=lambda each: each.font_size or 0).text or "" if self.texts else ""
        return "\n".join(
            [
                '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f"<title>{html.escape(' '.join(title.split()))}</title>",
                "<style>",
                "\n".join([*rules, *dict.fromkeys(self.stand_ins)]).replace("<", "\\3c "),
                "</style>",
                *body,
                "</html>\n",
            ]
        )

    def _variable(self, value: str) -> str:
        return next((f"var(--{name})" for name, each in self.variables.items() if each == value), value)

    def _class(self, node: DesignNode) -> str:
        """Nodes with the same rules share one."""
        css = self._css(node, self.spec, is_image=self._is_image(node))
        rules = (_rule("&", css), *(self._changed(node, css, each) for each in self.views.values()))
        if rules not in self.classes:
            stem = (node.component or node.name or node.flow) + "-label" * (node.kind == "text" and _is_control(node))
            stem, taken = "n" * stem[0].isdigit() + stem, {*self.classes.values()}
            names = (stem + f"-{number}" * (number > 1) for number in range(1, len(taken) + 2))
            self.classes[rules] = next(name for name in names if name not in taken)
        own = {name: f"var({each})" for name, each in STAND_INS.items() if each in css}
        self.stand_ins += _rule(f".{self.classes[rules]}", own).splitlines()
        return self.classes[rules]

    def _changed(self, node: DesignNode, css: dict[str, str], view: DraftView) -> str:
        if not (twin := view.nodes.get(node)):
            return _rule("&", {"display": "none"})
        own = self._css(twin, view.spec, is_image=self._is_image(node))
        if self._is_image(node) and self._url(twin) not in (None, self._url(node)):
            own["content"] = f'url("{self._url(twin)}")'
        if node.kind == "text" and color_step(*(str(x.region and x.region.color) for x in (node, twin))) < OTHER_COLOR:
            own["color"] = css["color"]
        changed = dict.fromkeys((name for name in css if name not in own and "--bullet" not in name), "unset")
        changed |= {name: value for name, value in own.items() if css.get(name) != value}
        rewraps = node.lines > 1 and not node.widths and (twin.widths or twin.lines == 1)
        return _rule("&", changed) + _rule("& br", {"display": "none"} if rewraps else {})

    def _url(self, node: DesignNode) -> str | None:
        return self.link(node.region.asset or node.region.plate or "") if node.region else None

    def _is_image(self, node: DesignNode) -> bool:
        is_plain = node.region and not node.region.asset_tint and node.region.asset_fit != "crop"
        return bool(is_plain and self._url(node) and not (node.children or node.backdrops))

    def _css(self, node: DesignNode, spec: Spec, *, is_image: bool) -> dict[str, str]:
        if node.kind == "text" and node.region:
            return self._type(node, node.region)
        css = node.css | self._paint(node, spec, layered=not is_image)
        if is_image and node.region:
            css |= {"width": "100%"} if node.is_filling and "flex" not in css else {}
            css |= {"min-width": "0"} if "flex" in css else {}
            css |= {"object-fit": "cover"} if node.region.asset_fit != "whole" else {}
        return css

    def _markup(self, node: DesignNode, depth: int) -> Iterator[str]:
        indent, region, name = "  " * depth, node.region, self._class(node)
        if node.kind == "text" and region:
            yield indent + self._text(node, region, name)
            return
        if region and self._is_image(node):
            words = PurePosixPath(region.asset or "").stem.replace("-", " ").replace("_", " ")
            yield f'{indent}<img class="{name}" src="{self._url(node)}" alt="{html.escape(words)}">'
            return
        tag = "body" if node is self.root else 'a href="#"' if _is_control(node) else "div"
        opening, closing = f'{indent}<{tag} class="{name}">', f"</{tag.split()[0]}>"
        inner = [line for child in node.children for line in self._markup(child, depth + 1)]
        yield from [opening, *inner, indent + closing] if inner else [opening + closing]

    def _paint(self, node: DesignNode, spec: Spec, *, layered: bool) -> dict[str, str]:
        region, css = node.region, dict[str, str]()
        pictures = [*node.backdrops[::-1], *[node] * (node.kind == "picture" and layered)]
        if region and region.asset_tint and len(region.asset_tint) == 7 and pictures == [node]:
            return {"background": region.asset_tint, "mask": self._layers(node, node)[-1]}
        if region and pictures == [node] and not self._url(node):
            pictures, css = [], {"background": self._patch(region)}
        layers = [layer for picture in pictures for layer in self._layers(picture, node)]
        gradient, fill = (region.gradient, region.fill) if region else (spec.gradient, spec.background)
        layers += [gradient or self._variable(fill)] if fill and (region or node.name == "page") else []
        css |= {"background": ", ".join(layers)} if layers else {}
        css |= {"min-height": "100vh"} if node.name == "page" else {}
        if not region:
            return css
        if (region.asset_tint or "").endswith("multiply") and pictures == [node]:
            css["background-blend-mode"] = "multiply, normal"
        if region.border_width:
            side = f"border-{region.border_side}" if region.border_side else "border"
            css[side] = f"{px(region.border_width)} solid {self._variable(region.border_color or 'currentcolor')}"
        if region.corners or region.radius:
            radius = "999px" if is_pill(region) else self._variable(px(region.radius or 0))
            css["border-radius"] = px(*region.corners) if region.corners else radius
            if any(x.kind != "text" and x.box.overlap(node.box.grown(-2)) < x.box.area for x in node.children):
                css["overflow"] = "hidden"
        return css | ({"box-shadow": self._variable(region.shadow)} if region.shadow else {})

    def _layers(self, picture: DesignNode, home: DesignNode) -> list[str]:
        """Of a background."""
        region = picture.region
        assert region
        url, whole = self._url(picture), region.asset_box or region.box
        image = f'url("{url}")' if url else "linear-gradient({0}, {0})".format(self._patch(region))
        place = f"{px(whole.x - home.box.x, whole.y - home.box.y)} / {px(whole.width, whole.height)}"
        place = "center / cover" if picture is home and region.asset_fit != "crop" else place
        veil = ["linear-gradient({0}, {0})".format(x.split()[0]) for x in [region.asset_tint] if x and len(x) > 7]
        return [f"{each} {place} no-repeat" for each in (*veil, image)]

    def _patch(self, region: SpecRegion) -> str:
        """Artwork that has no file yet is a patch of color. Its main color may be only its ground's."""
        main, *others = region.palette
        is_mark = region.kind == "chrome" and min(region.box.width, region.box.height) > 6
        is_page = self.spec.background.startswith("#") and color_step(main, self.spec.background) < 8
        return f"{region.icon.color if region.icon else others[0]}66" if others and (is_mark or is_page) else main

    def _type(self, node: DesignNode, region: SpecRegion) -> dict[str, str]:
        setting, family = region.typesetting, region.font_family or "sans-serif"
        assert setting
        stack = generic_of(family) if family == "sans-serif" else f"{css_string(family)}, {generic_of(family)}"
        css = dict(node.css)
        size = f"{px(region.font_size or 16)}/{css.pop('line-height')}"
        css["font"] = f"{'italic ' * bool(region.italic)}{region.font_weight} {size} {stack}"
        css["color"] = self._variable(region.color or "inherit")
        css |= {"letter-spacing": f"{region.letter_spacing:g}px"} if region.letter_spacing else {}
        css |= {"text-decoration": "underline"} if setting.is_underlined else {}
        css |= {} if node.widths else {"white-space": "nowrap"}
        if setting.stand_in_spacing not in (None, region.letter_spacing):
            css["--stand-in-spacing"] = f"{setting.stand_in_spacing:g}px"
        if dot := setting.bullet:
            across, down = px(dot.box.x - node.box.x), px(dot.box.y - node.box.y)
            css["--bullet"] = self._variable(dot.color)
            css |= {"--bullet-size": px(dot.box.width), "--bullet-place": f"{down} 0 0 {across}"}
        return css

    def _text(self, node: DesignNode, region: SpecRegion, name: str) -> str:
        setting = region.typesetting
        assert setting
        pieces = [
            (
                run,
                html.escape(run.text),
                " " if run is not line.runs[-1] else " <br>" if not node.widths else " " * (run.text[-1:] != "-"),
            )
            for line in setting.lines
            for run in line.runs
        ]
        words = ""
        for (weight, color), alike in groupby(pieces, lambda piece: (piece[0].weight, piece[0].color)):
            *others, (_, last, after) = alike
            text = "".join(text + space for _, text, space in others) + last
            own = [f"font-weight: {weight}"] * (weight != region.font_weight)
            own += [f"color: {self._variable(color)}"] * (color != region.color)
            words += (f'<span style="{html.escape("; ".join(own))}">{text}</span>' if own else text) + after
        rank = self.headings.index(region.font_size) if region.font_size in self.headings else None
        tag = "span" if _is_control(node) else "p" if rank is None else f"h{min(rank + 1, 6)}"
        return f'<{tag} class="{name}{" bulleted" * bool(setting.bullet)}">{words.removesuffix("<br>").strip()}</{tag}>'


def _rule(selector: str, css: Mapping[str, str]) -> str:
    return f"{selector} {{ {'; '.join(f'{name}: {value}' for name, value in css.items())} }}\n" * bool(css)


def _is_control(node: DesignNode) -> bool:
    return bool(node.region and node.region.kind == "control")
