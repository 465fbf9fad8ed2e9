"""The words that a goal may use. docs/perception-vocabulary.md lists them."""

from collections.abc import Iterator
from typing import NamedTuple

from makeready.perception.colors import COLOR_WORDS
from makeready.perception.small_words import BEING, FILLERS, HAVING, JOINTS, verb_forms
from makeready.perception.topics import PURPOSE_NAMES, PURPOSES, TOPICS

# For each kind, its other names. A plural is formed by rule; a name that ends in "s" is one already.
NOUNS = {
    "page": "site, website, web page, webpage, dashboard, admin panel, control panel, blog, docs, portfolio, app, "
    "application, homepage, screen, view, viewport, window, interface, ui, design, layout, template, store, shop, "
    "storefront, resume, cv, component, theme, mode, look, style, color scheme, scheme, palette, color palette, colors",
    "header": "top bar, topbar, app bar, navbar, nav bar, navigation bar, menu bar, menubar, header bar, toolbar, "
    "masthead, top nav, top navigation, top navigation bar, top nav bar, top menu, title bar",
    "footer": "bottom bar, footer bar",
    "sidebar": "side bar, side panel, side column, rail, drawer, aside",
    "main": "main area, main content, content, content area, content column, main column, main panel, column, "
    "article, body, container",
    "hero": "hero section, hero banner, hero area, hero header, jumbotron, splash, header band, header banner, "
    "page banner",
    "section": "band, stripe",
    "banner": "",
    "pane": "",
    "grid": "row, gallery, masonry, strip, mosaic",
    "item": "",
    "navigation": "nav, menu, nav menu, navigation menu, main menu, main navigation, main nav, table of contents, "
    "tree view, tree navigation, navigation tree",
    "menu item": "nav link, navigation link, menu link, nav item, navigation item, menu entry, menu option",
    "current item": "active item, active link, active menu item, active nav item, active nav link, active tab, "
    "active page, selected item, selected menu item, selected tab, current page, current link, current menu item",
    "menu button": "hamburger, hamburger menu, hamburger icon, hamburger button, burger menu, menu icon, menu toggle",
    "text": "body text, body copy, body font, copy, paragraph, lettering, letters, description, excerpt, "
    "caption, blurb, prose, bio, text block, text content, everything",
    "headline": "title, page title, main heading, main title, page heading, h1",
    "heading": "subheadings, section heading, section title, section header, titles, headlines, h2, h3",
    "subtitle": "subheading, subheadline, tagline, subhead, sub heading, sub headline, sub title, subtext, slogan, "
    "strapline, lead, lead paragraph, lead text, intro text, intro paragraph, supporting text, supporting copy, "
    "supporting paragraph",
    "link": "hyperlink, text link, anchor link",
    "social link": "social icon, social button, social media, social media icon, social media link, "
    "social media button, social login, social login button, social sign in button, socials",
    "button": "btn, cta, cta button, call to action, call to action button, primary button, secondary button, "
    "main call to action, primary call to action, primary cta, "
    "secondary cta, main button, main cta, action button, submit button, primary action",
    "card": "tile, panel, widget, content card, content box",
    "pricing card": "pricing table, pricing plan, pricing tier, price card, plan, plan card, tier, pricing column",
    "price": "price tag",
    "stat": "statistic, metric, kpi, key figure, counter",
    "stat card": "stat tile, stats card, metric card, metric tile, kpi card, kpi tile, stat box, statistics card",
    "figure": "number, numeral",
    "breadcrumb": "breadcrumb trail, breadcrumb navigation",
    "logo": "brand, brand name, wordmark, site name, site title, company name, app name, brand mark, branding",
    "copyright": "copyright line, copyright notice, copyright text, copyright note",
    "image": "photo, photograph, picture, pic, thumbnail, illustration, screenshot, background image, "
    "background photo, background picture, cover image, cover photo, photo background, image background, imagery, "
    "photography, artwork, graphic, drawing, mockup, phone mockup, device mockup, visual",
    "box": "",
    "icon": "glyph, symbol",
    "avatar": "profile picture, profile photo, profile image, profile pic, user photo, user picture, portrait, "
    "headshot",
    "badge": "tag, chip, pills, status pill, pill label, notification badge, notification count",
    "search": "search box, search bar, search field, search input, search form, searchbar",
    "form": "newsletter signup, newsletter sign up, email signup, email capture",
    "input": "field, text input, text field, input field, input box, form field, form input, form control, text box, "
    "textbox",
    "label": "field label, form label, input label",
    "password": "password field, password input",
    "textarea": "text area, message box, comment box",
    "checkbox": "check box, tick box",
    "radio": "radio button",
    "toggle": "switch, toggle switch",
    "slider": "range slider",
    "dropdown": "drop down, dropdown menu, select, select menu, select box, selector, picker, combobox",
    "table": "data table, data grid, table cell, spreadsheet, comparison table",
    "table row": "rows of data, data row",
    "table header": "column header, column heading, table heading, header row, table head",
    "chart": "graph, bar chart, line chart, pie chart, donut chart, doughnut chart, area chart, column chart, "
    "bar graph, line graph, plot, sparkline, gauge, visualization, histogram",
    "map": "world map",
    "calendar": "date picker, datepicker, calendar widget",
    "list": "bullet list, bulleted list, numbered list, bullet points, bullets, checklist, feed, timeline",
    "tabs": "tab bar, tab, tab strip",
    "pagination": "pager, page numbers, numbered pagination, pagination controls, paginator",
    "alert": "alert banner, alert box, info banner, notice, notification, toast, callout",
    "modal": "dialog, modal dialog, modal window, popup, pop up",
    "progress": "progress bar, progress indicator, meter",
    "accordion": "collapsible section, collapsible panel, expandable section",
    "carousel": "slideshow, image slider",
    "video": "video player",
    "code": "code block, code sample, code snippet, code example, snippet",
    "quote": "blockquote, testimonial, testimonial quote, quotation, pull quote, review",
    "rating": "star rating, stars",
    "divider": "separator, horizontal rule, rule, line, divider line, dividing line",
    "primary": "primary color, brand color, main color, dominant color, theme color",
    "accent": "accent color, highlight, highlight color",
}
REGIONS = ("header", "footer", "sidebar", "main", "hero", "section", "banner", "pane", "grid")
LETTERING = (
    "text", "headline", "heading", "subtitle", "link", "menu item", "price", "figure", "copyright", "label",
)  # fmt: skip
# Kinds whose color is that of their ink, unless they have a fill.
INKED = ("icon", "logo", "current item", "social link", "menu button", "rating")
FIELDS = ("input", "password", "textarea", "dropdown")
# Kinds whose color is their fill, even while they have none.
SURFACES = (
    *REGIONS, "page", "primary", "accent", "box", "item", "card", "pricing card", "stat card", "navigation", "form",
    "modal", "table", "table row", "table header", "button", "badge", "progress", "tabs", "pagination",
)  # fmt: skip
CONTAINERS = (
    *REGIONS, "item", "card", "pricing card", "stat card", "navigation", "menu item", "form", "modal", "table",
    "table row", "list", "button", "alert", "stat", "accordion", "carousel", "tabs",
)  # fmt: skip
# What "a header with a logo and a table" does not put in the header.
LARGE = (*REGIONS, "card", "pricing card", "table", "chart", "form", "page", "primary", "accent")
# Names for a kind that say what it holds.
HOLDING = {
    ("page", "password"): "login page, sign in page, login screen, sign in screen",
    ("form", "password"): "login form, sign in form",
    ("page", "price"): "pricing page",
}
# Ways of saying what other words of the vocabulary say.
PARAPHRASES = {
    "sidebar navigation": "side nav, sidenav, side navigation, side menu",
    "left pane": "left column, left hand column, left panel",
    "right pane": "right column, right hand column, right panel",
    "items side by side": "columns",
    "light": "light colored, whitish",
    "black": "near black, almost black, nearly black, off black, jet black, pure black",
    "white": "pure white",
    "off white": "near white, almost white, nearly white",
    "blue": "royal blue, electric blue, cobalt blue",
    "dark green": "forest green",
    "light blue": "baby blue, powder blue",
    "pink": "hot pink",
    "orange": "burnt orange",
    "centered": "centered horizontally, horizontally centered, centered vertically, vertically centered",
    "at the top": "above the fold, up top",
}

# Nouns that name a property of something else, with the aspect that their adjectives set.
PROPERTIES = {
    "color": "",
    "background": "background color, bg, backdrop, fill, canvas, ground",
    "text_color": "text color, font color",
    "family": "typography, font, typeface, type, font family",
    "font_size": "font size, text size, type scale, size",
    "weight": "font weight",
    "line_height": "line height, line spacing, leading",
    "tracking": "letter spacing",
    "radius": "corner, rounding, edge, border radius, corner radius",
    "shadow": "drop shadow, box shadow, elevation",
    "border": "outline, stroke, frame",
    "padding": "",
    "gap": "gutter",
    "density": "spacing, whitespace, white space, space, negative space, breathing room",
    "unit": "spacing unit, spacing scale, spacing grid, baseline grid",
    "width": "max width, maximum width",
    "height": "",
}
# Adjectives that say the same of whatever they describe.
TRAITS = {
    ("family", "sans-serif"): "sans serif, sans",
    ("family", "serif"): "serif, serifed",
    ("family", "monospace"): "monospace, monospaced, mono, fixed width",
    ("weight", "bold"): "bold, heavy, boldface, extra bold, bolded",
    ("weight", "semibold"): "semibold, semi bold",
    ("weight", "thin"): "lightweight, light weight",
    ("case", "uppercase"): "uppercase, upper case, all caps, capitals, caps, capital letters, uppercased",
    ("case", "lowercase"): "lowercase, lower case",
    ("italic", "yes"): "italic, italics, italicized, slanted",
    ("underline", "yes"): "underlined, underline, underlines",
    ("align", "center"): "centered, centred, center aligned, centrally, central, aligned center, center, centre, "
    "middle",
    ("align", "left"): "left aligned, aligned left, flush left, left justified",
    ("align", "right"): "right aligned, aligned right, flush right",
    **{
        ("side", x): f"{x}, {x} hand, {x} side, {x} hand side, {x} edge, {x} corner, {x} half, {x} end, {x}most"
        for x in ("left", "right")
    },
    ("side", "top"): "top, upper, top edge, first row, top row",
    ("side", "bottom"): "bottom, lower, bottom edge, end, foot, last row, bottom row",
    ("width", "full"): "full width, full bleed, edge to edge, whole width, entire width",
    ("height", "full"): "full height, full screen, fullscreen, full viewport, full page, whole height, entire height, "
    "fills the screen, filling the screen, fills the viewport, filling the viewport, fills the first screen, "
    "filling the first screen",
    ("sticky", "yes"): "sticky, fixed, pinned, sticks, stuck, persistent",
    ("radius", "rounded"): "rounded, curved",
    ("radius", "rectangular"): "rectangular, rectangle, rectangles",
    ("radius", "small"): "slightly rounded, gently rounded, softly rounded, subtly rounded, lightly rounded",
    ("radius", "large"): "very rounded, heavily rounded, well rounded",
    ("radius", "round"): "round",
    ("radius", "pill"): "pill, pill shaped, fully rounded, circular, circle, capsule, oval, rounded pills",
    ("radius", "none"): "square, squared, sharp, squared off, boxy, angular",
    ("border", "yes"): "bordered, outlined, ghost, framed",
    ("border", "none"): "borderless",
    ("filled", "yes"): "solid, filled, opaque",
    ("filled", "none"): "transparent, see through, unfilled",
    ("striped", "yes"): "striped, zebra, zebra striped, zebra stripes, zebra striping",
    ("tracking", "wide"): "letter spaced, letterspaced, widely spaced, tracked out",
    ("columns", ">= 2"): "side by side, next to each other, beside each other, in a row, in one row, per row, "
    "in a single row, in a line, on one line, in each row, abreast, multi column",
    ("shadow", "yes"): "elevated, raised, shadowed",
    ("shadow", "none"): "flat",
    ("palette", "monochrome"): "monochrome, black and white, grayscale, greyscale",
    ("palette", "minimal"): "minimal, minimalist, minimalistic",
    ("palette", "colorful"): "colorful, multicolored, multi colored, brightly colored",
    ("type", "flex"): "flex, flexbox",
    ("type", "stack"): "stacked, stack, stacked vertically, vertically stacked, one above the other, "
    "on top of each other",
    ("type", "horizontal"): "horizontal, horizontally",
    ("type", "vertical"): "vertical, vertically",
    ("gradient", "yes"): "gradient, gradients",
}
FONTS = (
    "Arial, Helvetica, Georgia, Times New Roman, Verdana, Courier, Inter, Roboto, Open Sans, Lato, Montserrat, "
    "Poppins, Nunito, Raleway, Merriweather, Playfair Display, Lora, Geist, Source Sans Pro, JetBrains Mono"
)
# Adjectives whose meaning follows from the noun.
SIZES = {
    "tiny": "very small, extra small", "small": "little, smaller, mini", "short": "brief, shorter", "long": "longer",
    "normal": "regular, default", "medium": "mid size, medium size, moderate", "large": "big, larger, bigger",
    "tall": "taller, high", "huge": "giant, oversized, very large, very big, extra large, massive, enormous",
    "compact": "dense, tight, condensed, cramped, crowded, tightly packed", "narrow": "slim, narrower, skinny",
    "wide": "wider, broad",
    "spacious": "relaxed, generous, airy, roomy, loose, ample, comfortable, lots of, a lot of, plenty of",
    "subtle": "soft, faint, slight, gentle, delicate, diffuse", "strong": "prominent, pronounced, hard",
    "thin": "hairline, fine", "thick": "chunky",
}  # fmt: skip
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNTS = {"1": "single, lone", "2": "pair of, dual, twin", "6": "half a dozen", "12": "dozen", ">= 1": "some"}


class Term(NamedTuple):
    sort: str
    """noun, property, trait, size, color, count, topic, purpose, joint, filler or paraphrase; the parser adds more."""
    name: str
    value: str = ""
    plural: bool = False


def _names(listed: str, *first: str) -> list[str]:
    return [*first, *filter(None, listed.split(", "))]


def part_name(name: str, *, plural: bool) -> str:
    if not plural or name.endswith("s"):
        return name
    return name[:-1] + "ies" if name.endswith("ry") else name + ("es" if name.endswith(("x", "ch")) else "s")


def _with_plural(name: str, term: Term) -> Iterator[tuple[str, Term]]:
    yield part_name(name, plural=True), term._replace(plural=True)
    yield name, term._replace(plural=name.endswith("s") and term.name in ("heading", "badge", "table row"))


def _entries() -> Iterator[tuple[str, Term]]:
    """Where two tables have the same word, the later one stands."""
    yield from ((name, Term("filler", name)) for name in verb_forms(BEING))
    yield from ((name, Term("joint", "has")) for name in [*verb_forms(HAVING), "featuring"])
    for name in _names(TOPICS):
        yield from _with_plural(name, Term("topic", name))
    for purpose in PURPOSES:
        yield from ((name, Term("purpose", purpose)) for name in _names(PURPOSE_NAMES.get(purpose, ""), purpose))
    for kind, names in NOUNS.items():
        for name in _names(names, *[kind] * (kind != "item")):
            yield from _with_plural(name, Term("noun", kind))
    yield from ((name, Term("noun", *kinds)) for kinds, names in HOLDING.items() for name in _names(names))
    for aspect, names in PROPERTIES.items():
        for name in _names(names, *[aspect] * ("_" not in aspect and aspect != "family")):
            yield from _with_plural(name, Term("property", aspect))
    yield from ((name, Term("trait", *trait)) for trait, names in TRAITS.items() for name in _names(names))
    yield from ((name.lower(), Term("trait", "family", name)) for name in _names(FONTS))
    yield from ((name, Term("size", size)) for size, names in SIZES.items() for name in _names(names, size))
    yield from ((name.replace("-", " "), Term("color", name)) for name in COLOR_WORDS)
    yield from ((name, Term("count", str(number))) for number, name in enumerate(NUMBERS, 1))
    yield from ((name, Term("count", count)) for count, names in COUNTS.items() for name in _names(names))
    yield from ((name, Term("filler", name)) for name in _names(FILLERS))
    yield from ((name, Term("joint", joint)) for joint, names in JOINTS.items() for name in _names(names, joint))
    yield from ((name, Term("paraphrase", plain)) for plain, names in PARAPHRASES.items() for name in _names(names))


TERMS = {tuple(name.split()): term for name, term in _entries() if name != "comma" and "_" not in name}


def noun_named(name: str) -> Term:
    """The kind that a part's name stands for. One that the vocabulary lacks is its own kind."""
    term = TERMS.get(tuple(name.lower().split()))
    if term and term.name in NOUNS and term.sort in ("noun", "topic"):
        return term._replace(sort="noun")
    return Term("noun", name)
