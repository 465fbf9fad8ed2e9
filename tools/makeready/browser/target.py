"""What a `target` argument names: a URL, or an HTML file in the workspace."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol
from urllib.parse import quote, unquote, urlsplit

from makeready.errors import MakereadyError, is_redacted, redact
from makeready.models.base import page_text
from makeready.system import path_of_file_url

# Workspace pages get an http origin that we answer ourselves: file: would let them read the whole disk.
LOCAL_HOST = "workspace.makeready.localhost"
LOCAL_ORIGIN = f"http://{LOCAL_HOST}"
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_BARE_HOST = re.compile(r"([^/@\s]+@)?(([\w-]+\.)*localhost|[\d.]{7,15}|\[[\da-f:]+\]|[\w.-]+(?=:\d))(:\d+)?([/?#].*)?")
_BARE_DOMAIN = re.compile(r"([a-z\d-]+\.)+[a-z]{2,}([/?#].*)?")


class Folders(Protocol):
    """The part of a workspace that rendering needs."""

    root: Path
    folders: tuple[Path, ...]

    def holds(self, path: Path) -> bool: ...
    def meant(self, argument: str) -> str: ...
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

    @property
    def is_local(self) -> bool:
        return bool(re.fullmatch(r"(.+\.)?localhost|127\.[\d.]+|::1", urlsplit(self.url).hostname or ""))

    def file_at(self, url: str) -> Path | None:
        """The file in the allowed folders that a workspace page means by `url`. It may yet be withheld."""
        if not self.file or not url.startswith(f"{LOCAL_ORIGIN}/"):
            return None
        name = _name_in(url)
        # A root-relative link means the site's root, which may be any folder above the page.
        site_roots = [folder for folder in self.file.parents if self.folders.holds(folder)]
        return self._first_file(filter(Path.is_absolute, [_from_top(self.file, name), *(x / name for x in site_roots)]))

    def file_behind(self, url: str) -> Path | None:
        """The workspace's file that has the path of a URL on the target's own dev server."""
        if self.file or not self.is_local or not url.startswith(f"{self.origin}/"):
            return None
        served = filter(os.path.isdir, (self.folders.root / each for each in ("", "public", "static")))
        return self._first_file(each / _name_in(url) for each in served)

    def _first_file(self, places: Iterable[Path]) -> Path | None:
        for place in places:
            for candidate in (place, place / "index.html"):
                if self.folders.holds(candidate) and os.path.isfile(candidate):  # noqa: PTH113 (never raises)
                    return candidate.resolve()
        return None

    def shown(self, url: str) -> str:
        """A URL that the page used, as we report it: a workspace path if it is one, and never a query or password."""
        if file := self.file_at(url):
            return self.folders.relative(file)
        try:
            parts = urlsplit(url)
        except ValueError:
            return "a malformed URL"
        if self.file and url.startswith(LOCAL_ORIGIN):
            return page_text(self.folders.relative(_from_top(self.file, _name_in(url))), 200)
        if not parts.netloc:
            return page_text(url.partition("?")[0], 40)
        return page_text(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}", 200)


def _name_in(url: str) -> str:
    return unquote(urlsplit(url).path, errors="surrogateescape").lstrip("/")


def _from_top(page: Path, name: str) -> Path:
    """A page's URL holds its whole path but for the first slashes: one, none before a drive, two before a share."""
    whole = page.as_posix()
    return Path(whole.removesuffix(whole.lstrip("/")) + name)


def _typed(text: str, folders: Folders) -> str:
    """A file: URL stays one until its query is cut off, since its path may hold an encoded # or ?."""
    return text.strip() if text.strip().lower().startswith("file:") else folders.meant(text)


def parse_target(text: str, folders: Folders) -> Target:
    text = _typed(text, folders)
    # A stored target comes back here, and without its token it may show quite another page.
    if is_redacted(text):
        raise MakereadyError(
            f"target {text[:200]!r} lacks the value of a token or key, which is never stored. "
            "Give the whole URL as `target` again."
        )
    return (
        _web_target(url, folders) if (url := _as_url(text)) else _file_target(*_name_and_tail(text, folders), folders)
    )


def label_of(text: str, folders: Folders) -> str:
    """What is stored of a target, whose file need not exist yet."""
    text = _typed(text, folders)
    if url := _as_url(text):
        return _web_target(url, folders).label
    name, tail = _name_and_tail(text, folders)
    file = folders.resolve(name, "target")
    return (folders.relative(file) if Path(name).is_absolute() else name) + redact(tail)


def _as_url(text: str) -> str | None:
    if text.lower().startswith(("http://", "https://")):
        return text
    return f"http://{text}" if not text.lower().startswith("file:") and _BARE_HOST.fullmatch(text) else None


def _name_and_tail(text: str, folders: Folders) -> tuple[str, str]:
    """A file's name, and any query and fragment."""
    name = re.split(r"[?#]", text)[0]
    if name.lower().startswith("file:"):
        return path_of_file_url(name), text[len(name) :]
    if not text or re.match(r"[a-zA-Z][\w+.-]+:|[^/\s]+:[^/\s]*@", text):
        raise MakereadyError(f"target {_hint(text)} cannot be opened. Give an http(s) URL or an HTML file's path.")
    if folders.holds(folders.root / text) and os.path.lexists(folders.root / text):
        return text, ""
    if _BARE_DOMAIN.fullmatch(text) and not name.lower().endswith(HTML_SUFFIXES):
        shown = text[:200]
        raise MakereadyError(f"target {shown!r} is no file in the workspace. For a site, write https://{shown}")
    return name, text[len(name) :]


def _hint(text: str) -> str:
    """Enough of a target that did not parse to know it by. What precedes an @ may be a password."""
    return repr(text.rpartition("@")[2][:80])


def _web_target(url: str, folders: Folders) -> Target:
    try:
        parts = urlsplit(url)
        # In `http://ada:/hush@host`, what parses as a host is a user's name.
        usable = bool(parts.hostname) and parts.port != 0 and not (parts.netloc.endswith(":") and "@" in url)
    except ValueError:
        usable = False
    if not usable:
        raise MakereadyError(
            f"target {_hint(url)} is not a valid URL. Check its host and port, and percent-encode any password."
        )
    credentials = (unquote(parts.username or ""), unquote(parts.password or "")) if "@" in parts.netloc else None
    # A browser encodes these anyway. Left as they are, they would end a token before its end.
    public = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().replace(" ", "%20").replace('"', "%22")
    return Target(public, redact(public), folders, credentials=credentials)


def _file_target(name: str, tail: str, folders: Folders) -> Target:
    is_folder = os.path.isdir(folders.resolve(name, "target"))  # noqa: PTH112 (never raises)
    file = folders.input_file(Path(name, "index.html") if is_folder else name, "target")
    if file.suffix.lower() not in HTML_SUFFIXES:
        raise MakereadyError(f"target {name[:200]!r} is not an HTML file. Give one, or the URL of your dev server.")
    url = f"{LOCAL_ORIGIN}/{quote(file.as_posix().lstrip('/'), errors='surrogateescape')}{tail}"
    return Target(url, folders.relative(file) + redact(tail), folders, file)
