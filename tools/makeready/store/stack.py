"""What the workspace's project is built with, as far as its package.json tells."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from makeready.errors import MakereadyError
from makeready.store.workspace import Workspace

LARGEST_MANIFEST = 2**20
INSTALLERS = {"pnpm-lock.yaml": "pnpm add", "yarn.lock": "yarn add", "bun.lock": "bun add", "bun.lockb": "bun add"}
FRAMEWORKS = {
    "next": "react",
    "nuxt": "vue",
    "@sveltejs/kit": "svelte",
    "react": "react",
    "vue": "vue",
    "svelte": "svelte",
}
BUNDLERS = {"vite", "webpack", "parcel", "esbuild", "rollup", "astro", "gatsby", "@angular/core", "@rsbuild/core"}


@dataclass(frozen=True)
class Stack:
    packages: frozenset[str] = frozenset()
    installer: str = "npm install"

    @property
    def framework(self) -> str | None:
        return next((name for package, name in FRAMEWORKS.items() if package in self.packages), None)

    @property
    def bundles(self) -> bool:
        """Whether its code can import from npm packages."""
        return bool(self.framework or self.packages & BUNDLERS)

    def install(self, package: str) -> str | None:
        """The command, unless the project has the package."""
        return None if package in self.packages else f"{self.installer} {package}"


def stack_of(workspace: Workspace) -> Stack:
    """A missing or broken package.json means plain HTML."""
    packages: set[str] = set()
    with suppress(MakereadyError, OSError, ValueError, TypeError, AttributeError, RecursionError):
        manifest = json.loads(workspace.input_file("package.json", "package.json", LARGEST_MANIFEST).read_bytes())
        packages = {*manifest.get("dependencies", ()), *manifest.get("devDependencies", ())}
    installers = (command for lock, command in INSTALLERS.items() if Path(workspace.root, lock).exists())
    return Stack(frozenset(packages), next(installers, Stack.installer))
