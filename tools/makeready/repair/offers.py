"""What a proposal is expected to do, from one trial of it. A length takes the best of the measured values."""

import numpy as np

from makeready.imaging.arrays import Plane
from makeready.repair.candidates import Candidate, Parameter
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Aspect, View
from makeready.repair.trial import Patch

PROBE = 8


def probe_of(proposal: Candidate | Parameter) -> Patch:
    return proposal.patch if isinstance(proposal, Candidate) else proposal.at(proposal.start + stride_of(proposal))


def stride_of(parameter: Parameter) -> float:
    """A step toward the measured value, since a limit does nothing the other way."""
    if parameter.measured is not None and abs(parameter.measured - parameter.start) >= 1:
        return parameter.measured - parameter.start
    return -PROBE if parameter.declarations[0].property.startswith("max") and parameter.start > 2 * PROBE else PROBE


def decenters(proposal: Candidate | Parameter, effect: Plane) -> bool:
    """Whether it is space on one side of something centered, which moves all that it moves by half."""
    if isinstance(proposal, Candidate) or proposal.setting.is_exact or len(proposal.declarations) > 1:
        return False
    shares = effect.reshape(-1, 2)[:, 0] / stride_of(proposal)
    moved = shares[np.abs(shares) > 0.1]
    is_half = np.abs(np.abs(moved) - 0.5) < 0.1
    return proposal.setting.opposite is not None and bool(is_half.any()) and len(set(np.sign(moved[is_half]))) == 1


def offer_of(
    proposal: Candidate | Parameter, effect: Plane, state: Plane, view: View, aspect: Aspect
) -> tuple[Candidate, Plane] | None:
    """It as a candidate, with the state that it is expected to give. `effect` is its probe's."""
    if isinstance(proposal, Candidate):
        return proposal, state + effect
    loss, slope, start = view.losses[aspect], effect / stride_of(proposal), proposal.start
    assert isinstance(loss, LayoutLoss)
    exact = start + np.unique(np.round(loss.turns(state, slope) * 4) / 4)
    fine = 0.1 * view.snapshot.rem if proposal.unit.name == "rem" else 0.5
    steps = (8, 4, 1, *({0.5, fine} if proposal.setting.is_exact else ()))
    lengths = np.unique([*(np.round(exact / step) * step for step in steps), np.floor(exact), np.ceil(exact)])
    lengths = lengths[(lengths >= proposal.least) & (np.abs(lengths - start) > 0.2)]
    if not len(lengths):
        return None
    states = state + (lengths - start)[:, None] * slope
    best = int((loss.loss(states) + [proposal.price_at(each) for each in lengths.tolist()]).argmin())
    return proposal.offer(float(lengths[best])), states[best]
