"""Plan a brand's token layer: a stylesheet of its own, and the one line that loads it."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from makeready.source.editor import line_end, lines_before
from makeready.source.plans import FileChange, Plan, content_of
from makeready.source.project import File, Project, encoded
from makeready.store.workspace import Workspace

TOKEN_FILE = "brand-tokens.css"
_TAILWIND_IMPORTS = re.compile(r"""@import\s+["']tailwindcss[^;]*;(\s*@import\s[^\r\n]*;)*""")
_HEAD_STYLE = re.compile(r"<!--.*?-->|(<link\b[^>]*\bstylesheet\b[^>]*>|<style\b|</head\s*>|<body\b)", re.I | re.DOTALL)
_HREF = re.compile(r"""\bhref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


def plan_tokens(workspace: Workspace, page: Path | None, layer: Callable[[bool], str]) -> Plan:
    """`layer` gives the stylesheet, as a Tailwind v4 theme if told so. Without `page`, index.html loads it."""
    project = Project(workspace)
    entry = next((file for file in project.own((".css",)) if _TAILWIND_IMPORTS.search(file.text)), None)
    loader = entry or project.read(page or workspace.root / "index.html")
    home, loading = workspace.root, None
    if entry:
        home, loading = entry.path.parent, _imported(entry)
    elif loader and loader.role == "own":
        home, loading = _linked(loader, project)
    name = workspace.relative(home / TOKEN_FILE)
    text = layer(entry is not None).replace("\n", line_end(loader.text) if loader else "\n")
    plan = Plan([FileChange(name, content_of(workspace, name), encoded(text))])
    if loader is None or loading is None:
        plan.notes.append(f"No page of the project's own was found to load it. Import {name} before your stylesheets.")
    elif TOKEN_FILE not in loader.text:
        plan.files.append(FileChange(loader.name, loader.content, encoded(loading, loader.encoding)))
    plan.files = [each for each in plan.files if each.before != each.after]
    return plan


def _imported(entry: File) -> str:
    return _TAILWIND_IMPORTS.sub(
        lambda found: f'{found[0]}{line_end(entry.text)}@import "./{TOKEN_FILE}";', entry.text, count=1
    )


def _linked(page: File, project: Project) -> tuple[Path, str]:
    """The folder of the page's first own stylesheet, and the page with a link ahead of its styles."""
    tags = [found for found in _HEAD_STYLE.finditer(page.text) if found[1]]
    links = [urlsplit("".join(href)) for tag in tags for href in _HREF.findall(tag[1])]
    sheets = [project.read(page.path.parent / unquote(link.path).lstrip("/")) for link in links if not link.netloc]
    loaded = [sheet for sheet in sheets if sheet and sheet.role == "own"]
    home = min(loaded, key=lambda sheet: sheet.path.name != TOKEN_FILE).path.parent if loaded else page.path.parent
    href = quote(Path(os.path.relpath(home / TOKEN_FILE, page.path.parent)).as_posix())
    closer = " />" if page.name.lower().endswith(".xhtml") or any(tag[1].endswith("/>") for tag in tags) else ">"
    at = tags[0].start() if tags else len(page.text)
    link = lines_before(page.text, at, [f'<link rel="stylesheet" href="{href}"{closer}'])
    return home, page.text[: link.start] + link.text + page.text[link.end :]
