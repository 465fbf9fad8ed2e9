"""Confirm each written edit in the reloaded page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.browser.sheets import foreign_stylesheets
from makeready.browser.still import freeze
from makeready.css.properties import is_custom
from makeready.models.offers import Placement
from makeready.repair.patch import patch_css
from makeready.source.scoping import at_rest

Fate = Literal["arrived", "undelivered", "ineffective"]
"""The page was not served an undelivered edit. It was served an ineffective one, and does not show it."""
_NUMBER = re.compile(r"-?\d*\.?\d+")


@dataclass(frozen=True)
class _Values:
    present: str
    lacking: str
    """With all the other edits made."""
    wanted: str

    def is_met_by(self, value: str) -> bool:
        """The source may say the nearest step of its own scale, so nearer is enough."""
        if value in (self.present, self.lacking):
            return False
        if len({_NUMBER.sub("0", each) for each in (value, self.lacking, self.wanted)}) > 1:
            return True
        return _distance(value, self.wanted) < _distance(self.lacking, self.wanted)


def _distance(one: str, other: str) -> float:
    return sum(abs(float(a) - float(b)) for a, b in zip(_NUMBER.findall(one), _NUMBER.findall(other), strict=True))


@dataclass(frozen=True)
class _Affected:
    paths: list[str]
    values: list[_Values]


@dataclass(frozen=True)
class _Effects:
    values: list[str]
    said: str


@page_script("source/affected")
async def _find_affected(
    page: LivePage, selector: str, pseudo: str, property: str, others: str, patch: str
) -> _Affected:
    """Where an edit shows, which is in `patch` and not in `others`."""


@page_script("source/effects")
async def _read_effects(
    page: LivePage, paths: Sequence[str], pseudo: str, property: str, foreign: Mapping[str, str]
) -> _Effects:
    """The property's values there, and what the page's rules say of it."""


@dataclass(frozen=True)
class Expectation:
    """What one edit should change, read before it is written."""

    affected: _Affected
    pseudo: str
    property: str
    said: str

    def fate(self, now: _Effects) -> Fate:
        """An edit for another width or state shows no value now, and is known by the rules that the page has."""
        if any(each.is_met_by(value) for each, value in zip(self.affected.values, now.values, strict=False)):
            return "arrived"
        if now.said == self.said:
            return "undelivered"
        return "ineffective" if self.affected.values else "arrived"


async def expectations(page: LivePage, placements: Mapping[int, Placement]) -> dict[int, Expectation]:
    """By repair number."""
    await freeze(page)
    foreign, found = await foreign_stylesheets(page), {}
    # Repairs are numbered by their gain. In the source, a rule under a query comes after its base rule.
    edits = sorted((each.stand_in or each.edit for each in placements.values()), key=lambda each: len(each.wrappers))
    patch = patch_css(edits)
    for number, placement in placements.items():
        edit = placement.stand_in or placement.edit
        selector, name = at_rest(edit.selector), edit.property
        # A theme's variable may be written as another class on the elements that use it.
        if is_custom(name) and "property" in placement.instead:
            selector, name = "*", placement.instead["property"]
        others = patch_css(each for each in edits if each is not edit)
        affected = await _find_affected(page, selector, edit.pseudo, name, others, patch)
        effects = await _read_effects(page, affected.paths, edit.pseudo, name, foreign)
        found[number] = Expectation(affected, edit.pseudo, name, effects.said)
    return found


async def missing_edits(page: LivePage, expected: Mapping[int, Expectation]) -> dict[int, Fate]:
    """Those that have not arrived."""
    await freeze(page)
    foreign = await foreign_stylesheets(page)
    fates = {
        number: each.fate(await _read_effects(page, each.affected.paths, each.pseudo, each.property, foreign))
        for number, each in expected.items()
    }
    return {number: fate for number, fate in fates.items() if fate != "arrived"}
