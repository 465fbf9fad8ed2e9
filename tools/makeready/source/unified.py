"""Unified diffs that `git apply` and `patch -p1` accept."""

import re
from difflib import unified_diff

from makeready.source.project import decoded


def unified(name: str, before: bytes | None, after: bytes | None, context: int = 3) -> str:
    """None stands for a file that does not exist. Only a line feed ends a line, as those programs see it."""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", decoded(text or b"")) for text in (before, after))
    heads = ["/dev/null" if text is None else _path(f"{side}/{name}") for side, text in (("a", before), ("b", after))]
    lines = unified_diff(old, new, heads[0], heads[1], n=context)
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _path(name: str) -> str:
    if re.search(r'["\\\0-\x1f]', name):
        return '"' + re.sub(r'["\\\0-\x1f]', lambda found: f"\\{ord(found[0]):03o}", name) + '"'
    return name + "\t" * (" " in name)
