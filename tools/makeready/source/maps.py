"""Source maps (revision 3): from a place in generated CSS or JavaScript to the place that wrote it."""

import base64
import json
import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from makeready.source.project import File, Project, gist
from makeready.system import path_of_file_url

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_BUNDLERS = re.compile(r"^(?!file:)([\w-]+://[^/]*/)+(\[project\]/)?")
Segment = tuple[int, int, int, int]
"""Generated column, then source number, line and column."""


@dataclass(frozen=True)
class MapSection:
    """The mappings from a generated line and column on. Their source numbers start at `first_source`."""

    start: tuple[int, int]
    mappings: str
    first_source: int
    source_count: int


@dataclass(frozen=True)
class SourceMap:
    folder: Path | None
    """Where the map stands, if it is a workspace file's."""
    sources: list[str]
    contents: list[str | None]
    runs: list[MapSection]
    """An index map has one for each section."""

    def _run(self, line: int, column: int) -> MapSection | None:
        place = bisect_right(self.runs, (line, column), key=lambda run: run.start)
        return self.runs[place - 1] if place else None

    def segment(self, line: int, column: int) -> Segment | None:
        if not (run := self._run(line, column)):
            return None
        line, column = line - run.start[0], column - run.start[1] * (line == run.start[0])
        try:
            segments = _lines(run.mappings)[line]
        except (ValueError, IndexError):
            return None
        place = bisect_right(segments, column, key=lambda segment: segment[0])
        if not place or not 0 <= (found := segments[place - 1])[1] < run.source_count:
            return None
        return found[0], found[1] + run.first_source, found[2], found[3]

    def sources_near(self, line: int, column: int) -> range:
        """The numbers of the sources of the section that holds a place."""
        run = self._run(line, column)
        return range(run.first_source, run.first_source + run.source_count) if run else range(0)

    def file(self, number: int, project: Project, served_at: str = "") -> File | None:
        """Source `number`, if it is in an allowed folder. A mere namesake must also have the recorded content."""
        path = path_of_file_url(_BUNDLERS.sub("", self.sources[number]).partition("?")[0])
        folders = [self.folder, project.workspace.root] if self.folder or Path(path).is_absolute() else []
        if found := next(filter(None, (project.read(folder / path) for folder in folders if folder)), None):
            return found
        content = self.contents[number]
        path = path if "://" in self.sources[number] else posixpath.join(posixpath.dirname(served_at), path)
        return next((each for each in project.named(path) if content and gist(content) == gist(each.text)), None)


def load_map(
    url: str, folder: Path | None, project: Project, fetch: Callable[[str], str | None] = lambda _: None
) -> SourceMap | None:
    """The map that a file in `folder` names, or that `fetch` gets. None if missing, out of bounds or malformed."""
    try:
        content: bytes | str | None
        if url.startswith("data:"):
            kind, _, data = url.partition(",")
            content = base64.b64decode(data) if kind.endswith(";base64") else unquote_to_bytes(data)
        elif folder and (
            file := project.read(
                folder / path_of_file_url(re.split("[?#]", url)[0] if url.startswith("file:") else urlsplit(url).path)
            )
        ):
            content, folder = file.content, file.path.parent
        else:
            content = fetch(url)
        whole, found = json.loads(content or ""), SourceMap(folder, [], [], [])
        for section in whole.get("sections") or [{"offset": {"line": 0, "column": 0}, "map": whole}]:
            fields, start = section["map"], (int(section["offset"]["line"]), int(section["offset"]["column"]))
            sources = [posixpath.join(fields.get("sourceRoot") or "", name or "") for name in fields["sources"]]
            contents = [each if isinstance(each, str) else None for each in fields.get("sourcesContent") or []]
            found.runs.append(MapSection(start, str(fields["mappings"]), len(found.sources), len(sources)))
            found.sources.extend(sources)
            found.contents.extend([*contents, *[None] * len(sources)][: len(sources)])
        return found
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


@lru_cache(maxsize=64)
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
