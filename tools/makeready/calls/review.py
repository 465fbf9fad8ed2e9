"""Gather what a session has stored, and write its review page. Nothing is measured here."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from makeready.brand.exports.css import font_stack
from makeready.calls.review_series import Timeline
from makeready.comp.sources.export import current_digest
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.decisions import Decisions
from makeready.models.phases import Phase
from makeready.models.screens import CheckedView, ScreenTable
from makeready.phases.ledger import LedgerState, standing, statuses
from makeready.report.causes import causes_of
from makeready.report.contents import (
    MOST_FAILING_SCREENS,
    MOST_SECTIONS,
    BrandWork,
    GoalWork,
    Phases,
    Review,
    Screens,
    ScreenView,
    VerificationSection,
)
from makeready.report.html import review_html
from makeready.report.pictures import stored_picture
from makeready.screens.design_file import with_committed
from makeready.screens.table import standing_table
from makeready.store.brands import BrandStore
from makeready.store.builds import BuildStore
from makeready.store.evidence import session_names
from makeready.store.perception import PerceptionStore
from makeready.store.reviews import ReviewStore
from makeready.store.screens import ScreenStore
from makeready.store.session import Session, now
from makeready.store.sources import edited_sources


class Ending(Protocol):
    """The result that ends a build or a loop."""

    next: str
    notes: list[str]
    files: dict[str, str]


async def write_review(engine: Engine, session: str = "default") -> Path:
    """Write the session's review page, and return its path."""
    return await off_loop(_write, Session(engine.workspace, session))


async def attach_review(session: Session, result: Ending) -> None:
    """The work is on record by now, so a page that cannot be written must not cost the caller its result."""
    try:
        result.files["review_page"] = str(await off_loop(_write, session))
    except (MakereadyError, OSError) as error:
        result.notes.append(f"The review page was not written: {error}")
    else:
        result.next += " Give the user files.review_page."


def prepare_review(session: Session) -> None:
    """Encode the pictures that are stored already, so that `attach_review` finds them done."""
    with suppress(MakereadyError, OSError):
        review_html(gather(session))


def _write(session: Session) -> Path:
    return save_page(session, gather(session))


def save_page(session: Session, review: Review) -> Path:
    return ReviewStore(session).save(review_html(review))


def gather(session: Session) -> Review:
    store, table = ReviewStore(session), standing_table(session)
    timeline = Timeline(session, table.views if table else ())
    screens = _screens(session, table) if table else None
    phases = _phases(session, timeline)
    brand, goal = _brand(session, store), _goal(session, store)
    failing = sum(each.row.differences > 0 for each in table.views) if table else 0
    most = max(MOST_SECTIONS, min(failing, MOST_FAILING_SCREENS))
    review = Review(session.name, now(), timeline.proofs(), phases, brand, goal, timeline.decisions, screens, most)
    if not (review.proofs or screens or review.phases or review.brand or review.goal):
        sessions = ", ".join(session_names(session.workspace)[:20]) or "none yet"
        raise MakereadyError(
            f"Session {session.name!r} has nothing to review. Measure a page first, or name another. "
            f"The sessions are: {sessions}."
        )
    return review


def review_of_table(session: Session, table: ScreenTable) -> Review:
    """With nothing else that the session holds."""
    accepted = (x for each in table.views if each.view for x in each.view.accepted)
    decisions = with_committed(session.workspace, Decisions(), accepted)
    return Review(session.name, now(), decisions=decisions, screens=_screens(session, table))


async def drop_views(session: Session, names: Sequence[str]) -> None:
    """Each name is a view's id, or the viewport, comp or target of any number."""
    subjects = [each.subject for each in Timeline(session).proofs()]
    meant = {name: [x.id for x in subjects if name in (x.id, x.viewport, x.comp, x.target)] for name in names}
    if unknown := [name for name, ids in meant.items() if not ids]:
        there = "; ".join(f"{each.id} ({each.comp} at {each.viewport})" for each in subjects[:12]) or "none"
        raise MakereadyError(f"--drop {unknown[0][:80]!r} names no view of session {session.name!r}. It has: {there}.")
    async with session.locked():
        ReviewStore(session).drop(each for ids in meant.values() for each in ids)


def _screens(session: Session, table: ScreenTable) -> Screens:
    def shown(checked: CheckedView) -> ScreenView:
        folder = checked.folder
        thumbnail = stored_picture(ScreenStore(session).picture_path(folder, "thumbnail.png")) if folder else None
        return ScreenView(checked.row, checked.at, checked.view, thumbnail)

    return Screens(list(map(shown, table.views)), causes_of(table.views), table.problems)


def _phases(session: Session, timeline: Timeline) -> Phases | None:
    store = BuildStore(session)
    if not (state := store.state()):
        return None
    spec, gates = store.spec(), standing(session.workspace, store, state)
    regions = {region.id for region in spec.regions} if spec else set()
    return Phases(
        state,
        statuses(state, gates),
        [plate for name, plate in store.plates().items() if name in regions],
        _on_older_page(gates, timeline),
        gates.changed,
    )


def _on_older_page(gates: LedgerState, timeline: Timeline) -> list[Phase]:
    """The review runs every gate on the page again, and each later gate runs the hero's."""
    on_page = {phase: each for phase, each in gates.closed.items() if phase not in ("spec", "plates")}
    last = max(on_page.values(), key=lambda each: each.number, default=None)
    return [
        phase
        for phase, own in on_page.items()
        if last
        and own.outcome == "passed"
        and timeline.saw_older_page(last if phase == "hero" or last.phase == "review" else own)
    ]


def _brand(session: Session, store: ReviewStore) -> BrandWork | None:
    if not BrandStore(session).exists():
        return None
    brand, verifications = BrandStore(session).brand(), dict[tuple[str, str], VerificationSection]()
    histories = [each for each in store.verification_histories() if each.brand == brand.id and each.runs]
    for history in sorted(histories, key=lambda each: -each.runs[-1].run):
        if (key := (history.target, history.viewport)) not in verifications:
            report, picture = store.verification(history.runs[-1].run)
            if report:
                edited = edited_sources(session.workspace, report.sources)
                verifications[key] = VerificationSection(history, report, stored_picture(picture), edited)
    stacks = {role: font_stack(style.stack) for role, style in brand.tokens.type.items()}
    return BrandWork(brand, stacks, stored_picture(store.brand_sheet), list(verifications.values()))


def _goal(session: Session, store: ReviewStore) -> GoalWork | None:
    loops = PerceptionStore(session)
    if not (current := loops.current()):
        return None
    goal, loop = current
    earlier = [each for each in loops.history().loops if each.loop != loop.number]
    if not loop.iterations:
        return GoalWork(goal, loop, None, None, earlier, [])
    report, picture = store.step(loop.iterations[-1].step)
    edited = edited_sources(session.workspace, loop.sources)
    if goal.picture and current_digest(session.workspace, goal.picture.file) != goal.picture.sha256:
        edited.append(goal.picture.file)
    return GoalWork(goal, loop, report, stored_picture(picture), earlier, edited)
