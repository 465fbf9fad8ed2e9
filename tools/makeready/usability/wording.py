"""A problem in a sentence."""

from makeready.imaging.color import to_hex
from makeready.models.base import quoted
from makeready.models.usability import Standard
from makeready.usability.faults import Problem

BY_HAND = {
    "overflow": "Let it shrink or wrap.",
    "clipped": "Let it wrap, or give it room.",
    "overlap": "Stack them, or give them room.",
    "contrast": "Give it another color, or a plain ground.",
    "text-size": "Make it larger.",
    "tap-target": "Make it larger, or give it room.",
}


def told(problem: Problem, selector: str, other: str, standard: Standard) -> str:
    width, fault = problem.worst
    ranges = " and ".join(f"{first}-{last}" if first < last else str(first) for first, last in problem.ranges[:4])
    text, name = quoted(fault.text, 30), quoted(selector, 100)
    count = max(map(len, problem.faults.values())) - 1
    more = f" (and {count} more like it)" * bool(count)
    if problem.kind == "overflow":
        said = f"makes the page scroll sideways, by {fault.amount:.0f}px at {width}px"
    elif problem.kind == "clipped":
        said = f"has its text {text}{more} cut off by {'the window' if other == 'html' else quoted(other)}"
    elif problem.kind == "overlap":
        said = f"has its text {text}{more} over the text of {quoted(other)}"
    elif problem.kind == "contrast":
        colors = f"{to_hex(fault.shown_ink)} on {to_hex(fault.grounds[0])}"
        said = f"has its text {text}{more} at a contrast of {fault.ratio} ({colors}), and needs {fault.needed:g}"
    elif problem.kind == "text-size":
        said = f"has its text {text}{more} at {fault.amount:.3g}px, and a phone needs {standard.text_size:g}px"
    else:
        said = (
            f"is a target of {fault.box.width:.0f}x{fault.box.height:.0f}px{more} close to {quoted(other)}, "
            f"and a finger needs {standard.tap_size:g}px"
        )
    return f"At {ranges}px, {name} {said}."
