"""Judge the assertions of a worded goal or a spec on a view of the page."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from makeready.css.style_target import StyleTarget, Value
from makeready.models.goal import Assertion
from makeready.perception import layout_traits as layout
from makeready.perception import siblings
from makeready.perception.aspects import ASPECTS, Judge
from makeready.perception.colors import color_goal, is_vivid
from makeready.perception.kinds import find, meant_by, selected
from makeready.perception.lengths import span_of
from makeready.perception.naming import is_for, says
from makeready.perception.outcome import Outcome, Restyling
from makeready.perception.small_words import RELATIONS
from makeready.perception.view import Element, PageView, rows_of
from makeready.perception.vocabulary import NOUNS

WHOLES = ("page", "text", "primary", "accent")


def selectors_of(assertions: Sequence[Assertion]) -> list[str]:
    named = {each for claim in assertions for each in (claim.selector, claim.within_selector) if each}
    return sorted(
        named | {each for claim in assertions for each in claim.sequence if siblings.SELECTOR.fullmatch(each)}
    )


def subjects_of(view: PageView, claim: Assertion) -> list[Element]:
    found = _located(view, claim, meant_by(view, claim))
    if claim.nth:
        found = siblings.at_place(found, claim.nth)
    if claim.label:
        found = [each for each in found if says(each, claim.label)]
    return [each for each in found if not claim.purpose or is_for(each, claim.purpose)]


def _located(view: PageView, claim: Assertion, found: list[Element]) -> list[Element]:
    if claim.within_selector:
        holders = selected(view, claim.within_selector)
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
    # Items hold items, so those of one parent, or of one width under one grandparent, are counted by themselves too.
    siblings = Counter(each.parent for each in subjects)
    cousins = Counter((*each.lineage[2:3], round(each.box.width)) for each in subjects)
    if claim.kind == "input" and claim.within == "form":
        # A row of a form's fields is not the form's fields.
        groups = {count for above, count in holding.items() if above.tag == "form"}
    elif claim.kind == "item":
        groups = {*siblings.values(), *cousins.values()}
    return groups | {len(subjects), *(len(row) for row in rows_of(subjects) if claim.within == "grid")}


def judge(view: PageView, claim: Assertion) -> Outcome:
    return judge_among(view, subjects_of(view, claim), claim)


def judge_among(view: PageView, subjects: list[Element], claim: Assertion) -> Outcome:
    if not subjects:
        targets = layout.missing_grid(view, claim) if claim.kind == "grid" and not claim.negated else []
        is_void = claim.kind == "box" and claim.value == "none"
        holds = is_void or (claim.negated and claim.aspect != "count") or (claim.aspect, claim.value) == ("count", "0")
        elsewhere = claim.within and not claim.selector and claim.kind not in WHOLES and find(view, claim.kind)
        return Outcome(holds, f"only outside the {claim.within}" if elsewhere else "none", targets, missing=True)
    if together := {"stands_out": siblings.stands_out, "order": siblings.order}.get(claim.aspect):
        outcome = together(view, subjects, claim)
        return replace(outcome, holds=not outcome.holds, targets=()) if claim.negated else outcome
    trait = ASPECTS[claim.aspect].judge if claim.aspect in ASPECTS else None
    if trait is None:
        fits = claim.aspect == "present" or any(map(span_of("count", claim.value).admits, _counts(subjects, claim)))
        return Outcome(fits != claim.negated, str(len(subjects)), box=subjects[0].box)
    if claim.aspect == "color" and claim.kind == "button" and claim.plural and color_goal(claim.value).is_colored:
        # "Teal buttons" is said of a page whose secondary buttons are white.
        subjects = [each for each in subjects if is_vivid(view.color_of(each))] or subjects
    if claim.gap == "item side" and claim.plural and not claim.selector:
        # "Products on the left" is not said of the filters that stand there.
        areas: Counter[Element | None] = Counter()
        for each in subjects:
            areas[each.parent] += round(each.box.area)
        subjects = [each for each in subjects if areas[each.parent] >= max(areas.values()) / 2]
    if claim.kind == "link" and claim.plural and not claim.within and claim.dimension in ("colors", "typography"):
        # "Blue links" is said of a page whose menu is black.
        menus = {each for kind in ("navigation", "header", "sidebar") for each in find(view, kind)}
        plain = [each for each in subjects if menus.isdisjoint(each.lineage)]
        if plain and len(plain) < len(subjects):
            outcome, whole = (_judged(trait, view, each, claim) for each in (plain, subjects))
            return outcome if outcome.holds != claim.negated else replace(whole, targets=outcome.targets)
    return _judged(trait, view, subjects, claim)


def _judged(trait: Judge, view: PageView, subjects: Sequence[Element], claim: Assertion) -> Outcome:
    outcomes = [replace(trait(view, each, claim), box=each.box) for each in subjects]
    passing, failing = ([each for each in outcomes if each.holds == holds] for holds in (True, False))
    if claim.negated:
        return replace((passing or failing)[0], holds=not passing, targets=())
    is_every = bool(claim.selector) or (claim.value == "none" and claim.plural) or claim.aspect.startswith("min_")
    is_every |= claim.aspect == "apart" or (claim.kind == "label" and claim.plural and claim.aspect in RELATIONS)
    is_plural = claim.plural or (claim.kind not in NOUNS and claim.kind.endswith("s"))
    needed = len(outcomes) if is_every else len(outcomes) / 2 if is_plural else 1
    if not is_every and claim.least:
        needed = min(needed, claim.least)
    elif not is_every and claim.aspect in ("label", "purpose"):
        needed = 1
    elif not is_every and (claim.aspect in RELATIONS or claim.kind in ("item", "section") or claim.gap == "card side"):
        # These are said of one group among the page's many.
        needed = min(needed, 2)
    if len(passing) >= needed:
        return passing[0]
    found = Counter(each.found for each in failing).most_common(1)[0][0]
    alike = failing if needed > 1 else [each for each in failing if each.found == found]
    return replace(next(each for each in failing if each.found == found), targets=_merged(alike))


def _merged(outcomes: Sequence[Outcome]) -> list[Restyling]:
    groups: dict[tuple[str, Value], list[Element]] = {}
    for target in (target for each in outcomes for target in each.targets if target.subject):
        groups.setdefault((target.property, target.value), []).extend(target.subject)
    return [StyleTarget(list(dict.fromkeys(elements)), *declaration) for declaration, elements in groups.items()]
