"""Give a spec's marks their icons' names."""

from collections.abc import Sequence

from makeready.comp.spec.survey import CompSurvey, holds, is_mark
from makeready.icons.imports import own_sets, usage_of
from makeready.icons.marks import marks_in
from makeready.icons.naming import IconMatch, name_marks
from makeready.models.icons import NamedIcon
from makeready.models.spec import SpecRegion
from makeready.store.stack import Stack


def icons_in(found: CompSurvey, stack: Stack) -> list[IconMatch]:
    """Those that have a name."""
    comp = found.comp
    marks = [
        each
        for each in marks_in(comp.pixels, comp.ratio, found.lines)
        # A speck of artwork may happen to be a cross or an arrow.
        if any(map(each.box.overlap, (*found.marks, *(control.box for control in found.controls))))
        or not any(holds(box, each.box) for box in found.artwork)
    ]
    # The project has a file for these.
    marks = [each for each in marks if not any(is_mark(x.box) and holds(x.box, each.box, 0.5) for x in found.assets)]
    return [each for each in name_marks(marks, comp.ratio, own_sets(stack)) if each.icon]


def with_icons(regions: Sequence[SpecRegion], icons: Sequence[IconMatch]) -> list[SpecRegion]:
    """Each icon goes to the smallest chrome region that holds it. A proposed mark that has none is artwork."""
    chrome = sorted((each for each in regions if each.kind == "chrome"), key=lambda each: each.box.area)
    owned: dict[str, NamedIcon | None] = {}
    for match in icons:
        holder = next((each for each in chrome if holds(each.box, match.box, 0.5)), None)
        if holder and holder.box.area < 16 * match.box.grown(4).area:
            owned.setdefault(holder.id, match.icon)

    def named(region: SpecRegion) -> SpecRegion:
        is_artwork = region.kind == "chrome" and region.id.startswith("mark-") and region.id not in owned
        is_artwork = is_artwork and not region.asset
        return region.model_copy(update={"icon": owned.get(region.id), "is_artwork": is_artwork or None})

    return list(map(named, regions))


def icon_lines(regions: Sequence[SpecRegion], stack: Stack) -> list[str]:
    """One example for each set, since its other icons differ only in name."""
    firsts = {region.icon.set: region.icon for region in reversed(regions) if region.icon}
    return [f"for {icon.title}, {usage_of(icon, stack)}" for _, icon in sorted(firsts.items())]
