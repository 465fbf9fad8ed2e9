"""Characters that no font on the browser's machine has, and which it draws as boxes."""

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.models.base import Model, quoted
from makeready.models.geometry import Box

CJK = ("Noto Sans CJK", "fonts-noto-cjk")
FONTS_BY_SCRIPT = dict.fromkeys(("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo"), CJK)


class MissingGlyphs(Model):
    characters: list[str] = []
    boxes: list[Box] = []
    """Around them, in the picture."""
    has_letters: bool = False
    """And not only symbols."""


@page_script("capture/missing_glyphs")
async def _find(page: LivePage, height: float) -> MissingGlyphs:
    """In the text of the picture's first `height` CSS pixels."""


async def note_missing_glyphs(page: LivePage, height: float) -> MissingGlyphs:
    found = await _find(page, height)
    if found.characters:
        page.note(advice(found.characters))
    return found


def advice(characters: list[str]) -> str:
    fonts, packages = (dict.fromkeys(each) for each in zip(*map(_font_for, characters), strict=True))
    return (
        f"Glyphs are missing: no font has {quoted(''.join(characters[:8]))}, so such text is drawn as boxes and has "
        f"the wrong size. Install {' and '.join(list(fonts)[:3])} where the browser runs "
        f"(on Debian: apt-get install {' '.join(packages)}), or load a web font that has them."
    )


def _font_for(character: str) -> tuple[str, str]:
    """Its name, and its Debian package."""
    from fontTools import unicodedata

    script = unicodedata.script_name(unicodedata.script(character), "Unknown")
    if script not in ("Common", "Inherited", "Unknown"):
        return FONTS_BY_SCRIPT.get(script, (f"Noto Sans {script}", "fonts-noto-core"))
    block = unicodedata.block(character)
    if any(word in block for word in ("CJK", "Hiragana", "Katakana", "Fullwidth")):
        return CJK
    if unicodedata.east_asian_width(character) == "W" or "Pictographs" in block:
        return "Noto Color Emoji", "fonts-noto-color-emoji"
    return "Noto Sans Symbols", "fonts-noto-core"
