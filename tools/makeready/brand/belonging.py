"""The checks of the new-page profile: does what this page uses belong to the brand?

Nothing here asks that the page use everything. A check with nothing to judge is `unused`, and has no weight.
"""

import math
from collections.abc import Sequence

from makeready.brand.checks.assets import label_words
from makeready.brand.similarity import jaccard, listed, measured, not_measured, weighted_mean
from makeready.brand.values import family_shares
from makeready.brand.vocabulary import OTHER_ROLE, Use, Vocabulary
from makeready.models.base import quoted
from makeready.models.observation import Asset, Observation
from makeready.models.verification import Check

KIND_WEIGHTS = {
    "color": {"text_colors": 0.4, "fills": 0.4, "border_colors": 0.2},
    "typography": {"families": 0.6, "font_sizes": 0.4},
    "spacing": {"spacing": 1.0},
    "shape": {"radii": 0.6, "shadows": 0.4},
    "motion": {"durations": 0.6, "easings": 0.4},
}
INSTRUCTIONS = {
    "color": "Replace the colors that are not the brand's.",
    "typography": "Set the text in the brand's faces, at its sizes.",
    "spacing": "Use the brand's spacing steps.",
    "shape": "Use the brand's radii and shadows.",
    "motion": "Use the brand's durations and easings.",
}
HEADING_WEIGHT = 0.25
RESTYLED_WORDMARK = 0.8
LOOK_ALIKE_LOGO = 0.3
NAME_WITHOUT_MARK = 0.6


def belonging_checks(pages: Sequence[Observation], target: Observation, vocabulary: Vocabulary) -> dict[str, Check]:
    """`pages` are all of the brand's observations. `target` has its families in the brand's names."""
    uses = list(vocabulary.uses(target))
    checks = {name: _values(name, uses) for name in KIND_WEIGHTS}
    checks["typography"] = _values("typography", uses, _headings(pages, target))
    if not target.type:
        empty = not_measured("The page shows no text.", "Check that the page has rendered, or pass `wait_for`.")
        checks |= {"color": empty, "typography": empty}
    return checks | {"logo": _logo(pages, target)}


def _unused(reason: str) -> Check:
    return Check(score=0, status="unused", summary=reason)


def _values(name: str, uses: Sequence[Use], headings: float | None = None) -> Check:
    weights = KIND_WEIGHTS[name]
    own = [use for use in uses if use.kind in weights]
    if not own:
        return _unused("The page uses none.")
    # By the square root, one off-brand banner is not lost among a hundred table cells.
    parts = {
        kind: weighted_mean((use.credit, math.sqrt(use.row.count)) for use in own if use.kind == kind)
        for kind in weights
        if any(use.kind == kind for use in own)
    }
    score = weighted_mean((parts[kind], weights[kind]) for kind in parts)
    off_brand = sorted((use for use in own if not use.credit), key=lambda use: -use.row.count)
    evidence = listed(f"{quoted(use.row.value)} on {use.row.count}" for use in off_brand)
    advice = [(INSTRUCTIONS[name], f"not the brand's: {evidence}")] if off_brand else []
    if headings is not None and headings < 1:
        advice.append(
            ("Set the headings in the brand's heading face.", "headings are in a face that the brand's are not")
        )
    if not advice and (borrowed := [quoted(use.row.value) for use in own if use.credit == OTHER_ROLE]):
        advice = [("Give each color the part that the brand gives it.", f"in another part: {listed(borrowed)}")]
    return measured(
        weighted_mean([(score, 1 - HEADING_WEIGHT), (headings, HEADING_WEIGHT)]),
        f"{len(own) - len(off_brand)} of {len(own)} values are the brand's.",
        " ".join(instruction for instruction, _ in advice),
        "; ".join(found for _, found in advice),
        parts=parts,
        headings=headings,
        values=[
            {"kind": use.kind, "value": use.row.value, "count": use.row.count, "credit": use.credit} for use in own
        ],
    )


def _headings(pages: Sequence[Observation], target: Observation) -> float | None:
    """The share of the headings that are in a face that the brand sets headings in."""
    ours = {style.family for page in pages for style in page.type if style.is_heading}
    theirs = family_shares(style for style in target.type if style.is_heading)
    return sum(share for family, share in theirs.items() if family in ours) if ours and theirs else None


def _logo(pages: Sequence[Observation], target: Observation) -> Check:
    logos, theirs = [page.logo for page in pages if page.logo], target.logo
    if not logos or not theirs:
        return _unused("The page shows no logo." if logos else "The brand shows no logo.")
    files = {asset.sha256 for page in pages for asset in page.assets if asset.kind in ("logo", "image")}
    if (
        theirs.sha256
        and theirs.sha256 in files
        and (not label_words(theirs.label) or any(_same_name(each, theirs) for each in logos))
    ):
        score, summary = 1.0, "The logo is the brand's own."
    else:
        score, summary = max(_like_logo(ours, theirs) for ours in logos)
    return measured(
        score,
        summary,
        "Show the brand's own logo (extract_brand's files.logo, if it is a picture). If this is a variant of it, "
        "merge a page that has it with extract_brand's `pages`.",
        " -> ".join(f"{each.role} {quoted(each.source or each.label or 'inline', 90)}" for each in (theirs, logos[0])),
        reference=logos[0].model_dump(exclude={"look"}),
        target=theirs.model_dump(exclude={"look"}),
    )


def _same_name(ours: Asset, theirs: Asset) -> bool:
    return jaccard(label_words(ours.label), label_words(theirs.label)) >= 0.5


def _like_logo(ours: Asset, theirs: Asset) -> tuple[float, str]:
    if ours.source and ours.sha256 == theirs.sha256:
        return 1, "The logo is the brand's own."
    if not _same_name(ours, theirs):
        return 0, "The logo is not the brand's."
    if ours.role == theirs.role == "mark":
        return LOOK_ALIKE_LOGO, "The logo has the brand's name, but another picture."
    if ours.role == theirs.role:
        return RESTYLED_WORDMARK, "The logo has the brand's name, set differently."
    return NAME_WITHOUT_MARK, "The logo has the brand's name, but only one of the two has a picture."
