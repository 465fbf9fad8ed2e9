"""Say where each tried edit belongs in the workspace."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from makeready.browser.markup import restyle
from makeready.browser.page import LivePage
from makeready.browser.provenance import Provenance
from makeready.comp.build import Build
from makeready.css.shorthands import overlaps
from makeready.engine import off_loop
from makeready.imaging.compression import Compression
from makeready.imaging.errors import visible_error
from makeready.models.offers import BUILD_NEEDED, Placement
from makeready.models.perception_step import FixEdit
from makeready.models.repair import Difference, Edit, OtherPlace, Repair, Source
from makeready.page.recording import take_markup
from makeready.source.code.documents import Documents
from makeready.source.code.values import Values
from makeready.source.job import Job, Surroundings
from makeready.source.planned import ErrorUnder, PlannedPatch
from makeready.source.plans import held_back
from makeready.source.probe import Probe
from makeready.source.project import Project
from makeready.source.scoping import as_authored, at_rest, circumstances_of
from makeready.source.sites import Sites
from makeready.source.writers import WRITERS
from makeready.store.workspace import Workspace

WHOLE_PAGE = 10**6


async def locate(
    page: LivePage, workspace: Workspace, edits: Sequence[Edit], build: Build | None = None
) -> list[Placement]:
    """`placements_of`, in a page that has not been surveyed. The page is left unpatched."""
    return await placements_of(await survey(page, workspace, build), edits, build) if edits else []


async def placements_of(around: Surroundings, edits: Sequence[Edit], build: Build | None) -> list[Placement]:
    """One placement for each edit, in order. What cannot be traced gets a note, never an error.

    With `build`, the page beside its comp, a value near one of the project's own is tried as that one.
    """
    planned = PlannedPatch(edits, _error_against(build) if build else None)
    around = replace(around, planned=planned)
    placements = await off_loop(lambda: [_placed(edit, place, around) for place, edit in enumerate(edits)])
    placements = held_back(placements, {each.source.file for each in placements if each.source.note == BUILD_NEEDED})
    for place in planned.needless:
        _absorb(placements, place, planned.doer_of(place))
    return [_with_all_places(each, around.project) for each in _without_clashes(_composed(placements))]


def _absorb(placements: list[Placement], place: int, doer: int) -> None:
    if (other := placements[doer]).spots:
        note = f"Not needed in the source: repair {doer + 1}, as it is written, does this too."
        source = other.source.model_copy(update={"note": note, "swap": None})
        placements[place] = Placement(edit=placements[place].edit, source=source, name=other.name, done_by=doer + 1)


def _composed(placements: list[Placement]) -> list[Placement]:
    """Edits that come to one change of classes are one repair."""
    for place, each in enumerate(placements):
        same = (
            number
            for number, other in enumerate(placements)
            if (number < place and other.spots == each.spots) or _covers(other, each)
        )
        if each.spots and each.source.swap and (doer := next(same, None)) is not None:
            _absorb(placements, place, doer)
            for other in (other for other in placements if other.done_by == place + 1):
                other.done_by = doer + 1
    return placements


def _covers(one: Placement, other: Placement) -> bool:
    """Whether it gives an element for all widths the class that the other gives it for some."""
    written = {name for spot in one.spots for name in spot.classes.split()}
    is_beside = one is not other and (one.source.file, one.source.line) == (other.source.file, other.source.line)
    return is_beside and all(spot.unless and written.issuperset(spot.unless) for spot in other.spots)


def _with_all_places(placement: Placement, project: Project) -> Placement:
    source, files = placement.source, ((project.read(project.workspace.root / x.file), x) for x in placement.spots)
    lines = (
        (file.name, file.source(spot.end if spot.action == "append" else spot.start).line)
        for file, spot in files
        if file
    )
    others = sorted({(name, line or 1) for name, line in lines} - {(source.file, source.line)})
    placement.source = source.model_copy(update={"also": [OtherPlace(file=x, line=y) for x, y in others] or None})
    return placement


async def survey(page: LivePage, workspace: Workspace, build: Build | None) -> Surroundings:
    """Of the unpatched page. Trials in it are slower afterwards, since DevTools then follows every change of style."""
    await page.set_css("")
    provenance, height = await Provenance.of(page), build.comp.height if build and not build.part else WHOLE_PAGE
    snapshot = await take_markup(page, height)
    probe = Probe(provenance, snapshot.markup, snapshot.rem, await provenance.sheets(), height)
    project = Project(workspace)
    values = Values(Documents(project))
    return Surroundings(project, values, probe, Sites(probe, values, page.target), PlannedPatch([], None))


def _without_clashes(placements: list[Placement]) -> list[Placement]:
    """Of two that would give one stretch of text different words, the earlier has gained more and stays."""
    for place, each in enumerate(placements):
        if rival := next((number for number, other in enumerate(placements[:place], 1) if _clash(other, each)), None):
            each.spots = []
            each.source.note = f"Repair {rival} changes the same text. Write that one, and measure again."
    return placements


def _clash(one: Placement, other: Placement) -> bool:
    ours, theirs = ((each.edit.pseudo, circumstances_of(each.edit)) for each in (one, other))
    is_rival = ours == theirs and overlaps(one.edit.property, other.edit.property)
    for first, second in product(one.spots, other.spots):
        if first.file != second.file or not {first.action, second.action} <= {"replace", "swap", "change", "remove"}:
            continue
        if (first.action, first.start, first.end) != (second.action, second.start, second.end):
            is_clash = max(first.start, second.start) < min(first.end, second.end)
        elif first.action == "swap":
            is_clash = first.classes != second.classes and (is_rival or not (first.is_addition or second.is_addition))
        else:
            is_clash = first.text != second.text and (is_rival or first.start < first.end)
        if is_clash:
            return True
    return False


def as_the_author_names(repairs: Sequence[Repair], placements: Sequence[Placement]) -> list[Repair]:
    """With a component's or a rule's own name in place of a hashed class, a utility or a framework's variable.

    One that only makes up for another is left out, and its gain is that one's.
    """
    named = []
    for repair, each in zip(repairs, placements, strict=True):
        absorbed = (other for other, its in zip(repairs, placements, strict=True) if its.done_by == repair.number)
        gain = min(1, round(repair.gain + sum(other.gain for other in absorbed), 4))
        fields = {"selector": each.name or as_authored(repair.selector), "gain": gain, **each.instead}
        named += [] if each.done_by else [repair.model_copy(update=fields)]
    return named


def numbered_edits(placements: Sequence[Placement]) -> list[FixEdit]:
    """The same names, for edits that were not found against a comp."""
    return [
        FixEdit(
            number=number,
            selector=each.name or as_authored(each.edit.selector),
            property=each.edit.property,
            current=each.edit.current,
            proposed=each.edit.value,
            source=each.source,
        ).model_copy(update=each.instead)
        for number, each in enumerate(placements, 1)
    ]


def with_listed_repairs(differences: Sequence[Difference], placements: Sequence[Placement]) -> list[Difference]:
    """Each names only repairs that `as_the_author_names` keeps."""
    return [
        each.model_copy(update={"repairs": sorted({placements[n - 1].done_by or n for n in each.repairs})})
        if each.repairs and any(placements[n - 1].done_by for n in each.repairs)
        else each
        for each in differences
    ]


def _placed(edit: Edit, place: int, around: Surroundings) -> Placement:
    if not (subjects := around.probe.matching(edit.subject)):
        return Placement(edit=edit, source=Source(note="The element has left the page, so it was not traced."))
    if place in around.planned.needless:
        return Placement(edit=edit, source=Source(note="It only makes up for another repair. Write that one first."))
    job = Job(edit, place, _styled(edit, subjects[0], around.probe), around)
    try:
        return next(filter(None, (write(job) for write in WRITERS)))
    except (ValueError, LookupError, RecursionError):
        return job.placed(Source(note="The source's text is too irregular to trace this rule."))


def _styled(edit: Edit, subject: int, probe: Probe) -> int:
    """Where a script gives each view other markup, the subject may be an element that the edit's rule is not for."""
    targets = [] if edit.host else probe.matching(at_rest(edit.selector))
    return targets[0] if targets and set(targets).isdisjoint(probe.lineage(subject)) else subject


def _error_against(build: Build) -> ErrorUnder:
    comp = build.comp

    @cache
    def compression() -> Compression:
        return Compression.of(comp.pixels, comp.content, comp.lossy, build.pixels)

    async def error_under(css: str, classes: Mapping[int, str]) -> float:
        await restyle(build.page, css, classes, [], 0, keep=True)
        pixels = await build.reshoot()
        await restyle(build.page, "", {}, [], 0)
        return await off_loop(lambda: visible_error(comp.pixels, compression().applied(pixels), comp.ratio))

    return error_under
