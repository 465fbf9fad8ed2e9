"""What a goal's words name, and the spec that those things make."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from makeready.models.goal import GoalPart, GoalSpec
from makeready.perception.aspects import SECTION_FIELDS
from makeready.perception.vocabulary import REGIONS, SURFACES, part_name


@dataclass(eq=False)
class Thing:
    """A part in the making."""

    kind: str
    plural: bool = False
    location: str | None = None
    absent: bool = False
    is_setting: bool = False
    """It was named only as a place, and asserts nothing unless it is described."""
    traits: list[tuple[str, str]] = field(default_factory=list)


def parts_of(thing: Thing) -> list[GoalPart]:
    """One part, or more where the same aspect is given twice."""
    names = [trait for trait in thing.traits if trait[0] in ("label", "purpose")]
    # One name picks the element that the rest is about. Several are a list.
    listed = names if len(names) > 1 else []
    parts: list[dict[str, str]] = [{}]
    for name, value in (trait for trait in thing.traits if trait not in listed):
        if name in parts[-1]:
            parts.append({})
        parts[-1][name] = value
    parts = [*parts[: 0 if listed and thing.absent else None], *({name: value} for name, value in listed)]
    base = {"name": part_name(thing.kind, plural=thing.plural), "location": thing.location, "absent": thing.absent}
    return [GoalPart.model_validate(base | traits) for traits in parts]


def spec_of(things: Sequence[Thing]) -> GoalSpec:
    """What the spec's sections can hold goes there, and the rest among its regions and components."""
    spec = GoalSpec()
    places = {(kind, aspect): place for place, (kind, aspect) in reversed(SECTION_FIELDS.items())}
    for thing in things:
        if thing.kind in (*SURFACES, "text"):
            thing.traits = [("color" if name == "background" else name, value) for name, value in thing.traits]
        for aspect, value in list(thing.traits):
            section, name = places.get((part_name(thing.kind, plural=thing.plural), aspect), ("", ""))
            if section and not thing.location and getattr(getattr(spec, section), name) is None:
                setattr(getattr(spec, section), name, value)
                thing.traits.remove((aspect, value))
                thing.kind = thing.kind if thing.traits else "page"
        if thing.traits or not (thing.kind == "page" or thing.is_setting):
            (spec.layout.regions if thing.kind in REGIONS else spec.components).extend(parts_of(thing))
    return spec
