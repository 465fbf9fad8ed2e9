"""The package, import and markup by which a project shows an icon. Nothing is downloaded here."""

import re
from dataclasses import dataclass

from makeready.models.icons import NamedIcon
from makeready.store.stack import Stack

# By set and framework; None is plain HTML. The first is the one to install, unless the project has another.
PACKAGES: dict[str, dict[str | None, tuple[str, ...]]] = {
    "lucide": {
        "react": ("lucide-react",),
        "vue": ("@lucide/vue", "lucide-vue-next"),
        "svelte": ("@lucide/svelte", "lucide-svelte"),
        None: ("lucide-static",),
    },
    "heroicons": {"react": ("@heroicons/react",), "vue": ("@heroicons/vue",), None: ("heroicons",)},
    "tabler": {
        "react": ("@tabler/icons-react",),
        "vue": ("@tabler/icons-vue",),
        "svelte": ("@tabler/icons-svelte",),
        None: ("@tabler/icons",),
    },
    "phosphor": {
        "react": ("@phosphor-icons/react",),
        "vue": ("@phosphor-icons/vue",),
        "svelte": ("phosphor-svelte",),
        None: ("@phosphor-icons/core",),
    },
    "material-symbols": {None: ("material-symbols",)},
}
HEROICONS_FOLDERS = {None: "24/outline", "solid": "24/solid", "20-solid": "20/solid", "16-solid": "16/solid"}


@dataclass(frozen=True)
class IconUsage:
    install: str | None
    line: str | None
    """Its import, if it has one."""
    markup: str | None
    file: str | None = None
    """The SVG to copy, where the stack has no component for it."""

    def __str__(self) -> str:
        steps = {"run `{}`": self.install, "add `{}`": self.line, "use `{}`": self.markup, "inline {}": self.file}
        return ", ".join(words.format(step) for words, step in steps.items() if step)


def own_sets(stack: Stack) -> set[str]:
    return {name for name, ways in PACKAGES.items() if any(stack.packages & set(each) for each in ways.values())}


def usage_of(icon: NamedIcon, stack: Stack) -> IconUsage:
    ways = PACKAGES[icon.set]
    framework = stack.framework if stack.framework in ways else None
    package = next((each for each in ways[framework] if each in stack.packages), ways[framework][0])
    if package == "material-symbols":
        return _symbol_font(icon, stack)
    if framework is None:
        return IconUsage(stack.install(package), None, None, f"node_modules/{package}/{_file(icon)}.svg")
    name = "".join(part[0].upper() + part[1:] for part in icon.name.split("-"))
    source, size = package, {"size": icon.size}
    options: dict[str, object]
    if icon.set == "lucide":
        options = {**size, "strokeWidth": icon.stroke != 2 and icon.stroke}
    elif icon.set == "tabler":
        name = f"Icon{name}{'Filled' * bool(icon.style)}"
        options = {**size, "stroke": icon.stroke != 2 and icon.stroke}
    elif icon.set == "phosphor":
        name = {"react": f"{name}Icon", "vue": f"Ph{name}"}.get(framework, name)
        options = {**size, "weight": icon.style}
    else:
        name = re.sub(r"\d[a-z]", lambda found: found[0].upper(), name) + "Icon"
        source = f"{package}/{HEROICONS_FOLDERS[icon.style]}"
        options = {"width": icon.size, "strokeWidth": icon.stroke != 1.5 and icon.stroke}
    written = (_attribute(key, value, framework) for key, value in (options | {"color": icon.color}).items() if value)
    return IconUsage(stack.install(package), f'import {{ {name} }} from "{source}";', f"<{name} {' '.join(written)} />")


def _attribute(name: str, value: object, framework: str) -> str:
    if isinstance(value, str):
        return f'{name}="{value}"'
    return f':{name.replace("Width", "-width")}="{value:g}"' if framework == "vue" else f"{name}={{{value:g}}}"


def _file(icon: NamedIcon) -> str:
    style = icon.style or ""
    return {
        "lucide": f"icons/{icon.name}",
        "heroicons": f"{HEROICONS_FOLDERS.get(icon.style)}/{icon.name}",
        "tabler": f"icons/{style or 'outline'}/{icon.name}",
        "phosphor": f"assets/{style or 'regular'}/{icon.name}{f'-{style}' * bool(style)}",
    }[icon.set]


def _symbol_font(icon: NamedIcon, stack: Stack) -> IconUsage:
    shape, _, filled = (icon.style or "").partition(" ")
    sheet = f"material-symbols/{shape}.css"
    line = f'import "{sheet}";' if stack.bundles else f'<link rel="stylesheet" href="node_modules/{sheet}">'
    settings = f"'FILL' {int(bool(filled))}, 'opsz' 24"
    if stack.framework == "react":
        style = f'{{{{ fontSize: {icon.size}, color: "{icon.color}", fontVariationSettings: "{settings}" }}}}'
    else:
        style = f'"font-size: {icon.size}px; color: {icon.color}; font-variation-settings: {settings}"'
    classes = f'{"className" if stack.framework == "react" else "class"}="material-symbols-{shape}"'
    return IconUsage(
        stack.install("material-symbols"), line, f"<span {classes} style={style}>{icon.name.replace('-', '_')}</span>"
    )
