"""Observe a live page: the one reading that both extraction and verification use."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

import anyio
from PIL import Image

from makeready.brand import scripts
from makeready.brand.arrangement import read_arrangement
from makeready.brand.logo import cut_out, photograph_logo
from makeready.brand.recipes import named_recipes
from makeready.brand.roles import DISTINCT_COLOR, color_roles, is_neutral
from makeready.brand.scripts import FoundAsset, ServedFont
from makeready.browser.consent import hide_consent_banners
from makeready.browser.downloads import fingerprints
from makeready.browser.drawn_fonts import drawn_fonts, prepare_drawn_fonts
from makeready.browser.hover import hovering
from makeready.browser.page import LivePage
from makeready.browser.sheets import foreign_stylesheets
from makeready.browser.still import Still, reveal_page, take_still
from makeready.engine import ahead, off_loop
from makeready.imaging.arrays import Pixels
from makeready.imaging.color import commonest, palette, sample, to_hex
from makeready.imaging.fingerprint import fingerprint
from makeready.imaging.marks import look_of
from makeready.imaging.oklab import distance
from makeready.models.observation import (
    Accent,
    Asset,
    ColorRoles,
    Declared,
    DrawnFace,
    Interruption,
    Observation,
    TypeStyle,
)
from makeready.models.recipes import Recipe
from makeready.page.recording import MOST_NODES, take_snapshot
from makeready.page.snapshot import Looking, Snapshot

DENSITY_GRID = (12, 8)
REVEALED_VIEWPORTS = 8
MOST_FACES = 12
MOST_FONT_FILES = 80
LOGO_COLOR_SHARE = 0.06
POINTED = ("link", "button", "field", "card")


@dataclass(frozen=True)
class Observed:
    observation: Observation
    still: Still
    snapshot: Snapshot
    logo: Image.Image | None
    declared: Declared | None
    """Only of a brand's own page."""


async def observe(page: LivePage, known: Sequence[Observation], meanwhile: Callable[[], Awaitable[None]]) -> Observed:
    """`known` are the brand's pages, or none if this is to be one. The page is left frozen.

    `meanwhile` is run once the page is at rest, while its picture is being taken.
    """
    if waiting := await scripts.find_waiting(page):
        await reveal_page(page, page.viewport.height * (REVEALED_VIEWPORTS if waiting == "scroll" else 1))
        await hide_consent_banners(page)
    sheets, motion = await asyncio.gather(
        scripts.read_stylesheets(page, await foreign_stylesheets(page)), scripts.read_motion(page, page.capture.ignore)
    )
    motion.reduced_motion = sheets.reduced_motion
    at_rest = anyio.Event()

    async def photograph() -> Still:
        try:
            return await take_still(page, at_rest=at_rest)
        finally:
            at_rest.set()

    async def prepare_fonts() -> bool:
        # Asking is slow, and a brand with no web font accepts whatever is drawn for its families.
        is_asked = not known or any(face.loaded for each in known for face in each.faces)
        return is_asked and await prepare_drawn_fonts(page)

    shooting, preparing = asyncio.ensure_future(photograph()), asyncio.ensure_future(prepare_fonts())
    try:
        await at_rest.wait()
        # The page runs these in order, and we read each answer while it works on the next.
        interruption, snapshot, census, layout, found = await asyncio.gather(
            _interruption(page),
            take_snapshot(page, None, with_words=False, looking=Looking(ignore=page.capture.ignore, facet="setting")),
            scripts.take_census(page),
            scripts.read_layout(page, *DENSITY_GRID),
            scripts.find_assets(page),
        )
        if not snapshot.complete:
            page.notes.append(f"The page is very large, so only its first {MOST_NODES:,} elements were counted.")
        files = [url for font in sheets.fonts for url in font.urls] + [x.url for x in found if x.content is None]
        videos = [each.url for each in found if each.kind == "video"]
        hashes, arrangement, _ = await asyncio.gather(
            fingerprints(page, files, videos), off_loop(read_arrangement, snapshot), meanwhile()
        )
        declared = None if known else await scripts.read_declared(page)
        still, can_ask = await shooting, await preparing
    finally:
        shooting.cancel()
        preparing.cancel()
        await asyncio.gather(shooting, preparing, return_exceptions=True)
    marks = ahead(fingerprint, still.pixels)
    assets = [_asset(page, row, hashes) for row in found]
    # A logo that the brand has, byte for byte, is not photographed again.
    cutting, seen = None, {each.logo.sha256 for each in known if each.logo}
    if mark := next((each for each in assets if each.role == "mark" and each.sha256 not in seen), None):
        cutting = ahead(cut_out, await photograph_logo(page))
    accents = census.accents + sheets.named + _logo_colors(assets, still.pixels)
    colors = color_roles(
        canvas=census.backdrop or to_hex(commonest(sample(still.pixels))),
        accents=accents,
        body_inks=census.body_inks,
        heading_inks=census.heading_inks,
        fills=census.fills,
        border_colors=census.border_colors,
        components=layout.components,
    )
    if not known:
        arrangement.recipes = await _with_stylesheets(page, arrangement.recipes, colors, can_ask)
    faces, logo = await _faces(page, census.type, can_ask), await cutting if cutting else None
    if mark and logo:
        mark.look = await off_loop(look_of, logo)
    assets += _font_assets(page, sheets.fonts, faces, hashes)
    for font in sheets.fonts:
        font.source = next((page.target.shown(url) for url in font.urls if hashes.get(url) and url[:4] == "http"), "")
    worked_out = {
        "arrangement": arrangement,
        "target": page.target.label,
        "viewport": str(page.viewport),
        "interruption": interruption,
        "colors": colors,
        "accents": accents,
        "faces": [_with_files(face, assets) for face in faces],
        "font_files": [font.model_dump() for font in sheets.fonts[:MOST_FONT_FILES]],
        "assets": assets,
        "motion": motion,
        "fingerprint": await marks,
        "masks": [box.rounded() for box in still.masks],
    }
    observation = Observation.model_validate(dict(sheets) | dict(census) | dict(layout) | worked_out)
    return Observed(observation, still, snapshot, logo, declared)


async def _with_stylesheets(page: LivePage, shown: list[Recipe], colors: ColorRoles, can_hover: bool) -> list[Recipe]:
    """What the page does not show: the roles that only its stylesheets have, and the looks under the pointer."""
    await scripts.show_specimens(page, True)
    specimens = await take_snapshot(
        page, None, with_words=False, looking=Looking("makeready-specimens", facet="setting")
    )
    declared = (x for x in read_arrangement(specimens).recipes if x.role != "card")
    recipes = [*shown, *(each.model_copy(update={"is_declared": True}) for each in declared)]
    pointed = [each for each in named_recipes(recipes, colors).values() if each.role in POINTED]
    if can_hover and (nodes := [each.examples[0] for each in pointed]):
        looks = await scripts.read_looks(page, nodes)
        async with hovering(page, nodes):
            for each, before, after in zip(pointed, looks, await scripts.read_looks(page, nodes), strict=True):
                each.hover = {name: value for name, value in after.items() if value != before.get(name)}
    await scripts.show_specimens(page, False)
    return recipes


async def _interruption(page: LivePage) -> Interruption | None:
    found = await scripts.find_interruption(page)
    # A click cannot get past a modal, so one that is open after a click is the state that was asked for.
    clicked = any(step.strip().lower().startswith("click") for step in page.capture.steps)
    return found if found and not (clicked and found.kind == "modal") else None


async def _faces(page: LivePage, styles: Sequence[TypeStyle], can_ask: bool) -> list[DrawnFace]:
    longest: dict[str, TypeStyle] = {}
    for style in sorted(styles, key=lambda style: -style.characters):
        longest.setdefault(style.family, style)
    chosen = sorted(list(longest.values())[:MOST_FACES], key=lambda style: style.family)
    fonts = await drawn_fonts(page, [style.examples[0] for style in chosen]) if can_ask else [None] * len(chosen)
    return [
        DrawnFace(family=style.family, drawn=font.name if font else "", loaded=not font or font.is_web_font)
        for style, font in zip(chosen, fonts, strict=True)
    ]


def _with_files(face: DrawnFace, assets: Sequence[Asset]) -> DrawnFace:
    files = [each for each in assets if each.kind == "font" and each.label.lower() == face.family.lower()]
    hashes = sorted(each.sha256 for each in files if each.sha256)
    # The web font that was drawn may be a later one in the stack.
    return face.model_copy(update={"sha256": hashes, "loaded": face.loaded and bool(files)})


def _font_assets(
    page: LivePage, fonts: Sequence[ServedFont], faces: Sequence[DrawnFace], hashes: Mapping[str, str | None]
) -> list[Asset]:
    """The files of the loaded faces that set text. A face made by a script has no file that we can name."""
    used = {face.family.lower() for face in faces}
    files = {
        (font.family, url)
        for font in fonts
        if font.status == "loaded" and font.family.lower() in used
        for url in [url for url in font.urls if url in hashes] or [""]
    }
    return [_asset(page, FoundAsset(kind="font", label=family, url=url), hashes) for family, url in sorted(files)]


def _asset(page: LivePage, found: FoundAsset, hashes: Mapping[str, str | None]) -> Asset:
    asset = Asset(**dict(found))
    if found.content is not None:
        asset.sha256 = hashlib.sha256(found.content.encode()).hexdigest()
    else:
        asset.source = page.target.shown(found.url) if found.url.startswith("http") else ""
        asset.sha256 = hashes.get(found.url)
        asset.is_unread = found.url in hashes and not asset.sha256
    return asset


def _logo_colors(assets: Sequence[Asset], screenshot: Pixels) -> list[Accent]:
    """The logo's commonest color that is neither a gray nor what lies behind it. A wordmark votes as text."""
    box = next((each.box for each in assets if each.role == "mark"), None)
    if not box or not screenshot[box.slices()].size:
        return []
    corners = screenshot[box.grown(3).slices()][(0, 0, -1, -1), (0, -1, 0, -1)]
    colors = [to_hex(each.color) for each in palette(screenshot[box.slices()]) if each.share >= LOGO_COLOR_SHARE]
    own = [
        color for color in colors if min(distance(color, to_hex(each)) for each in corners.tolist()) > DISTINCT_COLOR
    ]
    return [Accent(source="logo", value=color) for color in own if not is_neutral(color)][:1]
