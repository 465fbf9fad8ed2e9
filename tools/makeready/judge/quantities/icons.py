"""Name the icon where the comp has one that the page lacks, or has another in the place of."""

from collections.abc import Sequence
from dataclasses import replace

from makeready.icons.imports import own_sets, usage_of
from makeready.icons.marks import marks_in
from makeready.icons.naming import IconMatch, name_marks
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.scene import Scene
from makeready.models.geometry import Box
from makeready.store.stack import Stack

LARGEST = 100
# In CSS pixels: what is looked at around a patch, which may be only the part of an icon that differs.
MARGIN = 40


def with_icons(pairs: Pairs, told: Sequence[Measurement], stack: Stack) -> list[Measurement]:
    """`told`, with each patch that is an icon told as that."""
    found: list[Measurement] = []
    for each in told:
        is_patch = each.kind == "missing" or (each.kind == "appearance" and not each.property)
        if is_patch and max(each.there.width, each.there.height) <= LARGEST and "averages" not in str(each.page):
            each = _named(pairs, each, stack)
        # Two patches may be parts of one icon.
        if not (
            str(each.comp).startswith("icon ") and any((x.comp, x.there) == (each.comp, each.there) for x in found)
        ):
            found.append(each)
    return found


def _named(pairs: Pairs, patch: Measurement, stack: Stack) -> Measurement:
    scene = pairs.scene
    theirs = _icon_in(scene, patch.there, own_sets(stack), on_page=False)
    if not theirs or not theirs.icon:
        return patch
    icon, usage = theirs.icon, usage_of(theirs.icon, stack)
    unfound = (each for each in pairs.pictures if not each.there and each.here.area < 4 * icon.box.area)
    if own := next((x for x in unfound if pairs.there(x.node).overlap(icon.box) > 0.5 * icon.box.area), None):
        patch = replace(patch, kind="appearance", node=own.node.id, box=own.here, mentions=[])
    if patch.kind == "missing":
        advice = f"Add it at {icon.box.x:g},{icon.box.y:g}: {usage}."
        return replace(patch, comp=f"icon {icon}", there=icon.box, instruction=advice)
    ours = _icon_in(scene, patch.box, {icon.set}, on_page=True)
    if ours and ours.rivals & theirs.rivals:
        return patch
    page = f"icon {ours.icon.title}" if ours and ours.icon else "a mark that is in no icon set"
    return replace(
        patch, kind="icon", comp=f"icon {icon}", page=page, there=icon.box, instruction=f"Replace it: {usage}."
    )


def _icon_in(scene: Scene, box: Box, sets: set[str], *, on_page: bool) -> IconMatch | None:
    around = box.grown(MARGIN).rounded().within(scene.frame)
    crop = (scene.clean if on_page else scene.comp)[scene.window(around)]
    if min(crop.shape[:2]) < 8:
        return None
    local = box.moved(-around.x, -around.y)
    marks = [each for each in marks_in(crop, scene.ratio, []) if each.box.overlap(local) > 0.3 * local.area]
    seen = max(name_marks(marks, scene.ratio, sets), key=lambda each: (bool(each.icon), each.box.area), default=None)
    if seen and seen.icon:
        return replace(seen, icon=seen.icon.model_copy(update={"box": seen.icon.box.moved(around.x, around.y)}))
    return seen
