"""All that differs in one view: what the markup must mend, what each edit mends, and what is left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from makeready.browser.repair_scripts import stage
from makeready.engine import off_loop
from makeready.match.correspondence import Correspondence
from makeready.match.outline import is_far_off, outline
from makeready.models.geometry import Box
from makeready.models.repair import Difference, Edit, ElementCount
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Declaration
from makeready.repair.direct import describe
from makeready.repair.explain.causes import ON_BOXES, box_of, explain
from makeready.repair.explain.discrepancy import Discrepancy
from makeready.repair.explain.remainder import remaining
from makeready.repair.explain.whereabouts import locate_missing
from makeready.repair.objective import NEGLIGIBLE, Objective, View
from makeready.repair.solvers.named_faces import HELD
from makeready.repair.solvers.typography import TypeVerdict
from makeready.repair.trial import as_css
from makeready.store.stack import stack_of

MOST_DIFFERENCES = 120
MOST_LOCATED = 8
LARGE = 0.01
# What an agent must do by hand comes before what the patch does for it.
BY_HAND = ("missing", "words", "invented", "order")


@dataclass(frozen=True)
class Account:
    elements: ElementCount
    elements_after: ElementCount
    differences: list[Difference] = field(default_factory=list)
    layout: list[str] | None = None
    """The comp's rows and columns, where the page is too far off for edits."""


@dataclass(frozen=True)
class Searched:
    """What is known of one view when the search is over."""

    real: View
    view: View
    """With the markup mended, as `markup` tells."""
    markup: Sequence[Discrepancy]
    verdicts: Sequence[TypeVerdict]


async def account_for(
    objective: Objective, searched: Searched, edits: Mapping[Declaration, Edit], numbers: Mapping[object, int]
) -> Account:
    """`numbers` has the repair's number for each edit, and for each (view, rewording)."""
    real, view = searched.real, searched.view
    css, bench = as_css(objective.patch), objective.benches.get(view)
    if real.start.error <= NEGLIGIBLE:
        count = len(_elements(view.snapshot, view.frame))
        return Account(ElementCount(matching=count, total=count), ElementCount(matching=count, total=count))
    last = await view.correspondence(css) if await view.error(css) > NEGLIGIBLE else None
    left = await off_loop(remaining, last, searched.verdicts, stack_of(view.workspace)) if last else []
    own = {key: each for key, each in edits.items() if bench and key in bench.patch}
    mended = await explain(bench, await view.correspondence(""), own) if bench and own else []
    first = await real.correspondence("")
    for place, each in enumerate(left):
        if each.kind not in (*BY_HAND, "appearance"):
            each.box = box_of(first, each.nodes, by_words=each.kind not in ON_BOXES)
        elif each.kind == "missing" and last and place < MOST_LOCATED and '"' in each.comp:
            left[place] = locate_missing(last, each)
    observed = sorted([*searched.markup, *mended, *left], key=lambda each: not _is_grave(each, first.frame))
    observed.sort(key=lambda each: not (each.kind == "typeface" and HELD in (each.instruction or "")))
    # What another view's edits mend is listed under that view, and is wrong in this one too.
    shared = await off_loop(remaining, first, []) if own.keys() != edits.keys() else []
    before = _count(first, [*observed, *(each for each in shared if each.kind != "missing")])
    by_hand = [each for each in searched.markup if each.rewording is None]
    if last:
        after = _count(last, [*by_hand, *left])
    else:
        after = ElementCount(matching=before.total - len(by_hand), total=before.total)
    layout = outline(last.reading, last.frame) if last and is_far_off(last) else None
    return Account(before, after, await _worded(view, observed[:MOST_DIFFERENCES], numbers), layout)


async def _worded(view: View, observed: Sequence[Discrepancy], numbers: Mapping[object, int]) -> list[Difference]:
    """Without their own numbers, which run through all the views."""
    page, found = view.build.page, []
    await stage(page, keep="words")
    for each, selector in zip(observed, await describe(page, (each.nodes for each in observed)), strict=True):
        names = await describe(page, ([node] for _, node in each.mentions)) if each.mentions else []
        more = [sentence.format(f"`{name}`") for (sentence, _), name in zip(each.mentions, names, strict=True)]
        causes = [*each.causes, *[(view, each.rewording)] * (each.rewording is not None)]
        found.append(
            Difference(
                number=0,
                kind=each.kind,
                selector=selector,
                box=each.box.rounded(),
                comp=each.comp,
                page=each.page,
                displaced=len(each.displaced) or None,
                repairs=[numbers[cause] for cause in causes] or None,
                instruction=each.instruction and " ".join([each.instruction, *more]),
            )
        )
    return found


def _is_grave(observed: Discrepancy, frame: Box) -> bool:
    """Wrong words, or something large that is lost or added."""
    worded = '"' in observed.comp + observed.page
    return observed.kind in BY_HAND and (worded or observed.box.area > LARGE * frame.area)


def _elements(snapshot: Snapshot, frame: Box) -> set[int]:
    """Those that put text or paint in the picture."""
    painted = {node.id for node in snapshot.nodes.values() if node.paints and node.box.overlap(frame)}
    return painted | {word.node for word in snapshot.words if word.ink.overlap(frame)}


def _count(match: Correspondence, observed: Sequence[Discrepancy]) -> ElementCount:
    snapshot = match.snapshot
    wrong = {anchor.node for anchor in match.anchors if abs(anchor.miss) > anchor.slack + 0.4}
    for each in observed:
        if each.kind in ("font-size", "font-weight", "letter-spacing", "typeface", "text-color"):
            heirs = (word.node for node in each.nodes for word in snapshot.words_within.get(node, []))
            wrong |= {
                node
                for node in heirs
                if any(
                    placed.likeness < 1 or placed.dx or placed.dy or each.kind == "text-color"
                    for placed in match.placed_within(node)
                )
            }
        elif each.kind != "missing":
            wrong |= {*each.nodes, *each.displaced}
    elements, missing = _elements(snapshot, match.frame), sum(each.kind == "missing" for each in observed)
    matching = len(elements - wrong)
    return ElementCount(matching=min(matching, len(elements) + missing - bool(observed)), total=len(elements) + missing)
