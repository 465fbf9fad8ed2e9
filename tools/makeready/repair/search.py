"""The one search: take the candidate that gains most over its price, until none does."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from math import log

import numpy as np

from makeready.css.properties import ACROSS
from makeready.css.values import is_fixed
from makeready.deadline import Deadline
from makeready.engine import off_loop
from makeready.imaging.arrays import Plane
from makeready.repair.candidates import Candidate, Parameter, competes, declarations_of
from makeready.repair.cascade import Declaration
from makeready.repair.damage import Damage
from makeready.repair.joint import turned_together
from makeready.repair.layout_loss import LayoutLoss
from makeready.repair.objective import Aspect, View
from makeready.repair.offers import centered, offer_of, probe_of
from makeready.repair.prices import PRICES, TURNED_FURTHER
from makeready.repair.scoping import Scopes
from makeready.repair.steps import Step, in_source_order, patch_of
from makeready.repair.trial import Patch, without

MOST_TRIALS = 9000
MOST_STEPS = 60
# What another view may lose: as noise, and where it is wrong anyway.
HARMLESS, PLAINLY_WORSE = 0.1, 1.5
LEAST_WORTH = 0.05
# What a view gains by an edit that puts one of its distances right.
AGREEING = 0.7
# What an edit makes worse counts this much again, so that it is no mere trade.
HARM = 0.4
# Of the distances that an edit changes, more than this share must come right: if none gets worse, and if any does.
LEAST_PRECISION = 0.34, 0.55
# Up to this a gain counts in full. A long page makes any edit gain much, and prices must still choose between them.
FULL_GAIN = 3


@dataclass(eq=False)
class Search:
    views: Sequence[View]
    """The first is the one that the sheet's base rules are written for."""
    scopes: Scopes
    damage: Damage | None
    deadline: Deadline
    written: Collection[tuple[str, str]] = ()
    """The selectors and properties to which earlier calls gave their values."""
    steps: list[Step] = field(default_factory=list)
    trials: int = 0
    _refused: set[object] = field(default_factory=set)
    """Patches that damage other widths, or that the search has gone back on."""
    _kept: set[object] = field(default_factory=set)
    _left_alone: set[tuple[View, Declaration]] = field(default_factory=set)
    _idle: set[object] = field(default_factory=set)
    """Probes that moved nothing, which only another keyword would change."""

    @property
    def patch(self) -> Patch:
        return patch_of(self.steps)

    def has_refused(self, patch: Patch) -> bool:
        return _key(patch) in self._refused

    @property
    def may_go_on(self) -> bool:
        is_short = sum(each.aspect == "layout" for each in self.steps) < MOST_STEPS
        return self.trials < MOST_TRIALS * len(self.views) and is_short and self.deadline.allows_more()

    async def descend(
        self, view: View, aspect: Aspect, proposed: Sequence[Candidate | Parameter], axis: int | None = None
    ) -> bool:
        """Each is tried once in its own view. The most promising are then judged in all, one by one."""
        keys = {x: _key(probe_of(x)) for x in proposed if isinstance(x, Parameter) or np.isfinite(x.price)}
        proposed = [x for x, key in keys.items() if key not in self._refused and (view, key) not in self._idle]
        proposed = [x for x in proposed if self._left_alone.isdisjoint((view, each) for each in declarations_of(x))]
        if not proposed or not self.may_go_on:
            return False
        is_exact = isinstance(loss := view.losses[aspect], LayoutLoss) and loss.is_exact
        cheap = [x for x in proposed if not is_exact or all(y.authored is not None for y in declarations_of(x))]
        state, effects = await self._probe(view, aspect, cheap, axis)
        # A new declaration costs more than a changed one, and cannot gain more than one that leaves nothing wrong.
        if (rest := [x for x in proposed if x not in cheap]) and not _meets(view, effects, state, axis):
            effects |= (await self._probe(view, aspect, rest, axis))[1]
        known, probed = list(self.steps), dict(effects)
        while effects and self.may_go_on:
            loss, price = view.losses[aspect], self._pricer()
            offers = {each: offer_of(each, effect, state, view, aspect) for each, effect in effects.items()}
            now = float(loss.loss(state))
            worths = {
                x: _felt(now - float(loss.loss(after))) - price(y)
                for x, offer in offers.items()
                if offer
                for y, after in [offer]
            }
            # However much a shared rule gains, a narrower one that harms nothing goes first.
            ranks = {
                x: worths[x] - (min(1, loss.harm(state, offer[1])) if isinstance(loss, LayoutLoss) else 0)
                for x, offer in offers.items()
                if offer and worths[x] > LEAST_WORTH and self._may_count(view, aspect, state, *offer)
            }
            ranked = sorted(ranks, key=lambda each: -ranks[each])
            for each in ranked if is_exact else _measured_first(ranked, offers):
                del effects[each]
                if (offer := offers[each]) and self.may_go_on and await self.accept(view, aspect, offer[0]):
                    before, [state] = state, await view.states(aspect, self.patch)
                    if isinstance(loss, LayoutLoss) and loss.outdates(before, state):
                        return True
                    taken = list(offer[0].patch)
                    # What was probed before this edit and sets the same thing must be probed anew.
                    effects = {x: effect for x, effect in effects.items() if not competes(x, taken)}
                    break
            else:
                break
        # Several lengths can fit anything, so they are turned together only on measurements that no edit has outdated.
        if isinstance(loss := view.losses[aspect], LayoutLoss) and loss.is_as_judged(state) and self.may_go_on:
            lengths = {x: y for x, y in probed.items() if isinstance(x, Parameter)}
            for parts in await off_loop(turned_together, lengths, state, loss, self.patch, self._pricer()):
                if await self.accept(view, "layout", *parts):
                    break
        return self.steps != known

    def _may_count(self, view: View, aspect: Aspect, state: Plane, offer: Candidate, after: Plane) -> bool:
        """By its expected effect, which spares a trial in every view."""
        loss = view.losses[aspect]
        if not isinstance(loss, LayoutLoss) or loss.is_exact:
            return True
        return self._counted(np.inf, view, view, state, after, offer.is_measured) > 0

    async def _probe(
        self, view: View, aspect: Aspect, proposed: Sequence[Candidate | Parameter], axis: int | None
    ) -> tuple[Plane, dict[Candidate | Parameter, Plane]]:
        """The view's state, and what those of them do to it that move anything along `axis`."""
        state, *tried = await view.states(aspect, self.patch, list(map(probe_of, proposed)))
        self.trials += len(proposed)
        effects = {each: after - state for each, after in zip(proposed, tried, strict=True) if (after != state).any()}
        self._idle |= {(view, _key(probe_of(x))) for x in proposed if x not in effects and aspect == "layout"}
        effects = {y: effect for x, effect in effects.items() if (y := centered(x, effect, state, view.losses[aspect]))}
        return state, {x: effect for x, effect in effects.items() if axis is None or effect[axis::2].any()}

    async def accept(self, view: View, aspect: Aspect, *parts: Candidate) -> bool:
        """As they are, or kept from the views that they harm, if all views together then gain more than they cost."""
        if any(self.has_refused(each.patch) for each in parts):
            return False
        ways, is_measured = [list(parts)], all(each.is_measured for each in parts)
        gains = await self._gains(view, aspect, [_joined(parts)], is_measured)
        if gains[0][view] > 0 and (harmed := [x for x in self.views if gains[0][x] < -HARMLESS]):
            ways += map(list, zip(*[await self.scopes.apart(view, each, harmed) for each in parts], strict=False))
            gains += await self._gains(view, aspect, [_joined(each) for each in ways[1:]], is_measured)
        price = self._pricer()
        prices = [sum(map(price, way)) for way in ways]
        best = max(range(len(ways)), key=lambda at: _worth(gains[at]) - prices[at])
        if _worth(gains[best]) - prices[best] <= LEAST_WORTH:
            return False
        is_sure = is_measured or sum(each > AGREEING for each in gains[best].values()) > 1
        for each in ways[best]:
            gain = sum(gains[best].values()) / len(parts)
            self.keep(Step(each.patch, view, aspect, each.reason, gain, each.price, is_sure))
        return True

    def _pricer(self) -> Callable[[Candidate], float]:
        """Under the present patch, whose edits are cheap to turn further and whose new rules are cheap to add to."""
        patch = self.patch
        added = {x.place for step in self.steps for x in (*step.patch, *(step.unscoped or ())) if x.place.is_new}

        def price(candidate: Candidate) -> float:
            lengths = ((x.place.selector, x.property) for x in candidate.patch if x.row.is_layout_length)
            if not candidate.is_measured and any(each in self.written for each in lengths):
                return PRICES["a second guess at a length that an earlier call set"]
            if candidate.patch.keys() <= patch.keys():
                return candidate.price * TURNED_FURTHER
            is_housed = all(x.place.is_new and x.place in added for x in candidate.patch)
            return candidate.price + PRICES["one that the patch has already"] * is_housed

        return price

    def keep(self, step: Step) -> None:
        """The earlier steps that it overwrites become part of it, so that none is ever left half made."""
        if any(key.row.is_width or not key.row.is_layout_length for key in step.patch):
            self._idle.clear()
        parts = [*(each for each in self.steps if not each.patch.keys().isdisjoint(step.patch)), step]
        # Two values may each look better from the other, since a verdict is measured on the page as it is.
        if _key(step.patch) in self._kept:
            self._refused |= {_key(each.patch) for each in parts if each.patch != step.patch}
        self._kept.add(_key(step.patch))
        whole = replace(step, patch=patch_of(parts), gain=sum(each.gain for each in parts), reason=parts[0].reason)
        self.steps = [*(each for each in self.steps if each not in parts), whole]

    def refuse(self, step: Step) -> None:
        """Take it back, and leave its declarations alone in its view."""
        self.steps.remove(step)
        self._left_alone |= {(step.view, each) for each in step.unscoped or step.patch}

    async def _gains(
        self, own: View, aspect: Aspect, patches: Sequence[Patch], is_measured: bool
    ) -> list[dict[View, float]]:
        found: list[dict[View, float]] = [{} for _ in patches]
        wholes = [in_source_order({**without(self.patch, each), **each}) for each in patches]
        for view in self.views if patches else ():
            loss, (before, *after) = view.losses[aspect], await view.states(aspect, self.patch, wholes, whole=True)
            self.trials += len(patches)
            for gains, patch, state in zip(found, patches, after, strict=True):
                gains[view] = float(loss.loss(before) - loss.loss(state))
                if isinstance(loss, LayoutLoss):
                    gains[view] = self._counted(gains[view], own, view, before, state, is_measured)
                    # A narrower text is also a taller one, which is no reason to narrow it.
                    if view is own and _only_narrows(view, patch) and not loss.mends_across(before, state):
                        gains[view] = min(gains[view], 0)
        return found

    def _counted(self, gain: float, own: View, view: View, before: Plane, after: Plane, is_measured: bool) -> float:
        """An edit must put distances right and not only bring things nearer, unless its value is the judge's own."""
        loss = view.losses["layout"]
        assert isinstance(loss, LayoutLoss)
        harm = loss.harm(before, after)
        is_precise = loss.precision(before, after) > (0 if loss.is_exact else LEAST_PRECISION[harm > HARMLESS])
        if view is own:
            return min(gain - HARM * harm, np.inf if is_precise or (is_measured and harm < HARM) else 0)
        # A base rule may change what is wrong anyway, if it gets little worse. The reverse is left to no chance.
        if own is self.views[0]:
            is_harmful = (loss.breaks(before, after) or gain < -PLAINLY_WORSE) and not is_precise
            return min(gain, -2 * HARMLESS) if is_harmful else max(gain, 0)
        return gain if is_precise or np.abs(after - before).max(initial=0) < 1 else min(gain, -2 * HARMLESS)

    async def spare_widths(self) -> None:
        """What damages other widths gets a limit, or else is kept from them, or else is dropped."""
        unlimited: dict[Step, Patch] = {}
        while self.damage and (
            blamed := await self.damage.first_harm([patch_of(self.steps[:n]) for n in range(len(self.steps) + 1)])
        ):
            at, widths = blamed
            step = self.steps[at]
            self._refused.add(_key(step.patch))
            plain = unlimited.get(step, step.patch)
            if fluid := next((x for x in _with_limits(step.view, plain) if not self.has_refused(x)), None):
                self.steps[at] = replace(step, patch=fluid)
                unlimited[self.steps[at]] = plain
            else:
                self.steps[at] = replace(step, patch=plain)
                await self.confine(self.steps[at], [], widths)

    async def confine(
        self, step: Step, views: Sequence[View], widths: Sequence[int] = (), within: View | None = None
    ) -> list[Step]:
        """Keep a step from other views and widths, or else drop it. Returns what takes its place."""
        ways = await self.scopes.apart(view := within or step.view, Candidate(step.patch, step.reason), views, widths)
        self._refused |= {_key(step.patch)} if widths else set()
        ways, at = [each for each in ways if not self.has_refused(each.patch)], self.steps.index(step)
        self._left_alone |= {(step.view, each) for each in step.unscoped or step.patch if not ways}
        self.steps[at : at + 1] = kept = [replace(step, patch=x.patch, price=x.price, view=view) for x in ways[:1]]
        return kept


def _measured_first(
    ranked: Sequence[Candidate | Parameter], offers: Mapping[Candidate | Parameter, tuple[Candidate, Plane] | None]
) -> list[Candidate | Parameter]:
    """The judge's values fit together. A length that is inferred before them may make up for one of them."""
    measured = {x for x, offer in offers.items() if offer and offer[0].is_measured}
    leading = list(takewhile(lambda x: x in measured or (isinstance(x, Candidate) and x.is_keyword), ranked))
    return [*leading, *sorted(ranked[len(leading) :], key=lambda each: each not in measured)]


def _meets(view: View, effects: dict[Candidate | Parameter, Plane], state: Plane, axis: int | None) -> bool:
    """Whether one of them is expected to put the whole layout right, for less than a new rule costs."""
    loss = view.losses["layout"]
    offers = filter(None, (offer_of(each, effect, state, view, "layout") for each, effect in effects.items()))
    cheap = (after for offer, after in offers if offer.price < PRICES["a new rule"])
    return isinstance(loss, LayoutLoss) and any(loss.is_met(after, axis) for after in cheap)


def _only_narrows(view: View, patch: Patch) -> bool:
    """A picture's width gives it its height too."""
    sized = (view.snapshot.nodes.get(x.slots[0][0]) for x in patch if x.row.is_width)
    return all(x.row.axis == ACROSS for x in patch) and not any(each and each.media for each in sized)


def _with_limits(view: View, patch: Patch) -> Iterator[Patch]:
    """So that its fixed widths give way to a narrow window. Padding may come on top of `100%`, but not of `auto`."""
    widths = (key for key in patch if key.row.is_width and key.row.role == "size" and not key.stands_for)
    if fixed := [key for key in widths if is_fixed(patch[key])]:
        yield {**patch, **{key.setting("max-width"): "100%" for key in fixed}}
        nodes = [view.snapshot.nodes[x] for key in fixed for x, _ in key.slots if x in view.snapshot.nodes]
        if all(x.display == view.snapshot.nodes[x.parent or 0].display == "block" and not x.media for x in nodes):
            yield {**patch, **dict.fromkeys(fixed, "auto"), **{key.setting("max-width"): patch[key] for key in fixed}}


def _joined(parts: Iterable[Candidate]) -> Patch:
    return {key: value for each in parts for key, value in each.patch.items()}


def _key(patch: Patch) -> object:
    return frozenset(patch.items())


def _felt(gain: float) -> float:
    return gain if gain < FULL_GAIN else FULL_GAIN * (1 + log(gain / FULL_GAIN))


def _worth(gains: dict[View, float]) -> float:
    """No view is traded for another."""
    return sum(each if each >= -HARMLESS else 4 * each for each in gains.values())
