"""Turn a text's errors into odds. `python -m tests.benchmarks.typefaces --fit` prints the numbers here."""

from functools import cache

import numpy as np

from makeready.fonts.catalog import catalog
from makeready.fonts.evidence import Evidence
from makeready.imaging.arrays import Plane

# For each of MEASURES: an error below which all faces are equally good, then its weight in small and in large letters.
FLOORS = np.array([0, 0.0005, 0.0005, 0.001, 0.02, 0.001, 0.004, 0.004], np.float32)
WEIGHTS = np.array(
    [[4.83, 0.0, 0.45, 0.38, 0.18, 1.33, 0.57, 0.04], [2.72, 0.21, 0.56, 0.73, 0.44, 0.08, 0.0, 0.0]], np.float32
)
CUT_WORTH = 0.05
SMALL, LARGE = 2.5, 10
# For each of `fit_terms`.
FIT_WEIGHTS = np.array([
    0.2, 1.87, 0.46, 1.13, 5.28, 4.78, 1.16, -2.18, -0.59, 0.72,
    0.69, 0.06, -0.67, 0.33, 1.6, -0.05, -0.52, -2.29, -0.84, -3.74,
])  # fmt: skip
# The places, among the other families, of those that a face's lead is measured over.
LEADS = [0, 2, 9]
# These three are set by eye and not fitted, since an unknown face has no right answer.
NEAR_WEIGHTS = np.array([2.0, 0.8, 0.3, 0.2, 0.2, 0.2, 0, 0], np.float32)
TIGHT_TRACKING, CROWDING_COST = 0.025, 15
# A family's use falls with its rank, about as 1 / (rank + this).
RANK_OFFSET = 10


def largeness(text: Evidence) -> float:
    return float(np.clip(np.log(text.pixels / SMALL) / np.log(LARGE / SMALL), 0, 1))


def worth(text: Evidence) -> float:
    """How much its letters say. They share their errors, so it grows more slowly than their count."""
    return float((text.distinct + 0.3 * (text.letters - text.distinct)) ** 0.6) * (CUT_WORTH if text.is_cut else 1)


def log_errors(text: Evidence) -> Plane:
    return np.asarray(np.log(text.errors + FLOORS[:, None]))


def _weights(text: Evidence) -> Plane:
    return np.asarray(WEIGHTS[0] + largeness(text) * (WEIGHTS[1] - WEIGHTS[0]))


def face_scores(text: Evidence) -> Plane:
    """Each face's log odds, within a constant and before its family's prior."""
    return np.asarray(face_priors() - worth(text) * (_weights(text) @ log_errors(text)))


def nearness(text: Evidence) -> Plane:
    """Like `face_scores`, for letters of no known face. A stand-in should look alike, and need no squeezing."""
    crowding = np.maximum(-text.trackings / text.sizes - TIGHT_TRACKING, 0)
    return np.asarray(face_priors() - worth(text) * (NEAR_WEIGHTS @ log_errors(text) + CROWDING_COST * crowding))


def fit_terms(text: Evidence, face: int, lossy: bool) -> Plane:
    """How small the face's errors are, and how far it leads other families. The first few may be its near copies."""
    logs, large, known = log_errors(text), largeness(text), catalog()
    errors, terms = logs[[0, 1, 2, 3, 5], face], []
    for unlike in (logs[0], _weights(text) @ logs / _weights(text).sum()):
        others = np.sort(np.delete(np.minimum.reduceat(unlike, known.first_faces), known.family_of[face]))
        terms += list(np.clip(others[LEADS] - unlike[face], -1, 1.5))
    return np.array([*terms, *errors, *errors * large, large, np.log(max(worth(text), 1)), lossy, 1])


def fit_odds(text: Evidence, face: int, lossy: bool) -> float:
    """The log odds that errors like these come from the very face, and not from the nearest to an unknown one."""
    return float(FIT_WEIGHTS @ fit_terms(text, face, lossy))


@cache
def family_priors() -> Plane:
    use = 1 / (np.arange(len(catalog().families)) + RANK_OFFSET)
    return np.asarray(np.log(use / use.sum()))


@cache
def face_priors() -> Plane:
    known = catalog()
    return np.asarray(-1.5 * known.italic_of - 0.5 * (known.weight_of != 400) - 1.0 * (known.weight_of < 300))
