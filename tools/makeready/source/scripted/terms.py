"""The literals that a style's expression may come to, and how another value is written in the place of one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from makeready.css.values import decimal, pixels
from makeready.source.code.nodes import Code
from makeready.source.code.stretches import script_text, stretches_of
from makeready.source.code.values import Values
from makeready.source.notation import in_notation

# React and Emotion add `px` to a number for any other property.
UNITLESS = {
    "line-height", "font-weight", "opacity", "z-index", "order", "flex", "flex-grow", "flex-shrink", "aspect-ratio",
    "grid-column", "grid-row", "zoom",
}  # fmt: skip
_BRANCHING = ("parenthesized_expression", "template_substitution", "jsx_expression", "program", "expression_statement")


@dataclass(frozen=True)
class Branch:
    """`term` stands in the declaration. `literal` is the term itself, or the token that it names."""

    term: Code
    literal: Code

    @property
    def is_token(self) -> bool:
        return not (self.literal.file is self.term.file and self.term.start <= self.literal.start < self.term.end)

    def css(self, unit: float | None) -> str:
        """A number counts `unit` pixels, or has no unit if that is None."""
        if self.literal.kind in ("string", "template_string"):
            return " ".join(each.words for each in stretches_of(self.literal))
        number = float(self.literal.text.replace(" ", ""))
        return decimal(number) if unit is None or not number else f"{decimal(number * unit)}px"


def branches(expression: Code, values: Values) -> list[Branch]:
    found = [
        Branch(term, literal)
        for term in _terms(expression)
        for literal in list(values.of(term)) or _of_theme(term, values)
    ]
    return [each for each in found if _is_literal(each.literal)]


def _is_literal(code: Code) -> bool:
    if code.kind == "template_string":
        return "${" not in code.text
    return code.kind == "string" or re.fullmatch(r"-?\s*\d*\.?\d+", code.text) is not None


def _terms(code: Code) -> Iterator[Code]:
    inner = [code]
    if code.kind in _BRANCHING:
        inner = code.parts[:1]
    elif code.kind == "ternary_expression" or (code.kind == "binary_expression" and code.said("operator") == "&&"):
        inner = code.parts[1:]
    elif code.kind == "binary_expression" and code.said("operator") in ("||", "??"):
        inner = code.parts
    elif code.kind == "arrow_function":
        inner = [each.parts[0] for each in code.find("return_statement") if each.parts] or code.parts[-1:]
    elif code.kind == "object":
        inner = [each.parts[-1] for each in code.parts if each.kind == "pair"]
    yield from (term for each in inner for term in ([each] if each == code else _terms(each)))


def theme_path(term: Code) -> list[str]:
    """The keys after `theme` in such as `props.theme.colors["brand"]`."""
    path = re.fullmatch(r"(?:\w+\.)?theme((?:\??\.\w+|\[[\"']?[\w-]+[\"']?\])+)", term.text)
    return re.findall(r"[\w-]+", path[1]) if path else []


def _of_theme(term: Code, values: Values) -> list[Code]:
    """A provider hands the theme over when the page runs, so any object with those keys may be it."""
    if not (path := theme_path(term)):
        return []
    found: list[Code] = []
    for document in values.documents.mentioning(path[0]):
        for first in (
            each
            for each in document.find("pair", "shorthand_property_identifier")
            if (each.said("key") or each.text) == path[0]
        ):
            held = list(values.of(first.field("value") or first))
            for key in path[1:]:
                held = list(values.members(held, key))
            found += held
    return list(dict.fromkeys(found))


def as_literal(value: str, like: Code | None, unit: float | None, quote: str = '"') -> str:
    """JavaScript for a CSS value, as a number where `like` is one or is missing, and the value can be."""
    if like and like.kind in ("string", "template_string"):
        stretch = stretches_of(like)[0]
        return like.text[0] + stretch.spelled(in_notation(value, stretch.words)) + like.text[0]
    if unit and (length := pixels(value)) is not None and (unit == 1 or length / unit % 0.25 == 0):
        return decimal(length / unit)
    if re.fullmatch(r"-?\d*\.?\d+", value) and (unit is None or value == "0"):
        return value
    return quote[0] + script_text(value, quote) + quote[0]


def quote_in(code: Code) -> str:
    """The marks that a new string near `code` gets, as `script_text` takes them."""
    if code.file.name.endswith(".vue"):
        return "'\""
    *_, root = code, *code.ancestors()
    marks = [each.text[0] for each in root.find("string") if not (each.parent and each.parent.kind == "jsx_attribute")]
    return "'" if marks.count("'") > marks.count('"') else '"'
