"""Fills, text colors, border colors and radii, as the comp has them."""

from makeready.engine import off_loop
from makeready.match.paint import PaintReader
from makeready.repair.candidates import Case, Restyle


async def colors_and_radii(case: Case) -> list[Restyle]:
    return [Restyle(targets) for targets in await off_loop(lambda: PaintReader(case.match).targets())]
