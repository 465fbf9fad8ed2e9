"""Source maps (revision 3): from a place in generated CSS to the place that wrote it."""

import base64
import json
import posixpath
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from makeready.source.project import File, Project, gist

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
Segment = tuple[int, int, int, int]
"""Generated column, then source number, line and column."""


@dataclass(frozen=True)
class SourceMap:
    folder: Path
    sources: list[str]
    contents: list[str | None]
    lines: list[list[Segment]]

    def segment(self, line: int, column: int) -> Segment | None:
        segments = self.lines[line] if line < len(self.lines) else []
        place = bisect_right(segments, column, key=lambda segment: segment[0])
        return segments[place - 1] if place and 0 <= segments[place - 1][1] < len(self.sources) else None

    def file(self, number: int, project: Project) -> File | None:
        """Source `number`, if it is in an allowed folder. A mere namesake must also have the recorded content."""
        name = self.sources[number]
        path = unquote(re.sub(r"^file://|^[\w-]+://[^/]*/", "", name))
        if found := project.read(self.folder / path) or project.read(project.workspace.root / path):
            return found
        content = self.contents[number] if number < len(self.contents) else None
        return next((each for each in project.named(path) if content and gist(content) == gist(each.text)), None)


def load_map(url: str, folder: Path, project: Project) -> SourceMap | None:
    """The map that a sheet in `folder` names. None if it is missing, out of bounds or malformed."""
    try:
        if url.startswith("data:"):
            kind, _, data = url.partition(",")
            content = base64.b64decode(data) if kind.endswith(";base64") else unquote_to_bytes(data)
        elif file := project.read(folder / unquote(urlsplit(url).path)):
            content, folder = file.content, file.path.parent
        else:
            return None
        fields = json.loads(content)
        sources = [posixpath.join(fields.get("sourceRoot") or "", name or "") for name in fields["sources"]]
        contents = [each if isinstance(each, str) else None for each in fields.get("sourcesContent") or []]
        return SourceMap(folder, sources, contents, _lines(fields["mappings"]))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


@lru_cache(maxsize=4)
def _lines(mappings: str) -> list[list[Segment]]:
    lines = []
    source = line = column = 0
    for row in mappings.split(";"):
        segments, generated = [], 0
        for steps in map(_numbers, filter(None, row.split(","))):
            generated += steps[0]
            if len(steps) >= 4:
                source, line, column = source + steps[1], line + steps[2], column + steps[3]
                if min(line, column) < 0:
                    raise ValueError("a place before the file's start")
                segments.append((generated, source, line, column))
        lines.append(sorted(segments))
    return lines


@lru_cache(maxsize=2**14)
def _numbers(segment: str) -> tuple[int, ...]:
    """Base64 VLQ: five bits a digit, least first, with the sign in the lowest bit."""
    numbers, value, shift = [], 0, 0
    for digit in map(_DIGITS.index, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if value >> 32:
            raise ValueError("the format's numbers have 32 bits")
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    if not numbers:
        raise ValueError("unfinished number")
    return tuple(numbers)
