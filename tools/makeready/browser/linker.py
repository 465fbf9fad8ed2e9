"""Turn the ES modules in scripts/ into plain JavaScript, since a page's security policy can forbid `import`."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[\w./]+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (default )?((?:async )?(?:function\*?|const|class) (\w+))", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    imports: tuple[str, ...]
    definition: str
    """A statement that puts its exports in the object `modules`, where those of its imports are."""


@cache
def read_module(name: str) -> Module:
    """`name` is a path below scripts/, without `.js`. Imports are by name, and exports stand before declarations."""
    source = files("makeready.browser").joinpath("scripts", *f"{name}.js".split("/")).read_text(encoding="utf-8")

    def resolved(relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))

    imports = tuple(resolved(relative) for _, relative in _IMPORT.findall(source))
    exports = ", ".join(f"default: {each}" if default else each for default, _, each in _EXPORT.findall(source))
    body = _IMPORT.sub(lambda found: f"const {found[1]} = modules[{resolved(found[2])!r}];", _EXPORT.sub(r"\2", source))
    return Module(imports, f'modules[{name!r}] ??= (() => {{ "use strict";\n{body}\nreturn {{ {exports} }}; }})();\n')


def needed_by(name: str) -> list[str]:
    """The module, after all that it imports."""

    def visit(each: str) -> Iterator[str]:
        for imported in read_module(each).imports:
            yield from visit(imported)
        yield each

    return list(dict.fromkeys(visit(name)))


def standalone(name: str) -> str:
    """An expression for the module's default export that leaves no trace in the world where it runs."""
    definitions = "".join(read_module(each).definition for each in needed_by(name))
    return f"((modules) => {{ {definitions} return modules[{name!r}].default; }})({{}})"
