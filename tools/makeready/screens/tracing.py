"""Follow a difference to its cause: the token that holds its value, or another difference."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from makeready.browser.provenance import ServedDeclaration, ServedRule
from makeready.css.properties import longhands, property_of
from makeready.css.shorthands import overlaps, sides_of
from makeready.engine import off_loop
from makeready.imaging.color import from_hex
from makeready.judge.measurement import Measurement, written
from makeready.judge.verdict import Verdict
from makeready.models.repair import Difference, Source
from makeready.models.screens import TokenUse
from makeready.repair.direct import describe
from makeready.source.job import Surroundings
from makeready.source.served import winner

MOST_ALIASES = MOST_ELEMENTS = 8
# In CSS pixels: how far outside an element its edge and corners may disturb a JPEG.
FRINGE = 8
_Said = tuple[ServedRule, ServedDeclaration]
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)")
_LENGTH = re.compile(r"[-+]?[\d.]+[a-z%]*|(calc|clamp|min|max)\(.*")


async def tokens_of(around: Surroundings, verdict: Verdict, differences: Sequence[Difference]) -> dict[str, TokenUse]:
    """By id, for those of the verdict's differences that have one."""
    page, found = verdict.build.page, dict(zip((x.id for x in verdict.differences), verdict.discrepancies, strict=True))
    named = {x.id: await describe(page, ([n] for n in found[x.id].nodes[-MOST_ELEMENTS:])) for x in differences}

    def traced() -> dict[str, TokenUse]:
        tokens = {}
        for each in (x for x in differences if found[x.id].first.property):
            # Source text that is too irregular to trace is no error.
            with suppress(ValueError, LookupError, RecursionError):
                if token := _token(around, [each.selector, *named[each.id]], found[each.id].first):
                    tokens[each.id] = token
        return tokens

    return await off_loop(traced)


def side_effects(verdict: Verdict, differences: Sequence[Difference]) -> dict[str, str]:
    """By id: pixels that only look different, on an element that has a measured difference, and that one's id."""
    nodes, ids = verdict.scene.snapshot.nodes, {each.id for each in differences if each.kind != "appearance"}
    both = zip(verdict.differences, verdict.discrepancies, strict=True)
    boxes = [
        (nodes[x].box.grown(FRINGE), told.id)
        for told, found in both
        if told.id in ids
        for x in found.nodes
        if x in nodes
    ]
    boxes.sort(key=lambda pair: -pair[0].area)
    vague = [each for each in differences if each.kind == "appearance"]
    return {x.id: cause for x in vague for box, cause in boxes if box.overlap(x.box) > 0.9 * x.box.area}


def _token(around: Surroundings, selectors: Sequence[str], measured: Measurement) -> TokenUse | None:
    """That of its first element. The judge joins what has one color or size, whichever rules give it."""
    matches = (around.probe.matching(each.rpartition(" >>> ")[2]) for each in selectors)
    uses = [_use(around.probe.rules(each[0]), measured) for each in matches if each]
    if not (first := uses[0]):
        return None
    rule, declaration = first[1]
    source = around.lineage(rule.sheet).origin(rule, declaration, declaration.name).source
    return TokenUse(
        name=declaration.name,
        source=Source(file=source.file, line=source.line),
        wanted=_wanted(measured),
        is_shared=any(each and each[1] == first[1] and each[0][1] != first[0][1] for each in uses),
    )


def _use(rules: Sequence[ServedRule], measured: Measurement) -> tuple[_Said, _Said] | None:
    """The declaration that sets an element's value, and that of the token in it."""
    prop = measured.property
    own = [x for x in rules if property_of(prop).inherited or not x.inherited]
    if not (said := winner(own, partial(overlaps, prop))):
        return None
    value = sides_of(said[1].name, said[1].value).get(longhands(prop)[0], said[1].value)
    held = [each for name in dict.fromkeys(_VARIABLE.findall(value)) if (each := _holder(rules, name))]
    if len(held) > 1 or len(longhands(said[1].name)) > len(longhands(prop)):
        # A border or a font has parts of several kinds.
        is_length = isinstance(measured.page, float) and property_of(prop).kind != "number"
        held = [each for each in held if bool(_LENGTH.fullmatch(each[1].value)) == is_length]
    return (said, held[0]) if len(held) == 1 else None


def _holder(rules: Sequence[ServedRule], name: str) -> _Said | None:
    """Past the tokens that only name another."""
    found = winner(rules, partial(overlaps, name))
    for _ in range(MOST_ALIASES):
        others = _VARIABLE.findall(found[1].value) if found else []
        if len(others) != 1 or not (further := winner(rules, partial(overlaps, others[0]))):
            break
        found = further
    return found


def _wanted(measured: Measurement) -> list[float]:
    if color := re.search(r"#[\da-f]{6}", written(measured.comp, measured.property)):
        return [each / 255 for each in from_hex(color[0])]
    if not isinstance(measured.comp, float | int) or not isinstance(measured.page, float) or not measured.page:
        return []
    return [measured.comp / measured.page]
