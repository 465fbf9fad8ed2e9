"""The blocks and declarations of CSS, SCSS or Less text, with their offsets.

tinycss2 gives no end offsets and rewrites line ends, so it cannot guide an edit that keeps every other byte.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Syntax = Literal["css", "scss", "attribute"]

_COMMENT = r"/\*.*?(?:\*/|\Z)"
_LINE_COMMENT = r"//[^\r\n]*"
_OPAQUE = r"""\\.|"(?:\\\r\n|\\.|[^"\\\n])*"|'(?:\\\r\n|\\.|[^'\\\n])*'|url\(\s*+(?!["'])(?:\\.|[^)\\])*\)"""
_EXTRAS: dict[Syntax, tuple[str, str]] = {
    "css": (_COMMENT, _OPAQUE),
    "scss": (f"{_COMMENT}|{_LINE_COMMENT}", _OPAQUE + r"|[#@]\{[^{}]*\}"),
    "attribute": (_COMMENT, _OPAQUE + r"|&#?\w+;"),
}
_TOKENS = {
    syntax: re.compile(rf"(?P<comment>{comment})|{opaque}|(?P<mark>[{{}};()])|[\w-]+|[^\s\ufeff]", re.DOTALL | re.I)
    for syntax, (comment, opaque) in _EXTRAS.items()
}
_NAME = re.compile(rf"([$@*]?(?:[\w-]|\\.|[#@]\{{[^{{}}]*\}})+)(?:\s|{_COMMENT})*+:\s*", re.DOTALL)
_INCLUSION = re.compile(r"(@include|@apply)\s+")
_FLAG = re.compile(r"\s*!\s*(important|default)\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Declaration:
    """`@include` and `@apply` count as declarations, since they stand for some."""

    name: str
    value: str
    important: bool
    start: int
    value_start: int
    end: int
    """Past any `!important`, and before the semicolon."""


@dataclass(eq=False)
class Block:
    prelude: str
    start: int
    """Of its body, just past the brace."""
    end: int
    parent: "Block | None" = None
    declarations: list[Declaration] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)

    def walk(self) -> Iterator["Block"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def preludes(self) -> list[str]:
        """Outermost first."""
        return [*self.parent.preludes, self.prelude] if self.parent else []


def syntax_of(file: str) -> Syntax:
    return "scss" if file.lower().endswith((".scss", ".less")) else "css"


def outline(text: str, start: int = 0, end: int | None = None, syntax: Syntax = "css") -> Block:
    """What stands from `start` to `end`, or to the brace that closes the block in which `start` lies."""
    end = len(text) if end is None else end
    root = block = Block("", start, end)
    first: int | None = None
    last = depth = 0
    for token in _TOKENS[syntax].finditer(text, start, end):
        mark = token["mark"]
        if token["comment"]:
            continue
        if not mark or mark in "()" or (depth and mark == ";"):
            depth = max(0, depth + (mark == "(") - (mark == ")"))
            first, last = token.start() if first is None else first, token.end()
            continue
        if mark == "{":
            block.children.append(Block("" if first is None else text[first:last], token.end(), end, block))
            block = block.children[-1]
        else:
            block.declarations += _declared(text, first, last)
        first, depth = None, 0
        if mark == "}":
            block.end = token.start()
            if block.parent is None:
                return root
            block = block.parent
    block.declarations += _declared(text, first, last)
    return root


def _declared(text: str, start: int | None, end: int) -> list[Declaration]:
    head = None if start is None else _INCLUSION.match(text, start, end) or _NAME.match(text, start, end)
    if head is None:
        return []
    flag = _FLAG.search(text, head.end(), end)
    name = head[1] if head[1].startswith(("--", "$", "@")) else head[1].lower()
    value = text[head.end() : flag.start() if flag else end]
    return [Declaration(name, value, bool(flag and flag[1].lower() == "important"), head.start(), head.end(), end)]


def components(value: str) -> list[tuple[int, int]]:
    """Start and end of each word, string, function, comma and slash of a value."""
    spans: list[tuple[int, int]] = []
    depth, joinable = 0, False
    for token in _TOKENS["css"].finditer(value):
        if token["comment"]:
            continue
        apart = not depth and token[0] in ",/"
        if depth or (joinable and not apart and spans[-1][1] == token.start()):
            spans[-1] = spans[-1][0], token.end()
        else:
            spans.append(token.span())
        depth, joinable = max(0, depth + (token[0] == "(") - (token[0] == ")")), not apart
    return spans
