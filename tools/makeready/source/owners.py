"""Say which rule or tag in the workspace owns each difference. Nothing is tried in the page."""

import re
from collections.abc import Sequence
from contextlib import suppress

from makeready.browser.provenance import ServedDeclaration, ServedRule
from makeready.css.properties import family_of, physical, property_of
from makeready.css.selectors import authored_selector
from makeready.css.shorthands import overlaps
from makeready.engine import off_loop
from makeready.judge.verdict import Verdict
from makeready.models.base import page_text
from makeready.models.repair import Difference, Source
from makeready.source.job import Surroundings
from makeready.source.scoping import as_authored
from makeready.source.served import winner
from makeready.source.tailwind.names import classes_in

Owner = tuple[str | None, Source]
"""What the author calls it, and where it is written."""
IN_MARKUP = ("words", "order", "missing", "invented")
FAMILIES = ("padding", "margin", "gap", "size")
LONGEST_NAME = 80
_UNIVERSAL = re.compile(r"(^|,)\s*\*\s*(,|$)")


async def with_owners(around: Surroundings, verdict: Verdict, differences: Sequence[Difference]) -> list[Difference]:
    """Some of the verdict's differences, each with its `rule` and `source` if it can be traced."""
    measured = {x.id: found.first.property for x, found in zip(verdict.differences, verdict.discrepancies, strict=True)}

    def traced(difference: Difference) -> Difference:
        # As for a repair, source text that is too irregular to trace is no error.
        with suppress(ValueError, LookupError, RecursionError):
            if owner := _owner(around, difference, measured[difference.id]):
                name, source = owner
                place = Source(file=source.file, line=source.line)
                return difference.model_copy(update={"rule": name and page_text(name, LONGEST_NAME), "source": place})
        return difference

    return await off_loop(lambda: list(map(traced, differences)))


def _owner(around: Surroundings, difference: Difference, prop: str) -> Owner | None:
    probe = around.probe
    if not (elements := probe.matching(difference.selector.rpartition(" >>> ")[2])):
        return None
    element = elements[0]
    if difference.kind in IN_MARKUP and not difference.property:
        return _tag(around, element)
    # A reset gives every element its value, and is not where one element's belongs.
    rules = [each for each in probe.rules(element) if not _UNIVERSAL.search(each.selectors[-1])]
    rule, declaration = _winner(rules, prop, difference.property)
    is_inline = any(overlaps(name, prop) for name in re.findall(r"([\w-]+):", probe.elements[element].style))
    if not rule or (is_inline and not (declaration and declaration.important and not rule.inherited)):
        return _tag(around, element)
    origin = around.lineage(rule.sheet).origin(rule, declaration, declaration.name if declaration else prop)
    written = authored_selector(origin.block.preludes) if origin.block else ""
    found = (written or as_authored(authored_selector(rule.selectors)), origin.source) if origin.source.file else None
    if found and not origin.library:
        return found
    # A utility is changed where it is put on, which for an inherited value is an ancestor.
    classes = set(classes_in(" ".join(rule.selectors)))
    carriers = (each for each in probe.lineage(element) if classes & {*probe.elements[each].classes})
    return _tag(around, next(carriers, element)) or found


def _winner(
    rules: Sequence[ServedRule], prop: str, family: str | None
) -> tuple[ServedRule | None, ServedDeclaration | None]:
    """The declaration that sets `prop`, else one of its family, else the element's strongest rule."""
    own = [each for each in rules if not each.inherited]
    rules = rules if property_of(prop).inherited else own
    found = winner(rules, lambda name: overlaps(name, prop))
    if not found and family in FAMILIES:
        found = winner(rules, lambda name: family_of(physical(name)) == family)
    return found or (own[0] if own else None, None)


def _tag(around: Surroundings, element: int) -> Owner | None:
    tags = around.sites.trace(element).tags
    return (tags[0].label, tags[0].source()) if tags else None
