"""Where a rule belongs in a sheet: in a block that is there, after what it must beat and before the rest."""

import re
from collections.abc import Sequence
from itertools import takewhile

from makeready.css.queries import are_exclusive, conditions, is_narrower, is_query, joined
from makeready.css.selectors import authored_selector, is_reset
from makeready.css.shorthands import overlaps
from makeready.models.repair import Edit
from makeready.source.job import Job
from makeready.source.outline import Block, WrittenDeclaration
from makeready.source.project import File
from makeready.source.scoping import at_rest, pseudo_of, selected

_TRAILER = re.compile(r"\}?(?:[ \t]*/\*[^\r\n]*?\*/)?")


def setting(block: Block, prop: str) -> list[WrittenDeclaration]:
    return [each for each in block.declarations if overlaps(each.name, prop)]


def existing_rule(job: Job, sheet: Block, selector: str, wrappers: Sequence[str]) -> Block | None:
    """The one with this selector and these conditions, unless a later rule would beat it."""
    after, _ = _window(job, sheet, selector, wrappers, [job.edit])
    same = (
        each for each in sheet.walk() if _is_for(each, selector) and conditions(each.preludes) == conditions(wrappers)
    )
    fitting = [each for each in same if each.end >= after]
    # Of a rule and the nested ones for the same selector, the one that says the property.
    return max(reversed(fitting), key=lambda each: bool(setting(each, job.edit.property)), default=None)


def room_for(job: Job, file: File, sheet: Block, selector: str, wrappers: Sequence[str]) -> tuple[int, int, list[str]]:
    """For a new rule: the stretch that it follows, and the preludes that it needs there."""
    after, before = _window(job, sheet, selector, wrappers, list(job.siblings.values()))
    blocks = [each for each in sheet.walk() if after <= each.end and each.start < before]
    alike = [each for each in blocks if conditions(each.preludes) == conditions(wrappers)]
    containers = [each for each in alike if each.parent and not authored_selector(each.preludes)]
    container, preludes = (containers[-1], [selector]) if containers else (sheet, [*joined(wrappers), selector])
    bases = [each for each in blocks if _is_for(each, selector) and not any(map(is_query, each.preludes))]
    nests = any(is_query(each.prelude) and authored_selector(each.preludes) for each in sheet.walk())
    if nests and bases and not containers and wrappers and all(map(is_query, wrappers)):
        container, preludes = bases[-1], joined(wrappers)
    # A narrower query stays last, so that it wins what it may come to say.
    stops = (
        x for x in container.children if x.start > after and is_query(x.prelude) and is_narrower(x.preludes, wrappers)
    )
    limit = min([before, *(each.start for each in stops)])
    earlier = [each for each in container.children if each.end < limit]
    if preludes == ["*"]:
        # A reset goes first, and any other rule beats it wherever it stands.
        earlier = list(takewhile(lambda each: each.prelude.startswith((":root", "@font-face")), earlier))
    elif len(preludes) == 1 and not is_query(preludes[0]):
        earlier = _up_to_related(job, earlier, after)
    if len(earlier) == len(container.children):
        return container.start, container.end, preludes
    if earlier:
        trailer = _TRAILER.match(file.text, earlier[-1].end)
        return container.start, trailer.end() if trailer else earlier[-1].end, preludes
    first = container.children[0]
    return container.start, file.text.rindex(first.prelude, 0, first.start), preludes


def _up_to_related(job: Job, blocks: list[Block], after: int) -> list[Block]:
    """As far as the rule for the element, or else for its nearest ancestor."""
    for rule in job.rules:
        selector = authored_selector(rule.selectors)
        related = [place for place, each in enumerate(blocks) if _is_for(each, selector) and each.end >= after]
        if related and not is_reset(selector) and selector not in ("html", "body", ":root"):
            return blocks[: related[-1] + 1]
    return blocks


def _is_for(block: Block, selector: str) -> bool:
    own = [each for each in block.preludes if not each.startswith("@")]
    return bool(own) and selected(own) == selected([selector])


def _window(job: Job, sheet: Block, selector: str, wrappers: Sequence[str], edits: Sequence[Edit]) -> tuple[int, int]:
    """The end of the last rule that the edits must beat, and the start of the next that must beat them."""
    planned = [each.property for each in job.around.planned.edits if each.selector == job.edit.selector]
    is_contested = any(sum(overlaps(each, edit.property) for each in planned) > 1 for edit in edits)
    setters = [each for each in sheet.walk() if any(setting(each, edit.property) for edit in edits)]
    rivals = [each for each in sheet.walk() if _is_for(each, selector) and (is_contested or each in setters)]
    rivals += [each for each in setters if _shares_elements(job, authored_selector(each.preludes))]
    rivals = [each for each in rivals if not are_exclusive(each.preludes, wrappers)]
    narrower = [each for each in rivals if is_narrower(filter(is_query, each.preludes), filter(is_query, wrappers))]
    # A rule with nested ones is beaten from its own declarations on.
    ends = (max([each.start, *(x.end for x in each.declarations)]) for each in rivals if each not in narrower)
    after = max(ends, default=sheet.start)
    return after, min((each.start for each in narrower if each.start > after), default=sheet.end + 1)


def _shares_elements(job: Job, selector: str) -> bool:
    return pseudo_of(selector) == job.edit.pseudo and not set(job.targets).isdisjoint(
        job.probe.matching(at_rest(selector))
    )
