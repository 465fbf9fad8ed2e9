"""Trace a served rule to the file that wrote it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from makeready.browser.provenance import ServedDeclaration, ServedRule, Sheet
from makeready.browser.target import Target
from makeready.css.shorthands import overlaps
from makeready.models.base import quoted
from makeready.models.offers import Spot
from makeready.models.repair import Source
from makeready.source.maps import SourceMap, load_map
from makeready.source.outline import Block, WrittenDeclaration
from makeready.source.project import PAGE_SUFFIXES, PREPROCESSED_SUFFIXES, STYLE_SUFFIXES, File, Project, gist
from makeready.source.search import find_rule, is_computed
from makeready.source.tailwind.names import is_tailwind

_SHARED_BLOCK = re.compile(r"@(mixin|each|for|while|function)\b|[.#][\w-]+\s*\(")
_LIBRARY_BANNER = re.compile(r"/\*![^/]{0,200}\bv?\d+\.\d+\.\d+")


@dataclass(frozen=True)
class Origin:
    source: Source
    spot: Spot | None = None
    library: bool = False
    """The rule is somebody else's, so the project overrides it."""
    file: File | None = None
    block: Block | None = None
    written: WrittenDeclaration | None = None


@dataclass(frozen=True)
class Copy:
    """The stretch of a file that a sheet's text equals."""

    file: File
    start: int
    end: int

    def offset(self, sheet: Sheet, served: int) -> int:
        """Encodings and line ends shift offsets, but the nth of an ASCII character stays the nth."""
        mark = sheet.text[served]
        rest = self.file.text[self.start :].split(mark, sheet.text.count(mark, 0, served) + 1)[-1]
        return len(self.file.text) - len(rest) - 1


class Lineage:
    """What is known of where one sheet comes from."""

    def __init__(
        self, sheet: Sheet, target: Target, project: Project, pages: list[File], served: Callable[..., str | None]
    ) -> None:
        self.sheet, self._target, self._project, self._pages = sheet, target, project, pages
        self._fetch = partial(served, base=sheet.url or target.url)

    @cached_property
    def _copy(self) -> Copy | None:
        sheet, wanted = self.sheet, gist(self.sheet.text)
        if sheet.constructed or self._injected_id:
            return None
        if not sheet.url:
            files = (file for group in (self._pages, self._project.own(PAGE_SUFFIXES)) for file in group)
        elif path := self._target.file_at(sheet.url):
            files = (file for file in [self._project.read(path)] if file)
        else:
            files = (file for file in self._project.named(unquote(urlsplit(sheet.url).path)))
        copies = (Copy(file, *span) for file in files for span in file.style_spans)
        return next((each for each in copies if gist(each.file.text[each.start : each.end]) == wanted), None)

    @property
    def _injected_id(self) -> str:
        return (self.sheet.owner or {}).get("data-vite-dev-id", "").partition("?")[0]

    @cached_property
    def _injected(self) -> File | None:
        """The file that Vite made the sheet of. Its path is another one where the server runs in a container."""
        if not self._injected_id:
            return None
        return self._project.read(Path(self._injected_id)) or next(self._project.named(self._injected_id), None)

    @cached_property
    def _map(self) -> SourceMap | None:
        file = self._copy.file if self._copy else self._injected
        folder = file.path.parent if file else None
        return load_map(self.sheet.map_url, folder, self._project, self._fetch) if self.sheet.map_url else None

    def made_from(self, rule: ServedRule | None = None) -> list[File]:
        """The project's files that the sheet, or its part around `rule`, is known to be made from."""
        numbers = range(len(self._map.sources) if self._map else 0)
        numbers = self._map.sources_near(*rule.body) if self._map and rule and rule.body else numbers
        mapped = (self._map.file(each, self._project) for each in numbers if self._map)
        files = dict.fromkeys([self._injected, self._precursor, *mapped])
        return [each for each in files if each and each.role == "own"]

    @cached_property
    def _precursor(self) -> File | None:
        """The file that the served one is compiled or minified from, going by its name."""
        if not self._copy or not self.sheet.url:
            return None
        file = self._copy.file
        if compiled := self._project.compiled_from(file, anywhere=bool(self.sheet.map_url)):
            return compiled
        fuller = self._project.read(file.path.with_name(file.path.name.replace(".min.", ".")))
        return fuller if fuller and fuller is not file and fuller.role == "own" else None

    @cached_property
    def _is_library(self) -> bool:
        file = self._copy.file if self._copy else self._injected
        if file is None:
            return bool(self.sheet.url) and not self.sheet.url.startswith(f"{self._target.origin}/")
        released = ".min." in file.path.name and bool(_LIBRARY_BANNER.search(file.text[:400]))
        compiled_here = self._precursor is not None and self._precursor.name.endswith(PREPROCESSED_SUFFIXES)
        return file.role == "library" or (released and not compiled_here)

    @cached_property
    def _is_authored(self) -> bool:
        """Whether the served text is what a person edits."""
        if not self._copy or self._copy.file.role != "own" or self._is_library:
            return False
        return not (self._map or self._precursor or is_tailwind(self.sheet.text))

    def origin(self, rule: ServedRule, declaration: ServedDeclaration | None, prop: str) -> Origin:
        """Of `declaration`, which sets `prop`, or of the place in `rule` for a new one."""
        position = declaration.position if declaration else rule.body
        served = Source()
        if self._copy and position:
            file, at = self._copy.file, self._in_copy(self._copy, rule, declaration)
            served = file.source(at.start)
            if self._is_authored:
                block = next(each for each in file.blocks if at is each or at in each.declarations)
                spot = file.spot("change" if declaration else "add", at.start, at.end)
                return Origin(served, spot, False, file, block, at if isinstance(at, WrittenDeclaration) else None)
        elif self.sheet.url or (position and self.sheet.first_line):
            url = self._copy.file.name if self._copy else self._target.shown(self.sheet.url or self._target.url)
            served = Source(file=url, line=self.sheet.first_line + position[0] + 1 if position else None)
        elif self._injected:
            served = Source(file=self._injected.name)
        mapped = self._mapped(rule, declaration)
        if mapped and (mapped.spot or mapped.library):
            return mapped
        searched = None if self._is_library else self._searched(rule, declaration, prop)
        if mapped and searched and searched.spot and searched.spot.action == "add":
            mixin = quoted(f"{mapped.source.file}:{mapped.source.line}", 120)
            searched.source.note = f"The value comes from a mixin, at {mixin}. A declaration here overrides it."
            return searched
        if found := mapped or searched:
            return found
        # A mapped sheet whose sources are not here was copied in from another project.
        copied_in = self._map and self._copy and self._copy.file.role == "own" and not self._precursor
        if self._is_library or self._injected or is_tailwind(self.sheet.text) or copied_in:
            return Origin(served, library=True)
        if self._copy:
            where = f"Look in {quoted(self._precursor.name, 120)}" if self._precursor else "Look in its sources"
            return Origin(served.noting(f"Generated CSS. {where}, then build again."))
        note = "No workspace file has this sheet's text. Edit what the server makes it from." if served.file else None
        return Origin(served.noting(note))

    def _in_copy(self, copy: Copy, rule: ServedRule, said: ServedDeclaration | None) -> WrittenDeclaration | Block:
        sheet = self.sheet
        if said and said.position:
            start = copy.offset(sheet, sheet.offset(said.position))
            return {each.start: each for block in copy.file.blocks for each in block.declarations}[start]
        brace = sheet.text.rindex("{", 0, sheet.offset(rule.body or (0, 0)))
        return {block.start: block for block in copy.file.blocks}[copy.offset(sheet, brace) + 1]

    def _mapped(self, rule: ServedRule, declaration: ServedDeclaration | None) -> Origin | None:
        # A new declaration goes beside one that the rule has; those from a mixin lead away from the rule.
        served = [declaration] if declaration else rule.declarations
        found = [self._map_one(each, declaration is None) for each in served]
        return min(filter(None, found), key=lambda origin: origin.spot is None, default=None)

    def _map_one(self, served: ServedDeclaration, adding: bool) -> Origin | None:
        segment = self._map.segment(*served.position) if self._map and served.position else None
        if not (self._map and segment and (file := self._map.file(segment[1], self._project))):
            return None
        line, column = segment[2:]
        source = Source(file=file.name, line=line + 1)
        if file.role != "own":
            return Origin(source, library=True)
        if file.name.endswith((".sass", ".styl")):
            return Origin(source.noting("Indented syntax is not edited. Change this line."))
        line_start = len(file.text) - len(file.text.split("\n", line)[-1])
        line_end = line_start + len(file.text[line_start:].partition("\n")[0])
        on_line = [(b, each) for b in file.blocks for each in b.declarations if line_start <= each.start < line_end]
        named = [pair for pair in on_line if pair[1].name == served.name]
        if not named:
            made = any("{" in each.name for _, each in on_line)
            note = "Generated here, under a computed name. Change what is passed in."
            return Origin(source.noting(note)) if made else None
        block, written = min(named, key=lambda pair: abs(pair[1].start - line_start - column))
        return _compiled_origin(file, block, None if adding else written)

    def _searched(self, rule: ServedRule, declaration: ServedDeclaration | None, prop: str) -> Origin | None:
        related = bool(self._copy or self._injected or self.made_from(rule))
        others = (each for each in self._project.own(STYLE_SUFFIXES + PAGE_SUFFIXES) if not self._is_output(each))
        # DevTools gives no position for a rule that it decodes differently from the page.
        authored = self._copy.file if self._copy and self._is_authored else None
        for files in ([authored] if authored else self.made_from(rule), others):
            if found := find_rule(files, rule, declaration, related=related):
                file, block = found
                named = [each for each in block.declarations if declaration and overlaps(each.name, prop)]
                written = max(reversed(named), key=lambda each: each.important, default=None)
                return _compiled_origin(file, block, written)
        return None

    def _is_output(self, file: File) -> bool:
        served = self._copy is not None and file is self._copy.file
        compiled = file.name.endswith(".css") and self._project.compiled_from(file) is not None
        return served or compiled or "sourceMappingURL=" in file.text or "/*! tailwindcss" in file.text[:200]

    @cached_property
    def end(self) -> Spot | None:
        """Where a new rule would follow this sheet's own, if the project has such a place."""
        owner = self.sheet.owner
        if owner is None or owner.get("media", "all").strip() not in ("all", "screen", "") or "disabled" in owner:
            return None
        if self._copy and self._is_authored:
            return self._copy.file.spot("append", self._copy.start, self._copy.end)
        mapped = (each for each in reversed(self.made_from()) if ".module." not in each.name)
        file = self._injected or self._precursor or (None if self._copy else next(mapped, None))
        if not file or file.role != "own" or self._is_library or ".module." in file.name:
            return None
        return file.spot("append", 0, len(file.text), compiled=True) if file.name.endswith(STYLE_SUFFIXES) else None


def _compiled_origin(file: File, block: Block, written: WrittenDeclaration | None) -> Origin:
    at = written or block
    origin = Origin(file.source(at.start), file=file, block=block, written=written)
    if shared := next((each for each in block.preludes if _SHARED_BLOCK.match(each)), None):
        origin.source.note = f"Inside {quoted(shared)}, which writes other rules too. Change it or its arguments."
        return origin
    if written and is_computed(written.value):
        origin.source.note = f"The source says {quoted(written.value)}. To change every use, edit that instead."
    return replace(origin, spot=file.spot("change" if written else "add", at.start, at.end, compiled=True))
