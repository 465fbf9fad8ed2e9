"""Write a plan and measure the page. Where that does harm, find the repairs that hold and write only those."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace

import anyio

from makeready.browser.page import LivePage
from makeready.browser.target import parse_target
from makeready.calls.judges import Gauge, Measure, gain, harm
from makeready.calls.screen_repairs import OtherScreens
from makeready.css.properties import property_of
from makeready.css.shorthands import overlaps
from makeready.engine import Engine, off_loop
from makeready.errors import BrokenPageError, MakereadyError
from makeready.models.apply_changes import ChangeStatus, Gain, Undelivered
from makeready.models.geometry import Viewport
from makeready.models.offers import Offer
from makeready.progress import progress
from makeready.source.arrival import Expectation, Fate, expectations, missing_edits
from makeready.source.plans import Plan, edited_since, plan_repairs, skipped, undo_last, write_plan
from makeready.store.changes import ChangeStore
from makeready.store.session import Session

# How long a dev server or a watcher gets to deliver a change, and the pause before each look.
REBUILD_SECONDS = 10
HALF_BUILT_SECONDS = 2.5
REBUILD_PAUSE = 0.4
MOST_TRIALS = 7
UNTRIED = "Some of the repairs did harm, and this one was not tried alone. Name it in `repairs`."
MISSING: dict[Fate, str] = {
    "undelivered": "These repairs are in the source but not yet in the served page, so a build is needed",
    "ineffective": "These repairs were served but do not show, since another rule wins or a class has no CSS",
}


class _SavedMeanwhileError(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    plan: Plan
    after: Measure | BrokenPageError
    missing: dict[int, Fate] = field(default_factory=dict)

    def harm_since(self, before: Measure) -> str | None:
        return harm(before, self.after) if isinstance(self.after, Measure) else f"It broke the page: {self.after}"


async def write_measured(
    engine: Engine, session: Session, plan: Plan, offer: Offer
) -> tuple[Plan, ChangeStatus, Gain | None]:
    """The plan that comes back is the part of `plan` that is on disk, or the whole if none is."""
    gauge = Gauge(engine, session, offer)
    writer = _Writer(gauge, ChangeStore(session), OtherScreens.beside(engine, offer.target, gauge.views))
    # Measured afresh: other files may have changed since the offer, and their effect is not this write's.
    before = await writer.start(plan)
    plan.notes.extend(writer.others.notes)
    try:
        whole = await writer.attempt(plan)
        kept, reasons = await writer.sift(before, whole)
        if kept is None:
            writer.take_back()
        elif kept.plan is not writer.on_disk:
            kept = await writer.attempt(kept.plan)
    except _SavedMeanwhileError as saved:
        plan = replace(writer.on_disk or plan, skipped=plan.skipped)
        plan.notes.append(
            f"{saved} was saved by something else while the change was being measured. Nothing was taken "
            "back, and no gain is claimed: check that the file still has the change."
        )
        return plan, "unconfirmed", None
    except BaseException:
        if writer.on_disk and not edited_since(engine.workspace, writer.on_disk):
            writer.take_back()
        raise
    left_out = [skipped(number, offer.placements[number - 1], why) for number, why in reasons.items()]
    final = kept or whole
    plan = replace(final.plan, skipped=[*left_out, *plan.skipped], notes=plan.notes, missing=final.missing)
    change = gain(before, final.after) if isinstance(final.after, Measure) else None
    if kept is None:
        plan.notes.append(f"The change was taken back. {whole.harm_since(before)}")
        if whole.missing and plan.compiled:
            plan.notes.append("These files go through a build. If no watcher runs it, start one and call again.")
        return replace(plan, missing={}), "reverted", change
    if kept.missing:
        _record_missing(writer.store, plan, offer)
    elif kept.after == before and plan.repairs:
        plan.notes.append("The page has the edits, and measures the same as before.")
    return plan, "unconfirmed" if kept.missing else "written", change


def _record_missing(store: ChangeStore, plan: Plan, offer: Offer) -> None:
    late = [offer.placements[number - 1] for number, fate in plan.missing.items() if fate == "undelivered"]
    store.mark_undelivered([Undelivered(edit=x.edit, files=sorted({spot.file for spot in x.spots})) for x in late])
    for kind, what in MISSING.items():
        if numbers := [str(number) for number, fate in plan.missing.items() if fate == kind]:
            plan.notes.append(f"{what}: {', '.join(numbers)}.")


@dataclass
class _Writer:
    """Has at most one write on disk, which the next attempt replaces."""

    gauge: Gauge
    store: ChangeStore
    others: OtherScreens
    on_disk: Plan | None = None
    _expected: dict[int, Expectation] = field(default_factory=dict)
    _seen: list[Measure] = field(default_factory=list)

    async def start(self, plan: Plan) -> Measure:
        async with self._render() as page:
            self._expected = await expectations(page, {n: self.gauge.offer.placements[n - 1] for n in plan.repairs})
            damage = await self.gauge.damage(page)
        self._seen = [replace(await self.gauge.measure(), damage=damage, screens=await self.others.misfits())]
        return self._seen[0]

    async def sift(self, before: Measure, whole: Trial) -> tuple[Trial | None, dict[int, str]]:
        """The best write that holds, and why each repair that it lacks is left out."""
        holds = not whole.harm_since(before)
        if holds and not 0 < len(self._suspects(whole.plan.repairs, before, whole)) < len(whole.plan.repairs):
            return whole, {}
        kept: Trial | None = None
        base, reasons, tried = before, dict[int, str](), {frozenset(whole.plan.repairs): whole}
        waiting = [whole.plan.repairs] if whole.plan.repairs else []
        while waiting:
            group = waiting.pop(0)
            numbers = frozenset([*group, *(kept.plan.repairs if kept else ())])
            if numbers not in tried and len(tried) == MOST_TRIALS - 1 and len(waiting) > 1:
                # The last trial is for all that lies outside the two halves in which the harm is.
                reasons |= dict.fromkeys([*group, *waiting[0]], UNTRIED)
                waiting = [[number for each in waiting[1:] for number in each]]
                continue
            if numbers not in tried and len(tried) < MOST_TRIALS:
                self.take_back()
                arguments = self.gauge.engine.workspace, self.store, self.gauge.offer, sorted(numbers)
                tried[numbers] = await self.attempt(await off_loop(plan_repairs, *arguments))
            if not (trial := tried.get(numbers)):
                reasons |= dict.fromkeys(group, UNTRIED)
                continue
            why, suspects = trial.harm_since(base), self._suspects(group, base, trial)
            if 0 < len(suspects) < len(group):
                waiting = [[each for each in group if each not in suspects], suspects, *waiting]
            elif not why and isinstance(trial.after, Measure):
                kept, base = trial, trial.after
            elif all(halves := self._halves(group)):
                waiting = [*halves, *waiting]
            else:
                reasons |= dict.fromkeys(group, f"Not written. {why}")
        if holds and isinstance(whole.after, Measure) and whole.after.misfit < base.misfit:
            return whole, {}
        return kept, reasons

    def _halves(self, numbers: Sequence[int]) -> tuple[list[int], list[int]]:
        """A base rule's value and its override for other screens stay together, since neither is right alone."""
        edits = {number: self.gauge.offer.placements[number - 1].edit for number in numbers}
        keys = {
            number: min(
                x for x, y in edits.items() if y.selector == own.selector and overlaps(y.property, own.property)
            )
            for number, own in edits.items()
        }
        distinct = list(dict.fromkeys(keys.values()))
        first = set(distinct[: len(distinct) // 2])
        return [x for x in numbers if keys[x] in first], [x for x in numbers if keys[x] not in first]

    def _suspects(self, numbers: Sequence[int], before: Measure, trial: Trial) -> list[int]:
        """The repairs that can cause a kind of harm that has grown."""
        if not isinstance(trial.after, Measure):
            return []
        rows = {number: property_of(self.gauge.offer.placements[number - 1].edit.property) for number in numbers}
        if trial.after.damage - before.damage:
            return [number for number, row in rows.items() if not row.only_paints]
        grown = trial.after.grown_since(before)
        return [number for number, row in rows.items() if row.difference in grown]

    async def attempt(self, plan: Plan) -> Trial:
        self.take_back()
        await progress("Writing")
        write_plan(self.gauge.engine.workspace, self.store, plan)
        self.on_disk = plan
        try:
            return await self._delivered(plan)
        except BrokenPageError as error:
            return Trial(plan, error)
        except MakereadyError as error:
            raise MakereadyError(f"The change was taken back, because it could not be measured. {error}") from error
        finally:
            if edited := edited_since(self.gauge.engine.workspace, plan):
                raise _SavedMeanwhileError(", ".join(edited))

    def take_back(self) -> None:
        if self.on_disk:
            undo_last(self.gauge.engine.workspace, self.store)
            self.on_disk = None

    def _render(self) -> AbstractAsyncContextManager[LivePage]:
        offer = self.gauge.offer
        return self.gauge.engine.render(offer.target, Viewport.parse(offer.viewport), offer.capture)

    async def _delivered(self, plan: Plan) -> Trial:
        """Where a server or a build may lag behind the disk, look until each edit is there and the result is new.

        A build delivers in parts, such as new markup before its new classes, so bad news must also last a while.
        """
        is_prompt = not plan.compiled and bool(parse_target(self.gauge.offer.target, self.gauge.engine.workspace).file)
        expected = {number: self._expected[number] for number in plan.repairs}
        start, before, stale, last = anyio.current_time(), self._seen[0], self._seen[-1], None
        while True:
            await anyio.sleep(0 if is_prompt else REBUILD_PAUSE)
            waited = anyio.current_time() - start
            is_due = is_prompt or waited > REBUILD_SECONDS
            try:
                # The edits first, so that the measure is never of an older page than they are.
                async with self._render() as page:
                    if (missing := await missing_edits(page, expected)) and not is_due:
                        continue
                    damage = await self.gauge.damage(page)
                after = replace(await self.gauge.measure(), damage=damage, screens=await self.others.misfits())
            except BrokenPageError:
                if is_prompt or waited > HALF_BUILT_SECONDS:
                    raise
                continue
            is_lasting = after == last and waited > HALF_BUILT_SECONDS
            if is_due or (after != stale and (is_lasting or not harm(before, after))):
                self._seen.append(after)
                return Trial(plan, after, missing)
            last = after
