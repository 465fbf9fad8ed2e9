"""Does the page show the reference's own logo, fonts and artwork?"""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath

from makeready.brand.similarity import (
    count_similarity,
    listed,
    measured,
    not_measured,
    supporting_penalty,
    weighted_mean,
)
from makeready.models.base import quoted
from makeready.models.observation import Asset, Observation
from makeready.models.verification import Check

WEIGHTS = {"logo": 0.35, "font": 0.20, "image": 0.20, "icon": 0.10, "video": 0.075, "texture": 0.075}
UNFINGERPRINTED = 0.35
LEAST_COVERAGE = 0.35
LEAST_PRESENCE = 0.5
BALANCE_WEIGHT = 0.25
IDENTITY_CAP = 0.60


@dataclass(frozen=True)
class ClassScore:
    score: float
    presence: float
    expected: int
    observed: int
    missing: list[str]
    matched: int = 0
    precision: float | None = None
    coverage: float | None = None

    @property
    def wrong_identity(self) -> bool:
        return self.coverage is not None and self.coverage < LEAST_COVERAGE

    @property
    def weak(self) -> bool:
        return self.wrong_identity or self.presence < LEAST_PRESENCE


def check_assets(reference: Observation, target: Observation) -> Check:
    classes = {}
    for kind in WEIGHTS:
        if expected := _distinct([each for each in reference.assets if each.kind == kind]):
            found = _logos(reference, target) if kind == "logo" else [a for a in target.assets if a.kind == kind]
            classes[kind] = _score_class(expected, _distinct(found))
    if not classes:
        return not_measured("The reference shows no logo, web font or artwork.")
    score = weighted_mean((each.score, WEIGHTS[kind]) for kind, each in classes.items())
    weak = [kind for kind, each in classes.items() if each.weak]
    score = supporting_penalty(score, min((classes[kind].score for kind in weak), default=None), BALANCE_WEIGHT)
    capped = [kind for kind, each in classes.items() if each.wrong_identity]
    worst = max(classes, key=lambda kind: (1 - classes[kind].score) * WEIGHTS[kind])
    facts = classes[worst]
    return measured(
        min(score, IDENTITY_CAP) if capped else score,
        ", ".join(f"{kind} {each.score:.0%}" for kind, each in classes.items()) + ".",
        f"Use the reference's own {worst} files, if you have the right to them.",
        f"{facts.matched} of {facts.expected} are the same, of {facts.observed} shown; "
        f"missing: {listed((quoted(name, 90) for name in facts.missing), 2)}",
        classes={kind: asdict(each) for kind, each in classes.items()},
        weak=weak,
        capped_by=capped,
    )


def label_words(label: str) -> set[str]:
    return set(re.findall(r"\w{2,}", label.lower())) - {"logo", "home", "homepage", "the", "to", "go", "of"}


def _logos(reference: Observation, target: Observation) -> list[Asset]:
    """A mark in the logo's place counts only if its file, its label or its bytes speak of the brand."""
    ours, theirs = reference.logo, target.logo
    same_bytes = [each for each in target.assets if ours and each.sha256 and each.sha256 == ours.sha256]
    if not ours or not theirs:
        return same_bytes
    same_file = ours.source and PurePosixPath(ours.source).name == PurePosixPath(theirs.source).name
    labeled = "logo" in theirs.label.lower() or label_words(theirs.label) & label_words(
        f"{ours.label} {reference.title}"
    )
    return [theirs, *same_bytes] if same_file or labeled else same_bytes


def _distinct(assets: Sequence[Asset]) -> list[Asset]:
    return list({each.sha256 or each.source or each.label: each for each in assets}.values())


def _score_class(expected: Sequence[Asset], observed: Sequence[Asset]) -> ClassScore:
    presence = count_similarity(len(expected), len(observed))
    ours, theirs = ({each.sha256 for each in side if each.sha256} for side in (expected, observed))
    missing = [each.source or each.label or f"inline, {each.box}" for each in expected if each.sha256 not in theirs][:5]
    if not ours or (observed and not theirs):
        return ClassScore(presence * (UNFINGERPRINTED if ours else 1), presence, len(expected), len(observed), missing)
    matched = len(ours & theirs)
    precision, coverage = matched / max(len(theirs), 1), matched / len(ours)
    confidence = (1 + min(precision, coverage)) / 2 if matched else 0
    return ClassScore(
        presence * confidence, presence, len(expected), len(observed), missing, matched, precision, coverage
    )
