"""The tags of HTML, Vue, Svelte, Astro and server templates. One grammar reads all, once expressions are masked."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import partial

import tree_sitter_html
from tree_sitter import Language, Node, Parser

from makeready.source.braces import past_closing_brace
from makeready.source.code.nodes import Code, parsable, parse_expression, parse_program
from makeready.source.code.stretches import Stretch
from makeready.source.code.tags import SPREAD, Attribute, Tag, TagContent, jsx_tags
from makeready.source.project import COMPONENT_SUFFIXES, File

_HTML = Language(tree_sitter_html.language())
_RAW = r"<!--.*?-->|<script\b[^>]*[^/]>.*?</script|<script>.*?</script|<style\b.*?</style"
_SERVER_EXPRESSION = r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<%.*?%>|<\?.*?\?>"
_FRONT_MATTER = re.compile(r"\A\ufeff?\s*---(.*?)^---", re.DOTALL | re.MULTILINE)
_BLOCK_KEYWORD = re.compile(r"[#:@/]\w+( if)?|\.\.\.|")
_VOID = re.compile(rb"<(area|br|col|embed|hr|img|input|link|meta|source|track|wbr)[\s/>]", re.IGNORECASE)
Span = tuple[int, int]


@dataclass
class ParsedTemplate:
    """The stretch of `file` from `start` to `end`. `quote` is a backtick where that is a script's template string."""

    file: File
    start: int
    end: int
    quote: str = ""
    tags: list[Tag] = field(default_factory=list)
    scripts: list[Span] = field(default_factory=list)
    _holes: list[Span] = field(default_factory=list)

    def __post_init__(self) -> None:
        content = bytearray(b" " * self.start + parsable(self.file.text[self.start : self.end]))
        if self.file.name.endswith(".astro") and (front := _FRONT_MATTER.match(self.file.text)):
            self.scripts.append(front.span(1))
            self.start, content[: front.end()] = front.end(), b" " * front.end()
        self._find_holes()
        for start, end in self._holes:
            content[start:end] = b"_" * (end - start)
        # The grammar ignores case, and would take a `<Link>` or an `<Input>` for an element that has no content.
        masked = re.sub(rb"(</?)[A-Z]", rb"\1x", content) if self.file.name.endswith(COMPONENT_SUFFIXES) else content
        waiting: list[tuple[Node, Tag | None]] = [(Parser(_HTML).parse(bytes(masked)).root_node, None)]
        while waiting:
            node, parent = waiting.pop()
            if node.type in ("start_tag", "self_closing_tag") and node.parent and node.parent.type == "ERROR":
                self._tag(node, parent)
            elif node.type in ("element", "script_element"):
                parent = self._element(node, parent)
            waiting += [(each, parent) for each in reversed(node.named_children)]

    def programs(self) -> list[Code]:
        return [parse_program(self.file, *span) for span in self.scripts]

    def _find_holes(self) -> None:
        braced = self.file.name.endswith((".svelte", ".astro"))
        opening = r"\$\{" if self.quote else r"\{" if braced else _SERVER_EXPRESSION
        pattern, at = re.compile(f"{_RAW}|({opening})", re.DOTALL | re.IGNORECASE), self.start
        while found := pattern.search(self.file.text, at, self.end):
            at = found.end()
            if found[1]:
                at = past_closing_brace(self.file.text, at - 1, self.end) if braced or self.quote else at
                self._holes.append((found.start(), at))

    def _element(self, node: Node, parent: Tag | None) -> Tag:
        opening, *inner = node.named_children
        tag = self._tag(opening, parent)
        if node.type == "script_element":
            self.scripts += [each.byte_range for each in inner if each.type == "raw_text"]
            return tag
        if _is_void(node):
            return tag
        marks = [
            (each.named_children[0] if _is_void(each) else each).byte_range
            for each in inner
            if each.type not in ("text", "entity", "ERROR")
        ]
        starts, ends = [opening.end_byte, *(end for _, end in marks)], [*(start for start, _ in marks), node.end_byte]
        parts = [self._content(start, end) for start, end in zip(starts, ends, strict=True)]
        stretches = [each for part in parts for each in part.stretches if each.written.strip()]
        tag.content = TagContent(stretches, [each for part in parts for each in part.holes])
        if self.file.name.endswith(".astro"):
            self.tags += [each for code in tag.content.codes for each in jsx_tags(code, tag)]
        return tag

    def _tag(self, opening: Node, parent: Tag | None) -> Tag:
        name = self.file.text[slice(*opening.named_children[0].byte_range)]
        attributes = [self._attribute(each) for each in opening.named_children if each.type == "attribute"]
        self.tags.append(Tag(self.file, name, opening.start_byte, opening.end_byte, parent, attributes))
        return self.tags[-1]

    def _attribute(self, node: Node) -> Attribute:
        key, *values = node.named_children
        name = self.file.text[slice(*key.byte_range)]
        if name.startswith("{"):
            name, values = SPREAD if name.startswith("{...") else name.strip("{}"), [key]
        content = TagContent()
        for value in values[:1]:
            quote = self.file.text[value.start_byte] if value.type == "quoted_attribute_value" else ""
            start, end = value.start_byte + len(quote), value.end_byte - len(quote)
            if name.startswith((":", "v-bind")):
                content = TagContent([], [partial(parse_expression, self.file, start, end)])
            else:
                content = self._content(start, end, quote or " ")
                content.stretches = [each for each in content.stretches if quote or each.written]
        return Attribute(SPREAD if name == "v-bind" else name, *node.byte_range, content)

    def _content(self, start: int, end: int, quote: str = "") -> TagContent:
        """A space as `quote` stands for an attribute's value that has no marks around it."""
        holes = self._holes[bisect_left(self._holes, (start,)) : bisect_left(self._holes, (end,))]
        spans = zip([start, *(each for _, each in holes)], [*(each for each, _ in holes), end], strict=True)
        stretches = [Stretch(self.file, *span, "markup", quote + self.quote) for span in spans]
        return TagContent(stretches, [partial(self._expression, *each) for each in holes])

    def _expression(self, start: int, end: int) -> Code:
        marks = 1 if self.file.name.endswith((".svelte", ".astro")) else 2
        keyword = _BLOCK_KEYWORD.match(self.file.text, start + marks)
        return parse_expression(self.file, keyword.end() if keyword else start, end - (1 if self.quote else marks))


def _is_void(node: Node) -> bool:
    """The grammar makes the text that follows such a tag its content."""
    return node.type == "element" and bool(_VOID.match(node.named_children[0].text or b""))
