"""The project's components, pages and scripts, each parsed once, and the imports between them."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from makeready.source.code.nodes import Code, parse_expression, parse_program
from makeready.source.code.tags import Tag, jsx_tags
from makeready.source.code.templates import ParsedTemplate
from makeready.source.project import DATA_SUFFIXES, PAGE_SUFFIXES, SCRIPT_SUFFIXES, File, Project

_IMPORTED_ENDINGS = ("", *SCRIPT_SUFFIXES, ".vue", *(f"/index{each}" for each in SCRIPT_SUFFIXES))
_ALIAS = re.compile(r"[@~#]+/?|\$")
IMPORT_DEPTH = 3
# A script that is larger is a bundle, which nobody edits.
MOST_SCRIPT_CHARACTERS = 500_000


@dataclass(eq=False)
class Document:
    file: File

    @cached_property
    def _template(self) -> ParsedTemplate | None:
        is_page = self.file.name.lower().endswith(PAGE_SUFFIXES)
        return ParsedTemplate(self.file, 0, len(self.file.text)) if is_page else None

    @cached_property
    def programs(self) -> list[Code]:
        """A script file's whole text, or a page's script elements."""
        if self._template:
            return self._template.programs()
        size = len(self.file.text)
        if size > MOST_SCRIPT_CHARACTERS:
            return []
        return [(parse_expression if self.file.name.endswith(DATA_SUFFIXES) else parse_program)(self.file, 0, size)]

    @cached_property
    def tags(self) -> list[Tag]:
        tags = list(self._template.tags) if self._template else []
        for program in self.programs:
            tags += jsx_tags(program)
            strings = (each for each in program.find("template_string") if re.search(r"<[a-z][^<]*>", each.text))
            tags += [
                tag for each in strings for tag in ParsedTemplate(self.file, each.start + 1, each.end - 1, "`").tags
            ]
        return sorted(tags, key=lambda tag: tag.start)

    def find(self, *kinds: str) -> Iterator[Code]:
        """In its scripts, and in the expressions of a component's template."""
        contents = [
            content
            for tag in (self._template.tags if self._template else [])
            for content in (tag.content, *(each.content for each in tag.attributes))
            if not tag.code
        ]
        for root in [*self.programs, *(code for content in contents for code in content.codes)]:
            yield from root.find(*kinds)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [
            int(self.file.text.startswith("\ufeff")),
            *(each.end() for each in re.finditer(r"\r\n?|\n", self.file.text)),
        ]

    def position(self, offset: int) -> tuple[int, int]:
        """Line from 1 and UTF-16 column from 0, as source maps and compilers count."""
        line = bisect_right(self._line_starts, offset)
        before = self.file.text[self._line_starts[line - 1] : offset]
        return line, len(before.encode("utf-16-le", "surrogatepass")) // 2


class Documents:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._documents: dict[File, Document] = {}

    def of(self, file: File) -> Document:
        return self._documents.setdefault(file, Document(file))

    def mentioning(self, word: str, *, data: bool = False) -> Iterator[Document]:
        """The project's own pages and scripts that hold `word`, and with `data` its JSON files too."""
        files = self.project.own(PAGE_SUFFIXES + SCRIPT_SUFFIXES + DATA_SUFFIXES * data)
        return (self.of(file) for file in files if word in file.text)

    def imported(self, importer: File, name: str) -> Document | None:
        """The project's own module that `importer` means by `name`."""
        stems = (
            stem
            for path in self._meanings(importer.path, name)
            for stem in (str(path), re.sub(r"\.js$", "", str(path)))
        )
        files = (self.project.read(Path(stem + ending)) for stem in stems for ending in _IMPORTED_ENDINGS)
        return next((self.of(file) for file in files if file and file.role == "own"), None)

    def reached_from(self, files: Iterable[File]) -> set[Document]:
        """Those, and what they import."""
        found = set(map(self.of, files))
        for _ in range(IMPORT_DEPTH):
            statements = [each for document in found for program in document.programs for each in program.parts]
            imports = (self.imported(each.file, each.said("source")) for each in statements if each.field("source"))
            found |= set(filter(None, imports))
        return found

    def _meanings(self, importer: Path, name: str) -> Iterator[Path]:
        """Aliases are set in many kinds of configuration, but nearly always mean a package's root or its src/."""
        if name.startswith("."):
            yield importer.parent / name
            return
        package = re.match(r"(@[^/]+/)?[^/]*", name)
        for home in filter(self.project.workspace.holds, importer.parents):
            if _ALIAS.match(name) or "/" in name:
                rest = _ALIAS.sub("", name, count=1) if _ALIAS.match(name) else name
                yield from (home / rest, home / "src" / rest)
            # In a monorepo, node_modules links to the other packages. On Windows they are junctions, not symlinks.
            if package and os.path.realpath(linked := home / "node_modules" / package[0]) != str(linked):
                rest = name[package.end() :].lstrip("/")
                yield from (linked / rest, linked / "src" / rest)
