"""One file for each kind of edit. A solver reads a case and returns candidates, and only the search tries them."""

from makeready.repair.candidates import Solver
from makeready.repair.solvers import (
    arrangement,
    borders,
    capitals,
    fades,
    finishes,
    footers,
    gradients,
    keywords,
    leftovers,
    lengths,
    paint,
    reveals,
    shadows,
    typography,
    underlines,
    variables,
    wrapping,
)

# By stage, each in the order in which they are asked.
SHORTCUTS: list[Solver] = [variables.idle_variables]
TYPE: list[Solver] = [
    reveals.hidden_words,
    underlines.underlines,
    capitals.transforms,
    typography.letterings,
    *[typography.second_thoughts] * (typography.MOST_RIVALS + 2),
    borders.main_line,
]
FLOW: list[Solver] = [
    keywords.declared,
    keywords.added,
    arrangement.rows_and_columns,
    arrangement.alignments,
    footers.held_to_the_bottom,
    reveals.hidden_pictures,
]
LENGTHS: list[Solver] = [lengths.declared, lengths.added]
LAYOUT: list[Solver] = [lengths.declared, wrapping.widths, lengths.added]
PAINT: list[Solver] = [
    underlines.underlines,
    fades.opacities,
    fades.veils,
    gradients.gradients,
    borders.lines,
    paint.colors_and_radii,
    shadows.box_shadows,
]
LEFTOVERS: list[Solver] = [
    reveals.hidden_children,
    leftovers.colors,
    finishes.grounds,
    finishes.slants,
    finishes.fittings,
    leftovers.lengths,
    finishes.effects,
]
