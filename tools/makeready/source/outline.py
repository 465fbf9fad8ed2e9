"""The blocks and declarations of CSS, SCSS or Less text, with their offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from makeready.css.tokens import Token, tokenized
from makeready.source.braces import past_closing_brace

Syntax = Literal["css", "scss", "attribute", "template"]

_PLAIN_CSS = r"""/\*.*?(?:\*/|\Z)|\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|url\([^"')]*\)"""
# What is no CSS in each syntax. It is blanked out, or made one word, before tinycss2 reads the text.
_FOREIGN = {"css": "(?!)", "template": r"//[^\r\n]*", "scss": r"//[^\r\n]*|[#@]\{[^{}]*\}", "attribute": r"&#?\w+;"}
_FLAG = re.compile(r"\s*!\s*(important|default)\Z", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenDeclaration:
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
    declarations: list[WrittenDeclaration] = field(default_factory=list)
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
    """What stands from `start` to `end`."""

    def masked(found: re.Match[str]) -> str:
        return found[0] if found[1] is None else (" " if found[1].startswith("//") else "_") * len(found[1])

    css = _without_substitutions(text[start:end]) if syntax == "template" else text[start:end]
    css = re.sub(f"{_PLAIN_CSS}|({_FOREIGN[syntax]})", masked, css, flags=re.DOTALL)
    return _filled(Block("", start, start + len(css)), tokenized(css, start), text)


def _without_substitutions(css: str) -> str:
    """Each `${}` of a script's template becomes one word, or an empty statement where it stands for declarations."""
    while (start := css.find("${")) >= 0:
        end = past_closing_brace(css, start + 1, len(css))
        is_mixin = css[:start].rstrip()[-1:] in ("", ";", "{", "}") and re.match(r"[ \t]*([;\r\n]|$)", css[end:])
        css = css[:start] + (";" if is_mixin else "_") * (end - start) + css[end:]
    return css


def _filled(block: Block, tokens: list[Token], text: str) -> Block:
    run: list[Token] = []
    for token in [*tokens, Token(";", block.end, block.end, [])]:
        if token.kind == "{} block":
            prelude, end = text[run[0].start : run[-1].end] if run else "", token.end - (text[token.end - 1] == "}")
            end = max([end, *(each.end for each in token.inner)])
            block.children.append(_filled(Block(prelude, token.start + 1, end, block), token.inner, text))
        elif token.kind == ";":
            block.declarations += _declared(run, text)
        run = [] if token.kind in (";", "{} block") else [*run, token]
    return block


def _declared(run: list[Token], text: str) -> list[WrittenDeclaration]:
    colon = next((place for place, each in enumerate(run) if each.kind == ":"), 0)
    included = bool(run) and text[run[0].start : run[0].end] in ("@include", "@apply")
    if not (colon or included):
        return []
    start, end, rest = run[0].start, run[-1].end, run[1 if included else colon + 1 :]
    name, value_start = text[start : run[0 if included else colon - 1].end], rest[0].start if rest else end
    flag = _FLAG.search(text, value_start, end)
    name = name if name.startswith(("--", "$", "@")) else name.lower()
    value, important = text[value_start : flag.start() if flag else end], flag and flag[1].lower() == "important"
    return [WrittenDeclaration(name, value, bool(important), start, value_start, end)]
