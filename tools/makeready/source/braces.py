"""Where an expression that is embedded in CSS or markup ends."""

import re

_MARK = re.compile(r"""\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*.*?\*/|[{}]""", re.DOTALL)


def past_closing_brace(text: str, opening: int, end: int) -> int:
    """Just past the brace that closes the one at `opening`, or `end` if none does."""
    depth = 0
    for mark in _MARK.finditer(text, opening, end):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if not depth:
            return mark.end()
    return end
