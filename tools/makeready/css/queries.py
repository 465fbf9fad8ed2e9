"""Media and container queries: when two are the same, which is narrower, and how several make one."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, inf

USUAL_BREAKPOINTS = (768, 1024, 640, 1280, 480, 1536)
_WIDTH = r"(\d*\.?\d+)(px|r?em)"
_BOUND = re.compile(rf"(?:(min|max)-width\s*:|width\s*([<>]=?))\s*{_WIDTH}|{_WIDTH}\s*([<>]=?)\s*(?=width)")
_PLAIN = re.compile(r"@media\s*((?:only )?screen and )?(\([^()]*\)(?: and \([^()]*\))*)")
_ONE_WAY = re.compile(r"@media (?:only )?(?:screen and )?\((min-width|max-width|width [<>])[^(]*")


def way_of(query: str) -> str | None:
    """Either "min" or "max", if all that it asks is one bound of the width."""
    found = _ONE_WAY.fullmatch(query)
    return found and ("min" if found[1] in ("min-width", "width >") else "max")


def is_query(prelude: str) -> bool:
    return prelude.startswith(("@media", "@container"))


def _limits(query: str) -> Iterator[tuple[bool, bool, float]]:
    """Whether each is an upper one, whether it includes its own width, and that. An `em` is the browser's own."""
    for limit, sign, number, unit, first, its_unit, mirrored in _BOUND.findall(query):
        is_most = limit == "max" or "<" in sign or ">" in mirrored
        pixels = float(number or first) * (1 if "px" in (unit, its_unit) else 16)
        yield is_most, bool(limit) or "=" in sign + mirrored, pixels


def _bounds(wrappers: Iterable[str]) -> Iterator[tuple[bool, float]]:
    for query in filter(is_query, wrappers):
        yield from ((is_most != (" not " in query), pixels) for is_most, _, pixels in _limits(query))


def breakpoints_of(queries: Iterable[str]) -> list[int]:
    """The first whole width on the wider side of each bound, the most used first."""
    limits = (each for query in queries for each in _limits(query))
    counts = Counter(floor(x) + 1 if is_most == includes else ceil(x) for is_most, includes, x in limits)
    return [width for width, _ in counts.most_common()]


def width_range(wrappers: Iterable[str]) -> tuple[float, float]:
    bounds = list(_bounds(wrappers))
    return max([0, *(x for is_most, x in bounds if not is_most)]), min([inf, *(x for is_most, x in bounds if is_most)])


def condition_keys(wrappers: Iterable[str]) -> frozenset[str]:
    """What tells queries apart, however a compiler spells them."""
    queries = list(filter(is_query, wrappers))
    bounds = (f"{'max' if is_most else 'min'} {width:g}" for is_most, width in _bounds(queries))
    return frozenset([*bounds, *re.findall(r"\d*\.?\d+|dark|light|print", _BOUND.sub("", " ".join(queries)))])


def conditions(preludes: Iterable[str]) -> tuple[tuple[float, float], frozenset[str]]:
    """The widths at which a block applies, and all else that its at-rules ask."""
    rules = [each for each in preludes if each.startswith("@")]
    rest = (word for each in rules for word in re.findall(r"[^\s():]+", _BOUND.sub("", each)))
    return width_range(rules), frozenset(rest) - {"@media", "only", "screen", "all", "and", "width"}


def is_narrower(preludes: Iterable[str], other: Iterable[str]) -> bool:
    """Whether a block applies in only some of the cases in which the other does."""
    ours, theirs = conditions(preludes), conditions(other)
    return ours != theirs and theirs[0][0] <= ours[0][0] and ours[0][1] <= theirs[0][1] and theirs[1] <= ours[1]


def are_exclusive(preludes: Iterable[str], other: Iterable[str]) -> bool:
    """Whether two blocks share no range of widths."""
    ours, theirs = width_range(preludes), width_range(other)
    return max(ours[0], theirs[0]) > min(ours[1], theirs[1])


def breadth(preludes: Sequence[str]) -> tuple[object, ...]:
    """Sorts blocks as a cascade needs them: each after all that it is narrower than."""
    (least, most), rest = conditions(preludes)
    return len(rest), least, -most


def joined(wrappers: Sequence[str]) -> list[str]:
    """Nested media queries as one, without those that another implies."""
    plain = list({conditions([each]): each for each in wrappers if _PLAIN.fullmatch(each)}.values())
    needed = [each for each in plain if not any(is_narrower([other], [each]) for other in plain)]
    query = needed[:1] + [found[2] for each in needed[1:] if (found := _PLAIN.fullmatch(each))]
    return [*(each for each in wrappers if not _PLAIN.fullmatch(each)), *[" and ".join(query)] * bool(query)]
