"""The words that a goal may use. docs/perception.md lists them."""

from collections.abc import Iterator
from typing import NamedTuple

from makeready.perception.colors import COLOR_WORDS

# For each kind, its other names. A plural is formed by rule; a name that ends in "s" is one already.
NOUNS = {
    "page": "site, website, web page, landing page, home page, homepage, dashboard, admin dashboard, admin panel, "
    "blog, docs, documentation, portfolio, app, application, settings page, screen, interface, ui, design, layout, "
    "login page, sign in page, profile page, pricing page, product page, contact page, marketing page, store, shop, "
    "analytics dashboard, component, section, theme, mode, look, style, color scheme, scheme, palette, colors",
    "header": "top bar, topbar, app bar, navbar, nav bar, navigation bar, menu bar, header bar, toolbar, masthead",
    "footer": "bottom bar",
    "sidebar": "side bar, side panel, rail, drawer, aside",
    "main": "main area, main content, content, content area, content column, column, article, body, container",
    "hero": "hero section, hero banner, hero area, jumbotron, splash",
    "grid": "row, gallery, feature grid, masonry",
    "navigation": "nav, menu, nav menu, navigation menu, nav links, navigation links, menu links, menu items, "
    "nav items",
    "text": "body text, body copy, body font, copy, paragraph, lettering, label",
    "headline": "title, page title, main heading, page heading, h1",
    "heading": "subheadings, section heading, section title, titles, headlines",
    "subtitle": "subheading, subheadline, tagline, subhead",
    "link": "hyperlink, text link",
    "button": "cta, cta button, call to action, call to action button, primary button, secondary button, "
    "action button, submit button",
    "card": "tile, panel, widget, data card, feature card, product card, blog card, post card, content card, "
    "info card, profile card, login card, sign in card",
    "pricing card": "pricing table, pricing plan, pricing tier, price card, plan",
    "stat": "statistic, metric, kpi, key figure",
    "stat card": "stat tile, stats card, metric card, metric tile, kpi card, kpi tile",
    "breadcrumb": "breadcrumb trail, breadcrumb navigation",
    "logo": "brand, brand name, wordmark, site name",
    "image": "photo, photograph, picture, thumbnail, illustration, screenshot, background image, background photo, "
    "cover image, cover photo, photo background, image background",
    "box": "",
    "icon": "",
    "avatar": "user avatar, profile picture, profile photo, user photo",
    "badge": "tag, chip, pills, status pill, status badge",
    "search": "search box, search bar, search field, search input, search form",
    "form": "contact form, sign up form, signup form, newsletter form, settings form",
    "input": "field, text input, text field, input field, form field, text box, email field, email input",
    "password": "password field, password input, login form, sign in form",
    "textarea": "text area, message box",
    "checkbox": "check box",
    "radio": "radio button",
    "toggle": "switch, toggle switch",
    "slider": "range slider",
    "dropdown": "drop down, dropdown menu, select, select menu",
    "table": "data table, data grid, table row, table cell",
    "chart": "graph, bar chart, line chart, pie chart, donut chart, area chart, plot",
    "list": "bullet list, bulleted list",
    "tabs": "tab bar, tab",
    "pagination": "pager",
    "alert": "banner, alert banner, info banner, notice, notification, toast",
    "modal": "dialog, modal dialog, popup",
    "progress": "progress bar",
    "accordion": "",
    "carousel": "slideshow",
    "video": "video player",
    "code": "code block, code sample, code snippet",
    "quote": "blockquote, testimonial",
    "divider": "separator, horizontal rule",
    "primary": "primary color, brand color, main color",
    "accent": "accent color, highlight, highlight color",
}
SIDE_MENUS = ("side nav", "sidenav", "side navigation", "side menu")
REGIONS = ("header", "footer", "sidebar", "main", "hero", "grid")
LETTERING = ("text", "headline", "heading", "subtitle", "link")
CONTAINERS = (
    *REGIONS,
    "card",
    "pricing card",
    "navigation",
    "form",
    "modal",
    "table",
    "list",
    "button",
    "alert",
    "stat",
)
# What "a header with a logo and a table" does not put in the header.
LARGE = (*REGIONS, "card", "pricing card", "table", "chart", "form", "page", "primary", "accent")

# Nouns that name a property of something else, with the aspect that their adjectives set.
PROPERTIES = {
    "color": "background, background color, bg, backdrop, fill, color",
    "text_color": "text color, font color",
    "family": "typography, font, typeface, type, font family",
    "font_size": "font size, text size, type scale, size",
    "weight": "font weight",
    "line_height": "line height, line spacing, leading",
    "radius": "corner, edge, border radius, corner radius",
    "shadow": "drop shadow, box shadow, elevation",
    "border": "outline",
    "padding": "",
    "gap": "gutter",
    "density": "spacing, whitespace, white space, space",
    "unit": "spacing unit, spacing scale, spacing grid, baseline grid",
    "width": "",
    "height": "",
}
# Adjectives that say the same of whatever they describe.
TRAITS = {
    ("family", "sans-serif"): "sans serif, sans",
    ("family", "serif"): "serif, serifed",
    ("family", "monospace"): "monospace, monospaced, mono, fixed width",
    ("weight", "bold"): "bold, heavy",
    ("weight", "semibold"): "semibold, semi bold",
    ("weight", "thin"): "lightweight, light weight",
    ("case", "uppercase"): "uppercase, upper case, all caps, capitals",
    ("case", "lowercase"): "lowercase, lower case",
    ("italic", "yes"): "italic, italics",
    ("underline", "yes"): "underlined, underline, underlines",
    ("align", "center"): "centered, centred, center aligned, center, centre, middle",
    ("align", "left"): "left aligned",
    ("align", "right"): "right aligned",
    ("side", "left"): "left, left hand, left side, left hand side, left edge, left corner",
    ("side", "right"): "right, right hand, right side, right hand side, right edge, right corner",
    ("side", "top"): "top, upper",
    ("side", "bottom"): "bottom",
    ("width", "full"): "full width, full bleed, edge to edge, spans full width",
    ("height", "full"): "full height, full screen, fullscreen",
    ("sticky", "yes"): "sticky, fixed, pinned",
    ("radius", "rounded"): "rounded",
    ("radius", "small"): "slightly rounded",
    ("radius", "large"): "very rounded, heavily rounded, well rounded",
    ("radius", "round"): "round",
    ("radius", "pill"): "pill, pill shaped, fully rounded, circular",
    ("radius", "none"): "square, squared, sharp",
    ("border", "yes"): "bordered, outlined, ghost",
    ("border", "none"): "borderless",
    ("shadow", "yes"): "elevated, raised, shadowed",
    ("shadow", "none"): "flat",
    ("palette", "monochrome"): "monochrome, black and white, grayscale, greyscale",
    ("palette", "minimal"): "minimal, minimalist, minimalistic",
    ("palette", "colorful"): "colorful, multicolored",
    ("type", "flex"): "flex, flexbox",
    ("type", "stack"): "stacked, stack",
    ("type", "horizontal"): "horizontal",
    ("type", "vertical"): "vertical",
    ("gradient", "yes"): "gradient, gradients",
}
FONTS = (
    "Arial, Helvetica, Georgia, Times New Roman, Verdana, Courier, Inter, Roboto, Open Sans, Lato, Montserrat, "
    "Poppins, Nunito, Raleway, Merriweather, Playfair Display, Lora, Geist, Source Sans Pro, JetBrains Mono"
)
# Adjectives whose meaning follows from the noun.
SIZES = {
    "tiny": "", "small": "little, short", "normal": "regular, standard, default", "medium": "", "large": "big, tall",
    "huge": "giant, oversized, very large", "compact": "dense, tight, condensed", "narrow": "slim", "wide": "",
    "spacious": "relaxed, generous, airy, roomy, loose, ample, comfortable, lots of, plenty of",
    "subtle": "soft, faint, slight", "strong": "prominent", "thin": "hairline", "thick": "",
}  # fmt: skip
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
JOINTS = {
    "with": "has, have, having, containing, contains, featuring, showing, shows, including, using, uses",
    "of": "",
    "and": "plus, &, then, followed by, but",
    "or": "nor",
    "in": "inside, within, on, at, over, across, down, along, as, to, for, between, around",
    "no": "without, not, never, non, free of, instead of, rather than, isn't, aren't, doesn't, don't, shouldn't, avoid",
    "above": "",
    "below": "under, beneath, underneath",
    "beside": "next to, alongside",
}
RELATIONS = ("above", "below", "beside")
# Words that claim nothing.
FILLERS = (
    "a, an, the, its, it, is, are, be, should, must, there, that, which, this, some, several, multiple, any, each, "
    "very, overall, throughout, colored, themed, styled, based, set, items, please, i want, make, build, consistent, "
    "all, mostly, side, area, corner of, labelled, labeled, saying, says, reading, reads, titled, called, named, "
    "about, roughly, approximately, only, plain, laid out, arranged, placed, positioned, does, do"
)


class Term(NamedTuple):
    sort: str
    """noun, property, trait, size, color, count, joint or filler; the parser adds more."""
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
    yield name, term._replace(plural=name.endswith("s") and term.name in ("heading", "badge"))


def _entries() -> Iterator[tuple[str, Term]]:
    for kind, names in NOUNS.items():
        for name in _names(names, kind):
            yield from _with_plural(name, Term("noun", kind))
    yield from ((name, Term("noun", "side menu")) for name in SIDE_MENUS)
    for aspect, names in PROPERTIES.items():
        for name in _names(names, *[aspect] * ("_" not in aspect and aspect != "family")):
            yield from _with_plural(name, Term("property", aspect))
    yield from ((name, Term("trait", *trait)) for trait, names in TRAITS.items() for name in _names(names))
    yield from ((name.lower(), Term("trait", "family", name)) for name in _names(FONTS))
    yield from ((name, Term("size", size)) for size, names in SIZES.items() for name in _names(names, size))
    yield from ((name.replace("-", " "), Term("color", name)) for name in COLOR_WORDS)
    yield from ((name, Term("count", str(number))) for number, name in enumerate(NUMBERS, 1))
    yield from (("single", Term("count", "1")), ("pair of", Term("count", "2")))
    yield from ((name, Term("joint", joint)) for joint, names in JOINTS.items() for name in _names(names, joint))
    yield from ((name, Term("filler", name)) for name in _names(FILLERS))


TERMS = {tuple(name.split()): term for name, term in _entries()}
