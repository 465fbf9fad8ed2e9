"""Search the workspace's pictures and SVGs for those that a comp shows."""

import base64
import hashlib
import io
import math
import os
import threading
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from makeready.browser.capture import blank_page
from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.comp.load import Comp
from makeready.comp.reading import read_comp, reading_ahead
from makeready.comp.spec.survey import holds
from makeready.design.finding import Finder, comp_features
from makeready.design.overlay import AssetPicture
from makeready.design.placing import shows_the_pages_words
from makeready.engine import Engine, ahead, off_loop
from makeready.imaging.arrays import Plane
from makeready.imaging.threads import THREADS, one_blas_thread
from makeready.models.base import quoted
from makeready.models.design import AssetSearch, ShownAsset
from makeready.progress import progress
from makeready.store.builds import PLATES_FOLDER
from makeready.store.cache import cached, remember
from makeready.store.workspace import Workspace, files_below

# Part of the cache key. Raise it when files would be found differently.
METHOD = 3
SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif")
# Folders of other people's files, and of copies.
SKIPPED = {"node_modules", "bower_components", "coverage", "__snapshots__", "test-results", "venv"}
BUILT = {"dist", "build", "out"}
MOST_FOLDERS, MOST_FILES = 3000, 150
LARGEST_FILE, LARGEST_SVG, MOST_PIXELS = 16 * 2**20, 2 * 2**20, 40 * 10**6
LONGEST_SIDE = 1600
SVG_BATCH = 25
# So many are opened ahead of the search, at up to 10 MB each.
MOST_READY = 10
# A file at its full size may take 300 MB.
_one_at_a_time = threading.Lock()


@page_script("design/draw_svgs")
async def _draw_svgs(page: LivePage, files: Sequence[str]) -> list[tuple[int, int, str] | None]:
    """Each file's width and height, and a PNG of it."""


async def find_assets(engine: Engine, comp: Comp, *, beside: bool = False) -> tuple[list[ShownAsset], list[str]]:
    """The larger first, with notes. Only files that are new to this comp are searched for.

    `beside` says that the call has a page open.
    """
    workspace = engine.workspace
    files, unsearched = await off_loop(_files, workspace, comp)
    key = f"assets-{comp.sha256[:32]}-{comp.ratio:.4f}-{METHOD}{comp.variant}"
    search = await off_loop(cached, workspace, key, AssetSearch) or AssetSearch()

    def named(*, pieces: bool = False) -> list[ShownAsset]:
        names = {digest: {"file": workspace.relative(path)} for digest, path in files.items()}
        return _winners(
            [x.model_copy(update=names[at]) for at in files for x in search.found[at] if x.is_piece == pieces]
        )

    if new := {digest: path for digest, path in files.items() if digest not in search.found}:
        await progress(f"Looking for {len(new)} pictures in the comp")
        drawn: dict[Path, tuple[bytes, tuple[int, int]]] = {}
        ready, is_read = dict[Path, AssetPicture](), threading.Event()

        def picture_at(path: Path) -> AssetPicture | None:
            if path in ready:
                return ready.pop(path)
            return _picture(*drawn[path]) if path in drawn else None if _is_svg(path) else _picture(path.read_bytes())

        def prepare() -> tuple[Plane, Plane]:
            """What needs no words is done on the core that OCR leaves."""
            features = comp_features(comp)
            for path in islice((each for each in new.values() if not _is_svg(each)), MOST_READY):
                if not is_read.is_set() and (picture := picture_at(path)):
                    picture.features()
                    ready[path] = picture
            return features

        with reading_ahead(workspace, comp):
            features = ahead(prepare)
            drawn |= await _drawn(engine, [path for path in new.values() if _is_svg(path)], beside)
            lines = (await read_comp(workspace, comp)).lines
            is_read.set()
            finder = await off_loop(Finder, comp, lines, await features)

        def look() -> None:
            with one_blas_thread(), ThreadPoolExecutor(THREADS) as pool:
                found = pool.map(lambda path: finder.find(x) if (x := picture_at(path)) else [], new.values())
                search.found.update(zip(new, found, strict=True))
            # Reading a file's words is slow, so only those that would be named are read.
            unread = {workspace.relative(path): digest for digest, path in new.items()}
            while shown := next((each for each in named() if each.file in unread), None):
                digest = unread.pop(shown.file)
                if (picture := picture_at(new[digest])) and shows_the_pages_words(finder.canvas, picture, shown):
                    search.found[digest] = []
            remember(workspace, key, search)

        await off_loop(look)
    note = f"Only the {MOST_FILES} pictures nearest to the comp's folder were searched, and {unsearched} were not."
    assets, notes = named(), [note] * bool(unsearched)
    if cut := [quoted(x.file, 80) for x in named(pieces=True) if all(x.box.likeness(y.box) < 0.45 for y in assets)]:
        notes.append(f"Taken for pieces cut from the comp, as they hold nothing that it lacks: {', '.join(cut[:4])}.")
    return assets, notes


def picture_paths(workspace: Workspace) -> Iterator[Path]:
    plates = workspace.root / PLATES_FOLDER
    paths = files_below(workspace.root, lambda folder: folder.name in SKIPPED or folder == plates, MOST_FOLDERS)
    return (x for x in paths if x.name.lower().endswith(SUFFIXES) and workspace.holds(x) and x.is_file())


def _files(workspace: Workspace, comp: Comp) -> tuple[dict[str, Path], int]:
    """By the hash of their content, and how many more there are."""
    home = (workspace.root / comp.name).parent

    def distance(path: Path) -> tuple[bool, int, int]:
        shared = len(os.path.commonprefix([home.parts, path.parts]))  # noqa: RUF071 (of parts, not of letters)
        return bool(BUILT & {*path.parts[shared:]}), -shared, len(path.parts)

    paths, files = sorted(picture_paths(workspace), key=distance), dict[str, Path]()
    for path in paths[:MOST_FILES]:
        with suppress(OSError):
            if path.stat().st_size <= (LARGEST_SVG if _is_svg(path) else LARGEST_FILE):
                files.setdefault(hashlib.sha256(path.read_bytes()).hexdigest()[:32], path)
    files.pop(comp.sha256[:32], None)
    return files, len(paths[MOST_FILES:])


def _is_svg(path: Path) -> bool:
    return path.suffix.lower() == ".svg"


async def _drawn(engine: Engine, paths: list[Path], beside: bool) -> dict[Path, tuple[bytes, tuple[int, int]]]:
    if not paths:
        return {}
    contents = await off_loop(lambda: [base64.b64encode(path.read_bytes()).decode() for path in paths])
    async with blank_page(engine.browser, engine.workspace, beside=beside) as page:
        batches = [await _draw_svgs(page, contents[at : at + SVG_BATCH]) for at in range(0, len(paths), SVG_BATCH)]
    drawn = zip(paths, (each for batch in batches for each in batch), strict=True)
    return {path: (base64.b64decode(each[2]), each[:2]) for path, each in drawn if each}


def _picture(content: bytes, svg_size: tuple[int, int] | None = None) -> AssetPicture | None:
    """None for a file that is damaged or huge, or that says it is a plate."""
    with suppress(OSError, SyntaxError, ValueError, RuntimeError, EOFError, Image.DecompressionBombError):
        with _one_at_a_time, warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as opened:
            if opened.width * opened.height > MOST_PIXELS or "from the comp" in str(opened.info.get("Source")):
                return None
            image = ImageOps.exif_transpose(opened)
            size, image = svg_size or image.size, image.convert("RGBA").convert("RGBa")
        factor = min(1, LONGEST_SIDE / max(image.size))
        image = image.resize((round(image.width * factor), round(image.height * factor)), Image.Resampling.BOX)
        pixels = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, image.width, 4)
        if min(image.size) >= 4 and pixels[..., 3].any():
            return AssetPicture(pixels, size, content, is_vector=bool(svg_size))
    return None


def _winners(found: list[ShownAsset]) -> list[ShownAsset]:
    """One file for each place: the most alike, which explains the most and is least cropped, tinted or enlarged."""

    def worth(each: ShownAsset) -> float:
        cropped = 1 - each.box.area / each.whole.area
        is_svg = _is_svg(Path(each.file))
        return (
            each.likeness
            + 0.3 * math.log(each.box.area)
            - 0.2 * cropped
            - 0.04 * bool(each.tint)
            - 0.02 * (not is_svg) * (1 + (each.whole.width > 1.05 * each.size[0]))
        )

    def is_part(part: ShownAsset, of: ShownAsset) -> bool:
        """As a logo is of a screenshot that shows it."""
        is_over = any(holds(box.grown(3), part.box, 0.5) for box in of.covers)
        is_over = is_over or any(word not in of.words for word in part.words)
        return of.box.area > 2 * part.box.area and holds(of.box, part.box, 0.8) and not is_over

    kept: list[ShownAsset] = []
    for each in sorted(found, key=lambda each: -worth(each)):
        if not any(each.box.likeness(other.box) > 0.45 for other in kept):
            kept.append(each)
    return sorted((x for x in kept if not any(is_part(x, other) for other in kept)), key=lambda x: -x.box.area)
