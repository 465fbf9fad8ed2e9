"""Choose a step's fixes: the few that matter most, each tried on top of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from makeready.css.properties import Role, is_custom, property_of
from makeready.models.goal import Dimension
from makeready.models.offers import Placement
from makeready.models.perception_step import FixType, LoggedFix
from makeready.models.repair import Edit
from makeready.perception.critic import BlockedError
from makeready.perception.measure import GoalLook, GoalScorer
from makeready.perception.scoring import PLACES
from makeready.perception.stubs import how_to_supply, stub_for
from makeready.repair.patch import patch_css
from makeready.source.locate import numbered_edits

CONFIDENCE: dict[FixType, float] = {
    "color": 0.95, "spacing": 0.9, "font": 0.9, "layout": 0.7, "component": 0.6, "rewrite": 0.4,
}  # fmt: skip
APPLIED_FROM = 0.7
PROPOSED_FROM = 0.5
MOST_FIXES = 3
BY_HAND = {
    "present": "Remove it.",
    "count": "Add or remove some.",
    "label": "Change the words.",
    "words": "Change the words.",
    "order": "Put them in this order in the markup.",
    "stands_out": "Set it off from the others by its fill, border, shadow, size, or the color of a badge or button.",
    "hover": "Change its `:hover` rule.",
    "sticky": "`position: sticky` needs a taller parent, and `overflow: clip` in place of an ancestor's `hidden`.",
}
TYPES_BY_ROLE: Mapping[Role, FixType] = {
    "paint": "color",
    **dict.fromkeys(("type", "type-size", "tracking", "leading"), "font"),
    **dict.fromkeys(("margin", "padding", "gap", "radius", "border"), "spacing"),
}
DIMENSIONS: Mapping[FixType, Dimension] = {
    "layout": "layout",
    "color": "colors",
    "font": "typography",
    "spacing": "spacing",
}


def type_of(edit: Edit) -> FixType:
    row = property_of(edit.property)
    if edit.value.startswith(("#", "rgb")) or row.kind == "color":
        return "color"
    return "spacing" if is_custom(edit.property) else TYPES_BY_ROLE.get(row.role, "layout")


@dataclass(frozen=True)
class ProposedFix:
    type: FixType
    gap: str
    assertion: int | None
    edits: list[Edit] = field(default_factory=list)
    gain: float | None = None
    instruction: str | None = None
    markup: str | None = None

    def fix(self, placements: Sequence[Placement]) -> LoggedFix:
        """`placements` are those of all the step's edits, in the order of their numbers."""
        confidence = CONFIDENCE[self.type]
        edits = [each for each in numbered_edits(placements) if placements[each.number - 1].edit in self.edits]
        return LoggedFix(
            type=self.type,
            confidence=confidence,
            action="apply" if confidence >= APPLIED_FROM else "propose" if confidence >= PROPOSED_FROM else "escalate",
            gap=self.gap,
            gain=self.gain,
            edits=edits,
            instruction=self.instruction,
            markup=self.markup,
            assertion=self.assertion,
        )


class Trials:
    """The fixes accepted so far, and the page with all of them applied."""

    def __init__(self, scorer: GoalScorer) -> None:
        self.scorer, self.first, self.latest = scorer, scorer.first, scorer.first
        self.drafts: list[ProposedFix] = []

    @property
    def edits(self) -> list[Edit]:
        return [edit for draft in self.drafts for edit in draft.edits]

    def contradict(self, edits: Sequence[Edit]) -> bool:
        taken = {(each.selector, each.property) for each in self.edits}
        return any((each.selector, each.property) in taken for each in edits)

    async def look_with(self, edits: Sequence[Edit]) -> GoalLook | None:
        """None if the edits contradict an accepted fix, or leave nothing to see."""
        if not edits or self.contradict(edits):
            return None
        try:
            return await self.scorer.look(patch_css([*self.edits, *edits]))
        except BlockedError:
            return None

    def accept(self, kind: FixType, gap: str, assertion: int | None, edits: list[Edit], look: GoalLook) -> None:
        gain = round(look.score.aggregate - self.latest.score.aggregate, PLACES)
        self.drafts.append(ProposedFix(kind, gap, assertion, edits, gain))
        self.latest = look


def by_hand(look: GoalLook, at: int) -> ProposedFix:
    """For a gap that no CSS closed."""
    score = look.score
    claim, outcome = score.assertions[at], score.outcomes[at]
    if outcome.missing and not claim.negated and claim.kind not in ("text", "box", "page", "primary", "accent"):
        if outcome.found.startswith("only outside"):
            return ProposedFix(
                "component", score.gap(at), at, instruction=f"Move it into the {claim.within}, or add one there."
            )
        return ProposedFix(
            "component", score.gap(at), at, instruction=how_to_supply(claim, look.view), markup=stub_for(claim)
        )
    if claim.aspect in BY_HAND:
        return ProposedFix("component", score.gap(at), at, instruction=BY_HAND[claim.aspect])
    instruction = "No CSS edit that was tried closes this. Restructure it, or ask the user how to."
    return ProposedFix("rewrite", score.gap(at), at, instruction=instruction)
