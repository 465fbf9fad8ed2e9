"""What a proposal is expected to do, from one trial of it. A length takes the best of the measured values."""

import numpy as np

from makeready.css.properties import ACROSS, DOWN, property_of
from makeready.imaging.arrays import Plane
from makeready.repair.candidates import Candidate, Parameter
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Aspect, Loss, View
from makeready.repair.prices import MOST_PUSH
from makeready.repair.trial import Patch

PROBE = 8
# How many times as far as a length changes it can move something, by the gaps of a long row.
STEEPEST = 8
# The measured value is taken if it gains this share of what the best would.
ENOUGH = 0.6


def probe_of(proposal: Candidate | Parameter) -> Patch:
    return proposal.patch if isinstance(proposal, Candidate) else proposal.at(proposal.start + stride_of(proposal))


def stride_of(parameter: Parameter) -> float:
    """A step toward the measured value, since a limit does nothing the other way."""
    if parameter.measured is not None and abs(parameter.measured - parameter.start) >= 1:
        return max(parameter.measured, parameter.declarations[0].row.least) - parameter.start or PROBE
    # A space that could be at fault instead is off by as much.
    row, named = parameter.declarations[0].row, parameter.reason.first
    if row.is_spacing and property_of(named.property).is_spacing and property_of(named.property).axis == row.axis:
        step = named.comp - named.page if isinstance(named.comp, float) and isinstance(named.page, float) else 0
        if abs(step) >= 2 and parameter.start + step >= 0 and not parameter.setting.is_exact:
            return step
    # More space around each of many things would break their row, and show nothing of what less does.
    is_crowded = row.is_spacing and row.axis == ACROSS and len(parameter.declarations[0].slots) > STEEPEST
    if is_crowded and parameter.setting.is_exact and parameter.start >= PROBE:
        return -PROBE / 2
    return -PROBE if parameter.declarations[0].row.is_maximum and parameter.start > 2 * PROBE else PROBE


def centered(proposal: Candidate | Parameter, effect: Plane, state: Plane, loss: Loss) -> Candidate | Parameter | None:
    """It as it is, unless it takes something off center: that may only have the judge's value, down the page."""
    if isinstance(proposal, Candidate):
        return None if _nudges(proposal, effect, loss) else proposal
    if not _decenters(proposal, effect, state, loss):
        return proposal
    is_sure = proposal.is_named and proposal.declarations[0].row.axis == DOWN
    return proposal.offer(round(proposal.measured or 0)) if is_sure else None


def _nudges(proposal: Candidate, effect: Plane, loss: Loss) -> bool:
    """Whether it is one `auto` margin that takes up a little free room, which fits an export by chance."""
    is_push = [(x.row.role, x.row.axis, y) for x, y in proposal.patch.items()] == [("margin", ACROSS, "auto")]
    return is_push and isinstance(loss, LayoutLoss) and not loss.is_exact and np.abs(effect).max() < 2 * MOST_PUSH


def _decenters(proposal: Parameter, effect: Plane, state: Plane, loss: Loss) -> bool:
    """Whether it is space on one side of something centered, which moves all that it moves by half.

    Down, a design may have that. But until all inside has its height, such space would only make up for that.
    """
    if proposal.setting.is_exact or len(proposal.declarations) > 1:
        return False
    row = proposal.declarations[0].row
    shares = effect.reshape(-1, 2) / stride_of(proposal)
    across, down = (each[np.abs(each) > 0.1] for each in shares.T)
    if proposal.setting.opposite is None or not isinstance(loss, LayoutLoss):
        return False
    if row.axis == DOWN and len(down) and np.ptp(down) < 0.2 and abs(abs(down[0]) - 0.5) < 0.1:
        return loss.has_inner_fault(state, effect)
    is_half = np.abs(np.abs(across) - 0.5) < 0.1
    return bool(is_half.any()) and len(set(np.sign(across[is_half]))) == 1


def offer_of(
    proposal: Candidate | Parameter, effect: Plane, state: Plane, view: View, aspect: Aspect
) -> tuple[Candidate, Plane] | None:
    """It as a candidate, with the state that it is expected to give. `effect` is its probe's."""
    if isinstance(proposal, Candidate):
        return proposal, state + effect
    loss, stride, start = view.losses[aspect], stride_of(proposal), proposal.start
    assert isinstance(loss, LayoutLoss)
    # A word that goes to another line jumps, and does so for any step that is about as long as the probe's.
    rewraps = proposal.declarations[0].row.axis == ACROSS and bool(effect[DOWN::2].any())
    jumps = effect * (np.abs(effect) > STEEPEST * abs(stride)) * rewraps
    slope = (effect - jumps) / stride
    exact = start + np.unique(np.round(loss.turns(state, slope) * 4) / 4)
    exact = np.append(exact, proposal.measured or 0) if proposal.is_named else exact
    fine = 0.1 * view.snapshot.rem if proposal.unit.name == "rem" else 0.5
    steps = (8, 4, 1, *({0.5, fine} if proposal.setting.is_exact else ()))
    lengths = np.unique([*(np.round(exact / step) * step for step in steps), np.floor(exact), np.ceil(exact)])
    if (opposite := proposal.setting.opposite) and (np.abs(exact - opposite) < 3).any():
        lengths = np.union1d(lengths, [opposite])
    lengths = lengths[(lengths == lengths.clip(*proposal.bounds)) & (np.abs(lengths - start) > 0.2)]
    if not len(lengths):
        return None
    steps_taken = (lengths - start)[:, None]
    states = state + steps_taken * slope + (steps_taken / stride > 0.5) * jumps
    costs = loss.loss(states) + [proposal.price_at(each) for each in lengths.tolist()]
    best = int(costs.argmin())
    # Another value may break a line as the comp does, which is no reason to leave the measured one.
    gains = float(loss.loss(state)) - np.where(np.abs(lengths - (proposal.measured or 0)) <= 1, costs, np.inf)
    if (
        proposal.is_named
        and not proposal.setting.is_exact
        and gains.max() > max(0, ENOUGH * (loss.loss(state) - costs[best]))
    ):
        best = int(gains.argmax())
    elif proposal.measured is not None and abs(lengths[best] - proposal.measured) > 2:
        # Another value may bring more into place, but only by making up for a fault elsewhere.
        inner = loss.between(loss.misses(np.vstack([state, states])), is_inner=True)
        is_mending = np.isfinite(costs) & (inner[1:] < min(inner[0] - 0.3, inner[1:].min() + 0.3))
        best = int(np.where(is_mending, costs, np.inf).argmin()) if is_mending.any() else best
    # An export's distances are known to about a pixel, and designers space by eights.
    is_round = (np.abs(lengths - lengths[best]) <= 1) & (lengths % 8 == 0)
    if proposal.declarations[0].row.is_spacing and not proposal.setting.is_exact and is_round.any():
        best = int(is_round.argmax())
    return proposal.offer(float(lengths[best])), states[best]
