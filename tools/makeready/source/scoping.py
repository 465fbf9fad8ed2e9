"""Selectors as their author wrote them, and the circumstances under which an edit applies."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from makeready.css.queries import condition_keys
from makeready.css.selectors import flattened, listed, unscoped
from makeready.models.repair import Edit

_ESCAPE_FROM_SCOPE = re.compile(r":(?:global|local|deep|slotted)\(((?:[^()]|\([^()]*\))*)\)|:global\b")
_THEME = re.compile(r"""(?:html|:root|body)?(?:\.dark|\.theme-dark|\[data-[\w-]+=["']?dark["']?\])\s+""")
_STATE = re.compile(r"(?<!\\):(?:hover|focus-visible|focus-within|focus|active)(?![\w-])")
_PSEUDO_ELEMENT = re.compile(r"(?<!\\)(::[\w-]+|:before|:after)$")
_SPARING = re.compile(r":where\(:not\(.*\)\)")


def as_authored(selector: str) -> str:
    """For a reply. A selector that holds no hash stays as it is."""
    return selector if unscoped(selector) == selector else unscoped(_SPARING.sub("", selector))


def selected(selectors: Iterable[str]) -> frozenset[str]:
    """What a chain of nested selectors comes to, the same for the source and for what is served."""
    return flattened(
        _ESCAPE_FROM_SCOPE.sub(
            lambda found: f" {found[1] or ''}" if found[0].startswith(":deep") else found[1] or "", unscoped(each)
        )
        for each in selectors
    )


@dataclass(frozen=True)
class Circumstances:
    queries: tuple[str, ...] = ()
    theme: str = ""
    """An ancestor that switches the dark theme on, with the space after it."""
    states: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.queries or self.theme or self.states)

    def beyond(self, selector: str, wrappers: Iterable[str]) -> "Circumstances":
        """Those that a rule does not have already."""
        had = condition_keys(wrappers)
        return Circumstances(
            tuple(each for each in self.queries if not condition_keys([each]) <= had),
            "" if "dark" in selector else self.theme,
            tuple(each for each in self.states if each not in selector),
        )


def circumstances_of(edit: Edit) -> Circumstances:
    first = _SPARING.sub("", listed(edit.selector)[0])
    theme = _THEME.match(first)
    queries = tuple(each for each in edit.wrappers if condition_keys([each]))
    return Circumstances(queries, theme[0] if theme else "", tuple(_STATE.findall(first)))


def at_rest(selector: str) -> str:
    """A selector for the same elements in any state and theme, and for those whose pseudo-elements it styles."""
    parts = (_PSEUDO_ELEMENT.sub(":is(*)", _STATE.sub(":is(*)", each)) for each in listed(selector))
    return ", ".join(each[theme.end() :] if (theme := _THEME.match(each)) else each for each in parts)


def pseudo_of(selector: str) -> str:
    """The pseudo-element that the first of a selector list styles, with two colons."""
    found = _PSEUDO_ELEMENT.search(listed(selector)[0])
    return f"::{found[1].lstrip(':')}" if found else ""
