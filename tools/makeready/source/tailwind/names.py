"""The parts of a Tailwind class."""

import re
from dataclasses import dataclass

_BRACKETED = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\([^()]*\)"
_VARIANT = re.compile(rf"((?:{_BRACKETED}|[^:\[(])+):")
_CLASS_IN_SELECTOR = re.compile(r"\.((?:\\[\da-fA-F]{1,6} ?|\\.|[\w-])+)")
_ESCAPE = re.compile(r"\\(?:([\da-fA-F]{1,6}) ?|(.))")


def is_tailwind(sheet: str) -> bool:
    """Some bundlers drop the banner."""
    return any(sign in sheet for sign in ("tailwindcss v", "--tw-ring-offset-shadow", "default-mono-font-family"))


def major_version(sheet: str) -> int:
    return 4 if re.search(r"tailwindcss v4|default-mono-font-family|@property --tw-", sheet) else 3


@dataclass(frozen=True)
class ClassName:
    variants: tuple[str, ...]
    body: str
    """Such as `mt-4`, `-mt-4` or `bg-black/50`."""
    is_important: bool = False


@dataclass(frozen=True)
class Dialect:
    version: int = 4
    prefix: str = ""
    """As it is written: `tw:` in version 4, `tw-` in version 3."""

    def read(self, name: str) -> ClassName:
        variants, rest = [], name.removeprefix(self.prefix) if self.version == 4 else name
        while found := _VARIANT.match(rest):
            variants.append(found[1])
            rest = rest[found.end() :]
        body = rest.strip("!")
        if self.version == 3:
            body = "-" * body.startswith("-") + body.removeprefix("-").removeprefix(self.prefix)
        return ClassName(tuple(variants), body, "!" in (rest[:1], rest[-1:]))

    def write(self, name: ClassName) -> str:
        variants, flag = "".join(f"{each}:" for each in name.variants), "!" * name.is_important
        if self.version == 4:
            return f"{self.prefix}{variants}{name.body}{flag}"
        prefix = "" if name.body.startswith("[") else self.prefix
        return f"{variants}{flag}{'-' * name.body.startswith('-')}{prefix}{name.body.removeprefix('-')}"


def classes_in(selector: str) -> list[str]:
    """Unescaped."""
    found = _CLASS_IN_SELECTOR.findall(selector)
    return [_ESCAPE.sub(lambda each: each[2] or chr(min(int(each[1], 16), 0x10FFFF)), name) for name in found]


def selector_of(name: str) -> str:
    return "." + re.sub(r"^\d", lambda digit: f"\\3{digit[0]} ", re.sub(r"([^\w-])", r"\\\1", name))


def bracketed(value: str) -> str:
    """A CSS value as it stands in an arbitrary class."""
    value = re.sub(r"""(["'])([A-Za-z][A-Za-z -]*)\1""", r"\2", value.replace("_", r"\_")).replace('"', "'")
    return re.sub(r"\s+", "_", re.sub(r"\s*([,/])\s*", r"\1", value.strip()))
