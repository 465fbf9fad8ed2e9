"""A path as people paste it: from a terminal, a file manager's "Copy as path", or a browser's address bar."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from makeready.system import path_of_file_url, without_escapes

# PowerShell puts `& ` before a file that is dropped on it.
_QUOTED = re.compile("""(?:& )?(?:"(.*)"|'(.*)'|`(.*)`|\u201c(.*)\u201d|\u2018(.*)\u2019)""", re.DOTALL)
# Windows puts one of these before a path that is copied from a file's properties.
_DIRECTION_MARKS = "\u202a\u202c\u200e\ufeff"


def unquoted(text: str) -> str:
    text = text.strip().strip(_DIRECTION_MARKS)
    found = _QUOTED.fullmatch(text)
    return found[found.lastindex or 0].replace("'\\''", "'").strip() if found else text


def unpasted(text: str) -> str:
    """A URL of another scheme than file: loses only its quotes."""
    text = unquoted(text)
    if text.lower().startswith("file:"):
        return path_of_file_url(text)
    return text if "://" in text else without_escapes(text)


def lookalike(path: Path) -> Path | None:
    """The one file whose name reads the same. macOS puts a narrow space before a screenshot's AM or PM."""
    with suppress(OSError):
        name = unicodedata.normalize("NFKC", path.name)
        found = [each for each in path.parent.iterdir() if unicodedata.normalize("NFKC", each.name) == name]
        return found[0] if len(found) == 1 else None
    return None
