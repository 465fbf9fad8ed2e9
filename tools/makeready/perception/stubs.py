"""How to add a region or component that the page lacks. Nothing here invents content."""

from html import escape

from makeready.models.base import quoted
from makeready.models.goal import Assertion
from makeready.perception.view import PageView

# The element that is plainly taken for each kind.
TAGS = {
    "header": "header", "footer": "footer", "sidebar": "aside", "main": "main", "hero": "section", "section": "section",
    "navigation": "nav", "headline": "h1", "heading": "h2", "subtitle": "p", "line": "p", "link": "a",
    "button": "button", "card": "article", "pricing card": "article", "stat card": "article", "image": "img",
    "icon": "svg", "form": "form", "input": "input", "textarea": "textarea", "dropdown": "select", "table": "table",
    "list": "ul", "modal": "dialog", "progress": "progress", "accordion": "details", "video": "video", "code": "pre",
    "quote": "blockquote", "divider": "hr",
}  # fmt: skip
# What else it takes to be taken for one.
NEEDS = {
    "sidebar": "a tall column at one side", "hero": "a tall first band with the headline",
    "grid": "like boxes in columns", "card": "a box with a fill, border or shadow",
    "pricing card": "a box with a price", "stat card": "a box with a large figure",
    "breadcrumb": 'a <nav aria-label="Breadcrumb"> of links', "search": 'an <input type="search">',
    "tabs": 'buttons with role="tab"', "alert": 'a box with role="alert"',
}  # fmt: skip
WORDED = ("headline", "heading", "subtitle", "line", "button")


def stub_for(claim: Assertion) -> str | None:
    """Only where the goal gives all of it: an element that is nothing but its words."""
    words = claim.marks[0].text if claim.marks else claim.value if claim.aspect == "label" else claim.label
    return f"<{TAGS[claim.kind]}>{escape(words)}</{TAGS[claim.kind]}>" if words and claim.kind in WORDED else None


def how_to_supply(claim: Assertion, view: PageView) -> str:
    where, tag = f" in the {claim.within}" if claim.within else "", TAGS.get(claim.kind)
    if claim.selector:
        return f"Nothing that is shown{where} matches {quoted(claim.selector)}. Add it, or correct the selector."
    if stub_for(claim):
        return f"Add it{where}."
    need = NEEDS.get(claim.kind) or (tag and f"a <{tag}>")
    has_one = tag not in ("p", "a", "section", "article") and any(each.tag == tag for each in view.elements)
    look_alike = f"The page's <{tag}> is not taken for it. " * (has_one and not (where or claim.label or claim.purpose))
    return (
        f"{look_alike}Add it{where} with its real content{f', as {need}' * bool(need)}. "
        "If the page has it in another form, give its `selector` in a goal_spec."
    )
