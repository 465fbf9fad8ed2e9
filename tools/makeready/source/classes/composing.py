"""The fewest classes that say chosen steps."""

from collections.abc import Mapping

from makeready.source.classes.tailwind_page import Utility
from makeready.source.tailwind.families import ClassFamily, covering, family_for
from makeready.source.tailwind.steps import ScaleStep, body_of, keyword_class

_LOGICAL_ROOTS = ("ps", "pe", "ms", "me")


def bodies(
    said: Mapping[str, str], steps: Mapping[str, ScaleStep], like: ClassFamily | None = None, *, logical: bool = False
) -> list[str]:
    """`steps` are those of `said` that have a scale. The classes are in the manner of the family `like`."""
    if like and like.of_children:
        return [body_of(like, max((each.suffix for each in steps.values()), key=lambda suffix: suffix != "0"))]
    sides: dict[tuple[str, str], set[str]] = {}
    for longhand, step in steps.items():
        if single := family_for(longhand):
            # Older versions have no `size-*`.
            apart = longhand if single.group == "size" and not (like and like.root == "size") else ""
            sides.setdefault((single.group, f"{step.suffix} {apart}"), set()).add(longhand)
    logical = logical or bool(like and like.root in _LOGICAL_ROOTS)
    found = [
        (each, key.partition(" ")[0])
        for (group, key), names in sides.items()
        for each in covering(group, names, logical=logical)
    ]
    found.sort(key=lambda pair: (-len(pair[0].sets), not pair[0].root.endswith(("x", "t"))))
    return [body_of(*each) for each in found] + [keyword_class(*each) for each in said.items() if each[0] not in steps]


def with_rest(owner: Utility, said: Mapping[str, str], steps: Mapping[str, ScaleStep]) -> list[str]:
    """What stands in the place of a class, which may also set sides that stay."""
    changed = bodies(said, steps, owner.family)
    if not owner.family or owner.family.of_children or owner.sets <= said.keys():
        return changed
    split = bodies({}, dict.fromkeys(sorted(owner.sets), ScaleStep(owner.suffix, "")) | dict(steps), owner.family)
    return split if len(split) <= len(changed) + 1 else [owner.parts.body, *changed]
