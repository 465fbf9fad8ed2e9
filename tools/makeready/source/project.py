"""The workspace's text files: which are the project's own, and which of them a page was served."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath
from typing import Any, Literal

import webencodings

from makeready.models.offers import Spot, SpotAction
from makeready.models.repair import Source
from makeready.source.outline import Block, outline, syntax_of
from makeready.store.changes import digest
from makeready.store.workspace import STATE_FOLDER, Workspace, files_below
from makeready.system import is_foreign_share

Role = Literal["own", "library", "output"]

LIBRARY_FOLDERS = {"node_modules", "bower_components", "vendor", "vendors", "site-packages"}
OUTPUT_FOLDERS = {"dist", "build", "out", "_site", ".next", ".nuxt", ".output", ".svelte-kit", ".git", STATE_FOLDER}
UNSEARCHED_FOLDERS = {"node_modules", "site-packages", "__pycache__", "coverage"}
STYLE_SUFFIXES = (".css", ".scss", ".less", ".pcss", ".postcss")
PREPROCESSED_SUFFIXES = (".scss", ".sass", ".less", ".styl")
SCRIPT_SUFFIXES = (".jsx", ".tsx", ".js", ".ts", ".mjs", ".cjs", ".mts")
COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")
PAGE_SUFFIXES = (
    ".html", ".htm", ".xhtml", *COMPONENT_SUFFIXES, ".php", ".erb", ".ejs", ".njk", ".hbs", ".twig",
    ".liquid", ".jinja", ".j2", ".cshtml", ".heex", ".mdx",
)  # fmt: skip
DATA_SUFFIXES = (".json",)
_SEARCHED_SUFFIXES = DATA_SUFFIXES + STYLE_SUFFIXES + PREPROCESSED_SUFFIXES + SCRIPT_SUFFIXES + PAGE_SUFFIXES
MOST_FILES = 20_000
MOST_BYTES = 8 * 2**20
_STYLE_ELEMENT = re.compile(r"<!--.*?-->|<script\b.*?</script|<style\b([^>]*)>(.*?)</style", re.DOTALL | re.IGNORECASE)
_NOT_INK = bytes([*range(33), 127])


def encoding_of(content: bytes) -> str:
    """As a browser takes it from the BOM."""
    name: str = webencodings.decode(content[:2], "utf-8")[1].name
    return name


def decoded(content: bytes) -> str:
    """Text that `encoded` turns back into the same bytes, BOM and all, even those of a legacy encoding."""
    return content.decode(encoding_of(content), "surrogateescape")


def encoded(text: str, encoding: str = "utf-8") -> bytes:
    return text.encode(encoding, "surrogateescape")


def gist(text: str) -> bytes:
    """What a text keeps through any ASCII-based encoding, BOM and line ends."""
    return text.encode("ascii", "ignore").translate(None, _NOT_INK)


def role_in(workspace: Workspace, path: Path) -> Role:
    """Going by the folders between `path` and the allowed folder that holds it."""
    home = next(folder for folder in workspace.folders if path.is_relative_to(folder))
    folders = set(path.relative_to(home).parts[:-1])
    return "library" if folders & LIBRARY_FOLDERS else "output" if folders & OUTPUT_FOLDERS else "own"


@dataclass(eq=False)
class File:
    path: Path
    name: str
    text: str
    role: Role
    encoding: str = "utf-8"

    @property
    def content(self) -> bytes:
        return encoded(self.text, self.encoding)

    @property
    def is_scoped(self) -> bool:
        """Whether a build keeps its rules to one component."""
        return ".module." in self.name or self.name.endswith(COMPONENT_SUFFIXES)

    @cached_property
    def sha256(self) -> str:
        return digest(self.content)

    @cached_property
    def style_spans(self) -> list[tuple[int, int]]:
        """Where it holds CSS: all of a stylesheet, or the contents of a page's style elements."""
        if not self.name.lower().endswith(PAGE_SUFFIXES):
            return [(0, len(self.text))]
        return [found.span(2) for found in _STYLE_ELEMENT.finditer(self.text) if found[2] is not None]

    @cached_property
    def blocks(self) -> list[Block]:
        syntax = "scss" if re.search(r"<style[^>]*lang=.(scss|less)", self.text) else syntax_of(self.name)
        return [block for start, end in self.style_spans for block in outline(self.text, start, end, syntax).walk()]

    def source(self, offset: int, note: str | None = None) -> Source:
        return Source(file=self.name, line=len(re.findall(r"\r\n?|\n", self.text[:offset])) + 1, note=note)

    def spot(self, action: SpotAction, start: int, end: int, **more: Any) -> Spot:
        return Spot(file=self.name, sha256=self.sha256, action=action, start=start, end=end, **more)


class Project:
    """Reads each file once, and nothing outside the allowed folders."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._files: dict[Path, File | None] = {}
        self._namesakes: dict[File, list[File]] = {}

    def read(self, path: Path) -> File | None:
        if path not in self._files:
            self._files[path] = self._read(path)
        return self._files[path]

    def _read(self, path: Path) -> File | None:
        if is_foreign_share(path, self.workspace.folders):
            return None
        try:
            real = path.resolve()
            if real != path:
                return self.read(real)
            if not (self.workspace.holds(real) and real.is_file() and real.stat().st_size <= MOST_BYTES):
                return None
            content, role = real.read_bytes(), role_in(self.workspace, real)
            return File(real, self.workspace.relative(real), decoded(content), role, encoding_of(content))
        except (OSError, ValueError, RuntimeError):
            return None

    @cached_property
    def _paths(self) -> list[Path]:
        return list(islice((path for folder in self.workspace.folders for path in _walk(folder)), MOST_FILES))

    def own(self, suffixes: tuple[str, ...]) -> Iterator[File]:
        for path in self._paths:
            if path.name.lower().endswith(suffixes) and ".min." not in path.name:
                file = self.read(path)
                if file and file.role == "own":
                    yield file

    def named(self, served: str) -> Iterator[File]:
        """Files that a server with an unknown root may mean by the path `served`, the likeliest first."""
        # Tools on Windows write some of these with backslashes.
        served = served.replace("\\", "/")
        parts = PurePosixPath(served).parts[::-1]

        def likeness(path: Path) -> tuple[int, bool, int]:
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(path.parts[::-1], parts, strict=False))
            return -len(list(shared)), role_in(self.workspace, path) != "own", len(path.parts)

        if direct := self.read(self.workspace.root / served.lstrip("/")):
            yield direct
        namesakes = sorted((path for path in self._paths if parts and path.name == parts[0]), key=likeness)
        yield from (file for file in map(self.read, namesakes) if file and file is not direct)

    def compiled_from(self, sheet: File, *, anywhere: bool = False) -> File | None:
        """The project's Sass, Less or Stylus file of the same name, by default only from a folder nearby."""
        if sheet not in self._namesakes:
            stem = sheet.path.stem.removesuffix(".min")
            self._namesakes[sheet] = [each for suffix in PREPROCESSED_SUFFIXES for each in self.named(stem + suffix)]
        own = (each for each in self._namesakes[sheet] if each.role == "own")
        return next((each for each in own if anywhere or each.path.parent.parent in sheet.path.parents[:2]), None)


def _walk(folder: Path) -> Iterator[Path]:
    paths = files_below(folder, lambda each: each.name in UNSEARCHED_FOLDERS)
    return (path for path in paths if path.name.lower().endswith(_SEARCHED_SUFFIXES))
