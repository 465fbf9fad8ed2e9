"""The one reader of selectors: their parts, their classes, and how their author spelled them."""

import re
from collections.abc import Iterable

import tinycss2

from makeready.css.tokens import tokenized

# What CSS modules (Vite's and Next's naming), Vue, Svelte, Astro and Angular add to a selector.
_MODULE_CLASS = re.compile(r"\._([\w-]+?)_[a-z\d]{5}_\d+\b|\.[A-Za-z\d-]+_([\w-]+?)__[\w-]{5}(?![\w-])")
_SCOPE = re.compile(r"\[(data-v-|data-astro-cid-|_ngcontent-)[^\]]*\]|:where\(\.(svelte|astro)-\w+\)|\.svelte-\w+")


def listed(selector: str) -> list[str]:
    """The selectors of a selector list."""
    commas = [each.start for each in tokenized(selector) if each.kind == ","]
    return [selector[start + 1 : end].strip() for start, end in zip([-1, *commas], [*commas, None], strict=True)]


def leading_class(selector: str) -> str | None:
    """The class with which `selector` starts, unescaped."""
    dot, name, *_ = tinycss2.parse_component_value_list(f"{selector},,")
    return str(name.value) if dot == "." and name.type == "ident" else None


def plain(selector: str) -> str:
    """`selector` without what browsers, minifiers and scoping spell in their own way."""
    selector = _MODULE_CLASS.sub(lambda found: f".{found[1] or found[2]}", _SCOPE.sub("", selector))
    selector = re.sub(r"/\*.*?\*/|[\"']|\*(?=[:.\[])", "", selector, flags=re.DOTALL).replace("::", ":")
    return re.sub(r"\s*([>+~,])\s*", r"\1", " ".join(selector.split()))


def flattened(selectors: Iterable[str]) -> frozenset[str]:
    """The selectors that a chain of nested rules comes to."""
    found = [""]
    for parts in map(listed, selectors):
        found = [part.replace("&", outer) if "&" in part else f"{outer} {part}" for outer in found for part in parts]
    return frozenset(map(plain, found))


def is_reset(selector: str) -> bool:
    """For every element, or for a list of bare tags."""
    parts = [re.sub(r"::?(before|after|backdrop)$", "", part) for part in selector.split(",")]
    return any(part.strip() in ("*", "") for part in parts if selector) or (
        len(parts) > 1 and all(re.fullmatch(r"\s*[a-z]+\d?", part) for part in parts)
    )
