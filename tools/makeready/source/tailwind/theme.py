"""A project's Tailwind theme: its scales, and where the project defines a step of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from makeready.css.properties import longhands
from makeready.css.values import absolute
from makeready.source.notation import channels
from makeready.source.project import File
from makeready.source.tailwind.families import FAMILIES, KEYWORD_PROPERTIES, LEADING, TEXT_SIZE, ClassFamily
from makeready.source.tailwind.names import Dialect

MOST_SUBSTITUTIONS = 8
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*([^()]*))?\)")
_CALCULATION = re.compile(r"calc\(\s*(\S+)\s*([*/]|\s[+-]\s)\s*([^\s()]+)\s*\)")
_BY_LENGTH = sorted(FAMILIES, key=lambda each: -len(each.root))


@dataclass(frozen=True)
class Definition:
    """A value as the project writes it, in a sheet or in a string of its configuration."""

    file: File
    start: int
    end: int
    name: str

    @property
    def written(self) -> str:
        return self.file.text[self.start : self.end]


@dataclass
class Theme:
    dialect: Dialect
    rem: float = 16
    scales: dict[str, dict[str, str]] = field(default_factory=dict)
    """By version 4's namespaces. `text-leading` has the line height that comes with each text size."""
    own: dict[tuple[str, str], Definition] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)

    def steps(self, family: ClassFamily) -> Iterator[tuple[str, str, bool]]:
        """Each suffix, its value, and whether the project defined it."""
        for scale in family.scales:
            for name, value in self.scales.get(scale, {}).items():
                if (family.root, scale, self.dialect.version) != ("leading", "spacing", 3):
                    yield name, self.resolved(value), (scale, name) in self.own
        yield from ((name, value, False) for name, value in family.fixed.items())

    def definition(self, family: ClassFamily, suffix: str) -> Definition | None:
        return next((self.own[scale, suffix] for scale in family.scales if (scale, suffix) in self.own), None)

    def resolved(self, value: str) -> str:
        """With variables replaced, and a `calc()` of two plain terms worked out."""
        for _ in range(MOST_SUBSTITUTIONS):
            value, count = _VARIABLE.subn(lambda found: self.variables.get(found[1], found[2] or found[0]), value)
            if not count:
                break
        return _CALCULATION.sub(self._calculated, re.sub(r"\s*/\s*<alpha-value>", "", value)).strip()

    def _calculated(self, found: re.Match[str]) -> str:
        lengths = [absolute(each, self.rem) for each in (found[1], found[3])]
        try:
            one, other = (
                float(text) if length is None else length
                for length, text in zip(lengths, (found[1], found[3]), strict=True)
            )
            result = {"*": one * other, "+": one + other, "-": one - other}.get(found[2].strip())
            return f"{one / other if result is None else result:.5g}{'px' * (lengths != [None, None])}"
        except (ValueError, ZeroDivisionError):
            return found[0]

    def family_of(self, body: str) -> tuple[ClassFamily, str] | None:
        """With the suffix, which has the class's minus sign in front."""
        sign, body = "-" * body.startswith("-"), body.removeprefix("-")
        if body in KEYWORD_PROPERTIES:
            return None
        for family in _BY_LENGTH:
            suffix = body[len(family.root) + 1 :]
            if (body == family.root or body.startswith(f"{family.root}-")) and self._takes(family, suffix):
                return family, sign + suffix
        return None

    def _takes(self, family: ClassFamily, suffix: str) -> bool:
        is_paint, name = "transparent" in family.fixed, suffix.partition("/")[0]
        if arbitrary := re.match(r"[\[(](?:([a-z-]+):)?(.*?)[\])]", suffix):
            value = self.resolved(suffix[1:].rpartition("]")[0].replace("_", " "))
            if arbitrary[1] or not family.hint:
                return arbitrary[1] in (None, family.hint) or not family.hint
            kind = (
                "image"
                if re.search(r"gradient\(|url\(", value)
                else "length"
                if re.match(r"[\d.]|calc|clamp|min|max", value)
                else "color"
            )
            return family.hint == kind or family.hint == "family-name" or (is_paint and channels(value) is not None)
        if suffix in family.fixed or any(name in self.scales.get(scale, {}) for scale in family.scales):
            return True
        # The default palette is not known where Tailwind is not installed in the workspace.
        numbered = (
            r"[a-z]+-\d+" if is_paint else r"[\d.]+" if "spacing" in family.scales or not family.scales else "(?!)"
        )
        return re.fullmatch(numbered, name) is not None

    def sets(self, name: str) -> frozenset[str]:
        """The longhands that a class is for. Empty if it is none that we know."""
        body = self.dialect.read(name).body
        if found := self.family_of(body):
            return frozenset(found[0].sets)
        arbitrary = re.fullmatch(r"\[([\w-]+):.*\]", body)
        prop = arbitrary[1] if arbitrary else KEYWORD_PROPERTIES.get(body)
        return frozenset(longhands(prop) if prop else ())

    def displaces(self, name: str, other: str) -> bool:
        """Whether tailwind-merge drops `other` when `name` follows it."""
        ours, theirs = self.dialect.read(name), self.dialect.read(other)
        if (ours.variants, ours.is_important) != (theirs.variants, theirs.is_important):
            return False
        (family, _), (its, _) = (self.family_of(each.body) or (None, "") for each in (ours, theirs))
        if family and its:
            if family is its or (family, its) == (TEXT_SIZE, LEADING):
                return True
            # A side's logical class and its physical one stand side by side.
            return family.group == its.group and set(its.sets) < set(family.sets)
        if self.sets(name) or self.sets(other):
            return not family and frozenset() < self.sets(other) <= self.sets(name)
        return _kind(ours.body) == _kind(theirs.body)


def _kind(body: str) -> tuple[str, bool]:
    """Of a class that we do not know: its root, and whether a number follows. An axis is a part of the root."""
    root, _, suffix = body.rpartition("-")
    return (body, True) if not root or suffix in ("x", "y") else (root, suffix[:1] in "0123456789[")
