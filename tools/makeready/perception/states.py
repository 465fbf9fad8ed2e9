"""Judge assertions in the circumstances that they name: at their viewport, and under the pointer."""

from collections.abc import Sequence
from dataclasses import replace

from makeready.browser.hover import hovering
from makeready.browser.page import LivePage
from makeready.engine import off_loop
from makeready.imaging.arrays import channel_step
from makeready.models.geometry import Viewport
from makeready.models.goal import Assertion, Goal
from makeready.models.usability import Standard
from makeready.perception.checks import judge, judge_among, selectors_of, subjects_of
from makeready.perception.outcome import Outcome
from makeready.perception.view import Element, PageView, read_view
from makeready.usability.faults import WidthFault
from makeready.usability.sweep import Sweep

MOST_HOVERED = 6
# A change is seen if so many pixels move by so many levels.
SEEN_PIXELS, SEEN_STEP = 20, 6


async def outcomes_of(page: LivePage, goal: Goal, view: PageView) -> list[Outcome]:
    """`view` shows the page at the goal's own viewport, where it is left."""
    found: dict[int, Outcome] = {}
    home = Viewport.parse(goal.viewport)
    for name in dict.fromkeys([None, *(each.viewport for each in goal.assertions)]):
        own = {at: each for at, each in enumerate(goal.assertions) if each.viewport == name}
        if name is None:
            found |= zip(own, await _judged(page, goal, view, list(own.values())), strict=True)
            continue
        await page.resize(Viewport.parse(name))
        there = await read_view(page, goal.selector, selectors_of(goal.assertions))
        outcomes = await _judged(page, goal, there, list(own.values())) if there else []
        found |= {at: Outcome(False, "nothing shown") for at in own}
        found |= {at: replace(each, box=None) for at, each in zip(own, outcomes, strict=False)}
        await page.resize(home)
    return [found[at] for at in range(len(goal.assertions))]


async def _judged(page: LivePage, goal: Goal, view: PageView, claims: Sequence[Assertion]) -> list[Outcome]:
    if any(each.aspect == "min_contrast" and not each.hovered for each in claims):
        view.contrasts = await read_contrasts(page, goal)
    at_rest = await off_loop(lambda: [None if each.hovered else judge(view, each) for each in claims])
    return [done or await _under_pointer(page, goal, view, each) for each, done in zip(claims, at_rest, strict=True)]


async def read_contrasts(page: LivePage, goal: Goal) -> dict[int, WidthFault]:
    return await (await Sweep.of(page, Standard(scope=goal.selector), page.viewport)).contrasts()


async def _under_pointer(page: LivePage, goal: Goal, rest: PageView, claim: Assertion) -> Outcome:
    subjects = subjects_of(rest, claim)[:MOST_HOVERED]
    if not subjects:
        return Outcome(False, "none", missing=True)
    async with hovering(page, {above.node.id for each in subjects for above in each.lineage}):
        view = await read_view(page, goal.selector, selectors_of(goal.assertions)) or rest
        if claim.aspect == "min_contrast":
            view.contrasts = await read_contrasts(page, goal)
    now = {each.node.id: each for each in view.elements}
    pairs = [(each, now[each.node.id]) for each in subjects if each.node.id in now]
    if claim.aspect != "hover":
        return judge_among(view, [each for _, each in pairs], claim)
    changed = [_changes(rest, before, view, after) for before, after in pairs]
    holds = bool(changed) and (all(changed) if claim.plural or claim.selector else any(changed))
    if claim.value == "none":
        holds = not any(changed)
    return Outcome(holds, f"{sum(changed)} of {len(subjects)} change", box=subjects[0].box)


def _changes(rest: PageView, before: Element, view: PageView, after: Element) -> bool:
    """By its pixels, and by its styles where it lies below the picture."""
    window = rest.window(before.box.grown(12))
    one, other = rest.pixels[window], view.pixels[window]
    if one.size and one.shape == other.shape:
        return bool((channel_step(one, other) > SEEN_STEP).sum() >= SEEN_PIXELS)
    looks = [
        [(x.ground, x.ink, x.underline, x.node.shadow, x.border_color, x.node.opacity, x.box) for x in each.subtree]
        for each in (before, after)
    ]
    return looks[0] != looks[1]
