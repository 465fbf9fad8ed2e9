"""Does the copy sound like the reference's? A heuristic, so never more than partly measured."""

import re
from statistics import fmean, median
from typing import NamedTuple

from makeready.brand.similarity import (
    count_similarity,
    jaccard,
    listed,
    measured,
    not_measured,
    points,
    supporting_penalty,
)
from makeready.models.base import quoted
from makeready.models.observation import Observation
from makeready.models.verification import Check

HYPE = re.compile(
    r"\b(amazing|awesome|best|blazing\w*|cutting.edge|effortless\w*|epic|game.chang\w+|incredibl[ey]|magic\w*|"
    r"mind.blowing|next.gen\w*|revolution\w*|seamless\w*|stunning|supercharg\w+|ultimate|unleash\w*|unlock\w*|"
    r"world.class)\b",
    re.IGNORECASE,
)
STOP_WORDS = {
    "a",
    "an",
    "and",
    "at",
    "for",
    "in",
    "it",
    "me",
    "my",
    "of",
    "on",
    "or",
    "our",
    "the",
    "to",
    "us",
    "with",
    "your",
}
ACTION_WEIGHT = 0.35
ACTIONS_COUNT_FROM = 85


class Tone(NamedTuple):
    exclamations: float
    heading_words: float
    hype: float


POINTS_LOST = Tone(exclamations=250, heading_words=7, hype=220)
WEIGHTS = Tone(exclamations=0.35, heading_words=0.35, hype=0.30)


def check_voice(reference: Observation, target: Observation) -> Check:
    samples = [len(each.headings + each.actions) for each in (reference, target)]
    if not samples[0]:
        return not_measured("The reference has no headings or calls to action.")
    examples = f"the reference says {listed(map(quoted, reference.actions[:2] + reference.headings[:2]))}"
    if not samples[1]:
        return measured(0, "The page has no headings or calls to action.", "Write them.", examples, "partial")
    ours, theirs = _tone(reference), _tone(target)
    parts = (max(0, 1 - abs(due - now) * lost / 100) for due, now, lost in zip(ours, theirs, POINTS_LOST, strict=True))
    score = heuristic = sum(part * weight for part, weight in zip(parts, WEIGHTS, strict=True))
    terms = jaccard(_terms(reference), _terms(target)) if _terms(reference) else None
    if points(heuristic) >= ACTIONS_COUNT_FROM:
        score = supporting_penalty(heuristic, terms, ACTION_WEIGHT)
    ceiling = 0.6 + 0.4 * count_similarity(*samples)
    return measured(
        min(score, ceiling),
        f"Tone {heuristic:.0%}, over {samples[1]} samples against {samples[0]}.",
        "Bring headings and calls to action nearer to the reference's tone and terms.",
        f"heading words {theirs.heading_words:g} -> {ours.heading_words:g}, exclamations {theirs.exclamations:.0%} -> "
        f"{ours.exclamations:.0%}, hype {theirs.hype:.0%} -> {ours.hype:.0%}; {examples}",
        "partial",
        reference=ours._asdict(),
        target=theirs._asdict(),
        action_terms=terms,
        ceiling=ceiling,
    )


def _tone(observation: Observation) -> Tone:
    copy = observation.headings + observation.actions
    return Tone(
        exclamations=fmean("!" in line for line in copy),
        heading_words=median([len(line.split()) for line in observation.headings] or [0]),
        hype=fmean(bool(HYPE.search(line)) for line in copy),
    )


def _terms(observation: Observation) -> set[str]:
    return set(re.findall(r"\w+", " ".join(observation.actions).lower())) - STOP_WORDS
