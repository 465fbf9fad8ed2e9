"""The strings from which a tag's classes are put together: attributes, `cn()`, templates, `cva` variants, data."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from makeready.source.code.nodes import FUNCTIONS, Code
from makeready.source.code.stretches import Stretch, stretches_of
from makeready.source.code.tags import SPREAD, Attribute, Tag
from makeready.source.code.values import Trail, Values, arguments_of

_MERGING = re.compile(r"\btwMerge\b|\b(extendT|createT)ailwindMerge\b|^tv$")


@dataclass(frozen=True)
class ClassList:
    stretch: Stretch
    code: Code | None = None
    """The literal in a script that it is part of."""
    choice: Code | None = None
    """What picks one of several lists, of which this is one: a condition, a table of variants, an array of data."""
    is_optional: bool = False
    is_bare: bool = False
    """It has no quotation marks around it, as an object's key or Svelte's `class:` may have none."""

    @property
    def is_literal(self) -> bool:
        return self.code is None and not self.is_optional

    @cached_property
    def names(self) -> dict[str, tuple[int, int]]:
        """Each whole class, with its start and end. One that an expression completes is left out."""
        text, start, end = self.stretch.file.text, self.stretch.start, self.stretch.end
        open_start, open_end = text[start - 1] == "}", text.startswith(("${", "{", "<%", "<?"), end)
        words = re.compile(r"\S+").finditer(text, start, end)
        whole = (
            each
            for each in words
            if not (open_start and each.start() == start) and not (open_end and each.end() == end)
        )
        return {each[0]: each.span() for each in whole}


def class_attributes(tag: Tag) -> list[Attribute]:
    return [each for each in tag.attributes if each.bare_name == "class" or each.name.startswith("class:")]


def class_lists(tag: Tag, values: Values) -> list[ClassList]:
    """In the order in which they are joined, as far as the source shows it."""
    lists = []
    for attribute in class_attributes(tag):
        if attribute.name.startswith("class:") and not tag.file.name.endswith(".astro"):
            name = Stretch(tag.file, attribute.start + len("class:"), attribute.start + len(attribute.name), "markup")
            lists.append(ClassList(name, is_optional=True, is_bare=True))
            continue
        lists += [ClassList(each, is_bare=each.quotes == " ") for each in attribute.content.stretches]
        lists += [each for code in attribute.content.codes for each in _within(code, values, ())]
    return list(dict.fromkeys(lists))


def _within(code: Code, values: Values, trail: Trail) -> Iterator[ClassList]:
    if code in trail:
        return
    trail, found = (*trail, code), list(values.results(values.of(code)))
    is_sum = any(each.said("operator") == "+" for each in code.find("binary_expression"))
    is_optional = any(each.kind == "binary_expression" for each in (code, *code.parts[:1])) and not is_sum
    for value in found:
        for each in _of_value(value, values, trail):
            if len(found) > 1 and not is_sum:
                each = replace(each, choice=each.choice or code, is_optional=True)
            yield replace(each, is_optional=True) if is_optional else each


def _of_value(value: Code, values: Values, trail: Trail) -> Iterator[ClassList]:
    def within(codes: Iterable[Code | None]) -> Iterator[ClassList]:
        return (each for code in codes if code for each in _within(code, values, trail))

    if value.kind in ("string", "template_string"):
        yield from (ClassList(each, value) for each in stretches_of(value))
        yield from within(each for each in value.parts if each.kind == "template_substitution")
    elif value.kind == "array":
        yield from within(value.parts)
    elif value.kind == "call_expression" and (callee := value.field("function")):
        # Of `[...].join(" ")` the array counts. Of a function, what it returns, unless it only joins its arguments.
        yield from within([callee.field("object") if callee.said("property") else callee, *arguments_of(value)])
    elif value.kind == "object":
        yield from _of_object(value, values, trail)


def _of_object(table: Code, values: Values, trail: Trail) -> Iterator[ClassList]:
    is_variant = table.keys[-2:-1] == ["variants"]
    for pair in (each for each in table.parts if each.kind == "pair" and each.said("key") != "defaultVariants"):
        key, value = pair.parts[0], pair.parts[-1]
        inner = list(_within(value, values, trail)) if value.kind not in FUNCTIONS else []
        if is_variant or "compoundVariants" in table.keys:
            inner = [replace(each, choice=table if is_variant else None, is_optional=True) for each in inner]
        yield from inner
        if key.kind == "string" and not inner:
            yield from (ClassList(each, key, is_optional=True) for each in stretches_of(key))
        elif not inner and key.kind == "property_identifier":
            yield ClassList(Stretch(key.file, key.start, key.end, "script", "'"), key, is_optional=True, is_bare=True)


def passes_classes_on(tag: Tag) -> bool:
    """Whether a class that is given to the component which writes `tag` ends up on it."""
    if tag.file.name.endswith(".vue") and tag.parent and tag.parent.name == "template" and not tag.parent.parent:
        return True
    attributes = class_attributes(tag)
    if any(
        re.search(r"\b(className|class|klass|classes)\b", code.text)
        for each in attributes
        for code in each.content.codes
    ):
        return True
    return not attributes and bool(tag.named(SPREAD))


def merges_classes(tag: Tag, values: Values) -> bool:
    """Whether its classes go through tailwind-merge, which keeps only the last for each property."""
    calls = [
        call for each in class_attributes(tag) for code in each.content.codes for call in code.find("call_expression")
    ]
    for callee in filter(None, (each.field("function") for each in calls)):
        made = list(values.of(callee))
        if any(_MERGING.search(each.said("function") or each.text) for each in (callee, *made)):
            return True
        # By shadcn/ui's convention, where the helper comes from a package.
        if callee.text == "cn" and not made:
            return True
    return False
