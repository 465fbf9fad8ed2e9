"""Find where an element is written: its own tag, then the tags of the components that it is drawn through."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from makeready.browser.markup import DevNote
from makeready.browser.target import Target
from makeready.models.base import quoted
from makeready.models.repair import Source
from makeready.source.code.documents import Document
from makeready.source.code.nodes import FUNCTIONS
from makeready.source.code.tags import SPREAD, Tag
from makeready.source.code.values import Values, arguments_of
from makeready.source.likeness import Likeness
from makeready.source.maps import SourceMap, load_map
from makeready.source.probe import Probe
from makeready.source.project import PAGE_SUFFIXES, File

MOST_LEVELS = 5
MOST_WITNESSES = 3


@dataclass(frozen=True)
class Trace:
    tags: list[Tag] = field(default_factory=list)
    """Innermost first. Those in libraries are left out."""
    rivals: list[Tag] = field(default_factory=list)
    """Tags that fit the element as well as the first does."""

    @property
    def label(self) -> str | None:
        return self.tags[0].label if self.tags else None

    def source(self, note: str | None = None) -> Source:
        return self.tags[0].source(note) if self.tags else Source(note=note)

    @property
    def doubt(self) -> str | None:
        """Why the first tag must not be edited, if so."""
        if self.tags and self.tags[0].file.role != "own":
            return "This page is build output. Make the change in its template."
        return elsewhere((each.file, each.start) for each in self.rivals)


def elsewhere(places: Iterable[tuple[File, int]]) -> str | None:
    others = ", ".join([quoted(f"{file.name}:{file.source(at).line}", 80) for file, at in places][:3])
    return f"The same is also written at {others}. Change the right one by hand." if others else None


class Sites:
    """Goes by a dev server's notes where there are some, and else by what the tags in the source say."""

    def __init__(self, probe: Probe, values: Values, target: Target) -> None:
        self._probe, self._values, self.target = probe, values, target
        self._documents, self._project = values.documents, values.documents.project
        self._likeness = Likeness(probe, values)
        self._traces: dict[int, Trace] = {}
        self._maps: dict[str, SourceMap | None] = {}
        self._named: dict[str, list[Tag]] = {}

    @cached_property
    def pages(self) -> list[File]:
        """The target's file, or for a URL the one that its path suggests."""
        if self.target.file:
            return [file for file in [self._project.read(self.target.file)] if file]
        path = unquote(urlsplit(self.target.url).path).rstrip("/")
        names = [path] if path.lower().endswith(PAGE_SUFFIXES) else [f"{path}.html", f"{path}/index.html"]
        return [file for name in names for file in self._project.named(name)][:1]

    def trace(self, element: int) -> Trace:
        if element not in self._traces:
            trace = self._by_notes(element) or self._by_likeness(element)
            self._traces[element] = Trace(list(self._with_slot_owners(trace.tags)), trace.rivals)
        return self._traces[element]

    def twins(self, element: int, tag: Tag) -> list[int]:
        """The elements that `tag` draws in the way that it draws `element`."""
        name, first = self._probe.elements[element].tag, self.trace(element).tags[0]
        alike = (number for number, each in enumerate(self._probe.elements) if each.tag == name or tag.is_component)
        likely = (each for each in alike if first.is_component or self._likeness.own(first, each) is not None)
        return [each for each in likely if tag in (tags := self.trace(each).tags) and tags[0] is first]

    def roots(self, call: Tag) -> list[Tag]:
        """The outermost tags of the JSX component that `call` uses."""
        made = list(self._values.bound(call.code, call.name)) if call.code else []
        wrapped = [inner for each in made if each.kind == "call_expression" for inner in arguments_of(each)[:1]]
        bodies = [each for code in (*made, *wrapped) for each in self._values.of(code) if each.kind in FUNCTIONS]
        tags = ((body, tag) for body in bodies for tag in self._documents.of(body.file).tags)
        return [tag for body, tag in tags if body.start < tag.start < body.end and tag.parent is None]

    def _with_slot_owners(self, tags: list[Tag]) -> Iterator[Tag]:
        """A component with `asChild` puts its classes on its child, which does not count it among its owners."""
        for tag in tags:
            if tag.parent and tag.parent not in tags and tag.parent.named("aschild"):
                yield from (*self.roots(tag.parent)[:1], tag.parent)
            yield tag

    def _by_notes(self, element: int) -> Trace | None:
        levels: list[list[Tag]] = []
        for note in self._probe.notes(element):
            if len(levels) < MOST_LEVELS and (fitting := self._noted(note, element, inner=levels)):
                if levels and len(fitting) > 1:
                    break
                levels.append(fitting)
        return Trace([each[0] for each in levels], levels[0][1:]) if levels else None

    def _noted(self, note: DevNote, element: int, inner: list[list[Tag]]) -> list[Tag]:
        file, line, column = self._place(note)
        if file is None or file.role != "own":
            return []
        document = self._documents.of(file)
        exact = [each for each in document.tags if _stands_at(document, each, line, column)]
        if len(exact) == 1 and (exact[0].is_component or exact[0].name == note.name):
            return exact
        named = [each for each in exact or document.tags if _spelled_alike(each.name, note.name)]
        if inner or note.name != self._probe.elements[element].tag:
            return self._likeness.best_calls(named, element, note.attributes)
        return self._likeness.best(named or [each for each in document.tags if each.name == "component"], element)

    def _place(self, note: DevNote) -> tuple[File | None, int | None, int | None]:
        if note.file:
            found = self._project.read(Path(note.file)) if Path(note.file).is_absolute() else None
            return found or self._nearest(note.file), note.line, note.column
        if not note.script or "node_modules" in note.script or note.line is None:
            return None, None, None
        if note.script not in self._maps:
            base = note.script if note.script.startswith("http") else self.target.url
            url, fetch = self._probe.script_map(note.script), partial(self._probe.served, base=base)
            self._maps[note.script] = load_map(url, None, self._project, fetch) if url else None
        found_map = self._maps[note.script]
        if not (found_map and (segment := found_map.segment(note.line - 1, note.column or 0))):
            return None, None, None
        return found_map.file(segment[1], self._project, urlsplit(note.script).path), segment[2] + 1, segment[3]

    def _nearest(self, name: str) -> File | None:
        """A path from the app's root, which in a monorepo several apps may have. The app's sheets tell which."""
        files, name = list(self._project.named(name)), name.replace("\\", "/")
        if not Path(name).is_absolute():
            files = [each for each in files if each.path.as_posix().endswith(f"/{name}")]
        injected = [(each.owner or {}).get("data-vite-dev-id", "") for each in self._probe.sheets]
        prefixes = {each: each.path.as_posix().removesuffix(name) for each in files}
        return max(files, key=lambda file: sum(each.startswith(prefixes[file]) for each in injected), default=None)

    def _by_likeness(self, element: int) -> Trace:
        name = self._probe.elements[element].tag
        in_page = [tag for file in self.pages for tag in self._documents.of(file).tags if tag.name.lower() == name]
        found = self._likeness.best(in_page, element, needs_evidence=not self.target.file)
        if not found or found[0].file.role != "own":
            found = self._likeness.best(self.tags_named(name), element, needs_evidence=True) or found
        found = found or self._around_child(element)
        tags = found[:1]
        while tags and len(tags) < MOST_LEVELS and tags[-1].parent is None and _takes_props(tags[-1]):
            calls = self._likeness.best_calls(self.tags_named(tags[-1].component), element, {})
            if len(calls) != 1 or calls[0] in tags:
                break
            tags += calls
        return Trace(tags, found[1:])

    def _around_child(self, element: int) -> list[Tag]:
        """A bare wrapper says nothing of itself, but what it holds may."""
        for child in self._probe.children.get(element, [])[:MOST_WITNESSES]:
            inner = self._likeness.best(self.tags_named(self._probe.elements[child].tag), child, needs_evidence=True)
            outer = inner[0].parent if len(inner) == 1 else None
            is_alike = outer and outer.name == self._probe.elements[element].tag
            if outer and is_alike and self._likeness.own(outer, element) is not None:
                return [outer]
        return []

    def tags_named(self, name: str) -> list[Tag]:
        if name not in self._named:
            documents = self._documents.mentioning(f"<{name}")
            self._named[name] = [tag for each in documents for tag in each.tags if tag.name == name]
        return self._named[name]


def _takes_props(tag: Tag) -> bool:
    return tag.file.name.endswith(".vue") or any(each.name == SPREAD or each.content.holes for each in tag.attributes)


def _stands_at(document: Document, tag: Tag, line: int | None, column: int | None) -> bool:
    if line is None:
        return False
    first_line, start = document.position(tag.start)
    if column is None:
        return first_line <= line <= document.position(tag.end)[0]
    return first_line == line and start <= column <= start + 1


def _spelled_alike(one: str, other: str) -> bool:
    return re.sub(r"-|.*\.", "", one).lower() == re.sub(r"-|.*\.", "", other).lower()
