"""Does the page move as the reference does?"""

import math
import re
from collections import Counter

from makeready.brand.similarity import (
    count_similarity,
    jaccard,
    listed,
    measured,
    nearest_mean,
    not_measured,
    similarity,
    supporting_penalty,
)
from makeready.models.base import quoted
from makeready.models.observation import Keyframes, Motion, Observation
from makeready.models.verification import Check

DURATION_SENSITIVITY = 1.3
SUPPORT_WEIGHT = 0.2
LEAST_DURATION_GRAMMAR = 0.6
DURATION_CAP = 0.60
STOP_NAMES = {"from": "0%", "to": "100%"}


def check_motion(reference: Observation, target: Observation) -> Check:
    ours, theirs = reference.motion, target.motion
    if not ours.uses:
        if reference.viewport != target.viewport:
            return not_measured(f"The brand shows no motion, but has no capture at {target.viewport}.")
        summary = f"The reference is static, and the page is {'not' if theirs.uses else 'too'}."
        return measured(
            not theirs.uses, summary, "Remove the transitions and animations.", _change(ours, theirs, "durations")
        )
    amounts = zip(_amounts(ours), _amounts(theirs), (0.4, 0.5, 0.1), strict=True)
    due, now = _durations(ours), _durations(theirs)
    sets = {name: jaccard(values, _sets(theirs)[name]) for name, values in _sets(ours).items()}
    parts = {
        "counts": sum(count_similarity(one, other) * weight for one, other, weight in amounts),
        "durations": min(nearest_mean(now, due, _like_duration), nearest_mean(due, now, _like_duration)),
        "easings": sets["easings"],
        "properties": sets["properties"],
    }
    score = sum(part * weight for part, weight in zip(parts.values(), (0.30, 0.25, 0.20, 0.25), strict=True))
    support = {
        "cadence": sets["cadence"] if _sets(ours)["cadence"] else None,
        "reduced motion": None if ours.reduced_motion is None else float(ours.reduced_motion == theirs.reduced_motion),
        "keyframes": jaccard(map(trajectory, ours.keyframes), map(trajectory, theirs.keyframes))
        if ours.keyframes
        else None,
    }
    for evidence in support.values():
        score = supporting_penalty(score, evidence, SUPPORT_WEIGHT)
    known = parts | {name: value for name, value in support.items() if value is not None}
    capped = parts["durations"] < LEAST_DURATION_GRAMMAR
    weakest = "durations" if capped else min(known, key=known.__getitem__)
    return measured(
        min(score, DURATION_CAP) if capped else score,
        ", ".join(f"{name} {value:.0%}" for name, value in parts.items()) + ".",
        f"Match the reference's motion: its {weakest}.",
        _change(ours, theirs, weakest),
        grammar=parts,
        support=support,
        reference=_inventory(ours),
        target=_inventory(theirs),
    )


def trajectory(keyframes: Keyframes) -> frozenset[tuple[str, str]]:
    """The stops and what they set, with no name, order or formatting."""
    return frozenset(
        (STOP_NAMES.get(stop, stop), declaration)
        for stop, block in keyframes.stops.items()
        for declaration in re.sub(r"\s+", "", block).lower().split(";")
        if declaration
    )


def _like_duration(one: int, other: int) -> float:
    return similarity(abs(math.log(one / other)), DURATION_SENSITIVITY)


def _amounts(motion: Motion) -> tuple[int, int, int]:
    animations, transitions = (
        sum(u.count for u in motion.uses if u.kind == kind) for kind in ("animation", "transition")
    )
    return animations, transitions, len(motion.keyframes)


def _durations(motion: Motion) -> dict[int, int]:
    return dict(Counter(use.duration for use in motion.uses for _ in range(use.count)).most_common())


def _sets(motion: Motion) -> dict[str, list[str]]:
    return {
        "easings": list(dict.fromkeys(use.easing for use in motion.uses)),
        "properties": list(dict.fromkeys(name for use in motion.uses for name in use.properties)),
        "cadence": list(dict.fromkeys(note for use in motion.uses for note in use.cadence)),
    }


def _inventory(motion: Motion) -> dict[str, list[str]]:
    kinds = ("animations", "transitions", "keyframes")
    return _sets(motion) | {
        "counts": [f"{amount} {kind}" for amount, kind in zip(_amounts(motion), kinds, strict=True)],
        "durations": [f"{time}ms" for time in _durations(motion)],
        "reduced motion": ["supported" if motion.reduced_motion else "not supported"],
        "keyframes": [each.name for each in motion.keyframes],
    }


def _change(ours: Motion, theirs: Motion, part: str) -> str:
    return " -> ".join(quoted(listed(_inventory(each)[part]), 120) for each in (theirs, ours))
