"""JavaScript and TypeScript as tree-sitter reads them, with offsets that count the file's characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from makeready.source.project import File

_TSX = Language(tree_sitter_typescript.language_tsx())
_TYPESCRIPT = Language(tree_sitter_typescript.language_typescript())
# The grammars reject a bare `&` in markup's text. In code, `|` parses wherever `&` does.
_PARSABLE = str.maketrans({"\ufeff": " ", "\r": "\n", "\0": " ", "&": "|"})
FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")


def parsable(text: str) -> bytes:
    """One byte for each character, so that a node's offsets are those of the text."""
    return re.sub(r"[^\0-\x7f]", "_", text.translate(_PARSABLE)).encode()


@dataclass(frozen=True)
class Code:
    file: File
    node: Node

    @property
    def kind(self) -> str:
        return self.node.type

    @property
    def start(self) -> int:
        return self.node.start_byte

    @property
    def end(self) -> int:
        return self.node.end_byte

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def parts(self) -> list["Code"]:
        return [Code(self.file, each) for each in self.node.named_children if each.type != "comment"]

    @property
    def parent(self) -> "Code | None":
        return Code(self.file, self.node.parent) if self.node.parent else None

    def field(self, name: str) -> "Code | None":
        found = self.node.child_by_field_name(name)
        return Code(self.file, found) if found else None

    def said(self, name: str) -> str:
        """The text of a field, without quotation marks."""
        found = self.field(name)
        return found.text.strip("\"'") if found else ""

    def ancestors(self) -> Iterator["Code"]:
        each = self.parent
        while each:
            yield each
            each = each.parent

    def find(self, *kinds: str) -> Iterator["Code"]:
        """Itself and what it holds, of those kinds, in the order of the text."""
        waiting = [self.node]
        while waiting:
            node = waiting.pop()
            if node.type in kinds:
                yield Code(self.file, node)
            waiting += reversed(node.named_children)

    @property
    def keys(self) -> list[str]:
        """The names under which objects and variables hold it, outermost first."""
        fields = {"pair": "key", "variable_declarator": "name"}
        return [each.said(fields[each.kind]) for each in self.ancestors() if each.kind in fields][::-1]


def parse_program(file: File, start: int, end: int) -> Code:
    return _parsed(file, b" " * start + parsable(file.text[start:end]))


def parse_expression(file: File, start: int, end: int) -> Code:
    """Put in parentheses, since an object would else be read as a block."""
    code = parsable(file.text[start:end])
    if not start:
        # There is no room for a parenthesis before a JSON file, but the grammar takes quoted keys for an object's.
        return _parsed(file, code)
    return _parsed(file, b" " * (start - 1) + b"(" + code + b")")


def _parsed(file: File, content: bytes) -> Code:
    language = _TYPESCRIPT if file.name.endswith((".ts", ".mts", ".cts")) else _TSX
    return Code(file, Parser(language).parse(content).root_node)
