"""Gather what a session has stored, and write its review page. Nothing is measured here."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from makeready.comp.sources.export import ORIGINS
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.imaging.codec import png_size
from makeready.models.comp_diff import CompDiffResult
from makeready.phases.ledger import standing, statuses
from makeready.report.contents import BrandWork, GoalWork, Phases, Picture, Proof, Review, Shot, VerificationSection
from makeready.report.html import review_html
from makeready.store.brands import BrandStore
from makeready.store.builds import BuildStore
from makeready.store.cache import shown_path
from makeready.store.changes import digest
from makeready.store.diffs import DiffStore
from makeready.store.evidence import session_names
from makeready.store.perception import PerceptionStore
from makeready.store.reviews import ReviewStore
from makeready.store.session import Session, now

MOST_SERIES = 6


class Ending(Protocol):
    """The result that ends a build or a loop."""

    next: str
    notes: list[str]
    files: dict[str, str]


class _Series(NamedTuple):
    comp: str
    comp_sha256: str
    target: str
    viewport: str


class _Measurement(NamedTuple):
    at: str
    label: str
    score: float
    picture: Path
    run: int | None = None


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


def _write(session: Session) -> Path:
    store = ReviewStore(session)
    review = Review(
        session.name, now(), _proofs(session, store), _phases(session), _brand(session, store), _goal(session, store)
    )
    if not (review.proofs or review.phases or review.brand or review.goal):
        sessions = ", ".join(session_names(session.workspace)[:20]) or "none yet"
        raise MakereadyError(
            f"Session {session.name!r} has nothing to review. Measure a page first, or name another. "
            f"The sessions are: {sessions}."
        )
    return store.save(review_html(review))


def _picture(path: Path) -> Picture | None:
    """None for one that was pruned, or cut short by a power cut."""
    with suppress(FileNotFoundError):
        if size := png_size(content := path.read_bytes()):
            return Picture(path, digest(content), size)
    return None


def _comp(session: Session, series: _Series) -> Picture | None:
    with suppress(MakereadyError):
        if shown := _picture(shown_path(session.workspace, series.comp_sha256, series.viewport)):
            return shown
        path = session.workspace.input_file(series.comp, "comp")
        if digest(path.read_bytes()) == series.comp_sha256 and path.suffix.lower() not in ORIGINS:
            return Picture(path, series.comp_sha256, None)
    return None


def _proofs(session: Session, store: ReviewStore) -> list[Proof]:
    """comp_diff's runs and the gates' attempts share a timeline. The series that was measured last comes first."""
    timelines: dict[_Series, list[_Measurement]] = {}
    for run in DiffStore(session).history().runs:
        timelines.setdefault(_Series(run.comp, run.comp_sha256, run.target, run.viewport), []).append(
            _Measurement(run.at, f"run {run.run}", run.overall, store.diff_build(run.run), run.run)
        )
    if build := BuildStore(session).state():
        comp_sha256 = target = ""
        for each in build.attempts:
            comp_sha256, target = each.basis.get("the comp", comp_sha256), each.basis.get("the target", target)
            if each.verdicts and each.score is not None:
                timelines.setdefault(_Series(build.comp, comp_sha256, target, build.viewport), []).append(
                    _Measurement(each.at, f"{each.phase} gate", each.score, store.gate_build(each.number))
                )
    for timeline in timelines.values():
        timeline.sort(key=lambda each: each.at)
    latest = sorted(timelines, key=lambda series: timelines[series][-1].at)[::-1][:MOST_SERIES]
    return [proof for series in latest if (proof := _proof(session, series, timelines[series])).shots]


def _proof(session: Session, series: _Series, timeline: list[_Measurement]) -> Proof:
    def report(each: _Measurement) -> CompDiffResult | None:
        return DiffStore(session).report(each.run) if each.run else None

    def heatmap(each: _Measurement) -> Picture | None:
        return _picture(ReviewStore(session).diff_heatmap(each.run)) if each.run else None

    runs = [each for each in timeline if each.run]
    chosen = {timeline[0], max(reversed(timeline), key=lambda each: each.score), *runs[:1], *runs[-1:], timeline[-1]}
    shots = [
        Shot(each.label, each.score, picture, heatmap(each), report(each))
        for each in timeline
        if each in chosen and (picture := _picture(each.picture)) is not None
    ]
    scores = [(each.label.removesuffix(" gate"), each.score) for each in timeline]
    return Proof(series.comp, series.target, series.viewport, _comp(session, series), shots, scores)


def _phases(session: Session) -> Phases | None:
    store = BuildStore(session)
    if not (state := store.state()):
        return None
    spec = store.spec()
    regions = {region.id for region in spec.regions} if spec else set()
    return Phases(
        state,
        statuses(state, standing(session.workspace, store, state)),
        [each for each in state.attempts if each.outcome == "forced"],
        [plate for name, plate in store.plates().items() if name in regions],
    )


def _brand(session: Session, store: ReviewStore) -> BrandWork | None:
    if not BrandStore(session).exists():
        return None
    brand, verifications = BrandStore(session).brand(), []
    histories = [each for each in store.verification_histories() if each.brand == brand.id and each.runs]
    for history in sorted(histories, key=lambda each: -each.runs[-1].run)[:MOST_SERIES]:
        report, picture = store.verification(history.runs[-1].run)
        if report:
            verifications.append(VerificationSection(history, report, _picture(picture)))
    return BrandWork(brand, _picture(store.brand_sheet), verifications)


def _goal(session: Session, store: ReviewStore) -> GoalWork | None:
    loops = PerceptionStore(session)
    if not (current := loops.current()):
        return None
    goal, loop = current
    earlier = [each for each in loops.history().loops if each.loop != loop.number]
    if not loop.iterations:
        return GoalWork(goal, loop, None, None, earlier)
    report, picture = store.step(loop.iterations[-1].step)
    return GoalWork(goal, loop, report, _picture(picture), earlier)
