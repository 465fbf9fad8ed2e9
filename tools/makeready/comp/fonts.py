"""The typefaces at hand: the page's own, the workspace's files and the system's."""

import base64
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Literal

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.css.values import css_string
from makeready.engine import off_loop
from makeready.fonts.catalog import Family, catalog
from makeready.models.design import FontFile
from makeready.store.workspace import Workspace, files_below
from makeready.system import font_folders

SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
MOST_SYSTEM_FAMILIES = 300
MOST_WORKSPACE_FILES = 60
MOST_FOLDERS = 3000
LARGEST_FILE = 4 * 2**20
_STYLE = re.compile(
    r"[ -]((Extra|Ultra|Semi|Demi) ?)?(Thin|Light|Regular|Medium|Bold|Black|Italic|\d+pt)$", re.IGNORECASE
)


@dataclass(frozen=True)
class Face:
    name: str
    css: str
    """A font-family value that draws it in the page where it was listed."""
    origin: Literal["page", "workspace", "package", "system"]
    files: list[FontFile] = field(default_factory=list, compare=False)
    """Those that the page would have to load with @font-face."""

    @property
    def file(self) -> str | None:
        return own.file if (own := self.file_for(400, italic=False)) else None

    def file_for(self, weight: int, *, italic: bool) -> FontFile | None:
        def distance(file: FontFile) -> tuple[bool, float]:
            ends = [float(each) for each in file.weight.split()]
            return file.italic != italic, max(ends[0] - weight, weight - ends[-1], 0) + len(ends)

        return min(self.files, key=distance, default=None)

    def weights(self, *, italic: bool) -> list[int]:
        ranges = [[float(end) for end in each.weight.split()] for each in self.files if each.italic == italic]
        usual = {weight for x in ranges for weight in range(200, 1000, 100) if x[0] - 50 <= weight < x[-1] + 50}
        return sorted(usual) if self.files else [400, 700]


@dataclass(frozen=True)
class FoundFont:
    path: Path
    family: str
    weight: str
    italic: bool


@page_script("comp/load_fonts")
async def _load_fonts(page: LivePage, files: list[dict[str, object]]) -> list[str]:
    """Add the files to the document. Returns the page's own families that load."""


async def available_faces(
    page: LivePage, workspace: Workspace, packaged: Callable[[], Awaitable[Sequence[Family]]] | None = None
) -> list[Face]:
    """Every face that `fit_lettering` can try in `page`. The page's own rendering is not changed.

    The `packaged` families count too, if the project has installed them. The other files load while those are named.
    """
    faces = {name: Face(name, css_string(name), "page") for name in await _load_fonts(page, [])}
    if page.has_chosen_faces:
        return list(faces.values())
    await _add_files(page, workspace, await off_loop(workspace_fonts, workspace), faces)
    if packaged:
        families = await packaged()
        files = await off_loop(lambda: [file for each in families for file in _package_files(workspace, each)])
        await _add_files(page, workspace, files, faces)
    for name in await off_loop(system_families):
        faces.setdefault(name, Face(name, css_string(name), "system"))
    return list(faces.values())


async def _add_files(page: LivePage, workspace: Workspace, files: list[FoundFont], faces: dict[str, Face]) -> None:
    files, loads = [each for each in files if each.family not in faces or faces[each.family].origin != "page"], []
    contents = await off_loop(lambda: [base64.b64encode(each.path.read_bytes()).decode() for each in files])
    for file, content in zip(files, contents, strict=True):
        # Under another name, or a font that the page names but fails to load would suddenly appear.
        alias = f"makeready {len(file.family)} {''.join(filter(str.isalnum, file.family))}"
        origin: Literal["package", "workspace"] = "package" if "node_modules" in file.path.parts else "workspace"
        face = faces.setdefault(file.family, Face(file.family, css_string(alias), origin))
        face.files.append(FontFile(file=workspace.relative(file.path), weight=file.weight, italic=file.italic))
        loads.append({"alias": alias, "content": content, "weight": file.weight, "italic": file.italic})
    if loads:
        await _load_fonts(page, loads)


def workspace_fonts(workspace: Workspace) -> list[FoundFont]:
    paths = (path for path in _font_paths(workspace.root) if workspace.holds(path) and path.is_file())
    small = (path for path in paths if path.stat().st_size <= LARGEST_FILE)
    found: dict[tuple[str, str, bool], FoundFont] = {}
    for file in filter(None, map(_described, islice(small, 4 * MOST_WORKSPACE_FILES))):
        found.setdefault((file.family, file.weight, file.italic), file)
    # Of two files with one weight, the browser takes the later, and `file_for` the one that is not variable.
    return sorted(list(found.values())[:MOST_WORKSPACE_FILES], key=lambda each: " " not in each.weight)


def _package_files(workspace: Workspace, family: Family) -> Iterator[FoundFont]:
    folder, slug = workspace.root / "node_modules" / family.package / "files", family.package.rpartition("/")[2]
    for italic, weights in ((False, family.weights), (True, family.italic_weights)):
        for weight in weights:
            path = folder / f"{slug}-latin-{weight}-{'italic' if italic else 'normal'}.woff2"
            if path.is_file() and workspace.holds(path) and path.stat().st_size <= LARGEST_FILE:
                yield FoundFont(path, family.name, str(weight), italic)


@cache
def system_families() -> list[str]:
    paths = (path for folder in font_folders() for path in _font_paths(folder))
    families = {file.family for file in map(_described, paths) if file}
    # macOS keeps those whose names start with a dot to itself.
    return sorted(name for name in families if not name.startswith("."))[:MOST_SYSTEM_FAMILIES]


def _font_paths(root: Path) -> Iterator[Path]:
    paths = files_below(root, lambda folder: folder.name == "node_modules", MOST_FOLDERS)
    return (path for path in paths if path.name.lower().endswith(SUFFIXES))


def family_name(name: str) -> str:
    """A file that was cut from a variable font is named for its default instance: "Rubik Light", "Newsreader 16pt"."""
    while not (known := catalog().family_named(name)) and (shorter := _STYLE.sub("", name)) != name:
        name = shorter
    return known.name if known else name


def _described(path: Path) -> FoundFont | None:
    try:
        return _read(path, path.stat().st_ctime_ns, path.stat().st_mtime_ns)
    except OSError:
        return None


@lru_cache(8 * MOST_WORKSPACE_FILES)
def _read(path: Path, *_version: int) -> FoundFont | None:
    """None for a damaged file, and for a font without Latin letters, such as an icon font."""
    from fontTools.ttLib import TTFont

    # It warns of harmless oddities in the system's fonts, such as their timestamps.
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    try:
        with path.open("rb") as content:
            font = TTFont(content, lazy=True, fontNumber=0)
            if not {ord("a"), ord("Z"), ord("7")} <= font.getBestCmap().keys():
                return None
            axes = [axis for axis in font["fvar"].axes if axis.axisTag == "wght"] if "fvar" in font else []
            weight = f"{axes[0].minValue:g} {axes[0].maxValue:g}" if axes else str(font["OS/2"].usWeightClass)
            is_italic = bool(font["head"].macStyle & 2 or font["OS/2"].fsSelection & 1)
            return FoundFont(path, family_name(str(font["name"].getBestFamilyName())[:80]), weight, is_italic)
    except Exception:  # fontTools raises whatever its parsers meet
        return None
