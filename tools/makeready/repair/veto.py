"""Take back what pictures and verdicts do not bear out. Nothing is proposed here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import mean, median

from makeready.css.values import absolute
from makeready.engine import off_loop
from makeready.imaging.arrays import Pixels
from makeready.imaging.errors import wrong_pixels
from makeready.judge.differences import Discrepancy
from makeready.judge.scene import model_of
from makeready.judge.verdict import Verdict
from makeready.page.snapshot import Node
from makeready.repair.cascade import Declaration
from makeready.repair.judged import JudgedView, JudgedViews
from makeready.repair.objective import View
from makeready.repair.pruning import CONFIRMING, prune
from makeready.repair.revisions import Revision, dropping
from makeready.repair.search import Search
from makeready.repair.steps import Step, patch_of

# No false pairing puts so many distances right.
SURE_GAIN = 5
# A view's wrong pixels may grow by this share, which is the noise of moved text. If the judge finds it better, by the
# second: words that lie off their place have more wrong pixels in their right size and color.
NOISE = 0.015, 0.035
# More fitted lengths than this must leave at most these shares of a view's wrong pixels, of its misplaced words,
# or of its middle word's distance. Many offsets must do the same for the words, and leave the last share of the pixels.
FEW_LENGTHS, PIXELS_LEFT, WORDS_LEFT, DISTANCE_LEFT, BESIDE_WORDS = 3, 0.6, 0.8, 0.25, 0.75
# A share of the picture.
MUCH = 0.25
# In pixels.
MISPLACED, NEARBY, PLAINLY, FEW_PIXELS = 3, 10, 6, 12
# How many steps are pictured, to see whether a comp that this browser drew needs them.
MOST_IDLE = 10
DOUBTS: tuple[Callable[[Step, Collection[View]], bool], ...] = (
    lambda step, harmed: step.aspect != "style" and step.view in harmed and not _only_paints(step),
    lambda step, _: step.aspect != "style" and not _only_paints(step),
    lambda step, _: any(each.row.role == "leading" for each in step.patch),
    lambda step, _: not _only_paints(step),
    lambda *_: True,
)


@dataclass(eq=False)
class Veto:
    views: JudgedViews
    given_up: set[JudgedView] = field(default_factory=set)
    """The views whose layout is left to the caller."""

    async def doubtful_steps(self) -> bool:
        """What the judge refutes, and many lengths that leave their view about as wrong as it was. Whether any went."""
        search, known = self.views.search, len(self.views.search.steps)
        await self.views.look()
        for each in (x for x in self.views.judged if not x.verdict.is_exact):
            own = [x for x in search.steps if x.view is each.view]
            dropped = [x for x in own if _is_refuted(x, each)]
            fitted = [x for x in own if x.aspect == "layout" and _has_length(x)]
            # A positioned box can be put anywhere, so the place of its words says nothing while all around is wrong.
            offsets = [x for x in fitted if any(_positions(each, key) for key in x.patch)]
            is_far = offsets and median(_distances(each.verdict)) > NEARBY
            is_doubtful = is_far or len(fitted) > (0 if _is_arranged_otherwise(each.verdict) else FEW_LENGTHS)
            if is_doubtful and not await self._is_nearer(each, has_offsets=len(offsets) > FEW_LENGTHS):
                # What another view's edit changes anyway keeps this view's own value, lest it inherit that one's.
                theirs = {_name(key) for x in search.steps if x not in own for key in x.patch}
                sure = [x for x in fitted if x.gain >= SURE_GAIN or x.is_sure or theirs >= set(map(_name, x.patch))]
                dropped += [x for x in fitted if x not in sure or x in offsets]
                self.given_up.add(each)
            if each in self.given_up:
                # Words that lie on other things have other colors, which is no reason for a breakpoint.
                dropped += [x for x in own if x.unscoped and _only_paints(x)]
            for step in dict.fromkeys(dropped):
                search.refuse(step)
        return len(search.steps) < known

    async def _is_nearer(self, judged: JudgedView, *, has_offsets: bool) -> bool:
        """Pixels are held against those with the new paint alone, since a background would excuse any lengths."""
        if (has_words := _has_placed_words(judged)) and not has_offsets:
            return True
        paint = patch_of(x for x in self.views.search.steps if _only_paints(x))
        before = await judged.shot(paint) if any(key.row.is_fill for key in paint) else None
        share = BESIDE_WORDS if has_words else PIXELS_LEFT
        return any(now <= share * was for was, now in await off_loop(_wrong_pixels, judged, before))

    async def idle_steps(self) -> None:
        """Against an exact comp, a step without which no more pixels are wrong was led by noise."""
        views, search = self.views, self.views.search
        if not views.is_exact or (views.is_met and len({each.rule_key for each in search.patch}) == 1):
            return
        waiting, least = sorted(search.steps, key=lambda each: each.gain)[:MOST_IDLE], views.error
        while waiting and len(search.steps) > 1 and search.deadline.allows():
            step = waiting.pop(0)
            rest = [each for each in search.steps if each is not step]
            if (error := await views.error_under(rest)) <= least:
                # Others may only have made up for it.
                search.steps, least, waiting = rest, error, list(dict.fromkeys([*waiting, *rest]))[:MOST_IDLE]
        await views.look()

    async def harmed_views(self) -> None:
        """While a view is worse than it was, the steps go that are least sure to be right for it."""
        search = self.views.search
        await self.views.look()
        for is_doubtful in DOUBTS:
            harmed = [each.view for each in self.views.judged if await off_loop(_is_harmed, each)]
            if not harmed:
                return
            self.given_up |= {each for each in self.views.judged if each.view in harmed}
            is_due = is_doubtful if search.deadline.allows_more(CONFIRMING / 2) else DOUBTS[-1]
            moved = [x for step in list(search.steps) if is_due(step, harmed) for x in await self._spare(step, harmed)]
            if moved:
                await prune(search, partial(_each_dropped, moved), is_last=False)
            await search.spare_widths()
            await self.views.look()

    async def _spare(self, step: Step, harmed: Sequence[View]) -> list[Step]:
        """Keep it from those views. Returns it as it is then, if it stays only since another's lengths rest on it."""
        search = self.views.search
        reached = [each for each in search.views if await each.stylist.under(step.patch).in_force()]
        if set(reached).isdisjoint(harmed):
            return []
        solved = [each.view for each in search.steps if each.aspect == "layout"]
        resting = [each for each in reached if each not in harmed and each in solved]
        # Measured type is split between views only for the sake of lengths that rest on it.
        if step.view not in harmed and (solved or step.aspect != "style"):
            await search.confine(step, harmed)
        elif resting and step.aspect != "style":
            return await search.confine(step, harmed, within=resting[0])
        else:
            search.steps.remove(step)
        return []


def _each_dropped(steps: Collection[Step], search: Search) -> list[Revision]:
    return [dropping(each, each.price) for each in search.steps if each in steps]


def _name(declaration: Declaration) -> tuple[str, str]:
    return declaration.place.selector, declaration.property


def _positions(judged: JudgedView, declaration: Declaration) -> bool:
    """The size of a box that is held by one side places its other."""
    node = judged.view.snapshot.nodes.get(declaration.slots[0][0])
    is_loose = node is not None and not node.media and not model_of(node).in_flow
    return declaration.row.role == "offset" or (is_loose and declaration.row.is_dimension)


def _is_refuted(step: Step, judged: JudgedView) -> bool:
    """Whether its color or arrangement is still wrong, its tracking half as wrong, or a length wronger than it was."""
    reason, left, first = step.reason, judged.verdict.discrepancies, judged.first.scene.snapshot
    measured = {(x.node, x.property): x for each in left for x in each.measurements}
    for key in (x for x in step.patch if x.row.is_layout_length):
        shown, against = [node for node, _ in key.slots if node in first.nodes and first.nodes[node].shown], 0
        for each in filter(None, (measured.get((node, key.effect)) for node in shown)):
            was = _at_first(key, first.nodes[each.node], first.rem)
            against += was is not None and isinstance(each.comp, float) and abs(each.comp - was) < each.off() - PLAINLY
        # Of three cards, one may have a ragged text that leaves it more room.
        if against and (against >= len(shown) / 2 or not step.is_sure):
            return True
    if isinstance(reason, Discrepancy) and reason.first.is_layout_mode() and step.aspect == "layout":
        return any(x.nodes[0] == reason.nodes[0] and x.told() == reason.told() for x in left)
    is_tracking = all(each.row.role == "tracking" for each in step.patch)
    if not (isinstance(reason, Discrepancy) and (is_tracking or all(x.row.kind == "color" for x in step.patch))):
        return False
    same = (each for each in left if each.kind == reason.kind and set(reason.nodes) <= set(each.nodes))
    return any(not is_tracking or each.first.off() > reason.first.off() / 2 for each in same)


def _at_first(declaration: Declaration, node: Node, rem: float) -> float | None:
    """The length that the page had before any edit."""
    row, written = declaration.row, absolute(declaration.authored, rem, node.em)
    if row.role in ("margin", "padding"):
        return model_of(node).space(row.name)
    if row.role in ("size", "limit") and (node.media or not written):
        return node.box.width if row.is_width else node.box.height
    return written if declaration.authored else 0 if row.is_spacing else None


def _wrong_pixels(judged: JudgedView, before: Pixels | None = None) -> list[tuple[int, int]]:
    """Before and after, by each of two measures."""
    first = judged.first.scene
    shots = first.clean if before is None else before, judged.verdict.scene.clean
    return list(zip(*(wrong_pixels(first.comp, each, first.ratio) for each in shots), strict=True))


def _is_harmed(judged: JudgedView) -> bool:
    counts = _wrong_pixels(judged)[not judged.verdict.is_exact :]
    is_worse = judged.verdict.standing.is_worse_than(judged.first.standing)
    is_better = not judged.verdict.is_exact and judged.verdict.standing.misfit < judged.first.standing.misfit
    return is_worse or any(now > (1 + NOISE[is_better]) * was + FEW_PIXELS for was, now in counts)


def _is_arranged_otherwise(verdict: Verdict) -> bool:
    """Whether much of the view has its boxes in other rows or another order, which no length mends."""
    wrong = (x for x in verdict.discrepancies if x.kind == "order" or x.first.is_layout_mode())
    return any(each.there.area > MUCH * verdict.scene.frame.area for each in wrong)


def _has_length(step: Step) -> bool:
    return any(value not in key.row.keywords for key, value in step.patch.items())


def _only_paints(step: Step) -> bool:
    return all(each.row.only_paints for each in step.patch)


def _has_placed_words(judged: JudgedView) -> bool:
    """Down a long page, a few pixels that are still wrong near the top displace every word."""
    before, after = _distances(judged.first), _distances(judged.verdict)
    was, now = (mean(each > MISPLACED for each in distances) for distances in (before, after))
    return now <= WORDS_LEFT * was or median(after) < DISTANCE_LEFT * median(before)


def _distances(verdict: Verdict) -> list[float]:
    """Of each word from its place."""
    return [max(map(abs, each.shifts)) for each in (verdict.pairs.words.values() if verdict.pairs else ())] or [0]
