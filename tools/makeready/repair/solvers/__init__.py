"""One file for each kind of edit. A solver reads a case and returns candidates, and only the search tries them."""

from makeready.repair.candidates import Solver
from makeready.repair.solvers import leftovers, lengths, paint, shadows, typography, variables, wrapping

# By stage, each in the order in which they are asked.
SHORTCUTS: list[Solver] = [variables.idle_variables]
TYPE: list[Solver] = [typography.letterings]
LAYOUT: list[Solver] = [lengths.declared, wrapping.widths, lengths.added]
PAINT: list[Solver] = [paint.colors_and_radii, shadows.box_shadows]
LEFTOVERS: list[Solver] = [leftovers.colors, leftovers.lengths]
