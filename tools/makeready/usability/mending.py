"""Offer the repair search the edits that an author would make for a problem."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from makeready.deadline import Deadline
from makeready.models.repair import Edit
from makeready.page.recording import take_snapshot
from makeready.repair.candidates import Candidate
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.direct import as_edits
from makeready.repair.scoping import Scopes
from makeready.repair.search import Search
from makeready.repair.trial import Stylist
from makeready.usability.faults import LAYOUT, SIZES, Key, Problem, problems_of
from makeready.usability.loss import EditedPage, SweptView, media_queries
from makeready.usability.owners import PAINTS, OwningRules
from makeready.usability.sweep import Sweep
from makeready.usability.wants import STYLES, WantedStyle, contrast_wants, layout_wants, size_wants
from makeready.usability.widths import PHONES, query_for

# A problem has other causes and other mends on a desktop, a laptop, a tablet and a phone, which begin here.
TIERS = (1280, 1024, 600, 0)
MOST_ROUNDS = 8


async def mended(sweep: Sweep, before: EditedPage, key: Key) -> EditedPage:
    """With the problem gone at every width, and any that its edits brought. Failing that, as it was."""
    page = before
    for _ in range(MOST_ROUNDS):
        left = [each for each in problems_of(page.readings) if each.key == key or each.key not in before.keys]
        if not left or not (better := await _searched(sweep, page, left[0])):
            break
        page = better
    return page if page.keys <= before.keys - {key} else before


async def _searched(sweep: Sweep, before: EditedPage, problem: Problem) -> EditedPage | None:
    """At the problem's worst width: for a layout, that of the widest tier that has it."""
    page, width = sweep.page, problem.worst[0]
    if problem.kind in LAYOUT:
        tier = next(each for each in TIERS if each <= max(problem.faults))
        width = Problem(problem.key, {x: faults for x, faults in problem.faults.items() if x >= tier}).worst[0]
    await page.set_css(before.css())
    await sweep.resize(width)
    ways = [await layout_wants(page, sweep.looking, *problem.key, sweep.home.width)] if problem.kind in LAYOUT else []
    if ways == [[]]:
        return None
    snapshot = await take_snapshot(page, None, STYLES, with_words=False)
    texts = await sweep.texts() if problem.kind in ("contrast", "text-size") else []
    if problem.kind == "contrast":
        ways = contrast_wants(problem, snapshot, texts)
    elif problem.kind in SIZES:
        ways = size_wants(problem, snapshot, sweep.standard)
    names = [want.property for wants in ways for want in wants] + [*PAINTS] * (problem.kind == "contrast")
    owners = OwningRules(await Cascade.read(page, dict.fromkeys(names)), snapshot, texts)
    stylist = Stylist(page=page, cascade=owners.cascade)
    view = SweptView(stylist, snapshot, sweep=sweep, before=before, problem=problem, width=width)
    search = Search([view], Scopes([]), None, Deadline())
    # A trial is a sweep, so they go one at a time, the most natural first.
    for candidate in [each for wants in ways async for each in _candidates(view, wants, owners)]:
        if await search.accept(view, "layout", candidate):
            return await view.under(search.patch)
    return None


async def _candidates(view: SweptView, wants: Sequence[WantedStyle], owners: OwningRules) -> AsyncIterator[Candidate]:
    """The edits in place, if that can be right, and then under a query for the widths at fault."""
    found = [(want, await owners.of(want)) for want in wants]
    if not found or not all(own for _, own in found):
        return
    patch = {each: want.value for want, own in found for each in own}
    in_place = list(zip(patch, await as_edits(view.stylist.under(patch), view.snapshot), strict=True))
    spellings = [in_place]
    if query := _query(view):
        scoped = [_scoped(*each, query) for each in in_place]
        fluid = {want.value for want in wants if want.is_fluid}
        # A trial would not see what dimming a picture does to the design.
        is_watched = view.problem.kind in SIZES or (
            view.problem.kind not in LAYOUT and all(x.row.is_ink and not x.stands_for for x in patch)
        )
        may_stay = is_watched or view.sweep.home.width in view.problem.faults
        mixed = [
            (declaration, edit) if may_stay or edit.value in fluid or media_queries(edit) else under
            for (declaration, edit), under in zip(in_place, scoped, strict=True)
        ]
        spellings = [mixed, scoped]
    taken = {(each.selector, each.property, *each.wrappers) for each in view.before.edits}
    for parts in spellings:
        if taken.isdisjoint((edit.selector, edit.property, *edit.wrappers) for _, edit in parts):
            for declaration, edit in parts:
                view.edits.setdefault((declaration, edit.value), edit)
            yield Candidate({declaration: edit.value for declaration, edit in parts})


def _query(view: SweptView) -> str | None:
    """For all the problem's ranges on this side of the design's width. None if it has the problem everywhere."""
    problem, width, home = view.problem, view.width, view.sweep.home.width
    ranges = [x for x in problem.ranges if home in problem.faults or (x[0] < home) == (width < home)]
    looked = [x for x, reading in view.before.readings.items() if problem.kind in reading.kinds]
    below = max((x for x in looked if x < ranges[0][0]), default=None)
    above = min((x for x in looked if x > ranges[-1][1]), default=None)
    # What lies between two readings may be as bad as either.
    first, last = below and below + 1, above and above - 1
    first = None if problem.kind == "contrast" and below in PHONES and width < home else first
    last = ranges[-1][1] if problem.kind in SIZES else last
    return query_for(first, last, view.sweep.breakpoints, home) if first or last else None


def _scoped(declaration: Declaration, edit: Edit, query: str) -> tuple[Declaration, Edit]:
    edit = under_query(edit, query)
    return replace(declaration, place=replace(declaration.place, wrappers=tuple(edit.wrappers))), edit


def under_query(edit: Edit, query: str) -> Edit:
    """The new query is the narrower, so it takes the place of any that the rule had."""
    wrappers = [*(each for each in edit.wrappers if each not in media_queries(edit)), query]
    return edit.model_copy(update={"wrappers": wrappers, "guards": [], "rule": None, "inline": False})
