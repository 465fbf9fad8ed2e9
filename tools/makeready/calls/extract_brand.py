"""extract_brand: learn a site's design system, and store it in the session."""

import asyncio
import hashlib
import os
import posixpath
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from PIL import Image

from makeready.brand.exports import export_all
from makeready.brand.exports.recipes import named_at
from makeready.brand.firecrawl import Firecrawl
from makeready.brand.logo import logo_file
from makeready.brand.observe import Observed
from makeready.brand.recipes import recipes_of, with_text_roles
from makeready.brand.reported import NOT_REPORTED, fill_open_roles, reported_brand, reported_sheet
from makeready.brand.roles import is_neutral
from makeready.brand.sheet import draw_sheet
from makeready.brand.tokens import name_tokens
from makeready.brand.typefaces import name_web_fonts, real_names, with_names
from makeready.brand.values import merged, palette_of
from makeready.browser.page import LivePage
from makeready.browser.target import parse_target
from makeready.calls.legibility import observe_whole
from makeready.engine import Engine, ahead, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import encode_png
from makeready.models.base import quoted
from makeready.models.brand import Brand, ExtractBrandRequest, ExtractBrandResult, TypeSummary
from makeready.models.geometry import Viewport
from makeready.models.observation import Declared, Observation
from makeready.progress import progress
from makeready.store.brands import BrandStore
from makeready.store.session import Session, now
from makeready.store.stack import stack_of

MOST_PALETTE_ROWS = 48
SUMMARY_COLORS = 10
MOST_NOTES = 6


@dataclass(frozen=True)
class Extraction:
    brand: Brand
    sheet: Pixels
    screenshots: dict[str, bytes]
    notes: list[str]
    logo: Image.Image | None = None


async def extract_brand(engine: Engine, request: ExtractBrandRequest) -> ExtractBrandResult:
    """Observe `request.url` at each viewport, or ask Firecrawl about it, and make it the session's brand."""
    session = Session(engine.workspace, request.session)
    viewports = list(dict.fromkeys(map(Viewport.parse, request.viewports)))
    extra = list(dict.fromkeys(_page_of_site(engine, request.url, page) for page in request.pages))
    found = await (_measure if request.provider == "local" else _with_firecrawl)(engine, request, viewports, extra)
    notes = found.notes
    async with session.locked():
        store = BrandStore(session)
        if store.exists():
            notes.insert(0, "This replaced the session's earlier brand. Use a session for each site, scheme or state.")
        sheet, logo = ahead(encode_png, found.sheet), await off_loop(logo_file, found.logo) if found.logo else None
        exports = await off_loop(export_all, found.brand)
        stored = await off_loop(store.save, found.brand, await sheet, found.screenshots, exports, logo)
    files = {name: str(path) for name, path in stored.items()}
    result = _summary(found.brand, list(dict.fromkeys(notes))[:MOST_NOTES], files)
    return _as_reported(result, found.brand) if found.brand.provider == "firecrawl" else result


async def _with_firecrawl(
    engine: Engine, request: ExtractBrandRequest, viewports: list[Viewport], extra: list[str]
) -> Extraction:
    """In `hybrid`, either of the two is enough, and what we measured wins."""
    site = parse_target(request.url, engine.workspace)
    service, own, notes = Firecrawl(engine.browser.guard, site), None, []
    await service.check(request)
    if request.provider == "hybrid":
        try:
            own = await _measure(engine, request, viewports, extra)
        except MakereadyError as error:
            notes.append(f"Our own browser measured nothing: {error}")
    try:
        scraped = await service.scrape(viewports[0])
    except MakereadyError as error:
        if own is None:
            raise MakereadyError(" ".join([str(error), *notes])) from None
        own.notes.insert(0, f"Only our own measurement was stored. {error}")
        return own
    if own:
        roles = ", ".join(fill_open_roles(own.brand, scraped))
        own.notes.insert(0, f"Firecrawl added these colors: {roles or 'none'}. All else is our own measurement.")
        return own
    size, picture = str(viewports[0]), scraped.screenshot
    brand = await off_loop(reported_brand, scraped, site.label, size)
    notes.append(f"Firecrawl reported these values, at {size} only. Against them, verify_target cannot pass a page.")
    screenshots = {} if picture is None else {size: await off_loop(encode_png, picture)}
    return Extraction(brand, reported_sheet(brand, picture), screenshots, notes)


async def _measure(
    engine: Engine, request: ExtractBrandRequest, viewports: list[Viewport], extra: list[str]
) -> Extraction:
    first, *others = viewports
    declared: list[Declared] = []
    notes: list[str] = []

    async def read(page: LivePage) -> Observed:
        observed, _ = await observe_whole(page)
        _refuse_unusable(observed.observation)
        declared.extend(filter(None, [observed.declared]))
        notes.extend(page.notes)
        return observed

    async def visit(url: str, viewport: Viewport) -> Observed:
        async with engine.render(url, viewport, request) as page:
            return await read(page)

    # The first viewport comes last, since the sheet is drawn in it and shows what the others add.
    captures = [await visit(request.url, viewport) for viewport in others]
    pages = [(await visit(url, first)).observation for url in extra]
    async with engine.render(request.url, first, request) as page:
        captures.insert(0, await read(page))
        brand = _brand(request, [each.observation for each in captures], pages, declared)
        await progress("Drawing the brand sheet")
        brand.typefaces, sheet = await asyncio.gather(
            name_web_fonts(page, brand.captures[0], stack_of(engine.workspace)),
            draw_sheet(page, brand, captures[0].still.pixels),
        )
        names = await real_names(page, brand)
    # The page, in which the sheet was drawn, knows its fonts only by its own names.
    brand.tokens = with_names(brand.tokens, names)
    for face in (face for each in (*brand.captures, *brand.pages) for face in each.faces):
        face.real_name = names.get(face.family, "")
    screenshots = {each.observation.viewport: each.still.png for each in captures}
    return Extraction(brand, sheet, screenshots, notes, next((each.logo for each in captures if each.logo), None))


def _page_of_site(engine: Engine, url: str, page: str) -> str:
    """`page` as a target: a URL or path relative to the first page, and on the same site."""
    site, url, page = parse_target(url, engine.workspace), engine.workspace.meant(url), engine.workspace.meant(page)
    if site.file:
        beside = posixpath.join(posixpath.dirname(engine.workspace.relative(site.file)), page.lstrip("/"))
        name = beside if os.path.lexists(engine.workspace.root / beside) else page
        if parse_target(name, engine.workspace).file:
            return name
    else:
        with suppress(ValueError):
            if (joined := urlsplit(urljoin(site.url, page)))[:2] == urlsplit(site.url)[:2]:
                # The first URL's own host part carries its password along.
                return joined._replace(netloc=urlsplit(url if "://" in url else f"//{url}").netloc).geturl()
    raise MakereadyError(
        f"pages: {quoted(page, 100)} is not on the site of {site.label}. Extract it in another session."
    )


def _refuse_unusable(observation: Observation) -> None:
    place = f"{observation.target} at {observation.viewport}"
    if overlay := observation.interruption:
        raise MakereadyError(
            f"{place} is covered by a {overlay.kind} overlay, {quoted(overlay.selector, 100)}, so no brand was stored. "
            'Close it with `steps` ("click SELECTOR") without accepting tracking, or pass `storage_state`.'
        )
    if not observation.type:
        raise MakereadyError(f"{place} shows no text, so no brand was stored. Pass `wait_for` if it renders late.")


def _brand(
    request: ExtractBrandRequest, captures: list[Observation], pages: list[Observation], declared: Sequence[Declared]
) -> Brand:
    main, everything = captures[0], [*captures, *pages]
    colors = main.colors
    # A further page fills the roles that the first leaves open.
    for page in pages:
        colors = page.colors.model_copy(update=colors.model_dump(exclude_none=True))
    colors = with_text_roles(colors, recipes_of([main, *pages]), {each.value for each in main.text_colors})
    values = {
        kind: sorted({value for each in declared for value in getattr(each, kind)}) for kind in Declared.model_fields
    }
    content = [request.color_scheme, repr(values), *(each.model_dump_json() for each in everything)]
    return Brand(
        id=hashlib.sha256("\n".join(content).encode()).hexdigest()[:12],
        name=main.title or main.target,
        url=main.target,
        extracted_at=now(),
        color_scheme=request.color_scheme,
        steps=request.steps,
        colors=colors,
        palette=merged(*map(palette_of, [main, *pages]))[:MOST_PALETTE_ROWS],
        tokens=name_tokens([main, *pages], colors, captures[1:]),
        declared=Declared(**values),
        captures=captures,
        pages=pages,
    )


def _as_reported(result: ExtractBrandResult, brand: Brand) -> ExtractBrandResult:
    for role, size in brand.tokens.font_sizes.items():
        if stack := brand.tokens.families.get("body" if role == "body" else "heading"):
            result.typography[role] = TypeSummary(family=stack[0], size=size)
    absent = {"type": not result.typography, "radii": not result.radii, "screenshot": not brand.captures[0].fingerprint}
    result.not_measured = [*(name for name in absent if absent[name]), *NOT_REPORTED]
    result.reduced_motion = None
    result.next = (
        "Look at the sheet, and build from the exports. verify_target can compare only part of a page with it."
    )
    return result


def _summary(brand: Brand, notes: list[str], files: dict[str, str]) -> ExtractBrandResult:
    main, tokens = brand.captures[0], brand.tokens
    stand_ins = {face.family: face.drawn for face in main.faces if face.is_stand_in}
    counts = Counter(f"{asset.kind}s" for asset in main.assets if asset.kind != "logo")
    stored = ("variables", "components", "regions", "gradients")
    counts.update({kind: len(getattr(main, kind)) for kind in stored}, keyframes=len(main.motion.keyframes))
    return ExtractBrandResult(
        brand=brand.id,
        name=brand.name,
        url=brand.url,
        viewports=[each.viewport for each in brand.captures],
        pages=[each.target for each in brand.pages],
        colors=brand.colors,
        monochrome=is_neutral(brand.colors.primary),
        palette=[row.value for row in brand.palette[:SUMMARY_COLORS]],
        typography={
            role: TypeSummary(**dict(style), family=style.family, drawn=stand_ins.get(style.family))
            for role, style in tokens.type.items()
        },
        typefaces=brand.typefaces,
        recipes=[f"brand-{name}" for name in named_at(brand, main.viewport)],
        spacing=list(tokens.spacing.values()),
        content_widths=list(tokens.widths.values()),
        breakpoints=list(tokens.breakpoints.values()),
        radii=list(tokens.radii.values()),
        shadows=list(tokens.shadows.values())[:3],
        durations=list(tokens.durations.values()),
        reduced_motion=bool(main.motion.reduced_motion),
        logo=(main.logo.source or main.logo.label or "inline") if main.logo else None,
        counts=dict(sorted((+counts).items())),
        notes=notes,
        files=files,
        next="Look at the sheet, build with recipes.css, and call verify_target (profile new-page, unless a rebuild).",
    )
