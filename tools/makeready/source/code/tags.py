"""A tag as it is written, in JSX or in a template."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from makeready.models.repair import Source
from makeready.source.code.nodes import Code
from makeready.source.code.stretches import Stretch, stretches_of
from makeready.source.project import File

SPREAD = "..."


@dataclass(eq=False)
class TagContent:
    """Literal text, and the expressions between it. Those are parsed when first asked for."""

    stretches: list[Stretch] = field(default_factory=list)
    holes: list[Callable[[], Code]] = field(default_factory=list)

    @cached_property
    def codes(self) -> list[Code]:
        return [parse() for parse in self.holes]

    @property
    def words(self) -> str:
        return " ".join(filter(None, (each.words for each in self.stretches)))


@dataclass(eq=False)
class Attribute:
    name: str
    start: int
    end: int
    content: TagContent

    @property
    def bare_name(self) -> str:
        """Without Vue's mark for an expression, and with React's name for `class` put back."""
        name = self.name.removeprefix("v-bind").removeprefix(":")
        return "class" if name == "className" else name.lower()


@dataclass(eq=False)
class Tag:
    file: File
    name: str
    start: int
    end: int
    """Of the opening tag."""
    parent: "Tag | None"
    attributes: list[Attribute]
    content: TagContent = field(default_factory=TagContent)
    code: Code | None = None
    """Its node, if it is JSX."""

    @property
    def is_component(self) -> bool:
        """Whether the element that it draws may have another name."""
        if self.file.name.endswith(".vue") and ("-" in self.name or self.name == "component"):
            return True
        shouted = self.name.isupper() and self.file.name.lower().endswith((".html", ".htm"))
        return not shouted and (not self.name[:1].islower() or "." in self.name or self.name.startswith("svelte:"))

    @property
    def component(self) -> str:
        """The name of the component that writes it."""
        for scope in self.code.ancestors() if self.code else []:
            if (
                scope.kind in ("function_declaration", "class_declaration", "variable_declarator")
                and scope.said("name")[:1].isupper()
            ):
                return scope.said("name")
        return self.file.path.stem

    @property
    def label(self) -> str | None:
        """What its author would call it: a component's outermost tag goes by the component. In HTML a selector does."""
        if self.file.name.lower().endswith((".html", ".htm")):
            return None
        is_nested = any(each.name != "template" for each in self.ancestors())
        is_nested |= bool(self.code and any(each.kind == "jsx_element" for each in self.code.ancestors()))
        is_root = not is_nested and (self.code is not None or self.file.name.endswith(".vue"))
        return self.component if is_root else f"<{self.name}> in {self.component}"

    def source(self, note: str | None = None) -> Source:
        return self.file.source(self.start, note)

    def named(self, *names: str) -> list[Attribute]:
        return [each for each in self.attributes if each.bare_name in names]

    def ancestors(self) -> Iterator["Tag"]:
        each = self.parent
        while each:
            yield each
            each = each.parent

    @property
    def attributes_end(self) -> int:
        """Where one more attribute would go: before a spread that closes the list, as authors have it."""
        own = [each.end for each in self.attributes if each.name != SPREAD]
        return own[-1] if own else self.start + 1 + len(self.name)


def jsx_tags(root: Code, parent: Tag | None = None) -> list[Tag]:
    tags: dict[Code, Tag] = {}
    for element in root.find("jsx_element", "jsx_self_closing_element"):
        opening = element.field("open_tag") or element
        if not (name := opening.said("name")):
            continue
        above = next((tags[each] for each in element.ancestors() if each in tags), parent)
        attributes = [_attribute(each) for each in opening.parts if each.kind in ("jsx_attribute", "jsx_expression")]
        tags[element] = Tag(root.file, name, opening.start, opening.end, above, attributes, _children(element), element)
    return list(tags.values())


def _given(code: Code) -> Callable[[], Code]:
    return lambda: code


def _attribute(code: Code) -> Attribute:
    if code.kind == "jsx_expression":
        return Attribute(SPREAD, code.start, code.end, TagContent([], [_given(code)]))
    name, *values = code.parts
    literal = [stretch for each in values if each.kind == "string" for stretch in stretches_of(each)]
    computed = [_given(each) for each in values if each.kind != "string"]
    return Attribute(name.text, code.start, code.end, TagContent(literal, computed))


def _children(element: Code) -> TagContent:
    marks = [each for each in element.parts if each.kind.startswith("jsx_") and each.kind != "jsx_text"]
    if element.kind != "jsx_element":
        return TagContent()
    gaps = [Stretch(element.file, one.end, other.start, "jsx") for one, other in pairwise(marks)]
    holes = [_given(each) for each in marks if each.kind == "jsx_expression"]
    return TagContent([each for each in gaps if each.written.strip()], holes)
