"""Icons of the comp that the page lacks, or has another in the place of."""

from collections.abc import Sequence

from makeready.icons.imports import own_sets, usage_of
from makeready.icons.marks import Mark, marks_in
from makeready.icons.naming import Sighting, name_marks
from makeready.match.correspondence import Correspondence
from makeready.models.geometry import Box
from makeready.models.icons import NamedIcon
from makeready.page.snapshot import Node, PageWord
from makeready.repair.explain.content import holder_of
from makeready.repair.explain.discrepancy import Discrepancy
from makeready.store.stack import Stack

# The page's icon is sought this many CSS pixels around where the words beside it say that it should be.
REACH = 14
LABEL_REACH = 120
VISIBLE_STEP = 48


def with_icons(match: Correspondence, told: list[Discrepancy], stack: Stack) -> list[Discrepancy]:
    """`told` and the icons, without the letters that OCR made of those."""
    metric = match.metric
    marks = marks_in(metric.comp, metric.ratio, match.reading.lines)
    if not any(_differs(match, each.box) for each in marks):
        return told
    theirs = name_marks(marks, metric.ratio, own_sets(stack))
    wanted = [(each, each.icon) for each in theirs if each.icon and _differs(match, each.box)]
    ours = marks_in(match.shot.raw, metric.ratio, []) if wanted else []
    ours = [x for x in ours if not any(w.ink.overlap(x.box) > 0.3 * x.box.area for w in _words_near(match, x.box))]
    found = [each for sighting, icon in wanted if (each := _difference(match, sighting, icon, ours, stack))]
    misread = [x for x in told if x.kind == "missing" and any(y.box.overlap(x.box) > 0.8 * x.box.area for y in found)]
    return [*(each for each in told if each not in misread), *found]


def _differs(match: Correspondence, box: Box) -> bool:
    return bool(match.shot.steps[box.slices(match.metric.ratio)].max(initial=0) > VISIBLE_STEP)


def _words_near(match: Correspondence, box: Box) -> list[PageWord]:
    """But for an icon font's, which are a private character or a ligature's name."""
    words = (each for each in match.snapshot.words if each.ink.overlap(box))
    return [each for each in words if each.id in match.placed or each.ink.width > 1.5 * max(box.width, box.height)]


def _difference(
    match: Correspondence, sighting: Sighting, icon: NamedIcon, marks: Sequence[Mark], stack: Stack
) -> Discrepancy | None:
    expected = _on_page(match, icon.box)
    near = [each for each in marks if each.box.overlap(expected.grown(REACH)) or each.box.overlap(icon.box)]
    seen = name_marks(near, match.metric.ratio, [icon.set])
    if any(each.rivals & sighting.rivals for each in seen):
        return None
    usage = str(usage_of(icon, stack))
    there = [x for x in seen if x.box.overlap(expected.grown(4)) > 0.5 * x.box.area and x.box.area < 3 * icon.box.area]
    if not there:
        advice = f"Add it at {icon.box.x:g},{icon.box.y:g}: {usage}."
        return Discrepancy(
            "missing", [holder_of(match, expected)], icon.box, f"icon {icon}", "nothing", instruction=advice
        )
    other = max(there, key=lambda each: (bool(each.icon), each.box.area))
    page = f"icon {other.icon.title}" if other.icon else "a mark that is in no icon set"
    node = _drawer_of(match, other.box)
    return Discrepancy("icon", [node], icon.box, f"icon {icon}", page, instruction=f"Replace it: {usage}.")


def _on_page(match: Correspondence, box: Box) -> Box:
    """Where the page would have it, if it moved as the nearest word did."""
    x, y = box.center
    near = [each for each in match.placed.values() if each.there.overlap(box.grown(LABEL_REACH))]
    word = min(near, key=lambda each: abs(each.there.x - x) + 3 * abs(each.there.center[1] - y), default=None)
    return box.moved(-word.dx, -word.dy) if word else box


def _drawer_of(match: Correspondence, box: Box) -> int:
    def is_around(node: Node) -> bool:
        return node.shown and node.box.overlap(box) > 0.7 * box.area and node.box.area < 9 * box.grown(4).area

    around = list(filter(is_around, match.snapshot.nodes.values()))
    return min(around, key=lambda node: (not node.media, node.box.area)).id if around else holder_of(match, box)
