"""JSON with comments and trailing commas, edited in place so that every other character stays."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_PUNCTUATION = re.compile(r"[\s,:]*")


def parse(text: str) -> Any:
    return json.loads(_plain(text), object_pairs_hook=_without_repeats) if _plain(text).strip() else {}


def update(text: str, path: Sequence[str], members: Mapping[str, Any]) -> str:
    """Members that are new are inserted, within objects too. Any other value is written in the old one's place."""
    present = reduce(getitem, path, parse(text))
    for key, value in members.items():
        if isinstance(present.get(key), dict):
            text = update(text, [*path, key], value)
        elif key in present and present[key] != value:
            plain = _plain(text)
            start = _value_at(plain, _inside(plain, path), key)
            end = json.JSONDecoder().raw_decode(plain, start)[1]
            text = text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]
    new = {key: value for key, value in members.items() if key not in present}
    return _insert(text, path, new) if new else text


def _inside(plain: str, path: Sequence[str]) -> int:
    """The offset after the brace of the object that `path` leads to."""
    inside = plain.index("{") + 1
    for key in path:
        inside = _value_at(plain, inside, key) + 1
    return inside


def _insert(text: str, path: Sequence[str], members: Mapping[str, Any]) -> str:
    """`text` with `members` at the start of the object that `path` leads to."""
    if not _plain(text).strip():
        text = f"{text.rstrip()}\n{{}}\n".lstrip()
    plain = _plain(text)
    inside = _inside(plain, path)
    indented = re.search(r'^([ \t]+)"', plain, re.MULTILINE)
    step = indented[1] if indented else "  "
    margin = "\n" + step * len(path)
    lines = json.dumps(members, indent=step, ensure_ascii=False).split("\n")[1:-1]
    ending = margin if plain[inside:].lstrip().startswith("}") else ","
    # A comment beside the brace stays beside it.
    if rest_of_line := re.match(r"[ \t]*//[^\n]*", text[inside:]):
        inside += rest_of_line.end()
    return text[:inside] + "".join(margin + line for line in lines) + ending + text[inside:]


def _plain(text: str) -> str:
    """Strict JSON, with every value at the offset that it has in `text`."""
    for extra in (_COMMENT, _TRAILING_COMMA):
        text = extra.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
    return text


def _value_at(plain: str, offset: int, key: str) -> int:
    def token(start: int) -> int:
        return next(_PUNCTUATION.finditer(plain, start)).end()

    decode = json.JSONDecoder().raw_decode
    while True:
        name, offset = decode(plain, token(offset))
        if name == key:
            return token(offset)
        _, offset = decode(plain, token(offset))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {key[:60]!r} appears twice")
        found[key] = value
    return found
