"""A utility class of a ready-made sheet such as Bootstrap's, swapped for another that the sheet has."""

import re

from makeready.css.properties import is_custom, longhands
from makeready.css.selectors import leading_class, listed
from makeready.models.offers import Placement
from makeready.source.classes.levels import Levels, placement_of
from makeready.source.job import Job
from makeready.source.notation import same_value
from makeready.source.tailwind.names import is_tailwind
from makeready.source.writers import new_rule

# Such a sheet has no arbitrary values, so a class this near is better than redefining one.
NEAR_PIXELS = 0.5
_UTILITY = re.compile(
    r"([mp][trblxyse]?|fs|fw|lh|(?:row-|column-)?gap|[wh]|text|bg|rounded|border|opacity|d|flex|order"
    r"|justify-content|align-items|align-self)(-(?:sm|md|lg|xl|xxl)(?=-))?(-.+)?"
)
_ONE_LINER = re.compile(r"(?<![^\s{}])\.([\w-]+)\s*\{((?:\s*[\w-]+\s*:[^;{}]+;?){1,3})\s*\}")


def write(job: Job) -> Placement | None:
    if not job.fault or not job.origin or job.beyond_fault:
        return None
    rule, selector = job.fault[0], " ".join(job.fault[0].selectors)
    said = [each for each in rule.declarations if not is_custom(each.name)]
    parts = _UTILITY.fullmatch(leading_class(selector) or "") if len(listed(selector)) == 1 else None
    is_utility = (
        parts and 0 < len(said) <= 2 and all(each.important for each in said) and not is_tailwind(rule.sheet.text)
    )
    if not parts or not is_utility or parts[0] not in job.probe.elements[job.subject].classes:
        return None
    old, new = parts[0], _defined_class(job, rule.sheet.text, parts[2])
    if not new:
        return None if job.origin.spot and job.edit.selector.startswith(rule.selectors[0]) else new_rule.write(job)
    is_whole = {name for each in said for name in longhands(each.name)} <= set(longhands(job.edit.property))
    levels, classes = Levels(job), [new] if is_whole else [old, new]
    having = (each for each in job.wanted if old in job.probe.elements[each].classes)
    return placement_of(job, [levels.swap(each, old, classes, list, lambda _: [new]) for each in having])


def _defined_class(job: Job, sheet: str, breakpoint: str | None) -> str | None:
    for name, body in _ONE_LINER.findall(sheet):
        said = re.findall(r"(?<![\w-])([a-z][\w-]*)\s*:([^;!]+)!important", body)
        parts = _UTILITY.fullmatch(name)
        sets = {each for prop, _ in said for each in longhands(prop)}
        fits = parts and parts[2] == breakpoint and sets == set(longhands(job.edit.property))
        if fits and all(same_value(value, job.edit.value, job.probe.rem, NEAR_PIXELS) for _, value in said):
            return str(name)
    return None
