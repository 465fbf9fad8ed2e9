"""Finished pages from pinned npm packages, served on loopback."""

import json
import mimetypes
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from tests.support import sites

SITES = Path(__file__).with_name("sites.json")
CACHE = Path.home() / ".cache" / "makeready-benchmarks"
# Some of the sites link to fonts on other hosts. Under this policy those requests never leave the browser.
OWN_FILES_ONLY = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"}


@dataclass(frozen=True)
class Site:
    name: str
    package: str
    root: str
    pages: list[str]

    def folder(self):
        """Downloads the package the first time."""
        home = CACHE / self.name
        if not home.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                command = ["npm", "pack", "--ignore-scripts", "--json", self.package]
                packed = subprocess.run(command, cwd=scratch, check=True, capture_output=True)
                with tarfile.open(Path(scratch, json.loads(packed.stdout)[0]["filename"])) as archive:
                    archive.extractall(Path(scratch, "unpacked"), filter="data")
                Path(scratch, "unpacked").rename(home)
        return home / self.root


def load_sites(listing=SITES):
    return [Site(**entry) for entry in json.loads(listing.read_text())]


class _Files:
    """Routes for a folder, with some paths answered from memory."""

    def __init__(self, folder, replaced):
        self.folder, self.replaced = folder, replaced

    def get(self, path):
        file = self.folder / unquote(path).lstrip("/")
        if path not in self.replaced and not file.is_file():
            return None
        body = self.replaced[path] if path in self.replaced else file.read_bytes()
        return lambda handler: handler.answer(body, kind=mimetypes.guess_type(path)[0], headers=OWN_FILES_ONLY)


@contextmanager
def serve(folder, replaced=None):
    """Yields the origin. `replaced` maps URL paths to the bytes that stand in for their files."""
    with sites.serve(_Files(folder, {} if replaced is None else replaced)) as origin:
        yield origin
