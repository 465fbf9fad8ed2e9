"""Find a served rule in source files by its selector, when a build has changed the text and left no map."""

import re
from collections.abc import Iterable

from makeready.browser.provenance import ServedDeclaration, ServedRule
from makeready.css.queries import condition_keys
from makeready.css.shorthands import overlaps
from makeready.source.notation import same_value
from makeready.source.outline import Block
from makeready.source.project import File
from makeready.source.scoping import selected

_INCLUSIONS = {"@include", "@apply"}
_COMPUTED = re.compile(r"[$@]|#\{|\w\.\w+\(|theme\(")


def is_computed(value: str) -> bool:
    """Whether a preprocessor works the value out."""
    return bool(_COMPUTED.search(value))


def find_rule(
    files: Iterable[File], rule: ServedRule, declaration: ServedDeclaration | None, *, related: bool
) -> tuple[File, Block] | None:
    """The one block that best fits `rule`. Unless the files are known to be `related`, a value must agree too."""
    wanted = selected(rule.selectors)
    served = {each.name: each.value for each in rule.declarations}
    needed = {declaration.name} if declaration else set(served)
    conditions = condition_keys(rule.conditions)
    ranked = []
    signs = [""] if related else [*needed, *_INCLUSIONS]
    for file in (each for each in files if any(sign in each.text for sign in signs)):
        for block in file.blocks:
            written = {each.name: each.value for each in block.declarations}
            includes = related and not _INCLUSIONS.isdisjoint(written)
            may_say = includes or any(overlaps(name, each) for name in written for each in needed)
            # A new declaration needs only the rule, which a component's style element may have left empty.
            if not (may_say or (related and not declaration)) or wanted.isdisjoint(chosen := _selected(block)):
                continue
            agreeing = {name for name, value in written.items() if same_value(served.get(name, ""), value)}
            computed = agreeing and any(is_computed(written.get(name, "")) for name in needed)
            # Minifiers merge rules that say the same, so a served selector list may be longer than its source's.
            if needed & agreeing or (chosen == wanted and (related or computed)):
                alike = conditions == condition_keys(block.preludes)
                fit = (
                    bool(needed & agreeing and declaration),
                    chosen == wanted,
                    alike,
                    len(needed & written.keys()),
                    len(agreeing),
                )
                ranked.append((fit, file, block))
    ranked.sort(key=lambda each: each[0], reverse=True)
    if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return None
    return ranked[0][1:]


def _selected(block: Block) -> frozenset[str]:
    if block.prelude.startswith("@theme"):
        return frozenset({":root", ":host"})
    return selected(each for each in block.preludes if not each.startswith("@"))
