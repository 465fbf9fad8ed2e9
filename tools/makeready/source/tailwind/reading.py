"""Read a theme from the project's sheets or configuration, and from the Tailwind that it has installed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os.path import commonpath
from pathlib import Path

from makeready.source.code.nodes import Code
from makeready.source.code.values import Values
from makeready.source.outline import WrittenDeclaration
from makeready.source.project import SCRIPT_SUFFIXES, STYLE_SUFFIXES, File, Project
from makeready.source.tailwind.defaults import default_scales
from makeready.source.tailwind.names import Dialect, major_version
from makeready.source.tailwind.theme import Definition, Theme

_NAMESPACE = re.compile(
    r"--(color|spacing|text|font-weight|font|leading|tracking|radius|shadow|container|breakpoint)-(?!shadow)([\w.*-]+?)"
    r"(--[\w-]+)?"
)
_CONFIGURED = {
    "colors": "color", "textColor": "text-color", "backgroundColor": "background-color", "borderColor": "border-color",
    "spacing": "spacing", "fontSize": "text", "fontWeight": "font-weight", "fontFamily": "font",
    "lineHeight": "leading", "letterSpacing": "tracking", "borderRadius": "radius", "boxShadow": "shadow",
    "maxWidth": "container", "screens": "breakpoint",
}  # fmt: skip
_ENTRY = re.compile(r"""@import\s+["']tailwindcss|@tailwind\s""")


def read_theme(values: Values, served: str, made_from: Sequence[File], near: File | None, rem: float) -> Theme:
    """The theme of the sheet whose text is `served`. In a monorepo, `made_from` or else `near` says whose it is."""
    project, version = values.documents.project, major_version(served)
    theme = Theme(Dialect(version), rem, default_scales(version), variables={"--spacing": "0.25rem"})
    home = near.path if near else project.workspace.root / "index.html"
    entries = [each for each in made_from if _ENTRY.search(each.text)]
    entries = entries or [each for each in project.own(STYLE_SUFFIXES) if _ENTRY.search(each.text)]
    entry = max(entries, key=lambda each: len(commonpath([each.path, home])), default=None)
    home = entry.path if entry else home
    sheets = list(_with_imports(entry, values, set())) if entry else []
    if version == 4:
        for default in _installed(project, home, "theme.css"):
            _read_sheet(theme, default)
    else:
        for palette in _installed(project, home, "src/public/colors.js"):
            colors = _flattened(values.exported(values.documents.of(palette), "default"), values)
            theme.scales["color"] |= {name: code.text[1:-1] for name, code in colors if code.kind == "string"}
    named = [(each, name) for each in sheets for name in re.findall(r"""@config\s+["']([^"']+)""", each.text)]
    paths = [each.path.parent / name for each, name in named]
    paths += [
        folder / f"tailwind.config{suffix}" for folder in home.parents for suffix in SCRIPT_SUFFIXES if version == 3
    ]
    if config := next(filter(None, map(project.read, paths)), None):
        _read_config(theme, list(values.exported(values.documents.of(config), "default")), values)
    elif near and "tailwind.config" in near.text:
        assigned = values.documents.of(near).find("assignment_expression")
        _read_config(theme, [each.parts[-1] for each in assigned if each.said("left") == "tailwind.config"], values)
    for sheet in sheets:
        _read_sheet(theme, sheet)
    return theme


def learn_from_page(theme: Theme, variables: Mapping[str, str]) -> None:
    """What the page makes of the variables now: a dark theme may redefine them, and the source may not be at hand."""
    theme.variables |= variables
    for name, value in variables.items() if theme.dialect.version == 4 else ():
        if (found := _NAMESPACE.fullmatch(name)) and not found[3] and not theme.own:
            theme.scales.setdefault(found[1], {}).setdefault(found[2], value)


def _installed(project: Project, home: Path, name: str) -> list[File]:
    """From the nearest package that has it. Two versions can be installed side by side under other names."""
    folders = filter(project.workspace.holds, home.parents)
    paths = (package / name for folder in folders for package in sorted(folder.glob("node_modules/tailwindcss*")))
    return [file for file in [next(filter(None, map(project.read, paths)), None)] if file]


def _with_imports(sheet: File, values: Values, seen: set[File]) -> Iterator[File]:
    seen.add(sheet)
    for name in re.findall(r"""@import\s+["']([^"']+\.css)""", sheet.text):
        if (other := values.documents.imported(sheet, name)) and other.file not in seen:
            yield from _with_imports(other.file, values, seen)
    yield sheet


def _read_sheet(theme: Theme, sheet: File) -> None:
    if prefix := re.search(r"@import[^;]*\bprefix\((\w+)\)", sheet.text):
        theme.dialect = Dialect(4, f"{prefix[1]}:")
    for block in (each for each in sheet.blocks if each.prelude.startswith("@theme")):
        for said in block.declarations:
            theme.variables[said.name] = said.value
            _read_variable(theme, sheet, said)


def _read_variable(theme: Theme, sheet: File, said: WrittenDeclaration) -> None:
    if said.name == "--*":
        theme.scales = {"spacing": theme.scales["spacing"]}
    if not (found := _NAMESPACE.fullmatch(said.name)) or found[3] not in (None, "--line-height"):
        return
    scale = theme.scales.setdefault("text-leading" if found[3] else found[1], {})
    if said.value == "initial":
        for name in [each for each in scale if re.fullmatch(re.escape(found[2]).replace(r"\*", ".*"), each)]:
            del scale[name]
        return
    scale[found[2]] = said.value
    if sheet.role == "own" and not found[3]:
        theme.own[found[1], found[2]] = Definition(
            sheet, said.value_start, said.value_start + len(said.value), said.name
        )


def _read_config(theme: Theme, config: list[Code], values: Values) -> None:
    if prefix := next((each for each in values.members(config, "prefix") if each.kind == "string"), None):
        theme.dialect = Dialect(theme.dialect.version, prefix.text[1:-1])
    replacing, palette = list(values.members(config, "theme")), dict(theme.scales["color"])
    for tables in (replacing, list(values.members(replacing, "extend"))):
        for key, name in _CONFIGURED.items():
            if not (given := [each for each in values.members(tables, key) if each.kind == "object"]):
                continue
            # A spread may bring the defaults back in.
            if tables is replacing and not any(part.kind == "spread_element" for each in given for part in each.parts):
                theme.scales[name] = {}
            scale = theme.scales.setdefault(name, {})
            for step, code in _flattened(given, values):
                _read_step(theme, name, step, code, values)
                if borrowed := re.fullmatch(r"colors\.(\w+)(?:\[['\"]?(\d+)['\"]?\])?", code.text):
                    stem = "-".join(filter(None, borrowed.groups()))
                    scale |= {
                        step + each[len(stem) :]: palette[each] for each in palette if f"{each}-".startswith(f"{stem}-")
                    }


def _read_step(theme: Theme, scale: str, step: str, code: Code, values: Values) -> None:
    strings = [each for each in code.find("string", "number") if not (each.parent and each.parent.field("key") == each)]
    if code.kind not in ("string", "number", "array") or not strings:
        return
    said = [each.text.strip("\"'") for each in strings]
    theme.scales[scale][step] = ", ".join(said) if scale in ("font", "shadow") else said[0]
    if scale == "text":
        options = values.members(code.parts[1:2], "lineHeight")
        leading = next((each.text.strip("\"'") for each in (*options, *code.parts[1:2]) if each in strings), None)
        theme.scales["text-leading"].pop(step, None)
        theme.scales["text-leading"] |= {step: leading} if leading else {}
    if strings[0].kind == "string" and scale != "font":
        theme.own[scale, step] = Definition(
            code.file, strings[0].start + 1, strings[0].end - 1, ".".join(code.keys[-2:])
        )


def _flattened(tables: Iterable[Code], values: Values, stem: str = "") -> Iterator[tuple[str, Code]]:
    """Nested keys are joined with hyphens, and `DEFAULT` stands for none."""
    for part in (part for table in tables if table.kind == "object" for part in table.parts):
        key, given = part.said("key") or part.text, part.field("value") or part
        name = stem if part.kind == "spread_element" or key == "DEFAULT" else f"{stem}-{key}".removeprefix("-")
        for value in list(values.of(given)) or [given]:
            if value.kind == "object" and stem.count("-") < 4 and value != part.parent:
                yield from _flattened([value], values, name)
            else:
                yield name, value
