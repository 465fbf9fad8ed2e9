"""Which step of the theme's scale says a value, within its error bar."""

import re
from collections import Counter
from dataclasses import dataclass

from makeready.css.tokens import words_of
from makeready.css.values import decimal, number_and_unit
from makeready.source.notation import SAME_COLOR_STEP, channels, color_step, squeezed
from makeready.source.tailwind.families import ALIASES, KEYWORDS, ClassFamily
from makeready.source.tailwind.names import bracketed
from makeready.source.tailwind.theme import Theme

ROUNDING = 0.55
SAME_PIXELS = 0.02
MOST_NEAR = 2
# Words in a token's name that say what it is for.
_PURPOSES = {"text": "foreground|text|ink|fg", "border": "border|input|line|stroke", "divide": "border|line"}
_SYNONYMS = {"start": "flex-start", "end": "flex-end", "left": "flex-start", "right": "flex-end", "normal": "stretch"}


@dataclass(frozen=True)
class ScaleStep:
    suffix: str
    """With the class's minus sign in front."""
    value: str
    is_exact: bool = True
    """It lies inside the error bar. Any other only may look the same, as a blend or a full radius does."""
    is_own: bool = False


@dataclass(frozen=True)
class WantedValue:
    """A value for a class of `family`, on an element whose font size is `em`. `now` is the suffix that it has."""

    family: ClassFamily
    value: str
    em: float
    now: str = ""
    in_use: frozenset[str] = frozenset()
    """The page's classes."""
    error: float = 0
    """The measurement's error bar, in pixels or levels."""


def body_of(family: ClassFamily, suffix: str) -> str:
    return f"{'-' * suffix.startswith('-')}{family.root}-{suffix.removeprefix('-')}".removesuffix("-")


def keyword_class(prop: str, value: str) -> str:
    names = {said: name for name, said in reversed(KEYWORDS.get(ALIASES.get(prop, prop), {}).items())}
    return names.get(value) or names.get(_SYNONYMS.get(value, "")) or f"[{prop}:{bracketed(value)}]"


def steps_near(want: WantedValue, theme: Theme) -> list[ScaleStep]:
    """The best first. The list ends at the first that is exact."""
    variable = re.fullmatch(r"var\((--[\w-]+)\)", want.value)
    for scale in want.family.scales if variable else ():
        for name, value in theme.scales.get(scale, {}).items():
            if want.value == value or want.value.endswith(f"-{scale}-{name})"):
                return [ScaleStep(name, want.value, is_own=(scale, name) in theme.own)]
    value = theme.resolved(want.value)
    finder = _colors if channels(value) and "transparent" in want.family.fixed else _measures
    ranked = [
        step
        for _, step in sorted(finder(want, value, theme), key=lambda each: each[0])
        if step.suffix != want.now or (step.is_exact and not want.error)
    ]
    return [each for each in ranked[:1] if each.is_exact] or ranked[:MOST_NEAR]


def off_scale(want: WantedValue, theme: Theme) -> ScaleStep:
    """Version 4 takes any multiple of its spacing. Other values are spelled out."""
    family, value = want.family, theme.resolved(want.value) if "calc(var(--spacing)" in want.value else want.value
    length, unit = (_size(each, want, theme) for each in (value, theme.resolved("var(--spacing)")))
    if theme.dialect.version == 4 and "spacing" in family.scales and length and unit:
        for count in (round(length / unit), round(2 * length / unit) / 2):
            if abs(count * unit - length) <= max(want.error, SAME_PIXELS) and decimal(count) != want.now:
                return ScaleStep(decimal(count), value if count * unit == length else f"{decimal(count * unit)}px")
    # Brackets hold pixels, unless the project's own hold rems.
    units = Counter(found[1] for each in want.in_use if (found := re.search(r"\d(px|rem)\]$", each)))
    if length and value.endswith("rem") and units["px"] >= units["rem"]:
        value = f"{decimal(length)}px"
    unclear = family.hint and (family.hint == "family-name" or value.startswith("var("))
    return ScaleStep(f"[{f'{family.hint}:' if unclear else ''}{bracketed(value)}]", value)


Ranked = list[tuple[tuple[float, ...], ScaleStep]]


def _colors(want: WantedValue, value: str, theme: Theme) -> Ranked:
    *wanted, alpha = channels(value) or ()
    opaque, share = f"rgb({' '.join(f'{each:f}' for each in wanted)})", round(alpha / 2.55)
    if not share:
        return [((0,), ScaleStep("transparent", value))]
    now, _, had_share = want.now.partition("/")
    ranked: Ranked = []
    for name, said, is_own in theme.steps(want.family):
        step, whole = color_step(said, value), color_step(said, opaque)
        options = [(name, said, step)] + [(f"{name}/{share}", _faded(said, share), whole)] * (share < 100)
        # A picture shows only the blend of a translucent color, most often with white.
        if had_share and share == 100 and (name == now or is_own or name.endswith(now[-4:])):
            shares = {int(had_share)} if name != now and had_share.isdigit() else range(5, 100, 5)
            options += [(f"{name}/{each}", _faded(said, each), _blend_step(said, each, opaque)) for each in shares]
        for suffix, shown, apart in options:
            if apart is not None and apart <= max(want.error, SAME_COLOR_STEP):
                exact = suffix == name or share < 100
                ranked.append(
                    (
                        (
                            apart > max(want.error, ROUNDING),
                            not exact,
                            apart > ROUNDING,
                            *_oddness(want, name, is_own, theme),
                            apart,
                        ),
                        ScaleStep(suffix, shown, exact, is_own),
                    )
                )
    return ranked


def _faded(color: str, share: int) -> str:
    return f"color-mix(in oklab, {color} {share}%, transparent)"


def _blend_step(color: str, share: int, wanted: str) -> float | None:
    if not (ours := channels(color)):
        return None
    return color_step(f"rgb({' '.join(f'{255 + (each - 255) * share / 100:f}' for each in ours[:3])})", wanted)


def _oddness(want: WantedValue, name: str, is_own: bool, theme: Theme) -> tuple[bool, ...]:
    """Among tokens of one color: one like the present one, one named for the purpose, one that the page uses."""
    now = want.now.partition("/")[0]
    purposes = [root for root, words in _PURPOSES.items() if re.search(words, name)]
    root = want.family.root.partition("-")[0]
    had_own = not now or theme.definition(want.family, now) is not None
    unfit = root not in purposes if purposes else is_own and root in _PURPOSES
    unused = not any(each.endswith(f"{want.family.root}-{name}") for each in want.in_use)
    return is_own != had_own, name.partition("-")[0] != now.partition("-")[0] and not is_own, unfit, unused, "-" in name


def _measures(want: WantedValue, value: str, theme: Theme) -> Ranked:
    ranked: Ranked = []
    length = _size(value, want, theme)
    sign = "-" if length is not None and length < 0 and "spacing" in want.family.scales else ""
    for place, (name, said, is_own) in enumerate(theme.steps(want.family)):
        size = _size(said, want, theme)
        if length is not None and size is not None:
            apart = abs(size - (abs(length) if sign else length)) * (length < 9999 or size < 9999)
            reach = max(want.error, SAME_PIXELS)
            is_round = name == "full" and want.family.root.startswith("rounded") and length >= want.em * 0.75
            if apart <= reach or is_round:
                is_alike = bool(re.search(r"\d(px|r?em)|^0$", said)) == bool(re.search(r"\d(px|r?em)|^0$", value))
                step = ScaleStep(sign + name, sign + said, apart <= reach, is_own)
                ranked.append(((max(apart, SAME_PIXELS), not is_own, not is_alike, place), step))
        elif _canonical(said, want) == _canonical(value, want):
            ranked.append(((0, not is_own, place), ScaleStep(name, said, True, is_own)))
        elif want.family.root == "shadow" and name != "none" and value != "none":
            ranked.append(((1 + abs(_spread(said) - _spread(value)),), ScaleStep(name, said, False, is_own)))
    return ranked


def _size(value: str, want: WantedValue, theme: Theme) -> float | None:
    """In pixels, or as a plain number where the property takes no length."""
    number, unit = number_and_unit(value) or (0, None)
    plain = want.em if want.family.root == "leading" else 1 if not number else None
    factor = {"px": 1, "rem": theme.rem, "em": want.em, "": plain}.get(unit) if unit is not None else None
    return None if factor is None else number * factor


def _spread(shadow: str) -> float:
    """The largest length in it, by which shadows of one theme differ most."""
    return max(map(float, re.findall(r"([\d.]+)px", shadow)), default=0)


def _canonical(value: str, want: WantedValue) -> str:
    """One spelling for the values that a class treats alike."""
    words = words_of(value.replace("minmax(0px", "minmax(0"))
    root, value = want.family.root, squeezed(value)
    if root.startswith("grid-"):
        equal = set(map(squeezed, words)) <= {"1fr", "minmax(0,1fr)"}
        return f"repeat({len(words)},1fr)" if equal else re.sub(r"minmax\(0(px)?,1fr\)", "1fr", value)
    if root == "font":
        return {"normal": "400", "bold": "700"}.get(value, value.partition(",")[0])
    if (share := number_and_unit(value)) and share[1] == "%":
        return f"{share[0]:.1f}%"
    return re.sub(r"^(span\d+)/\1$|^(1)/1$|^auto/(span\d+)$", lambda found: found[1] or found[2] or found[3], value)
