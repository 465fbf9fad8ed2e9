"""Find the templates and objects that hold styles, and list their declarations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from makeready.css.properties import is_custom, longhands
from makeready.source.code.nodes import Code
from makeready.source.code.tags import Tag
from makeready.source.code.values import Values, arguments_of
from makeready.source.outline import Block, outline

_MAKER = re.compile(r"(styled|css|createGlobalStyle|injectGlobal|glob|style|makeStyles|createUseStyles)\b")
_STYLED_IMPORT = re.compile(r"""import\s+(\w+)[^;"']*from\s*["'](?:@emotion/styled|styled-components)["']""")
_SIDES = {"": "", "t": "-top", "r": "-right", "b": "-bottom", "l": "-left", "x": "-inline", "y": "-block"}
# The short keys of MUI's and Theme UI's `sx`.
SX_KEYS = {
    **{f"{box[0]}{letter}": box + side for box in ("margin", "padding") for letter, side in _SIDES.items()},
    **{f"{box}{axis.upper()}": box + _SIDES[axis] for box in ("margin", "padding") for axis in "xy"},
    "bgcolor": "background-color",
}
_BREAKPOINT_KEYS = {"xs", "sm", "md", "lg", "xl", "base"}
MOST_DEFINITIONS = 60


@dataclass(frozen=True)
class StyleEntry:
    """A declaration. Its value is an object's expression, or a stretch of a template."""

    body: "Body"
    name: str
    preludes: tuple[str, ...]
    start: int
    value_start: int
    end: int
    expression: Code | None = None

    @property
    def written(self) -> str:
        return self.body.code.file.text[self.value_start : self.end]


@dataclass(frozen=True)
class Body:
    code: Code
    values: Values
    is_sx: bool = False

    @property
    def is_template(self) -> bool:
        return self.code.kind == "template_string"

    @property
    def name(self) -> str | None:
        """Of the variable that holds it."""
        declarators = (each for each in self.code.ancestors() if each.kind in ("variable_declarator", "jsx_attribute"))
        return next((each.said("name") or None for each in declarators), None)

    @cached_property
    def block(self) -> Block:
        return outline(self.code.file.text, self.code.start + 1, self.code.end - 1, "template")

    @cached_property
    def settings(self) -> list[StyleEntry]:
        if not self.is_template:
            return list(self._of_object(self.code, ()))
        return [
            StyleEntry(
                self, each.name, tuple(block.preludes), each.start, each.value_start, each.value_start + len(each.value)
            )
            for block in self.block.walk()
            for each in block.declarations
        ]

    def _of_object(self, table: Code, preludes: tuple[str, ...], depth: int = 0) -> Iterator[StyleEntry]:
        for part in table.parts if depth < 6 else ():
            key, value = part.said("key") or part.text, part.field("value") or part
            if part.kind == "spread_element":
                spread = (each for each in self.values.of(part) if each.kind == "object")
                yield from (each for other in spread for each in self._of_object(other, preludes, depth + 1))
            elif value.kind == "object" and not {each.said("key") for each in value.parts} <= _BREAKPOINT_KEYS:
                yield from self._of_object(value, (*preludes, key), depth + 1)
            elif part.kind in ("pair", "shorthand_property_identifier"):
                name = SX_KEYS[key] if self.is_sx and key in SX_KEYS else css_name(key)
                yield StyleEntry(self, name, preludes, part.start, value.start, value.end, value)

    def setting_any(self, names: Iterable[str]) -> list[StyleEntry]:
        wanted = set(names)
        return [each for each in self.settings if not wanted.isdisjoint(longhands(each.name))]


def css_name(key: str) -> str:
    return key if is_custom(key) else re.sub(r"[A-Z]", lambda found: f"-{found[0].lower()}", key)


def bodies_given(tag: Tag, attribute: str, values: Values) -> list[Body]:
    """The objects and templates that an attribute of `tag` may be given."""
    codes = [code for each in tag.named(attribute) for code in each.content.codes]
    given = list(values.results(value for code in codes for value in values.of(code)))
    given += values.results(values.members((each for each in given if each.kind == "array"), None))
    objects = [Body(each, values, attribute == "sx") for each in given if each.kind == "object"]
    return objects + [body for each in given for body in bodies_in(each, values)]


def bodies_behind(tag: Tag, values: Values) -> list[Body]:
    """Those that style `tag`, the strongest first: its own attributes', its component's, then that one's bases'."""
    found = [body for name in ("sx", "css") for body in bodies_given(tag, name, values)]
    stem, _, member = tag.name.partition(".")
    made = values.bound(tag.code, stem) if tag.code and tag.is_component else []
    waiting = list(values.members(made, member) if member else made)
    waiting += [value for each in tag.named("class") for code in each.content.codes for value in values.of(code)]
    for place, code in enumerate(waiting):
        if place < MOST_DEFINITIONS and (inner := bodies_in(code, values)):
            found += inner
            waiting += [value for name in code.find("identifier") for value in values.of(name) if value not in waiting]
    return list(dict.fromkeys(found))


def bodies_in(code: Code, values: Values) -> list[Body]:
    """Those that `styled`, `css` and their like are given within `code`. A component's function is not looked into."""
    if code.kind in ("function_declaration", "arrow_function", "class_declaration"):
        return []
    found = []
    for each in code.find("template_string", "call_expression"):
        if each.kind == "template_string" and _is_css(each):
            found.append(Body(each, values))
        elif (
            each.kind == "call_expression"
            and _is_made(each)
            and each.said("function") not in ("styled", *_STYLED_IMPORT.findall(each.file.text))
            and not each.said("function").endswith(("attrs", "withConfig"))
        ):
            given = values.results(value for argument in arguments_of(each) for value in values.of(argument))
            found += [Body(value, values) for value in given if value.kind == "object"]
    return found


def _is_made(call: Code) -> bool:
    """By `styled` or its like, under whichever name the file imports it."""
    names = _STYLED_IMPORT.findall(call.file.text)
    return bool(_MAKER.match(call.text)) or call.text.startswith(tuple(name + mark for name in names for mark in ".("))


def _is_css(template: Code) -> bool:
    """With type arguments, as in styled.p<Props>`...`, the grammar sees a comparison."""
    holder = template.parent
    if holder and holder.kind in ("call_expression", "binary_expression") and _is_made(holder):
        return True
    outer = next((each for each in template.ancestors() if each.kind == "template_string"), None)
    return bool(outer and _is_css(outer) and re.search(r"[\w-]\s*:[^;]+;", template.text))
