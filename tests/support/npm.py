"""Pinned npm packages for tests, installed once into a cache folder outside the repository."""

import hashlib
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from makeready.system import is_root

NODE = "node@22.24.0"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "makeready-tests" / "npm"


@dataclass(frozen=True)
class Installed:
    folder: Path

    @property
    def modules(self):
        return self.folder / "node_modules"

    @property
    def env(self):
        """The environment in which the packages' programs run on the Node that came with them."""
        return os.environ | {"PATH": f"{self.modules / '.bin'}{os.pathsep}{os.environ['PATH']}", "NO_COLOR": "1"}

    def program(self, name):
        return str(self.modules / ".bin" / name)

    def link_into(self, project):
        """Let files in `project` import the packages."""
        (project / "node_modules").symlink_to(self.modules, target_is_directory=True)

    def run(self, name, *arguments, cwd, timeout=120):
        command = [self.program(name), *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=self.env, capture_output=True, text=True, timeout=timeout)


def ensure_npm(say):
    """As root on Debian, npm is installed like the browser. Elsewhere the tests that need it say so."""
    if not shutil.which("npm") and is_root() and shutil.which("apt-get"):
        say("npm was not found. Installing the system's package.")
        for arguments in (["update", "-qq"], ["install", "-y", "-qq", "--no-install-recommends", "npm"]):
            subprocess.run(["apt-get", *arguments], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=True)


def npm_install(*packages):
    """`npm_install("vite@7.1.0").run("vite", "build", cwd=folder)`. Node 22 is installed beside the packages."""
    assert shutil.which("npm"), "This test runs programs from npm. Install Node.js, which includes it."
    wanted = sorted({NODE, *packages})
    folder = CACHE / hashlib.sha256(" ".join(wanted).encode()).hexdigest()[:16]
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "installed").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            flags = ["--no-package-lock", "--no-audit", "--no-fund", "--prefix", str(folder)]
            done = subprocess.run(["npm", "install", *flags, *wanted], capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            (folder / "installed").write_text("\n".join(wanted))
    return Installed(folder)


if __name__ == "__main__":
    ensure_npm(print)
