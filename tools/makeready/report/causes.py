"""Join the differences of all views by what causes them, so that a wrong token or component is told once."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from makeready.models.decisions import values_of
from makeready.models.repair import Difference
from makeready.models.screens import CheckedView, SharedCause, TokenUse

# Two uses of a token ask for the same change if their colors or their factors are this near. Thin letters measure pale.
SAME_CHANGE = 0.2
MOST_VALUES = 3


class _Found(NamedTuple):
    screen: str
    view: int
    difference: Difference
    token: TokenUse | None
    effects: list[str]
    """The ids of the differences that it brings."""

    @property
    def owner(self) -> tuple[object, ...]:
        each = self.difference
        # One element may lack several things, which are not one fault.
        what = each.property or (each.kind, each.kind in ("words", "missing", "invented") and (each.comp, each.page))
        return each.rule or each.selector, each.source and each.source.file, what


def causes_of(views: Sequence[CheckedView]) -> list[SharedCause]:
    """A token is the cause if several rules ask the same of it. One rule alone may just have taken the wrong token."""
    by_token: list[list[_Found]] = []
    for at, view in enumerate(views):
        for difference in view.view.differences if view.view else ():
            if difference.id in view.side_effects:
                continue
            effects = [effect for effect, cause in view.side_effects.items() if cause == difference.id]
            found = _Found(view.row.screen, at, difference, view.tokens.get(difference.id), effects)
            if (group := next((x for x in by_token if _agree(x[0].token, found.token)), None)) is None:
                by_token.append(group := [])
            group.append(found)
    groups: dict[tuple[object, ...], list[_Found]] = {}
    for at, group in enumerate(by_token):
        is_shared = len({each.owner for each in group}) > 1 or any(x.token and x.token.is_shared for x in group)
        for each in group:
            groups.setdefault((at,) if is_shared else each.owner, []).append(each)
    ranked = sorted(groups.items(), key=lambda pair: -len({each.view for each in pair[1]}))
    return [_cause(group, is_token=len(key) == 1) for key, group in ranked]


def _agree(one: TokenUse | None, other: TokenUse | None) -> bool:
    if not (one and other) or (one.name, one.source, len(one.wanted)) != (other.name, other.source, len(other.wanted)):
        return False
    return all(abs(ours - theirs) <= SAME_CHANGE for ours, theirs in zip(one.wanted, other.wanted, strict=True))


def _cause(group: Sequence[_Found], *, is_token: bool) -> SharedCause:
    first, token = group[0].difference, group[0].token
    ids = list(dict.fromkeys(each for found in group for each in (found.difference.id, *found.effects)))
    values: dict[object, str] = {}
    # A fill is measured best, and speaks for all that have its color.
    for each in sorted((x.difference for x in group), key=lambda each: each.kind != "fill"):
        values.setdefault(tuple(re.findall(r"#[\da-f]{6}", each.page)) or (each.page, each.comp), values_of(each))
    place = f" at {token.source.file}:{token.source.line}" if token and token.source and token.source.file else ""
    return SharedCause(
        id=ids[0] if len(ids) == 1 else hashlib.sha256("".join(sorted(ids)).encode()).hexdigest()[:6],
        name=token.name if is_token and token else first.rule or first.selector,
        source=token.source if is_token and token else first.source,
        through=token.name + place if token and not is_token else None,
        values=list(values.values())[:MOST_VALUES],
        screens=list(dict.fromkeys(each.screen for each in group)),
        differences=ids,
    )
