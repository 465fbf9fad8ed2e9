"""Large artwork that the comp has and the page lacks."""

from collections.abc import Iterator, Sequence

from makeready.comp.score import lost_boxes, working_copy
from makeready.imaging.artwork import LARGEST_MARK
from makeready.imaging.color import palette, to_hex
from makeready.match.correspondence import Correspondence
from makeready.repair.explain.content import holder_of
from makeready.repair.explain.discrepancy import Discrepancy

# Past these shares of a lost patch, it is a block of text, or a picture that the page does have.
MOST_LETTERED = 0.15
MOST_PICTURED = 0.3


def lost_artwork(match: Correspondence, told: Sequence[Discrepancy]) -> Iterator[Discrepancy]:
    """Judged by detail alone, so that no lesser difference of the element that holds it can explain it away."""
    known = [each.box for each in told if each.kind == "missing"]
    known += [node.box for node in match.snapshot.nodes.values() if node.shown and node.media]
    for box in lost_boxes(*(working_copy(each, match.metric.ratio) for each in (match.metric.comp, match.shot.pixels))):
        if (
            min(box.width, box.height) > LARGEST_MARK
            and sum(box.overlap(line.box) for line in match.reading.lines) < MOST_LETTERED * box.area
            and sum(map(box.overlap, known)) < MOST_PICTURED * box.area
        ):
            colors = " ".join(to_hex(each.color) for each in palette(match.metric.plain[box.slices()], most=3))
            advice = "Add this artwork. If there is no file of it, spec_grid and make_plate can lift it from the comp."
            yield Discrepancy(
                "missing", [holder_of(match, box)], box, f"artwork in {colors}", "nothing", instruction=advice
            )
