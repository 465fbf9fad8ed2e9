"""The one reader of selectors: their parts, their classes, and how their author spelled them."""

import re
from collections.abc import Iterable
from functools import lru_cache

import tinycss2

from makeready.css.tokens import tokenized

# CSS modules, as Turbopack, Vite and webpack name their classes.
_MODULE_CLASS = re.compile(
    r"\.[\w-]+?-module__[\w-]{6}__([\w-]+)|\._([\w-]+?)_[a-z\d]{5}_\d+\b|\.[A-Za-z\d-]+_(?!_)([\w-]+?)__[\w-]{5}(?![\w-])"
)
_SCOPE_MARK = (
    r"\[(?:data-v-|data-astro-cid-|_ngcontent-)[^\]]*\]|\.(?:svelte|astro)-\w+|\.s-(?=[\w-]*[A-Z\d])[\w-]{12}(?![\w-])"
)
_SCOPE = re.compile(rf":where\((?:{_SCOPE_MARK})\)|{_SCOPE_MARK}")


@lru_cache(4096)
def listed(selector: str) -> tuple[str, ...]:
    """The selectors of a selector list. Each new rule is compared with all of its sheet, hence the cache."""
    commas = [each.start for each in tokenized(selector) if each.kind == ","]
    return tuple(selector[start + 1 : end].strip() for start, end in zip([-1, *commas], [*commas, None], strict=True))


def leading_class(selector: str) -> str | None:
    """The class with which `selector` starts, unescaped."""
    dot, name, *_ = tinycss2.parse_component_value_list(f"{selector},,")
    return str(name.value) if dot == "." and name.type == "ident" else None


def unscoped(selector: str) -> str:
    """Without the hashes that modules and scoped blocks add."""
    return _MODULE_CLASS.sub(lambda found: f".{found[1] or found[2] or found[3]}", _SCOPE.sub("", selector))


def plain(selector: str) -> str:
    """`selector` without what browsers, minifiers and scoping spell in their own way."""
    selector = re.sub(r"/\*.*?\*/|[\"']|\*(?=[:.\[])", "", unscoped(selector), flags=re.DOTALL).replace("::", ":")
    return re.sub(r"\s*([>+~,])\s*", r"\1", " ".join(selector.split()))


def _combined(chain: Iterable[str]) -> list[str]:
    found = [""]
    for parts in map(listed, chain):
        found = [x.replace("&", outer) if "&" in x else f"{outer} {x}".strip() for outer in found for x in parts]
    return found


def flattened(selectors: Iterable[str]) -> frozenset[str]:
    """The selectors that a chain of nested rules comes to."""
    return frozenset(map(plain, _combined(selectors)))


def authored_selector(preludes: Iterable[str]) -> str:
    """One selector list for a rule that is nested in others."""
    return ", ".join(_combined(each for each in preludes if not each.startswith("@")))


def is_reset(selector: str) -> bool:
    """For every element, or for a list of bare tags."""
    selector = re.sub(r"^:(?:where|is)\(([^()]*)\)$", r"\1", selector)
    parts = [re.sub(r"::?(before|after|backdrop)$", "", part) for part in selector.split(",")]
    return any(part.strip() in ("*", "") for part in parts if selector) or (
        len(parts) > 1 and all(re.fullmatch(r"\s*[a-z]+\d?", part) for part in parts)
    )
