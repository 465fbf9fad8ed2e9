"""What no one element shows: headings that do not lead their text, and a page in another tone than its brand."""

from collections.abc import Callable, Iterator, Sequence

from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.brand.recipes import body_recipe, is_other_tone, named_recipes, weight_of
from makeready.brand.values import px
from makeready.models.recipes import Arrangement, Recipe

# An app's page title may be a little smaller than what the page is about.
LARGER, FAR_LARGER, BOLDER = 1.15, 1.3, 100
FLAT_SHARE, TONE_SHARE, WHOLE_PAGE = 0.5, 1 / 3, 0.8


def unranked(standard: BrandNorms, page: Arrangement) -> Iterator[Flaw]:
    known = {each.role for own in standard.pages for each, _ in _outranked(own)}
    found = [(each, why) for each, why in _outranked(page) if each.role not in known]
    total = sum(each.count for each in page.recipes if each.kind == "heading")
    is_common = sum(each.count for each, _ in found) >= max(2, FLAT_SHARE * total)
    named = named_recipes(standard.recipes, standard.colors)
    for each, why in (row for row in found if is_common or row[0].role == "h1"):
        due = f", where the brand's is {px(named[each.role].size)}" if each.role in named else ""
        # Either of the two may be the wrong one, and most often by its class, so no edit is certain.
        reason = f"An {each.role} of {px(each.size)} {why}{due}."
        yield Flaw("components", reason, each.examples, each.count)


def _outranked(page: Arrangement) -> Iterator[tuple[Recipe, str]]:
    """A heading in a link may be the site's name, or a row of a list."""
    shown = [each for each in page.recipes if not each.is_declared]
    headings = [each for each in shown if each.kind == "heading" and each.role != "display" and not each.is_linked]
    body, top = body_recipe(shown), max((each.size for each in headings if each.role == "h1"), default=0)
    larger = [each for each in headings if each.size > FAR_LARGER * top]
    for each in headings:
        if body and not _stands_out(each, body):
            yield each, "looks like the body text"
        elif each.role == "h1" and larger and each.styles["text-transform"] != "uppercase":
            yield each, f"is smaller than an {larger[0].role} of {px(larger[0].size)}"


def _stands_out(heading: Recipe, body: Recipe) -> bool:
    is_other = heading.stack != body.stack or heading.styles["text-transform"] != body.styles["text-transform"]
    return is_other or heading.size > LARGER * body.size or weight_of(heading) >= weight_of(body) + BOLDER


def inverted(standard: BrandNorms, page: Arrangement, canvas: str) -> Iterator[Flaw]:
    """A band may have any tone, and so may the ground around a lone card."""

    def share(recipes: Sequence[Recipe], ground: Callable[[Recipe], str]) -> float:
        texts = [each for each in recipes if each.kind in ("heading", "body") and not each.is_declared]
        alike = (each.characters for each in texts if ground(each) and not is_other_tone(ground(each), canvas))
        return sum(alike) / max(1, sum(each.characters for each in texts))

    ours, theirs = canvas, standard.colors.canvas
    if is_other_tone(ours, theirs) and share(page.recipes, lambda each: each.behind) >= WHOLE_PAGE:
        own, *known = (share(x.recipes, lambda each: each.ground) for x in (page, *standard.pages))
        if own >= TONE_SHARE > max(known):
            yield Flaw("components", f"The page's background is {ours}, and the brand's is {theirs}.", [])
