"""Things that keep to no recipe of their role, and things that stand alike and are not."""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations

from makeready.brand.arrangement import SENTENCE
from makeready.brand.exports.css import font_stack
from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.brand.recipes import FILL, PAINT, PLAIN, SLIGHT, departures, fill_of, is_solid
from makeready.brand.values import px
from makeready.css.properties import property_of
from makeready.models.base import quoted
from makeready.models.recipes import Arrangement, Recipe

# What plainly departs fails once it is this share of its kind. A note, a search box or a callout may be its own thing.
FAILING_SHARES = {
    "card": 0.5, "heading": 0.25, "button": 0.25, "field": 0.6, "body": 0.5, "link": 0.5, "header": 0.6, "footer": 0.6,
}  # fmt: skip
# A heading up to this many times the body's size may be a label in the body's face. A tiny one may be in capitals.
LABEL_SIZE, EYEBROW_PX = 1.3, 14
MOST_FILLS = 2


def _models(standard: BrandNorms, own: Recipe) -> list[Recipe]:
    found, body = [each for each in standard.recipes if each.kind == own.kind], standard.body
    # A kicker or a byline is no model for sentences.
    if own.kind == "body" and body and own.length >= SENTENCE:
        found = [body, *(each for each in found if each.length >= SENTENCE or each.is_declared)]
    # A heading may take a lower level's recipe, but a minor one not the title's.
    if own.role in ("h3", "h4", "h5", "h6") and any(each.role == "h2" for each in found):
        found = [each for each in found if each.role not in ("h1", "display")]
    if own.kind == "heading" and body and (not found or own.size <= LABEL_SIZE * body.size):
        free = ["font-weight", "font-size", *["text-transform", "letter-spacing"] * (own.size <= EYEBROW_PX)]
        found.append(body.model_copy(update={"styles": body.styles | {name: own.styles[name] for name in free}}))
    # Without a recipe for its role, all that can be said of it is that it should stand straight.
    return found or [own.model_copy(update={"tilt": 0})]


def _apart(standard: BrandNorms, own: Recipe) -> float:
    return min(sum(departures(own, each).values()) for each in _models(standard, own))


def off_recipe(standard: BrandNorms, page: Arrangement) -> Iterator[Flaw]:
    for kind, share in FAILING_SHARES.items():
        own = [each for each in page.recipes if each.kind == kind and (each.role != "display" or kind == "body")]
        odd = [each for each in own if _apart(standard, each) >= PLAIN]
        # One card may stand out by its paint.
        if kind == "card" and sum(each.count for each in odd) == 1 and _is_repainted(standard, odd[0]):
            share = math.inf
        off, total = (sum(x.characters if kind == "body" else x.count for x in rows) for rows in (odd, own))
        # A lone kicker or quotation is not what puts the running text off.
        common = ([x for x in odd if x.count > 1 or kind != "body"] or odd) if off >= share * total else []
        # One that is drawn as those are has the same cause, on whatever ground.
        for each in (x for x in odd if any(x.styles == y.styles for y in common) or _is_grave(standard, x)):
            opening = f"{each.count} of {sum(x.count for x in own)} {kind} elements are off the brand's recipe"
            upright = each.model_copy(update={"tilt": 0})
            model = upright if _apart(standard, upright) < PLAIN else _model_for(standard, page, each)
            yield _flaw(standard, "components", opening, each, model)


def _is_grave(standard: BrandNorms, own: Recipe) -> bool:
    """Whether it fails alone. A quotation may be set apart in several ways at once, so long as its lines are apart."""
    if own.kind == "body" and "line-height" not in departures(own, standard.body or own):
        return False
    return _apart(standard, own) - PLAIN * _is_repainted(standard, own) > PLAIN + SLIGHT / 2


def _is_repainted(standard: BrandNorms, own: Recipe) -> bool:
    return all(departures(own, each).get("background-color", 0) >= PLAIN for each in _models(standard, own))


def unlike(standard: BrandNorms, page: Arrangement) -> Iterator[Flaw]:
    allowed = {(own[0].kind, name) for each in standard.pages for own in each.peers for name in _clashes(standard, own)}
    for peers in page.peers:
        clashes = {name for name in _clashes(standard, peers) if (peers[0].kind, name) not in allowed}
        for each in peers if clashes else ():
            model = _model_for(standard, page, each)
            flaw = _flaw(standard, "consistency", f"A {each.kind} is unlike those that stand with it", each, model)
            if clashes & flaw.mends.keys():
                yield flaw
    known = {each.property for own in standard.pages for each in own.strays}
    for stray in (each for each in page.strays if each.property not in known):
        reason = f"A card is unlike those beside it: {stray.property} {quoted(stray.value)} -> {quoted(stray.usual)}."
        yield Flaw("consistency", reason, stray.examples, 1, {stray.property: (stray.value, stray.usual)})


def _clashes(standard: BrandNorms, peers: Sequence[Recipe]) -> set[str]:
    """The properties in which some of them plainly differ. One may stand out by its paint, or its shadow."""
    names = set[str]()
    for one, other in permutations(peers, 2):
        found = {
            name: weight
            for name, weight in departures(one, other).items()
            if weight >= (PLAIN if name in ("box-shadow", "border") else SLIGHT)
            and (one.role == "field" or property_of(name).kind != "color")
        }
        if sum(found.values()) >= PLAIN and not _are_variants(standard, one, other):
            names |= found.keys()
    fills = {fill_of(each) for each in peers if each.role == "button" and is_solid(each)}
    return names | {"background-color"} if len(fills) > MOST_FILLS else names


def _are_variants(standard: BrandNorms, one: Recipe, other: Recipe) -> bool:
    """Whether they are two of the brand's own buttons, such as its primary and its secondary."""
    is_pair = one.role == "button" and fill_of(one) != fill_of(other)
    return is_pair and _apart(standard, one) == _apart(standard, other) == 0


def _model_for(standard: BrandNorms, page: Arrangement, own: Recipe) -> Recipe:
    """To mend it by: one model for all that stand together, which is the best of them if that will do."""
    peers = max((x for x in page.peers if any(own.examples[0] in each.examples for each in x)), key=len, default=[own])
    best = min(peers, key=lambda each: (_apart(standard, each), -each.count))
    if _apart(standard, best) < PLAIN:
        return best

    def unfitness(model: Recipe) -> tuple[bool, float, float]:
        apart = sum(departures(best, model).values()) + SLIGHT * model.is_declared
        return (
            model is not standard.body if own.kind == "body" else model.role != own.role,
            apart,
            abs(model.size - best.size),
        )

    return min(_models(standard, best), key=unfitness)


def _flaw(standard: BrandNorms, check: str, opening: str, own: Recipe, model: Recipe) -> Flaw:
    def value(recipe: Recipe, name: str) -> str:
        special = {"font-family": font_stack(recipe.stack), "tilt": f"{recipe.tilt:g}deg"}
        special["height"] = px(own.height) if recipe is own else "auto"
        if own.role in ("header", "footer"):
            special["background-color"] = recipe.ground
        return special.get(name) or recipe.styles.get(name, "none")

    found = departures(own, model)
    names = [*reversed(found)]
    # What a peer has too much of, and the brand's recipe too, this one has too little of.
    names += [name for name in departures(model, own) if check == "consistency"]
    # An outline or a tint is a variant, and stays.
    is_repainted = found.get("background-color", 0) >= PLAIN and (own.role, check) != ("card", "consistency")
    if not (is_repainted or (own.role == "button" and is_solid(own) and is_solid(model))):
        names = [name for name in names if not property_of(name).is_fill]
    # A solid button has its glow and an outlined one its border, whichever is the model.
    if own.role == "button" and is_solid(own) != is_solid(model):
        same = [each for each in standard.recipes if each.role == "button" and is_solid(each) == is_solid(own)]
        names = [x for x in names if x not in ("box-shadow", "border") or all(x in departures(own, y) for y in same)]
    rows = list(map(property_of, names))
    # A fill does not change without its label, nor a size without its line height.
    paint = {"button": PAINT, "field": (*FILL, "color")}.get(own.role, FILL)
    names += paint * any(row.is_fill for row in rows) + ("line-height",) * any(row.role == "type-size" for row in rows)
    mends = {name: (now, due) for name in names if (now := value(own, name)) != (due := value(model, name))}
    changes = [f"{name} {quoted(now, 40)} -> {quoted(due, 40)}" for name, (now, due) in mends.items()]
    variant = ("-primary" if is_solid(model) else "-secondary") * (model.role == "button")
    reason = f"{opening}: {', '.join(changes[:3])}."
    return Flaw(check, reason, own.examples, own.count, mends, f".brand-{model.role}{variant}", model)
