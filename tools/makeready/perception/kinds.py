"""Find each kind of component by its role and look. Names count only where nothing else can tell."""

import re
from collections.abc import Callable

from makeready.models.goal import Assertion
from makeready.perception import blocks, regions
from makeready.perception.naming import labelled_fields
from makeready.perception.view import CONTROLS, HEADINGS, TEXT_INPUTS, Element, PageView, innermost, outermost, rows_of

Finder = Callable[[PageView], list[Element]]
NOT_CARDS = ("header", "footer", "sidebar", "button", "alert")
SEPARATOR = re.compile("[/>\u203a\u00bb\u2192\u276f]")
PRICE = re.compile(r"[$€£¥₹]\s?\d|\d\s?[$€£]|/\s?(mo|month|year)\b")
FIGURE = re.compile(r"[$€£¥~+-]?\s?\d[\d.,\s]*[%+a-zA-Z]{0,3}\+?")
NETWORKS = re.compile(
    r"social|facebook|twitter|instagram|linkedin|github|youtube|dribbble|tiktok|pinterest|mastodon|discord|google",
    re.IGNORECASE,
)


def find(view: PageView, kind: str) -> list[Element]:
    if kind not in view.found:
        view.found[kind] = FINDERS[kind](view) if kind in FINDERS else _named(view, kind)
    return view.found[kind]


def _named(view: PageView, name: str) -> list[Element]:
    """By classes, ids and labels. An "error message" may be called just "error", as the field and its row may."""
    words = re.findall(r"[^\W_]+", name.lower())
    found = _known_by(hints=r"[\s-]*".join(words) + "s?")(view) if words else []
    if found or len(words) < 2 or words[-1].removesuffix("s") not in ("message", "text", "note"):
        return found
    called = (each for each in view.elements if each.texts and each.is_hinted(r"[\s-]*".join(words[:-1])))
    return innermost(each for each in called if not any(inner.tag in CONTROLS for inner in each.subtree))


def selected(view: PageView, selector: str) -> list[Element]:
    return [each for each in view.elements if selector in each.selected]


def meant_by(view: PageView, claim: Assertion) -> list[Element]:
    return selected(view, claim.selector) if claim.selector else find(view, claim.kind)


def _known_by(
    tags: str = "", roles: str = "", types: str = "", hints: str = "", look: Callable[[Element], bool] | None = None
) -> Finder:
    def fits(each: Element) -> bool:
        is_said = each.tag in tags.split() or each.role in roles.split() or each.type in types.split()
        is_named = bool(hints) and each.tag not in ("html", "body") and each.is_hinted(hints)
        return is_said or is_named or bool(look and look(each))

    return lambda view: outermost(filter(fits, view.elements))


def _looks_like_button(each: Element) -> bool:
    is_pushed = each.is_link or (each.pointer and not (each.parent and each.parent.pointer) and each.tag != "label")
    is_sized = 22 <= each.box.height <= 96 and 0 < len(each.words) <= 40 and each.box.width > each.box.height
    return is_pushed and is_sized and each.is_boxed and each.tag not in CONTROLS


def _buttons(view: PageView) -> list[Element]:
    """Those that are drawn as buttons, if any are: a menu's toggle is a button only to a screen reader."""
    found = _known_by("button", "button", "submit button reset", look=_looks_like_button)(view)
    return [each for each in found if each.is_boxed] or found


def _links(view: PageView) -> list[Element]:
    return [each for each in view.elements if each.is_link and each.texts and not _looks_like_button(each)]


def _menu_items(view: PageView) -> list[Element]:
    menus = find(view, "navigation") or find(view, "header") + find(view, "sidebar")
    logos = find(view, "logo")
    entries = dict.fromkeys(each for menu in menus for each in regions.actions_in(menu))
    return [each for each in entries if each.texts and not any(map(each.is_inside, logos))]


def _current_items(view: PageView) -> list[Element]:
    """The entry of a menu or a tab bar that is marked as the current one, or is alone in being painted."""
    menus = [regions.actions_in(each) for kind in ("navigation", "tabs", "pagination") for each in find(view, kind)]
    found = []
    for entries in menus:
        named = (
            each for each in entries if any(up.current or up.is_hinted("active|current") for up in each.lineage[:2])
        )
        painted = [each for each in entries if each.is_boxed]
        found += list(named) or painted * (len(painted) == 1)
    return found


def _social_links(view: PageView) -> list[Element]:
    def is_social(each: Element) -> bool:
        names = " ".join([each.href, each.words, *(inner.hints for inner in each.subtree)])
        return len(each.words) <= 30 and bool(NETWORKS.search(names))

    return list(filter(is_social, regions.actions_in(view.root)))


def _saying(pattern: re.Pattern[str]) -> Finder:
    return lambda view: [each for each in view.root.texts if pattern.search(each.text)]


def _is_quotation(each: Element) -> bool:
    return len(each.text) > 20 and each.text[0] in '"\u201c\u00ab' and each.text[-1] in '"\u201d\u00bb'


def _quotes(view: PageView) -> list[Element]:
    """A section that is named for its testimonials is not itself one."""
    quoted = _known_by("blockquote", look=_is_quotation)(view)
    return quoted or _known_by(hints="testimonials?|quote|reviews?")(view)


def _headings(view: PageView) -> list[Element]:
    large = 1.4 * regions.body_size(view)
    found = _known_by(" ".join(HEADINGS), "heading", look=lambda each: each.font.size >= large and len(each.text) > 3)(
        view
    )
    return [each for each in found if each.texts]


def _subtitles(view: PageView) -> list[Element]:
    """The words directly under the headline."""
    for headline in find(view, "headline"):
        box = headline.box
        below = (each for each in view.root.texts if -4 <= each.box.y - box.bottom <= 80 and not each.pointer)
        return [each for each in below if each.box.x < box.right and each.box.right > box.x][:1]
    return []


def _is_trail(each: Element) -> bool:
    """Short names on one line, each parted from the next by a slash or an arrow."""
    if each.box.height > 48 or not 2 <= len(each.texts) <= 8 or not any(inner.is_link for inner in each.subtree):
        return False
    marks = len(
        SEPARATOR.findall("".join(inner.marks + inner.text * (inner not in each.texts) for inner in each.subtree))
    )
    return marks == len(each.texts) - 1 and len(each.words) < 120


def _images(view: PageView) -> list[Element]:
    return [each for each in view.elements if each.is_picture and min(each.box.width, each.box.height) >= 64]


def _is_icon(each: Element) -> bool:
    is_glyph = any(ord(mark) >= 0x2190 for mark in each.marks + each.text) and len(each.text) <= 2
    is_drawn = each.tag in ("svg", "img") or (each.backing == "url" and not each.texts)
    is_ligature = "material" in each.face.lower()
    return (is_glyph or is_ligature or (is_drawn and not _is_avatar(each))) and max(
        each.box.width, each.box.height
    ) <= 72


def _is_avatar(each: Element) -> bool:
    box = each.box
    is_round = max(inner.radius for inner in each.lineage[:2]) >= 0.45 * box.width
    has_initials = each.is_boxed and bool(re.fullmatch("[A-Z]{1,2}", each.words))
    is_disk = is_round and abs(box.width - box.height) <= 2 and (each.is_picture or has_initials)
    is_named = each.is_picture and each.is_hinted("avatar|profile|portrait|headshot")
    return 20 <= box.width <= 320 and (is_disk or (is_named and 0.7 <= box.height / box.width <= 1.4))


def _logos(view: PageView) -> list[Element]:
    """The mark that is called one, or else the picture or name that opens the header or the sidebar."""
    named = [each for each in _known_by(hints="logo|brand|logotype|wordmark")(view) if each.box.height <= 200]
    if named:
        return named
    for bar in find(view, "header") + find(view, "sidebar"):
        first = next((each for each in bar.subtree if each in bar.texts or each.tag in ("img", "svg")), None)
        if first and not any(menu in first.lineage[1:] and menu is not bar for menu in find(view, "navigation")):
            is_mark = not first.text and first.box.height >= 24
            return [first] if is_mark or (first.text and (first.font.weight >= 600 or first.font.size >= 18)) else []
    return []


def _is_badge(each: Element) -> bool:
    is_small = each.box.height <= 36 and each.box.width <= 280 and each.font.size <= 15 and 0 < len(each.words) <= 40
    is_passive = each.tag not in (*CONTROLS, "code", "kbd", "td", "th") and not _looks_like_button(each)
    return is_small and is_passive and each.is_boxed and each.radius >= 2 and not _is_avatar(each)


def _searches(view: PageView) -> list[Element]:
    def is_search(each: Element) -> bool:
        near = each.lineage[:3]
        return each.type == "search" or any(above.role == "search" or above.is_hinted(r"search\w*") for above in near)

    return [each for each in find(view, "input") if is_search(each)] or _known_by("search", "search searchbox")(view)


def _forms(view: PageView) -> list[Element]:
    """What gathers fields. A search box alone is no form."""
    searches = find(view, "search")
    fields = {each for each in view.elements if each.tag in CONTROLS[:3] and each not in searches}
    holders = [(each, len(fields.intersection(each.subtree))) for each in view.elements if fields]
    named = [each for each, count in holders if count and (each.tag == "form" or each.role == "form")]
    return named or innermost(each for each, count in holders if count >= 2)


def _charts(view: PageView) -> list[Element]:
    drawn = (each for each in view.elements if each.tag in ("svg", "canvas") and not each.is_hinted("logo|icon"))
    named = _known_by(hints=r"\w*charts?|graph|plot|sparkline")(view)
    return [each for each in outermost([*drawn, *named]) if each.box.width >= 140 and each.box.height >= 60]


def _stats(view: PageView) -> list[Element]:
    """A large figure with its caption."""
    large = 1.3 * regions.body_size(view)
    figures = [each for each in view.root.texts if each.font.size >= large and FIGURE.fullmatch(each.text)]
    captioned = (next((above for above in each.lineage if len(above.texts) > 1), each) for each in figures)
    return [each for each in dict.fromkeys(captioned) if len(each.words) <= 80]


def _stat_cards(view: PageView) -> list[Element]:
    holders = {above for each in find(view, "stat") for above in each.lineage}
    return [each for each in find(view, "card") if each in holders and len(each.words) <= 100 and each.box.height < 260]


def _is_alert(each: Element) -> bool:
    is_strip = 32 <= each.box.height <= 160 and each.box.width >= 4 * each.box.height and len(each.words) >= 20
    is_tinted = each.fill[3] > 0 and max(each.ground) - min(each.ground) >= 20 and not each.pointer
    return (
        is_strip and each.is_boxed and ((is_tinted and each.radius > 0) or each.is_hinted("alert|notice|banner|toast"))
    )


def _is_pager(each: Element) -> bool:
    numbers = [int(inner.text) for inner in each.texts[:12] if inner.text.isdecimal() and inner.pointer]
    return each.box.height <= 80 and len(numbers) >= 2 and numbers[1] == numbers[0] + 1 and len(each.words) < 60


def _is_divider(each: Element) -> bool:
    is_line = each.box.height <= 4 and (each.is_boxed or any(each.borders))
    is_ruled = any(each.borders[1::2]) and not any(each.borders[::2])
    return each.box.width >= 100 and (is_line or (is_ruled and each.tag not in CONTROLS))


def _lists(view: PageView) -> list[Element]:
    found = _known_by("ul ol dl", "list listbox")(view)
    return [each for each in found if sum(1 for _ in rows_of(each.children)) >= 2]


def _boxes(view: PageView) -> list[Element]:
    """What "rounded corners" or "16px padding" is about, when the goal does not say."""
    if view.scoped:
        inner = next((each for each in view.elements if each.is_boxed), view.root)
        return [inner if len(inner.texts) == len(view.root.texts) else view.root]
    return find(view, "card") or find(view, "button") + find(view, "input")


def _whole(view: PageView) -> list[Element]:
    return [view.root]


FINDERS: dict[str, Finder] = {
    "page": _whole,
    "text": _whole,
    "primary": _whole,
    "accent": _whole,
    "box": _boxes,
    "header": regions.headers,
    "footer": regions.footers,
    "sidebar": regions.sidebars,
    "main": regions.mains,
    "hero": regions.heroes,
    "grid": regions.grids,
    "section": blocks.sections,
    "banner": lambda view: find(view, "alert") + find(view, "hero") + [e for e in find(view, "section") if e.is_boxed],
    "pane": blocks.panes,
    "item": lambda view: list(dict.fromkeys(blocks.items(view) + find(view, "card"))),
    "navigation": regions.navigations,
    "menu item": _menu_items,
    "current item": _current_items,
    "menu button": _known_by(hints=r"(ham)?burger|toggler|(menu|sidebar|nav)[\s-]*toggle|fa-bars|open menu"),
    "social link": _social_links,
    "price": _saying(PRICE),
    "figure": lambda view: [max(each.texts, key=lambda text: text.font.size) for each in find(view, "stat")],
    "copyright": _saying(re.compile(r"©|copyright|all rights reserved", re.IGNORECASE)),
    "table row": lambda view: [row for each in find(view, "table") for row in blocks.table_rows(each)],
    "table header": _known_by("th", "columnheader"),
    "map": lambda view: [each for each in _known_by(hints=r"\w?maps?|leaflet|mapbox")(view) if each.box.height >= 120],
    "calendar": lambda view: [e for e in _known_by(hints=r"calendar|date\s?picker")(view) if e.box.width >= 100],
    "rating": _known_by(hints="rating|stars?", look=lambda each: "\u2605" in each.text + each.marks),
    "headline": regions.headlines,
    "heading": _headings,
    "subtitle": _subtitles,
    "link": _links,
    "button": _buttons,
    "card": lambda view: blocks.cards(view, [each for kind in NOT_CARDS for each in find(view, kind)]),
    "pricing card": lambda view: _priced(find(view, "card")),
    "stat": _stats,
    "stat card": _stat_cards,
    "breadcrumb": _known_by(hints="breadcrumbs?", look=_is_trail),
    "logo": _logos,
    "image": _images,
    "icon": _known_by(look=_is_icon),
    "avatar": _known_by(look=_is_avatar),
    "badge": _known_by(look=_is_badge),
    "search": _searches,
    "form": _forms,
    "input": _known_by("textarea", "textbox", " ".join(TEXT_INPUTS)),
    "label": lambda view: [label for label, _ in labelled_fields(view)],
    "password": _known_by(types="password"),
    "textarea": _known_by("textarea"),
    "checkbox": _known_by("", "checkbox", "checkbox"),
    "radio": _known_by("", "radio", "radio"),
    "toggle": _known_by("", "switch", look=lambda each: each.type == "checkbox" and _is_switch(each)),
    "slider": _known_by("", "slider", "range"),
    "dropdown": _known_by("select", "combobox", hints="dropdown|select(?!-)"),
    "table": _known_by("table", "table grid"),
    "chart": _charts,
    "list": _lists,
    "tabs": _known_by("", "tablist", hints="tabs|tablist"),
    "pagination": _known_by(hints="pagination|pager", look=_is_pager),
    "alert": _known_by("", "alert", look=_is_alert),
    "modal": _known_by("dialog", "dialog alertdialog", look=lambda each: each.sticky and each.is_hinted("modal")),
    "progress": _known_by("progress meter", "progressbar meter", hints="progress"),
    "accordion": _known_by("details", hints="accordion"),
    "carousel": _known_by(hints="carousel|swiper|slideshow"),
    "video": _known_by("video", look=lambda each: each.tag == "iframe" and each.is_hinted("video|player")),
    "code": _known_by("pre code"),
    "quote": _quotes,
    "divider": _known_by("hr", "separator", look=_is_divider),
}


def _priced(cards: list[Element]) -> list[Element]:
    """Cards in a row with a price: the dearest plan often names none."""
    return [each for row in rows_of(cards) if any(PRICE.search(card.words) for card in row) for each in row]


def _is_switch(checkbox: Element) -> bool:
    is_named = any(each.is_hinted("switch|toggle") for each in checkbox.lineage[:2])
    return is_named or checkbox.box.width > 1.5 * checkbox.box.height > 0
