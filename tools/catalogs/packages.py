"""Fetch pinned npm packages once, and write a catalog so that the same inputs give the same bytes."""

import io
import subprocess
import tarfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from makeready.imaging.arrays import Plane

CACHE = Path.home() / ".cache" / "makeready-catalogs"


def declared(listing: str) -> list[str]:
    lines = Path(__file__).with_name(listing).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def fetch(packages: Sequence[str]) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    if missing := [each for each in packages if not _tarball(each).exists()]:
        subprocess.run(["npm", "pack", "--silent", "--ignore-scripts", *missing], cwd=CACHE, check=True)


def contents(package: str, is_wanted: Callable[[str], object]) -> dict[str, bytes]:
    """The wanted files of a fetched package, by their paths in it."""
    found = {}
    with tarfile.open(_tarball(package)) as archive:
        for member in archive:
            if is_wanted(path := member.name.partition("/")[2]) and (file := archive.extractfile(member)):
                found[path] = file.read()
    return found


def _tarball(package: str) -> Path:
    return CACHE / f"{package.removeprefix('@').replace('/', '-').replace('@', '-')}.tgz"


def write_archive(path: Path, members: Mapping[str, bytes | Plane]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in members.items():
            if not isinstance(content, bytes):
                np.save(file := io.BytesIO(), np.ascontiguousarray(content))
                name, content = f"{name}.npy", file.getvalue()
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
    print(f"{path}: {path.stat().st_size / 1e6:.1f} MB")


def principal_axes(shapes: Plane, weights: Plane, count: int) -> Plane:
    """The `count` rows from which `shapes` are best mixed, the heavier ones best, as small whole numbers."""
    weighted = shapes * np.sqrt(weights, dtype=np.float32)[:, None]
    axes = np.linalg.eigh((weighted.T @ weighted).astype(np.float64))[1][:, ::-1][:, :count].T
    peaks = axes[np.arange(count), np.abs(axes).argmax(axis=1)]
    return np.asarray(np.round(axes / peaks[:, None] * 31), np.int8)
