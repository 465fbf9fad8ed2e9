"""Literal text in a source file: what it says, and how other text is spelled in its place."""

import html
import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from makeready.source.code.nodes import Code
from makeready.source.project import File

_ENTITY = r"&(?:#\d+|#[xX][\da-fA-F]+|\w+);"
_ESCAPE = r"\\u[dD][89abAB]\w\w\\u\w{4}|\\(?:u\{[\da-fA-F]{1,5}\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|\r\n|.)"
_SINGLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": "", "\r\n": ""}
_TYPED_NAMES = {"'": "&apos;", '"': "&quot;", "&": "&amp;", "<": "&lt;", ">": "&gt;", "\xa0": "&nbsp;"}


@dataclass(frozen=True)
class Stretch:
    file: File
    start: int
    end: int
    syntax: Literal["markup", "jsx", "script"]
    quotes: str = ""
    """The marks around it, innermost first: a string in a Vue attribute has two."""

    @property
    def written(self) -> str:
        return self.file.text[self.start : self.end]

    @cached_property
    def letters(self) -> list[tuple[str, int, int]]:
        """Each character that it says, with the start and end of its spelling. White space is collapsed and trimmed."""
        letters: list[tuple[str, int, int]] = []
        for found in re.finditer(f"{_ESCAPE if self.syntax == 'script' else _ENTITY}|.", self.written, re.DOTALL):
            start, end = (self.start + each for each in found.span())
            for letter in _unescaped(found[0]):
                if not letter.isspace():
                    letters.append((letter, start, end))
                elif letters:
                    letters.append((" ", letters.pop()[1] if letters[-1][0] == " " else start, end))
        return letters[:-1] if letters and letters[-1][0] == " " else letters

    @cached_property
    def words(self) -> str:
        if not re.search(r"[\\&]", self.written):
            return " ".join(self.written.split())
        return "".join(letter for letter, *_ in self.letters)

    def spelled(self, text: str) -> str:
        """`text` as it has to be written here to stay text."""
        legacy = bool(re.search("[\udc80-\udcff]", self.file.text))
        if self.syntax == "script":
            return script_text(text, self.quotes, ascii_only=legacy)
        # Braces open an expression in JSX and in most templates. React's lint rules want no bare quotation marks.
        special = "&<>{}\xa0" + self.quotes + "'\"" * (self.syntax == "jsx" and not self.quotes)
        text = "".join(
            _TYPED_NAMES.get(each, f"&#{ord(each)};") if each in special or (legacy and not each.isascii()) else each
            for each in text
        )
        return script_text(text, "`") if "`" in self.quotes else text


def script_text(text: str, quotes: str, *, ascii_only: bool = False) -> str:
    """For the inside of a string. Further `quotes` are those of markup around the script, which knows no backslash."""
    text = json.dumps(text, ensure_ascii=ascii_only)[1:-1].replace('\\"', '"').replace("</", "<\\/")
    for place, mark in enumerate(quotes):
        text = text.replace(mark, f"\\x{ord(mark):02x}" if place else f"\\{mark}")
    return text.replace("${", "\\${") if quotes.startswith("`") else text


def stretches_of(literal: Code) -> list[Stretch]:
    """The text of a string, or that between a template's substitutions."""
    holes = [each for each in literal.parts if each.kind == "template_substitution"]
    starts, ends = (
        [literal.start + 1, *(each.end for each in holes)],
        [*(each.start for each in holes), literal.end - 1],
    )
    in_jsx = literal.parent is not None and literal.parent.kind == "jsx_attribute"
    around = '"' * (literal.file.name.endswith(".vue") and literal.text[0] != '"')
    syntax: Literal["jsx", "script"] = "jsx" if in_jsx else "script"
    return [Stretch(literal.file, *span, syntax, literal.text[0] + around) for span in zip(starts, ends, strict=True)]


def _unescaped(spelling: str) -> str:
    if len(spelling) == 1 or spelling[0] == "&":
        return html.unescape(spelling)
    if len(spelling) == 12:
        return str(json.loads(f'"{spelling}"')) if re.fullmatch(r"(\\u[\da-fA-F]{4})+", spelling) else spelling
    if len(spelling) > 3:
        return chr(int(spelling[2:].strip("{}"), 16))
    return _SINGLE_ESCAPES.get(spelling[1:], spelling[1:])
