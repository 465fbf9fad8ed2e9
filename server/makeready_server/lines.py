"""Parts of results that several tools put into words."""

from collections.abc import Iterable

from makeready.models.base import quoted
from makeready.models.perception_step import FixEdit
from makeready.models.repair import Repair, Source
from makeready.models.scores import percent
from makeready.models.typefaces import NamedTypeface
from makeready.models.usability import UsabilityFinding


def section(title: str, entries: Iterable[str]) -> list[str]:
    """A heading over indented entries, or nothing if there are none."""
    lines = [f"  {entry}" for entry in entries]
    return [f"{title}:", *lines] if lines else []


def typeface_line(face: NamedTypeface) -> str:
    line = (
        f"{'' if face.matches else 'nothing matches; the nearest is '}{quoted(face.family)} {', '.join(face.weights)}"
    )
    if not face.matches and face.candidates[1:]:
        line += f" (then {', '.join(each.family for each in face.candidates[1:])})"
    elif face.candidates:
        line += f" ({', '.join(f'{each.family} {each.confidence:.0%}' for each in face.candidates)})"
    steps = {"license": face.license, "run": face.install, "add": face.add, "font-family": face.css}
    return " | ".join([line, *(f"{name}: {step}" for name, step in steps.items() if step)])


def edit_line(edit: Repair | FixEdit, worth: str = "") -> str:
    change = f"{edit.selector} {{ {edit.property}: {edit.current} -> {edit.proposed} }}"
    return f"{edit.number}. {change} {worth}{source_line(edit.source)}"


def repair_line(repair: Repair) -> str:
    worth = f"gain {percent(repair.gain)}, " * bool(repair.gain) + f"confidence {repair.confidence:g}"
    return edit_line(repair, f"{worth}; ")


def source_line(source: Source) -> str:
    place = f"{source.file}:{source.line}" if source.file and source.line else source.file
    also = source.also and f"also {', '.join(f'{each.file}:{each.line}' for each in source.also)}"
    return "; ".join(each for each in (place, source.swap, also, source.note) if each)


def usability_line(finding: UsabilityFinding) -> str:
    return f"{'fault' if finding.blocks else 'advice'}: {finding.line}"
