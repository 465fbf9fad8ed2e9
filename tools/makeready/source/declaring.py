"""What an author would do in a rule to give a property its value: change a line, add one, or delete one."""

import re

from makeready.css.properties import POSITIONAL, is_custom, longhands, property_of
from makeready.css.queries import conditions, is_narrower, is_query
from makeready.css.selectors import authored_selector
from makeready.css.shorthands import overlaps, rewritten, sides_of
from makeready.models.offers import Placement, Spot
from makeready.source.job import Job
from makeready.source.notation import channels, in_notation, in_units, same_value
from makeready.source.outline import Block, WrittenDeclaration
from makeready.source.own_values import own_value
from makeready.source.project import File
from makeready.source.rule_order import setting
from makeready.source.scoping import at_rest, pseudo_of, selected
from makeready.source.served import served_blocks

DELETED = "The declaration is deleted, since the element has this value without it."
_SIDES = (*POSITIONAL["margin"], *POSITIONAL["padding"])


def declared(job: Job, file: File, spot: Spot, block: Block | None = None, name: str | None = None) -> Placement:
    """`spot` is a declaration of `block`, its body, or with no block the place for a new rule."""
    written = next((each for each in block.declarations if each.start == spot.start), None) if block else None
    written = written if spot.action == "change" else None
    note = None if block else "A new rule."
    placement = job.placed(file.source(spot.end if spot.action == "append" else spot.start, note), name=name)
    if block and written and _is_needless(job, block, written):
        placement.spots = [x.model_copy(update={"action": "remove"}) for x in (spot, *_prefixed(job, spot, block))]
        placement.source.note = DELETED
        return placement
    if (value := own_value(job, file)) != job.edit.value:
        placement.instead = {"proposed": value}
    value = in_notation(value, written.value, job.edit.error) if written else in_units(value, file.text, job.probe.rem)
    zeros = [] if written else _sides_at_zero(job)
    if block and (sides := _by_side(job, spot, block, value)):
        placement.spots, placement.source = sides, file.source(sides[0].start)
    else:
        spots = [spot, *(_prefixed(job, spot, block) if block and written else ())]
        placement.spots = [each.model_copy(update={"value": value, "zeros": zeros}) for each in spots]
        placement.spots += _outdated(job, spot, block) if block else []
    return placement


def _outdated(job: Job, spot: Spot, block: Block) -> list[Spot]:
    """The rule's other lines for sides that a shorthand now says."""
    sides = sides_of(job.edit.property, job.edit.value).keys()
    return [
        spot.model_copy(update={"action": "remove", "start": each.start, "end": each.end, "property": each.name})
        for each in setting(block, job.edit.property)
        if sides >= (said := {*longhands(each.name)}) and not each.important
        if sides != said or (each.start, "change") != (spot.start, spot.action)
    ]


def _prefixed(job: Job, spot: Spot, block: Block) -> list[Spot]:
    """The lines that say the same for older browsers, such as `-webkit-box-shadow`."""
    said = {each.value for each in block.declarations if (each.start, each.name) == (spot.start, job.edit.property)}
    return [
        spot.model_copy(update={"start": each.start, "end": each.end, "property": each.name})
        for each in block.declarations
        if each.value in said and re.fullmatch(rf"-[a-z]+-{re.escape(job.edit.property)}", each.name)
    ]


def _by_side(job: Job, spot: Spot, block: Block, value: str) -> list[Spot]:
    """A shorthand's value in the longhands that the rule has for it."""
    sides, own = sides_of(job.edit.property, value), setting(block, job.edit.property)
    said = {longhands(each.name)[0]: each for each in own if len(longhands(each.name)) == 1}
    if spot.action != "change" or len(sides) < 2 or said.keys() != sides.keys() or len(own) != len(said):
        return []
    return [
        spot.model_copy(update={"start": each.start, "end": each.end, "property": each.name, "value": sides[name]})
        for name, each in said.items()
        if not same_value(each.value, sides[name])
    ]


def _sides_at_zero(job: Job) -> list[str]:
    """The margins or paddings that nothing gives the elements at any width, which a new shorthand may restate."""
    names = POSITIONAL.get(property_of(job.edit.property).role, ()) if job.edit.property in _SIDES else ()
    others = [each for each in job.around.planned.edits if each not in job.siblings.values()]
    return [
        name
        for name in names
        if not any(overlaps(each.property, name) and _meets(job, each.selector) for each in others)
        and not _meets(job, *(authored_selector(x.preludes) for x, said in _served(job, name) if said.value != "0"))
        and set(job.probe.computed("", [(each, job.edit.pseudo, name) for each in job.targets])) == {"0px"}
    ]


def _served(job: Job, prop: str) -> list[tuple[Block, WrittenDeclaration]]:
    # An imported sheet is known only by its rules.
    sheets = dict.fromkeys([*job.probe.sheets, *(rule.sheet for rule in job.rules if not rule.sheet.constructed)])
    blocks = (block for sheet in sheets for block in served_blocks(sheet.text))
    return [(block, each) for block in blocks for each in setting(block, prop)]


def _meets(job: Job, *selectors: str) -> bool:
    """Whether one of them is for some of the edit's elements, in any state."""
    alike = ", ".join(at_rest(each) for each in selectors if each and pseudo_of(each) == job.edit.pseudo)
    return bool(alike) and not set(job.targets).isdisjoint(job.probe.matching(f":is({alike})"))


def is_neutral(prop: str, value: str) -> bool:
    """Whether people get this value by saying nothing. An automatic margin, or an offset of 0, is a choice."""
    role = property_of(prop).role
    if same_value(value, "0"):
        return role not in ("size", "offset")
    return (value.isalpha() and role != "margin" and not channels(value)) or value == "transparent"


def _is_needless(job: Job, block: Block, written: WrittenDeclaration) -> bool:
    """Whether the edit's value takes over, at every width, once the declaration is gone."""
    edit, probe = job.edit, job.probe
    if not is_neutral(edit.property, edit.value) or is_custom(edit.property):
        return False
    names = longhands(written.name)
    is_whole = set(names) <= set(longhands(edit.property))
    if not is_whole and not same_value(rewritten(written.name, written.value, edit.property, edit.value) or "", "0"):
        return False
    others = (each for each in job.around.planned.edits if each is not edit and overlaps(each.property, written.name))
    if len(setting(block, written.name)) > 1 or _meets(job, *(each.selector for each in others)):
        return False
    own = selected([authored_selector(block.preludes)])
    queries = [each for each in block.preludes if is_query(each)]
    agreeing, differing, twins = list[str](), list[str](), 0
    for other, said in _served(job, written.name):
        selector, its = authored_selector(other.preludes), [each for each in other.preludes if is_query(each)]
        is_own = selected([selector]) == own
        if is_own and conditions(its) == conditions(queries):
            twins += 1
        elif not same_value(rewritten(said.name, said.value, written.name, edit.value) or "", said.value):
            differing += [] if is_own and is_narrower(its, queries) else [selector]
        elif not its and pseudo_of(selector) == edit.pseudo and at_rest(selector) == selector:
            agreeing += [selector] if set(names) <= set(longhands(said.name)) else []
    if twins != 1 or _meets(job, *differing):
        return False
    given = probe.matching(f":is({', '.join(agreeing)})")
    rest = [each for each in job.targets if each not in given]
    read = [(each, edit.pseudo, name) for each in rest for name in names]
    wanted, left = (probe.forcing(rest, {written.name: each}, edit.pseudo) for each in (edit.value, "revert"))
    return probe.computed(wanted, read) == probe.computed(left, read)
