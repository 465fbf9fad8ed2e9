"""The variants that say when a class applies."""

import re

from makeready.css.values import absolute
from makeready.source.scoping import Circumstances
from makeready.source.tailwind.names import bracketed
from makeready.source.tailwind.theme import Theme

# A `max-width` is commonly written just below the breakpoint that it stands for.
BREAKPOINT_SLACK = 1.01
_BOUND = re.compile(r"\(\s*(?:(min|max)-width\s*:|width\s*([<>])=?)\s*([\d.]+(?:px|r?em))\s*\)")


def variants_for(when: Circumstances, pseudo: str, theme: Theme) -> tuple[str, ...]:
    names = [name for query in when.queries for name in _of_query(query, theme)]
    names += ["dark"] * bool(when.theme) + [each.lstrip(":") for each in (*when.states, pseudo) if each]
    return tuple(dict.fromkeys(names))


def _of_query(query: str, theme: Theme) -> list[str]:
    is_container = query.startswith("@container")
    scale = theme.scales.get("container" if is_container else "breakpoint", {})
    names = ["dark"] * ("dark" in query) + ["print"] * ("print" in query)
    for limit, sign, written in _BOUND.findall(query):
        is_most = (limit == "max" or sign == "<") != query.startswith("@media not")
        width = _pixels(written)
        name = next(
            (name for name, said in scale.items() if abs(_pixels(said) - width) <= BREAKPOINT_SLACK * is_most), None
        )
        step = f"{'max-' * is_most}{name}" if name else f"{'max' if is_most else 'min'}-[{written}]"
        names.append("@" * is_container + step)
    return names or [f"[{bracketed(query)}]"]


def _pixels(length: str) -> float:
    """A query's `em` and `rem` are the browser's own font size."""
    return absolute(re.sub(r"(?<=\d)em", "rem", length), 16) or -9
