"""CSS text as tinycss2 reads it, with the offsets that an edit needs to keep every other character."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import tinycss2

_SAME_LENGTH = str.maketrans({"\r": "\n", "\f": "\n", "\ufeff": " "})


@dataclass(frozen=True)
class Token:
    kind: str
    """tinycss2's type, or for a punctuation mark the mark."""
    start: int
    end: int
    inner: list["Token"]


def tokenized(text: str, offset: int = 0) -> list[Token]:
    """Without comments and white space. `offset` is where `text` stands in its file."""
    text = text.replace("\\\r\n", "\\__").translate(_SAME_LENGTH)
    lines = [offset - 1, *(offset - 1 + each for each in accumulate(len(line) + 1 for line in text.split("\n")))]

    def placed(nodes: list[Any], end: int) -> list[Token]:
        starts = [lines[node.source_line - 1] + node.source_column for node in nodes]
        tokens = []
        for node, start, stop in zip(nodes, starts, [*starts[1:], end], strict=False):
            inner = getattr(node, "content", None) or getattr(node, "arguments", [])
            closed = text[stop - offset - 1] == {"{": "}", "[": "]"}.get(node.type[0], ")")
            if node.type not in ("whitespace", "comment"):
                kind = node.value if node.type == "literal" else node.type
                tokens.append(Token(kind, start, stop, placed(inner, stop - closed) if inner else []))
        return [each for each in tokens if each.start < each.end]

    return placed(tinycss2.parse_component_value_list(text), offset + len(text))


def components(value: str) -> list[tuple[int, int]]:
    """Start and end of each word, string, function, comma and slash of a value."""
    spans: list[tuple[int, int]] = []
    joinable = False
    for token in tokenized(value):
        apart = token.kind in (",", "/")
        start = spans.pop()[0] if joinable and not apart and spans[-1][1] == token.start else token.start
        spans.append((start, token.end))
        joinable = not apart
    return spans


def words_of(value: str) -> list[str]:
    """The text of each of its `components`."""
    return [value[start:end] for start, end in components(value)]
