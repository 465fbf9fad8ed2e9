"""Turn a spec into assertions."""

import re
from collections.abc import Iterator

from makeready.errors import MakereadyError
from makeready.models.base import quoted
from makeready.models.goal import Assertion, Dimension, GoalSpec, Part
from makeready.perception.aspects import ASPECTS, SECTION_FIELDS, check_value
from makeready.perception.checks import WHOLES
from makeready.perception.vocabulary import CONTAINERS, LETTERING, NOUNS, REGIONS, noun_named
from makeready.perception.wording import parts_named

SUBJECTS = {"text": "body text", "box": "cards or controls", "password": "password field", "main": "main area"}


def assertions_of(spec: GoalSpec) -> list[Assertion]:
    claims: list[Assertion] = []
    for (section, field), (name, aspect) in SECTION_FIELDS.items():
        given = getattr(spec, section)
        # The reference writes "custom" for a background that it leaves open.
        if (value := getattr(given, field)) not in (None, "custom"):
            is_whole = noun_named(name).name in (*WHOLES, "box")
            part = Part.model_validate({"name": name, aspect: value, "selector": given.selector if is_whole else None})
            claims += _claims(part, f"{section}.{field}", None if is_whole else given.selector, implied=True)
    for place, parts in (("layout.regions", spec.layout.regions), ("components", spec.components)):
        for at, part in enumerate(parts):
            if part.required:
                claims += [claim for each in _spelled_out(part) for claim in _claims(each, f"{place}.{at}")]
    return list({(claim.text, claim.selector): claim for claim in claims}.values())


def _spelled_out(part: Part) -> list[Part]:
    """A name may be a description, such as "rounded blue buttons", which then adds to the part's own fields."""
    described = [] if noun_named(part.name).name in NOUNS else parts_named(part.name)
    if not described:
        return [part]
    own = part.model_dump(exclude_defaults=True, exclude={"name"})
    return [described[0].model_copy(update=own), *described[1:]]


def _location(part: Part, place: str) -> str | None:
    if not part.location:
        return None
    names = [part.location] if part.location in CONTAINERS else [each.name for each in parts_named(part.location)]
    kind = noun_named(names[0]).name if names else None
    if kind not in (*CONTAINERS, "page"):
        raise MakereadyError(
            f"goal_spec {place}.location {part.location[:60]!r} is not a region. Write one of {', '.join(CONTAINERS)}."
        )
    return None if kind == "page" else kind


def _claims(
    part: Part, place: str, within_selector: str | None = None, *, implied: bool = False
) -> Iterator[Assertion]:
    noun, within = noun_named(part.name), _location(part, place)
    kind = noun.name
    subject = SUBJECTS.get(kind, part.name) if kind in NOUNS else quoted(part.name)
    subject += f" {quoted(part.selector)}" if part.selector else ""
    subject += (
        f" in {SUBJECTS.get(within, within)}" if within else f" in {quoted(within_selector)}" if within_selector else ""
    )
    given = {aspect: value.strip() for aspect in ASPECTS if (value := getattr(part, aspect))}
    presence: Dimension = "layout" if kind in REGIONS else "components"
    base = Assertion(
        dimension=presence,
        text=f"no {subject}" if part.absent else f"{subject}: present",
        kind=kind,
        aspect="present",
        negated=part.absent,
        plural=noun.plural,
        within=within,
        within_selector=within_selector,
        selector=part.selector,
    )
    # In 'a green "Send" button', it is that button which must be green.
    names = {name: given[name] for name in ("label", "purpose") if not given.get(name, "not ").startswith("not ")}
    which = "".join(f" {quoted(name)}" for name in names.values())
    if (count := re.fullmatch(r"(?:>= ?)?(\d+)", given.get("count") or given.get("columns", ""))) and noun.plural:
        base.least = int(count[1])
    if part.absent:
        yield base.model_copy(update=names | {"text": base.text + which})
        return
    # Saying where a region is, or how many there are, says that it is there.
    is_implied = implied or bool(given.keys() & {"side", "columns", "count", *names}) or (given and kind in LETTERING)
    if not (is_implied or (kind in (*WHOLES, "box") and not part.selector)):
        yield base
    for aspect, written in given.items():
        negated, value = written.lower().startswith("not "), written.removeprefix("not ").removeprefix("Not ")
        value = value if aspect in ("label", "family") else value.lower()
        aspect = "text_color" if aspect == "color" and kind in LETTERING else aspect
        try:
            check_value(aspect, value)
        except ValueError as error:
            field = place if implied else f"{place}.{aspect}"
            raise MakereadyError(f"goal_spec {field} {value[:60]!r} is not understood: {error}.") from None
        dimension, wording, *_ = ASPECTS[aspect]
        shown = quoted(value) if aspect == "label" or not value.isprintable() else value
        text = (
            f"{subject}{which * (aspect not in names)}: {'not ' * negated}{wording.format(shown).removesuffix(' yes')}"
        )
        dimension = presence if aspect == "count" else dimension
        own = {"dimension": dimension, "text": text, "aspect": aspect, "value": value, "negated": negated}
        yield base.model_copy(update=own | (names if aspect not in names else {}))
