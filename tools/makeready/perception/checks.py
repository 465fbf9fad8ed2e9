"""Judge the assertions of a worded goal or a spec on a view of the page."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from makeready.models.base import quoted
from makeready.models.goal import Assertion
from makeready.perception import layout_traits as layout
from makeready.perception import paint_traits as paint
from makeready.perception.colors import color_goal, is_vivid
from makeready.perception.kinds import find
from makeready.perception.lengths import span_of
from makeready.perception.outcome import Outcome, Wish
from makeready.perception.view import Element, View, rows_of

Trait = Callable[[View, Element, Assertion], Outcome]
WHOLES = ("page", "text", "primary", "accent")


def _label(_: View, element: Element, claim: Assertion) -> Outcome:
    said = (
        " ".join(claim.value.casefold().split()) in f"{element.words} {element.hints * (not element.words)}".casefold()
    )
    return Outcome(said, quoted(element.words, 40))


def _color(view: View, element: Element, claim: Assertion) -> Outcome:
    return (paint.accent if claim.kind in ("primary", "accent") else paint.fill)(view, element, claim)


def _align(view: View, element: Element, claim: Assertion) -> Outcome:
    is_column = claim.kind in ("page", "main") and claim.value == "center" and not view.scoped
    return (layout.centered_content if is_column else paint.alignment)(view, element, claim)


TRAITS: dict[str, Trait] = {
    "label": _label,
    "side": layout.side,
    "above": layout.relation,
    "below": layout.relation,
    "beside": layout.relation,
    "type": layout.arrangement,
    "columns": layout.columns,
    "width": layout.width,
    "height": layout.height,
    "sticky": layout.sticky,
    "align": _align,
    "color": _color,
    "text_color": paint.text_color,
    "border_color": paint.border_color,
    "gradient": paint.gradient,
    "palette": paint.palette,
    "family": paint.family,
    "font_size": paint.type_number,
    "weight": paint.type_number,
    "line_height": paint.type_number,
    "case": paint.case,
    "italic": paint.type_switch,
    "underline": paint.type_switch,
    "padding": layout.padding,
    "gap": layout.gap,
    "density": layout.density,
    "unit": layout.unit,
    "radius": paint.radius,
    "shadow": paint.shadow,
    "border": paint.border,
}


def selectors_of(assertions: Sequence[Assertion]) -> list[str]:
    return sorted({each for claim in assertions for each in (claim.selector, claim.within_selector) if each})


def _selected(view: View, selector: str) -> list[Element]:
    return [each for each in view.elements if selector in each.selected]


def _subjects(view: View, claim: Assertion) -> list[Element]:
    found = _selected(view, claim.selector) if claim.selector else find(view, claim.kind)
    if claim.within_selector:
        holders = _selected(view, claim.within_selector)
    elif claim.within:
        holders = find(view, claim.within)
    else:
        return found
    if claim.kind in WHOLES and not claim.selector:
        return holders
    # A hero's photograph is often the background of the section around it.
    is_backdrop = claim.kind == "image"
    return [
        each
        for each in found
        if any(each.is_inside(holder) or (is_backdrop and _lies_behind(each, holder)) for holder in holders)
    ]


def _lies_behind(picture: Element, holder: Element) -> bool:
    return picture.box.overlap(holder.box) > 0.8 * holder.box.area


def _counts(subjects: Sequence[Element], claim: Assertion) -> set[int]:
    """How many there are in all, in each group of siblings or cousins and, in a grid, in each row."""
    holding = Counter(above for each in subjects for above in each.lineage[1:])
    groups = {next((holding[above] for above in each.lineage[1:] if holding[above] > 1), 1) for each in subjects}
    return groups | {len(subjects), *(len(row) for row in rows_of(subjects) if claim.within == "grid")}


def judge(view: View, claim: Assertion) -> Outcome:
    subjects = _subjects(view, claim)
    if not subjects:
        wishes = layout.missing_grid(view, claim) if claim.kind == "grid" and not claim.negated else []
        is_void = claim.kind == "box" and claim.value == "none"
        holds = is_void or (claim.negated and claim.aspect != "count") or (claim.aspect, claim.value) == ("count", "0")
        elsewhere = claim.within and not claim.selector and claim.kind not in WHOLES and find(view, claim.kind)
        return Outcome(holds, f"only outside the {claim.within}" if elsewhere else "none", wishes, missing=True)
    if claim.aspect in ("present", "count"):
        fits = claim.aspect == "present" or any(map(span_of("count", claim.value).admits, _counts(subjects, claim)))
        return Outcome(fits != claim.negated, str(len(subjects)), box=subjects[0].box)
    if claim.aspect == "color" and claim.kind == "button" and claim.plural and color_goal(claim.value).is_colored:
        # "Teal buttons" is said of a page whose secondary buttons are white.
        subjects = [each for each in subjects if is_vivid(view.color_of(each))] or subjects
    outcomes = [replace(TRAITS[claim.aspect](view, each, claim), box=each.box) for each in subjects]
    passing, failing = ([each for each in outcomes if each.holds == holds] for holds in (True, False))
    if claim.negated:
        return replace((passing or failing)[0], holds=not passing, wishes=())
    is_every = bool(claim.selector) or (claim.value == "none" and claim.plural)
    needed = len(outcomes) if is_every else len(outcomes) / 2 if claim.plural else 1
    if len(passing) >= needed:
        return passing[0]
    found = Counter(each.found for each in failing).most_common(1)[0][0]
    alike = failing if needed > 1 else [each for each in failing if each.found == found]
    return replace(next(each for each in failing if each.found == found), wishes=_merged(alike))


def _merged(outcomes: Sequence[Outcome]) -> list[Wish]:
    groups: dict[tuple[str, str], list[Element]] = {}
    for wish in (wish for each in outcomes for wish in each.wishes if wish.elements):
        groups.setdefault((wish.property, wish.value), []).extend(wish.elements)
    return [Wish(list(dict.fromkeys(elements)), *declaration) for declaration, elements in groups.items()]
