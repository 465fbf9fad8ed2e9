"""Is the text set in the reference's faces, at its sizes?"""

from collections.abc import Callable, Sequence
from statistics import fmean

from makeready.brand.faces import byte_matches, draws_alike, in_brand_names
from makeready.brand.similarity import (
    jaccard,
    listed,
    measured,
    not_measured,
    similarity,
    supporting_penalty,
    usage_overlap,
    weighted_mean,
)
from makeready.brand.values import family_shares, running_text, type_roles, typical
from makeready.models.base import quoted
from makeready.models.observation import Observation, TypeStyle
from makeready.models.verification import Check

USAGE_SENSITIVITY = 2
HIERARCHY_SENSITIVITY = 4
GRAMMAR_WEIGHT = 0.2
NO_FACE_CAP = 0.35
GRAMMAR_CAP = 0.74
STYLE_PROPERTIES = ("size", "weight", "line_height", "letter_spacing")


def check_typography(reference: Observation, target: Observation) -> Check:
    matches = byte_matches(reference.faces, target)
    target = in_brand_names(reference.faces, target)
    body, their_body = (typical(running_text(each.type)) for each in (reference, target))
    if not body or not their_body:
        return not_measured("One of the pages shows no text.", "Check that the page has rendered, or pass `wait_for`.")
    ours, theirs = ([style for style in each.type if style.is_heading] for each in (reference, target))
    usage = {
        "body": float(body.family == their_body.family),
        "headings": _alignment(ours, theirs),
        "page": _alignment(reference.type, target.type),
    }
    declared = weighted_mean(zip(usage.values(), (0.40, 0.35, 0.25), strict=True))
    hierarchy = _hierarchy(ours, theirs)
    families = list(dict.fromkeys(style.family for style in (body, typical(ours)) if style))
    absent = [family for family in families if not draws_alike(reference.face(family), target.face(family))]
    loaded = 1 - len(absent) / len(families)
    score = weighted_mean([(declared, 0.55), (hierarchy, 0.20), (loaded, 0.25)])
    if not loaded:
        score = min(score, NO_FACE_CAP)

    styles = _by_role(ours, theirs, _style_grammar)
    faces = _by_role(
        [each for each in ours if any(each.role == other.role for other in theirs)], theirs, _family_grammar
    )
    for grammar in (styles, faces):
        score = supporting_penalty(score, fmean(grammar.values()) if grammar else None, GRAMMAR_WEIGHT)
    if (styles and not any(styles.values())) or min(faces.values(), default=1) < 0.5:
        score = min(score, GRAMMAR_CAP)

    if absent:
        face = target.face(absent[0])
        found = f"is declared, but {quoted(face.drawn)} was drawn" if face else "leads no font stack"
        advice = "Load the reference's font file, and put its family first.", f"{quoted(absent[0])} {found}"
    else:
        roles = {"body": float(body.family == their_body.family)} | {
            role: min(styles[role], faces.get(role, 1)) for role in styles
        }
        role = min(roles, key=roles.__getitem__)
        now, due = (_described(type_roles(each.type).get(role)) for each in (target, reference))
        advice = f"Set {role} text as the reference does.", f"{now} -> {due}"
    return measured(
        score,
        f"Use of families {declared:.0%}; not drawn: {listed(map(quoted, absent))}.",
        *advice,
        usage=usage,
        hierarchy=hierarchy,
        loaded=loaded,
        style_grammar=styles,
        family_grammar=faces,
        aliases={family: found[0] for family, found in matches.items() if len(found) == 1},
        ambiguous_aliases={family: found for family, found in matches.items() if len(found) > 1},
    )


def _alignment(ours: Sequence[TypeStyle], theirs: Sequence[TypeStyle]) -> float | None:
    if not ours or not theirs:
        return None
    return similarity(1 - usage_overlap(family_shares(ours), family_shares(theirs)), USAGE_SENSITIVITY)


def _hierarchy(ours: Sequence[TypeStyle], theirs: Sequence[TypeStyle]) -> float | None:
    if not ours or not theirs:
        return None
    errors = (min(abs(size - each.size) / each.size for each in ours) for size in {each.size for each in theirs})
    return similarity(fmean(errors), HIERARCHY_SENSITIVITY)


def _by_role(
    ours: Sequence[TypeStyle], theirs: Sequence[TypeStyle], grammar: Callable[[list[TypeStyle], list[TypeStyle]], float]
) -> dict[str, float]:
    return {
        role: grammar([each for each in ours if each.role == role], [each for each in theirs if each.role == role])
        for role in sorted({each.role for each in ours})
    }


def _style_grammar(ours: list[TypeStyle], theirs: list[TypeStyle]) -> float:
    return fmean(
        jaccard(*([round(getattr(each, name), 1) for each in side] for side in (ours, theirs)))
        for name in STYLE_PROPERTIES
    )


def _family_grammar(ours: list[TypeStyle], theirs: list[TypeStyle]) -> float:
    return jaccard(family_shares(ours), family_shares(theirs))


def _described(style: TypeStyle | None) -> str:
    if style is None:
        return "none"
    metrics = f"{style.size:g}/{style.line_height:g}px {style.weight}"
    return f"{quoted(style.family)} {metrics}, tracking {style.letter_spacing:g}px"
