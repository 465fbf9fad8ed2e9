"""The arithmetic that the checks share. Everything runs from 0 to 1 until `measured` makes a score of it."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from makeready.models.base import page_text
from makeready.models.observation import Usage
from makeready.models.verification import Check, Status

Value = TypeVar("Value")
FLAT = 1e-6


def similarity(distance: float, sensitivity: float) -> float:
    return math.exp(-distance * sensitivity)


def supporting_penalty(base: float, evidence: float | None, weight: float) -> float:
    """Supporting evidence can lower a score, and never raise it."""
    return base if evidence is None else min(base, base * (1 - weight) + evidence * weight)


def weighted_mean(parts: Iterable[tuple[float | None, float]]) -> float:
    """The mean of (value, weight), with the weight of a missing value shared among the others."""
    present = [(value, weight) for value, weight in parts if value is not None]
    total = sum(weight for _, weight in present)
    return sum(value * weight for value, weight in present) / total if total else 0


def jaccard(one: Iterable[object], other: Iterable[object]) -> float:
    ours, theirs = set(one), set(other)
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1


def count_similarity(one: int, other: int) -> float:
    return math.log1p(min(one, other)) / math.log1p(max(one, other)) if one or other else 1


def mean_error(one: Sequence[float], other: Sequence[float]) -> float:
    return float(np.abs(np.subtract(one, other)).mean())


def pearson(one: Sequence[float], other: Sequence[float]) -> float:
    """Two flat maps agree, and a flat one agrees with nothing else."""
    return cosine(np.subtract(one, np.mean(one)).tolist(), np.subtract(other, np.mean(other)).tolist())


def cosine(one: Sequence[float], other: Sequence[float]) -> float:
    lengths = math.hypot(*one), math.hypot(*other)
    if min(lengths) < FLAT:
        return float(max(lengths) < FLAT)
    return float(np.dot(one, other)) / (lengths[0] * lengths[1])


def counts(rows: Iterable[Usage]) -> dict[str, int]:
    return {row.value: row.count for row in rows}


def nearest_mean(
    weights: Mapping[Value, float], others: Collection[Value], like: Callable[[Value, Value], float]
) -> float:
    """How like its nearest among `others` each value is, weighted."""
    return weighted_mean(
        (max((like(value, other) for other in others), default=0), weights[value]) for value in weights
    )


def usage_overlap(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    """The share of use that two counted inventories have in common."""
    totals = sum(one.values()), sum(other.values())
    return sum(min(one[value] / totals[0], other[value] / totals[1]) for value in one if value in other)


def points(share: float) -> int:
    """0 to 100, with a half rounded up."""
    return max(0, min(100, math.floor(share * 100 + 0.5 + 1e-9)))


def measured(
    share: float, summary: str, instruction: str = "", evidence: str = "", status: Status = "measured", **details: Any
) -> Check:
    return Check(
        score=points(share), status=status, summary=summary, instruction=instruction, evidence=evidence, details=details
    )


def not_measured(reason: str, instruction: str = "") -> Check:
    return Check(score=0, status="not-measured", summary=reason, instruction=instruction, evidence=reason)


def listed(values: Iterable[object], most: int = 4) -> str:
    return ", ".join(page_text(str(each), 200) for each in list(values)[:most]) or "none"
