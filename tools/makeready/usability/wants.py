"""What some elements' styles should be, for one problem to go. Several ways, the best first."""

from collections.abc import Sequence
from dataclasses import dataclass

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.css.values import Rgba, write_color
from makeready.imaging.color import delta_e, from_hex
from makeready.imaging.contrast import contrasts, luminance
from makeready.models.usability import Standard
from makeready.page.snapshot import Looking, Node, Snapshot
from makeready.usability.faults import Problem, ShownText
from makeready.usability.inks import OTHER_INK, legible_inks, nearest_shade, veil_for

# Ink this light is white to the eye, and it is its button that is too pale.
WHITE = 0.85
THIN_VEIL = 0.3
# In pixels: a line that fills its width is taken to start on the left.
CENTERED = 48
STYLES = ("opacity", "background-size")
BUSY_CONTRAST = 1.5


@dataclass(frozen=True)
class WantedStyle:
    nodes: list[int]
    property: str
    value: str
    is_fluid: bool = False
    """It changes nothing where there is room, and so needs no media query."""


@page_script("usability/try_remedies")
async def layout_wants(page: LivePage, looking: Looking, kind: str, family: str, home: int) -> list[WantedStyle]:
    """The few edits that mend a fault of layout at the present width, or none."""


def size_wants(problem: Problem, snapshot: Snapshot, standard: Standard) -> list[list[WantedStyle]]:
    nodes, fault = problem.nodes, problem.worst[1]
    if problem.kind == "text-size":
        return [[WantedStyle(nodes, "font-size", f"{standard.text_size:g}px")]]
    boxes, side = [snapshot.nodes[each].box for each in nodes if each in snapshot.nodes], standard.tap_size
    short = {"min-width": any(x.width < side for x in boxes), "min-height": any(x.height < side for x in boxes)}
    is_inline = fault.node in snapshot.nodes and snapshot.nodes[fault.node].display == "inline"
    sizes = [WantedStyle(nodes, name, f"{side:g}px") for name in short if short[name]]
    return [[*[WantedStyle(nodes, "display", "inline-block")] * is_inline, *sizes]]


def contrast_wants(problem: Problem, snapshot: Snapshot, texts: Sequence[ShownText]) -> list[list[WantedStyle]]:
    faults = [each for own in problem.faults.values() for each in own]
    nodes, worst, needed = problem.nodes, problem.worst[1], max(each.needed for each in faults)
    grounds = list(dict.fromkeys([*worst.grounds, *(ground for each in faults for ground in each.grounds)]))
    lineages = [list(snapshot.lineage(each)) for each in nodes]
    faded = list(dict.fromkeys(x.id for own in lineages for x in own if float(x.styles["opacity"]) < 1))
    ways = [[WantedStyle(faded, "opacity", "1")]] if faded else []
    fills = [next((x for x in own if x.fill[3] == 1), None) for own in lineages if own]
    is_on_fill = all(each and each.parent is not None and each.fill[:3] == grounds[0] for each in fills)
    if is_on_fill and len(grounds) == 1 and luminance(worst.ink[:3]) > WHITE and worst.ink[3] == 1:
        shade = nearest_shade(grounds[0], [worst.ink[:3]], needed)
        if shade and delta_e(from_hex(shade), grounds[0]) < OTHER_INK / 2:
            ways.append(
                [WantedStyle(list(dict.fromkeys(each.id for each in fills if each)), "background-color", shade)]
            )
    inks = legible_inks(worst.shown_ink, grounds, needed, [each.color for each in texts])
    recolored = [[WantedStyle(nodes, "color", ink)] for ink in inks]
    veil = veil_for(worst.ink, grounds, needed) if len(grounds) > 1 else None
    holders = [next((x for x in own if x.pictured or x.fill[3] == 1), None) for own in lineages if own]
    on_picture = [_dimmed(holders, veil)] if veil and all(each and each.pictured for each in holders) else []
    # A picture that covers a narrower box is cropped, and need not lose the calm side that the words were set on.
    if all(each and each.styles["background-size"] == "cover" for each in holders):
        side = "left" if worst.box.x < snapshot.document.width - worst.box.right + CENTERED else "right"
        ways.append([WantedStyle(list({each.id for each in holders if each}), "background-position-x", side)])
    is_busy = contrasts(grounds[0], grounds).max() > BUSY_CONTRAST
    is_fit = veil and (is_busy or veil[3] <= THIN_VEIL)
    on_text = [[WantedStyle(nodes, "background-color", write_color(veil[:3], veil[3]))]] if veil and is_fit else []
    # Dimming keeps the design's ink, and calms a picture that is busy.
    is_turned = bool(recolored) and delta_e(worst.shown_ink, from_hex(recolored[0][0].value)) > OTHER_INK
    return ways + (on_picture + recolored if is_turned or is_busy else recolored + on_picture) + on_text


def _dimmed(holders: Sequence[Node | None], veil: Rgba) -> list[WantedStyle]:
    """A background picture under a veil, on top of any that it has."""
    own = {each.id: each.fill[3] % 1 for each in holders if each}
    alpha = round(1 - (1 - veil[3]) * (1 - max(own.values())), 2)
    return [
        WantedStyle(list(own), "background-color", write_color(veil[:3], alpha)),
        WantedStyle(list(own), "background-blend-mode", "lighten" if veil[0] else "darken"),
    ]
