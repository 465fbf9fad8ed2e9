"""Real fonts and icons for tests, from their makers' own npm packages."""

import base64
from functools import cache

from PIL import Image

from tests.support.npm import npm_install
from tests.support.pictures import picture_of

# Manuale is not in the catalog, and Bootstrap's icons are not in the index.
FONTS = ["@fontsource/fraunces@5.3.0", "@fontsource/work-sans@5.3.0", "typeface-manuale@1.1.13"]
ICONS = ["lucide-static@1.62.0", "heroicons@2.2.0", "bootstrap-icons@1.13.2"]


@cache
def modules():
    return npm_install(*FONTS, *ICONS).modules


def font_file(family, weight=400, style="normal"):
    if family == "manuale":
        return modules() / "typeface-manuale" / "files" / f"manuale-latin-{weight}.woff2"
    return modules() / "@fontsource" / family / "files" / f"{family}-latin-{weight}-{style}.woff2"


def font_face(name, family, weight=400, style="normal"):
    content = base64.b64encode(font_file(family, weight, style).read_bytes()).decode()
    described = f"font-family: {name}; font-weight: {weight}; font-style: {style}"
    return f"@font-face {{ {described}; src: url(data:;base64,{content}) }}"


def svg(path, size):
    return f'<i class="icon" style="width:{size}px;height:{size}px">{(modules() / f"{path}.svg").read_text()}</i>'


async def export(engine, html, size, ratio=1):
    """As a design tool would draw it: unhinted, and not by the renderer's own small-size rules."""
    large = await picture_of(engine, html, size=size, scale=2, css="* { text-rendering: geometricPrecision }")
    return large.resize((size[0] * ratio, size[1] * ratio), Image.Resampling.BOX)
