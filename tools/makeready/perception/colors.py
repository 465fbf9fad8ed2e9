"""What a color in a goal admits: an exact one by CIEDE2000, a loose one by hue and lightness."""

import colorsys
import re
from dataclasses import dataclass

from coloraide import Color

from makeready.imaging.color import Rgb, delta_e, from_hex, to_hex, to_lab

SAME_DELTA_E = 10
# Lab chroma below which a color is a gray, and from which it is an accent.
GRAY_CHROMA = 14
VIVID_CHROMA = 22


@dataclass(frozen=True)
class Hue:
    start: float
    end: float
    """HSV degrees. Neighbors overlap, as people's names for colors do."""
    usual: str
    lightness: tuple[float, float] = (0, 100)


HUES = {
    "red": Hue(342, 16, "#dc2626", (0, 75)),
    "maroon": Hue(330, 14, "#7f1d1d", (0, 38)),
    "coral": Hue(0, 25, "#ff7f50", (55, 85)),
    "orange": Hue(10, 42, "#ea580c", (42, 100)),
    "brown": Hue(8, 45, "#7c4a21", (0, 55)),
    "beige": Hue(20, 62, "#f0e6d2", (72, 100)),
    "amber": Hue(32, 50, "#f59e0b", (55, 100)),
    "yellow": Hue(41, 68, "#facc15", (60, 100)),
    "lime": Hue(66, 110, "#84cc16"),
    "green": Hue(72, 172, "#15803d"),
    "teal": Hue(160, 196, "#0f766e"),
    "cyan": Hue(172, 202, "#06b6d4", (50, 100)),
    "blue": Hue(188, 246, "#2563eb"),
    "navy": Hue(200, 250, "#14284b", (0, 33)),
    "indigo": Hue(228, 270, "#4f46e5"),
    "purple": Hue(245, 305, "#7c3aed"),
    "pink": Hue(300, 355, "#db2777", (42, 100)),
}
# Ranges of Lab lightness.
GRAYS = {"white": (96, 100), "off-white": (90, 99.5), "gray": (22, 98.5), "charcoal": (10, 36), "black": (0, 20)}
GRAY_VALUES = {"white": "#ffffff", "off-white": "#f8f7f4", "gray": "#6b7280", "charcoal": "#2b2f36", "black": "#111111"}
SHADES: dict[str, tuple[float, float]] = {"dark": (0, 42), "light": (66, 100), "bright": (35, 95), "muted": (0, 100)}
# Alone these name a side of the hue circle. Before a color they add nothing.
TEMPERATURES = {"warm": Hue(330, 70, "#f6ead8"), "cool": Hue(150, 290, "#e3edf7")}
SYNONYMS = {
    "grey": "gray", "silver": "light gray", "slate": "gray", "cream": "beige", "ivory": "off-white", "tan": "beige",
    "gold": "yellow", "golden": "yellow", "turquoise": "teal", "aqua": "cyan", "mint": "light green",
    "emerald": "green", "olive": "green", "violet": "purple", "lavender": "light purple", "magenta": "pink",
    "rose": "pink", "crimson": "red", "burgundy": "maroon", "deep": "dark", "pale": "light", "pastel": "light",
    "sky": "light", "vivid": "bright", "vibrant": "bright", "neon": "bright", "offwhite": "off-white",
    "rust": "orange", "terracotta": "orange", "peach": "light orange", "salmon": "coral", "mustard": "yellow",
    "sand": "beige", "sage": "green", "cobalt": "blue", "azure": "blue", "midnight": "navy", "plum": "purple",
    "lilac": "light purple", "fuchsia": "pink", "scarlet": "red", "wine": "maroon", "graphite": "charcoal",
    "bluish": "blue", "greenish": "green", "reddish": "red", "yellowish": "yellow", "pinkish": "pink",
    "purplish": "purple", "grayish": "gray", "greyish": "gray", "darker": "dark", "lighter": "light",
    "saturated": "bright", "subdued": "muted", "desaturated": "muted",
}  # fmt: skip
COLOR_WORDS = {*HUES, *GRAYS, *SHADES, *TEMPERATURES, *SYNONYMS}


def lightness_and_chroma(color: Rgb) -> tuple[float, float]:
    lightness, a, b = to_lab(color)[0]
    return min(float(lightness), 100), float((a * a + b * b) ** 0.5)


def hue_of(color: Rgb) -> float:
    return colorsys.rgb_to_hsv(*color)[0] * 360


def is_vivid(color: Rgb) -> bool:
    return lightness_and_chroma(color)[1] >= VIVID_CHROMA


@dataclass(frozen=True)
class ColorGoal:
    exact: Rgb | None = None
    name: str = ""
    shade: str = ""
    blend: str = ""
    """A second name, as in "blue-green" or "blue to purple". Either will do."""

    @property
    def is_colored(self) -> bool:
        return is_vivid(self.exact) if self.exact else self.name not in GRAYS

    def admits(self, color: Rgb) -> bool:
        if self.exact:
            return delta_e(self.exact, color) < SAME_DELTA_E
        if self.blend and ColorGoal(None, self.blend, self.shade).admits(color):
            return True
        lightness, chroma = lightness_and_chroma(color)
        low, high = SHADES.get(self.shade, (0, 100))
        if self.shade == "bright" and not self.name:
            return chroma >= 45 or lightness >= 90
        if not low <= lightness <= high or (self.shade == "muted" and chroma > 40):
            return False
        if side := TEMPERATURES.get(self.name):
            return chroma >= 2 and (hue_of(color) - side.start) % 360 <= (side.end - side.start) % 360
        if self.name in GRAYS:
            low, high = GRAYS[self.name]
            return low <= lightness <= high and chroma < (6 if lightness > 90 else GRAY_CHROMA)
        if hue := HUES.get(self.name):
            # Near white and near black, little chroma already reads as a color.
            least = 3 if self.name == "beige" else 6 if lightness > 88 else 10 if lightness < 20 else GRAY_CHROMA
            is_hue = (hue_of(color) - hue.start) % 360 <= (hue.end - hue.start) % 360
            is_too_vivid = self.name == "beige" and chroma > 30
            return is_hue and chroma >= least and not is_too_vivid and hue.lightness[0] <= lightness <= hue.lightness[1]
        return True

    def admits_as_ink(self, color: Rgb, ground: Rgb) -> bool:
        """Text of a middle tone is light on a dark ground, and dark on a light one."""
        (lightness, _), (behind, _) = lightness_and_chroma(color), lightness_and_chroma(ground)
        stands_out = {"light": lightness - behind, "dark": behind - lightness}.get(self.shade, 0) >= 40
        # Thin strokes look paler than a fill does, so a translucent white still reads as white.
        is_white = self.name == "white" and lightness >= 88 and behind < 60 and not is_vivid(color)
        return self.admits(color) or (stands_out and not self.name) or is_white

    @property
    def usual(self) -> str:
        """A color that it admits, for a fix to write."""
        if self.exact:
            return to_hex(self.exact)
        hue = (HUES | TEMPERATURES).get(self.name)
        base = hue.usual if hue else GRAY_VALUES.get(self.name)
        if base is None:
            return {"dark": "#16181d", "muted": "#6b7280"}.get(self.shade, "#fafafa")
        toward = {"dark": "black", "muted": "gray"}.get(self.shade, "white")
        shares = {"light": (0.8, 0.5), "dark": (0.5, 0.7)}.get(self.shade, (0, 0.5))
        mixes = (Color(base).mix(toward, share, space="srgb").to_string(hex=True) for share in shares)
        return next((each for each in mixes if self.admits(from_hex(each))), base)


def is_plain_hue(value: str) -> bool:
    """Whether it names a color too strong for most backgrounds."""
    return SYNONYMS.get(value, value) in HUES.keys() - {"beige", "navy", "brown", "maroon"}


def color_goal(value: str) -> ColorGoal:
    """Raises ValueError for what is no color. An exact one among loose words, as in "dark (#1a1a2e)", decides."""
    written = re.search(r"#[\da-f]{3,8}\b|\b(rgb|hsl|hwb|lab|lch|oklab|oklch|color)a?\([^)]*\)", value.lower())
    plain = re.sub(r"(?<!off)-", " ", value.lower().replace("off white", "off-white"))
    words = " ".join(SYNONYMS.get(word, word) for word in plain.split() if word != "very").split()
    if not written and words and set(words) <= COLOR_WORDS:
        names, shades = [each for each in words if each not in SHADES], [each for each in words if each in SHADES]
        name = "navy" if "navy" in names else "".join(names[-1:])
        blend = names[0] if len(names) > 1 and name != "navy" and names[0] in HUES else ""
        return ColorGoal(None, name, "".join(shades[:1]), blend)
    try:
        exact = Color(written[0] if written else value.replace(" ", "")).convert("srgb").fit()
    except ValueError:
        raise ValueError('write a CSS color, or words such as "dark", "navy" or "light gray"') from None
    return ColorGoal(from_hex(exact.to_string(hex=True, alpha=False)))
