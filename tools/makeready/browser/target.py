"""What a `target` argument names: a URL, or an HTML file in the workspace."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit
from urllib.request import pathname2url, url2pathname

from makeready.errors import MakereadyError, redact

# Workspace pages get an http origin that we answer ourselves: file: would let them read the whole disk.
LOCAL_HOST = "workspace.makeready.localhost"
LOCAL_ORIGIN = f"http://{LOCAL_HOST}"
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_BARE_HOST = re.compile(r"([^/@\s]+@)?(([\w-]+\.)*localhost|[\d.]{7,15}|\[[\da-f:]+\]|[\w.-]+(?=:\d))(:\d+)?([/?#].*)?")
_BARE_DOMAIN = re.compile(r"([a-z\d-]+\.)+[a-z]{2,}([/?#].*)?")


class Folders(Protocol):
    """The part of a workspace that rendering needs."""

    root: Path

    def holds(self, path: Path) -> bool: ...
    def resolve(self, name: str | Path, role: str) -> Path: ...
    def input_file(self, name: str | Path, role: str) -> Path: ...
    def relative(self, path: Path) -> str: ...


@dataclass(frozen=True)
class Target:
    url: str
    label: str
    """Safe to show and to store: no password, and relative to the workspace."""
    folders: Folders
    file: Path | None = None
    credentials: tuple[str, str] | None = field(default=None, repr=False)

    @property
    def origin(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}"

    def file_at(self, url: str) -> Path | None:
        """The allowed file that a workspace page gets when it asks for `url`."""
        if not self.file or not url.startswith(f"{LOCAL_ORIGIN}/") or "%00" in url:
            return None
        path = urlsplit(url).path
        # A root-relative link means the site's root, which may be any folder above the page.
        site_roots = [folder for folder in self.file.parents if self.folders.holds(folder)]
        for place in [Path(url2pathname(path)), *(folder / unquote(path).lstrip("/") for folder in site_roots)]:
            for candidate in (place, place / "index.html"):
                if self.folders.holds(candidate) and os.path.isfile(candidate):  # noqa: PTH113 (never raises)
                    return candidate.resolve()
        return None

    def shown(self, url: str) -> str:
        """A URL that the page used, as we report it: a workspace path if it is one, and never a query or password."""
        if file := self.file_at(url):
            return self.folders.relative(file)
        parts = urlsplit(url)
        if self.file and url.startswith(LOCAL_ORIGIN):
            return self.folders.relative(Path(url2pathname(parts.path)))
        if not parts.netloc:
            return url[:40]
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"[:200]


def parse_target(text: str, folders: Folders) -> Target:
    text = text.strip()
    if text.lower().startswith(("http://", "https://")):
        return _web_target(text, folders)
    if text.lower().startswith("file:"):
        parts = urlsplit(text)
        return _file_target(url2pathname(parts.path), f"#{parts.fragment}" if parts.fragment else "", folders)
    if _BARE_HOST.fullmatch(text):
        return _web_target(f"http://{text}", folders)
    if not text or re.match(r"[a-zA-Z][\w+.-]+:", text):
        raise MakereadyError(f"target {_hint(text)} cannot be opened. Give an http(s) URL or an HTML file's path.")
    name, tail = text, ""
    if not os.path.lexists(folders.root / text):
        name = re.split(r"[?#]", text)[0]
        tail = text[len(name) :]
        if _BARE_DOMAIN.fullmatch(text) and not name.lower().endswith(HTML_SUFFIXES):
            raise MakereadyError(f"target {text!r} is no file in the workspace. For a site, write https://{text}")
    return _file_target(name, tail, folders)


def _hint(text: str) -> str:
    """Enough of a target that did not parse to know it by. What precedes an @ may be a password."""
    return repr(text.rpartition("@")[2][:80])


def _web_target(url: str, folders: Folders) -> Target:
    try:
        parts = urlsplit(url)
        usable = bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise MakereadyError(
            f"target {_hint(url)} is not a valid URL. Check its host and port, and percent-encode any password."
        )
    credentials = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    public = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return Target(public, redact(public), folders, credentials=credentials)


def _file_target(name: str, tail: str, folders: Folders) -> Target:
    is_folder = os.path.isdir(folders.resolve(name, "target"))  # noqa: PTH112 (never raises)
    file = folders.input_file(Path(name, "index.html") if is_folder else name, "target")
    if file.suffix.lower() not in HTML_SUFFIXES:
        raise MakereadyError(f"target {name!r} is not an HTML file. Give one, or the URL of your dev server.")
    url = f"{LOCAL_ORIGIN}/{pathname2url(str(file)).lstrip('/')}{tail}"
    return Target(url, folders.relative(file) + redact(tail), folders, file)
