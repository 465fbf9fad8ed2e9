"""Name the faces of texts that the browser drew, each text by itself, and count how many are right.

uv run python -m tests.benchmarks.typefaces [--fit]

`--fit` prints the weights for fonts/odds.py, from other sheets than those that are scored.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

import anyio
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from makeready.browser.pool import BrowserPool
from makeready.fonts import odds
from makeready.fonts.catalog import catalog
from makeready.fonts.evidence import evidence_of
from makeready.fonts.naming import MOST_EACH, named
from tests.benchmarks.specimens import sheet

TUNING, SCORING = range(32), range(1000, 1016)
RIVALS = 150
SAME_LETTERS = 0.0075


async def cases(seeds):
    """Each specimen with its evidence, which is None if nothing was read, and its family's number."""
    numbers = {each.package: number for number, each in enumerate(catalog().families)}
    browser, found = BrowserPool(), []
    for seed in seeds:
        pixels, ratio, specimens = await sheet(browser, seed)
        for each in specimens:
            evidence = evidence_of(pixels, ratio, each.lines, MOST_EACH)
            found.append((each, evidence, numbers[each.package.rpartition("@")[0]]))
    await browser.close()
    return found


@cache
def copies_of(family):
    """The families that share most small letters with it, as Heebo does with Roboto. Itself among them."""
    known = catalog()
    regular = np.argmin(np.where(known.family_of == family, abs(known.weight_of - 400) + known.italic_of, 999))
    mixes = [known.letter(each).mixes for each in ascii_lowercase]
    distances = np.median([np.square(each - each[regular]).sum(axis=1) for each in mixes], axis=0)
    return np.unique(known.family_of[distances < SAME_LETTERS])


def without(evidence, family):
    """As if the catalog lacked the family and its copies."""
    return replace(evidence, errors=np.where(np.isin(catalog().family_of, copies_of(family)), 1, evidence.errors))


def fit(found):
    known, found = catalog(), [each for each in found if each[1]]
    priors = odds.face_priors() + odds.family_priors()[known.family_of]
    terms, offsets = [], []
    for specimen, evidence, family in found:
        is_true = (known.family_of == family) & (known.weight_of == specimen.weight)
        true = np.flatnonzero(is_true & (known.italic_of == specimen.italic))[0]
        faces = [true, *[each for each in np.argsort(-odds.face_scores(evidence)) if each != true][:RIVALS]]
        errors, large = -odds.worth(evidence) * odds.log_errors(evidence)[:, faces], odds.largeness(evidence)
        terms.append(np.concatenate([errors * (1 - large), errors * large]).T)
        offsets.append(priors[faces])
    terms, offsets = np.array(terms, float), np.array(offsets)

    def loss(weights):
        scores = terms @ weights + offsets
        # A few texts are misread beyond help, and must not pull the weights.
        surprise = -np.logaddexp(scores[:, 0] - logsumexp(scores, axis=1), -9).sum()
        # Few texts are hard, and without a cost on weights those few would decide them.
        return surprise + 0.3 * weights @ weights

    odds.WEIGHTS = minimize(loss, odds.WEIGHTS.ravel().astype(float), bounds=[(0, 9)] * odds.WEIGHTS.size).x
    odds.WEIGHTS = odds.WEIGHTS.reshape(2, -1)
    rows, labels = [], []
    for specimen, evidence, family in found:
        for text in (evidence, without(evidence, family)):
            face = int((odds.face_scores(text) + odds.family_priors()[known.family_of]).argmax())
            rows.append(odds.fit_terms(text, face, specimen.manner == "JPEG"))
            labels.append(1 if known.family_of[face] in copies_of(family) else -1)
    signed = np.array(rows) * np.array(labels)[:, None]
    best = minimize(lambda x: -np.log(expit(signed @ x) + 0.02).sum() + 0.2 * x @ x, np.zeros(signed.shape[1]))
    odds.FIT_WEIGHTS = best.x
    print(f"WEIGHTS = {odds.WEIGHTS.round(2).tolist()}\nFIT_WEIGHTS = {odds.FIT_WEIGHTS.round(2).tolist()}")


def score(found):
    tally = defaultdict(lambda: defaultdict(list))
    for specimen, evidence, family in found:
        true, lossy = catalog().families[family], specimen.manner == "JPEG"
        text = named({0: evidence}, lossy)[0] if evidence else None
        is_right = bool(text) and text.typeface.family is true
        for row in (tally[specimen.kind], tally[specimen.manner]):
            row["first"].append(is_right)
            row["in three"].append(bool(text) and any(each is true for each, _ in text.typeface.candidates))
            if is_right:
                row["said to match"].append(text.typeface.matches)
                row["weight"].append((text.weight, text.italic) == (specimen.weight, specimen.italic))
                row["size within 3%"].append(abs(text.size / specimen.size - 1) <= 0.03)
            if text:
                row["false match"].append(named({0: without(evidence, family)}, lossy)[0].typeface.matches)
        if text:
            chance = text.typeface.candidates[0][1]
            band = "from 0.9" if chance >= 0.9 else "from 0.5" if chance >= 0.5 else "under 0.5"
            tally[f"confidence {band}"]["first"].append(is_right)
    for name, row in sorted(tally.items()):
        print(f"{name:21}", "; ".join(f"{what} {sum(each)}/{len(each)}" for what, each in row.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    if parser.parse_args().fit:
        fit(anyio.run(cases, TUNING))
    else:
        score(anyio.run(cases, SCORING))
