"""Turn a spec into assertions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from makeready.errors import MakereadyError
from makeready.models.base import quoted
from makeready.models.geometry import Viewport
from makeready.models.goal import Assertion, Dimension, GoalPart, GoalSpec, Section
from makeready.perception.aspects import ASPECTS, SECTION_FIELDS, check_value
from makeready.perception.checks import WHOLES
from makeready.perception.siblings import PLACE
from makeready.perception.small_words import RELATIONS
from makeready.perception.spacing_traits import BLOCKS
from makeready.perception.vocabulary import CONTAINERS, FIELDS, LETTERING, NOUNS, REGIONS, noun_named, part_name
from makeready.perception.wording import parts_named

SUBJECTS = {"text": "body text", "box": "cards or controls", "password": "password field", "main": "main area"}


def assertions_of(spec: GoalSpec, home: str | None = None) -> list[Assertion]:
    """`home` is the goal's own viewport."""
    claims: list[Assertion] = []

    def add(own: Iterable[Assertion], *sections: Section) -> None:
        viewports = next((each.viewports for each in sections if each.viewports), None)
        claims.extend(_at_viewports(list(own), viewports or [*filter(None, [home]), *spec.viewports], home))

    for (section, field), (name, aspect) in SECTION_FIELDS.items():
        given = getattr(spec, section)
        # The reference writes "custom" for a background that it leaves open.
        if (value := getattr(given, field)) not in (None, "custom"):
            is_whole = noun_named(name).name in (*WHOLES, "box")
            part = GoalPart.model_validate(
                {"name": name, aspect: value, "selector": given.selector if is_whole else None}
            )
            add(_claims(part, f"{section}.{field}", None if is_whole else given.selector, implied=True), given)
    if spec.layout.order:
        part = GoalPart(name="page", order=spec.layout.order, selector=spec.layout.selector)
        add(_claims(part, "layout", implied=True), spec.layout)
    for place, parts in (("layout.regions", spec.layout.regions), ("components", spec.components)):
        for at, part in enumerate(parts):
            if part.required:
                add((claim for each in _spelled_out(part) for claim in _claims(each, f"{place}.{at}")), part)
    add(_cards_apart(spec, claims))
    return list({(claim.text, claim.selector): claim for claim in claims}.values())


def _cards_apart(spec: GoalSpec, claims: Sequence[Assertion]) -> Iterator[Assertion]:
    """Whoever asks for cards and a chart, or for the room between things, does not mean them to touch."""
    asked = [each for each in claims if not each.negated and each.value not in ("none", "0")]
    cards = next((each for each in asked if each.kind.endswith("card")), None)
    has_neighbors = any(each.kind in BLOCKS or each.aspect in ("gap", "density") for each in asked)
    if cards and has_neighbors and not any(part.apart for part in spec.components):
        part = GoalPart(name=part_name(cards.kind, plural=True), selector=cards.selector, apart="yes")
        yield from _claims(part, "components", implied=True)


def _at_viewports(claims: list[Assertion], viewports: Sequence[str], home: str | None) -> Iterator[Assertion]:
    for name in dict.fromkeys(str(Viewport.parse(each)) for each in viewports) or [home]:
        for each in claims:
            yield (
                each if name == home else each.model_copy(update={"viewport": name, "text": f"at {name}, {each.text}"})
            )


def _spelled_out(part: GoalPart) -> list[GoalPart]:
    """A name may be a description, such as "rounded blue buttons", which then adds to the part's own fields."""
    described = [] if noun_named(part.name).name in NOUNS else parts_named(part.name)
    if not described:
        return [part]
    own = part.model_dump(exclude_defaults=True, exclude={"name"})
    return [described[0].model_copy(update=own), *described[1:]]


def _location(part: GoalPart, place: str) -> str | None:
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
    part: GoalPart, place: str, within_selector: str | None = None, *, implied: bool = False
) -> Iterator[Assertion]:
    noun, within = noun_named(part.name), _location(part, place)
    kind = noun.name
    # Away from fields, as in "a sidebar with white labels", a label is any text.
    is_of_field = within == "form" or any(noun_named(getattr(part, name) or "").name in FIELDS for name in RELATIONS)
    kind = "text" if kind == "label" and not (is_of_field or part.absent or part.count or part.selector) else kind
    subject = SUBJECTS.get(kind, part.name) if kind in NOUNS else quoted(part.name)
    nth = part.nth and part.nth.lower()
    if nth and not PLACE.fullmatch(nth):
        raise MakereadyError(f"goal_spec {place}.nth {nth[:60]!r} is no place. Write first, middle, last or a number.")
    subject += f" ({'number ' * nth.isdigit()}{nth})" if nth else ""
    subject += f" {quoted(part.selector)}" if part.selector else ""
    subject += (
        f" in {SUBJECTS.get(within, within)}" if within else f" in {quoted(within_selector)}" if within_selector else ""
    )
    given = _as_in_css({aspect: value.strip() for aspect in ASPECTS if (value := getattr(part, aspect))})
    if given.get("apart") == "none":
        del given["apart"]
    presence: Dimension = "layout" if kind in REGIONS else "components"
    base = Assertion(
        dimension=presence,
        text=f"no {subject}" if part.absent else f"{subject}: present",
        kind=kind,
        aspect="present",
        negated=part.absent,
        plural=noun.plural and not nth,
        nth=nth,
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
    named = base.model_copy(update=names | {"text": f"{subject}{which}"})
    for aspect, written in given.items():
        about = base.model_copy(update={"text": subject}) if aspect in names else named
        yield _claim(about, aspect, written, place if implied else f"{place}.{aspect}")
    if part.order:
        if len(part.order) < 2:
            raise MakereadyError(f"goal_spec {place}.order needs two entries or more.")
        text = f"{named.text}: in the order {', '.join(map(quoted, part.order))}"
        yield named.model_copy(update={"dimension": "layout", "text": text, "aspect": "order", "sequence": part.order})
    if part.hover:
        yield from _hover_claims(named, part.hover, f"{place}.hover")


def _hover_claims(about: Assertion, hover: Mapping[str, str | None] | str, place: str) -> Iterator[Assertion]:
    about = about.model_copy(update={"text": f"{about.text} on hover", "hovered": True})
    if hover in ("yes", "none"):
        text = f"{about.text}: {'a' if hover == 'yes' else 'no'} visible change"
        yield about.model_copy(update={"dimension": "components", "text": text, "aspect": "hover", "value": hover})
    elif isinstance(hover, str) or hover.keys() - ASPECTS.keys():
        raise MakereadyError(f'goal_spec {place} takes true, false, or a part\'s aspects, such as {{"color": "navy"}}.')
    else:
        given = _as_in_css({name: value for name, value in hover.items() if value})
        yield from (_claim(about, name, value, f"{place}.{name}") for name, value in given.items())


def _as_in_css(given: dict[str, str]) -> dict[str, str]:
    """Beside a `background`, `color` is the text's."""
    is_ink = "background" in given and "text_color" not in given
    return {"text_color" if is_ink and name == "color" else name: value for name, value in given.items()}


def _claim(about: Assertion, aspect: str, written: str, field: str) -> Assertion:
    """The text of `about` names the subject."""
    negated, value = written.lower().startswith("not "), written.removeprefix("not ").removeprefix("Not ")
    value = value if aspect in ("label", "family") else value.lower()
    value = noun_named(value).name if aspect in RELATIONS else value
    aspect = "text_color" if aspect == "color" and about.kind in LETTERING else aspect
    try:
        check_value(aspect, value)
    except ValueError as error:
        raise MakereadyError(f"goal_spec {field} {value[:60]!r} is not understood: {error}.") from None
    dimension, wording, *_ = ASPECTS[aspect]
    shown = quoted(value) if aspect == "label" or not value.isprintable() else value
    text = f"{about.text}: {'not ' * negated}{wording.format(shown).removesuffix(' yes').removesuffix(':')}"
    dimension = about.dimension if aspect == "count" else dimension
    own = {"dimension": dimension, "text": text, "aspect": aspect, "value": value, "negated": negated}
    return about.model_copy(update=own)
