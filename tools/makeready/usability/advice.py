"""The check as advice, beside a measurement that has to stay quick."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from makeready.engine import Engine
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.usability import Standard, UsabilityFinding
from makeready.usability.check import check_layout, check_usability, open_sweep
from makeready.usability.faults import LAYOUT, WidthFault
from makeready.usability.sweep import Sweep

PHONE, LAPTOP = 390, 1024
MOST_TOLD = 5
# Unasked, repairs are tried only on a page this small, and begun only for this long.
FEW_ELEMENTS, UNASKED_SECONDS = 150, 2


@dataclass(frozen=True)
class Advice:
    findings: list[UsabilityFinding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    next: str = ""
    """A sentence for the end of a reply that is otherwise done."""


async def glance(sweep: Sweep) -> list[WidthFault]:
    """At a phone's width, and at the narrowest that has the page's present layout. The page is left resized."""
    tightest = max((each for each in sweep.breakpoints if PHONE < each <= sweep.home.width), default=LAPTOP)
    return [fault for width in (tightest, PHONE) for fault in await sweep.skim(width)]


async def advise(
    engine: Engine,
    target: str,
    capture: CaptureArguments,
    home: Viewport,
    seen: Sequence[WidthFault],
    elements: int,
    *,
    is_asked: bool,
) -> Advice:
    """The whole check costs a load and a sweep, so unless it `is_asked` for, it takes a broken layout among `seen`."""
    if not is_asked and not any(each.kind in LAYOUT for each in seen):
        kinds = ", ".join(dict.fromkeys(each.kind for each in seen))
        notes = [f"On a phone there are faults of {kinds}. usability=true lists them, with tried repairs."] * bool(seen)
        return Advice(notes=notes, next=" To check that people can use it at every width, call with usability=true.")
    async with open_sweep(engine, target, capture, Standard(), home) as sweep:
        if is_asked or elements <= FEW_ELEMENTS:
            found = await check_usability(sweep, most=MOST_TOLD, seconds=None if is_asked else UNASKED_SECONDS)
        else:
            found = await check_layout(sweep, MOST_TOLD)
    findings = [each.public(blocks=False) for each in found.faults]
    return Advice(findings, found.notes, " Mend what `usability` lists, or tell the user." * bool(findings))
