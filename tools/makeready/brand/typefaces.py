"""What a site's web fonts are. A bundler often gives them names such as `__font_a1b2c3`."""

import re
from collections.abc import Mapping

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.css.values import css_string
from makeready.fonts.catalog import catalog
from makeready.fonts.drawn import name_drawn
from makeready.fonts.loading import described
from makeready.models.brand import Brand, Tokens
from makeready.models.observation import Observation
from makeready.models.typefaces import NamedTypeface
from makeready.store.stack import Stack

MOST_FONTS = 4
# Foundries blank the name in a web font, or put a notice there.
_FILE_NAME = re.compile(r"[A-Z][A-Za-z\d]+( [A-Za-z\d]+){0,3}")


@page_script("brand/web_font")
async def _spelling(page: LivePage, name: str) -> str | None:
    """The census has taken the hash off some names."""


async def name_web_fonts(page: LivePage, observation: Observation, stack: Stack) -> dict[str, NamedTypeface]:
    """By CSS name, for the page that `observation` is of. Their glyphs are believed, not their names."""
    loaded, found = {face.family for face in observation.faces if face.loaded}, {}
    for name in [each for each in dict.fromkeys(style.family for style in observation.type) if each in loaded][
        :MOST_FONTS
    ]:
        weights = [style.weight for style in observation.type if style.family == name]
        spelling = await _spelling(page, name)
        if spelling and (text := await name_drawn(page, css_string(spelling), weights[0])):
            typeface, said = text.typeface, catalog().family_named(name)
            if said and typeface.may_be(said):
                typeface = typeface.certainly(said)
            named = described(typeface.family, [(weight, False) for weight in weights], stack)
            found[name] = named.model_copy(update={"matches": typeface.matches, "candidates": typeface.listed})
    return found


async def real_names(page: LivePage, brand: Brand) -> dict[str, str]:
    """For each family whose name was hashed, and so means nothing outside its site: its glyphs', or else its file's."""
    names = {}
    for face in brand.captures[0].faces:
        if face.loaded and await _spelling(page, face.family) not in (None, face.family):
            named = brand.typefaces.get(face.family)
            if named and named.matches:
                names[face.family] = named.family
            elif _FILE_NAME.fullmatch(face.drawn) and not _squeezed(face.drawn).startswith(_squeezed(face.family)):
                names[face.family] = face.drawn
    return names


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()


def with_names(tokens: Tokens, names: Mapping[str, str]) -> Tokens:
    def renamed(stack: list[str]) -> list[str]:
        return list(dict.fromkeys(names.get(family, family) for family in stack))

    return tokens.model_copy(
        update={
            "families": {role: renamed(stack) for role, stack in tokens.families.items()},
            "type": {
                role: each.model_copy(update={"stack": renamed(each.stack)}) for role, each in tokens.type.items()
            },
        }
    )
