"""Sort a session's runs and gates into series, each of one subject, and tell which saw an older page."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from makeready.comp.sources.export import ORIGINS, current_digest
from makeready.errors import MakereadyError
from makeready.imaging.arrays import channel_step
from makeready.imaging.codec import decode_own
from makeready.imaging.errors import VISIBLE_STEP
from makeready.models.measured import Measured, MeasuredView, PictureKind, Subject, of_view, picture_name
from makeready.models.phases import Attempt
from makeready.models.screens import CheckedView
from makeready.report.contents import Proof, Shot
from makeready.report.outcomes import shortfalls
from makeready.report.pictures import StoredPicture, stored_picture
from makeready.screens.design_file import with_committed
from makeready.store.builds import BuildStore
from makeready.store.cache import shown_path
from makeready.store.changes import digest
from makeready.store.corrections import corrections_for
from makeready.store.decisions import read_decisions
from makeready.store.diffs import DiffStore
from makeready.store.reviews import ReviewStore
from makeready.store.screens import ScreenStore
from makeready.store.session import Session
from makeready.store.sources import edited_sources

# Two renders of one page may differ in so many pixels.
RENDER_NOISE = 12


@dataclass(frozen=True, eq=False)
class _Entry:
    """One view of a run or of a gate's attempt."""

    measured: Measured
    view: MeasuredView
    file: Callable[[str], Path]
    """The path of one of its pictures."""
    run: int | None = None
    """Of comp_diff."""
    attempt: Attempt | None = None

    @property
    def label(self) -> str:
        return f"{self.attempt.phase} gate" if self.attempt else f"run {self.run}" if self.run else "check"

    def path(self, kind: PictureKind) -> Path:
        return self.file(picture_name(kind, self.view.number))

    def picture(self, kind: PictureKind) -> StoredPicture | None:
        return stored_picture(self.path(kind), self.view.rows)


class Timeline:
    """comp_diff's runs, the present build's gates and the last check of each screen, oldest first."""

    def __init__(self, session: Session, checked: Sequence[CheckedView] = ()) -> None:
        self._session, self._store, self._checked = session, ReviewStore(session), checked
        self._dropped = self._store.dropped()
        self._runs = list(self._store.measured_runs())
        views = [*(x for _, each in self._runs for x in each.views), *(each.view for each in checked if each.view)]
        accepted = (x for each in views for x in each.accepted)
        self.decisions = with_committed(session.workspace, read_decisions(session), accepted)
        self._entries = sorted(self._all(), key=lambda each: each.measured.at)

    def _all(self) -> Iterator[_Entry]:
        diffs, builds = DiffStore(self._session), BuildStore(self._session)
        for run, measured in self._runs:
            for view in measured.views:
                # An acceptance may have been taken back in a call about another comp.
                reopened = [each for each in view.accepted if not self.decisions.acceptance(each)]
                after = max((each.number for each in view.differences), default=0)
                view.differences += [x.model_copy(update={"number": n}) for n, x in enumerate(reopened, after + 1)]
                view.accepted = [each for each in view.accepted if each not in reopened]
            yield from (_Entry(measured, view, partial(diffs.folders.path, run), run) for view in measured.views)
        for attempt, measured in self._store.measured_gates():
            file = partial(builds.attempts.path, attempt.number)
            yield from (_Entry(measured, view, file, attempt=attempt) for view in measured.views)
        for each in self._checked:
            if each.view and each.folder:
                file = partial(ScreenStore(self._session).picture_path, each.folder)
                yield _Entry(Measured(at=each.at, views=[each.view], sources=each.sources), each.view, file)

    def proofs(self) -> list[Proof]:
        """The series that were measured last come first, and those of one call in its order.

        Of the screens' views, those that match come last, since only so many have pictures.
        """
        series: dict[Subject, list[_Entry]] = {}
        for each in self._entries:
            series.setdefault(each.view.subject, []).append(each)
        in_call = sorted(series.values(), key=lambda each: (each[-1].view.number, each[-1].view.rows or ()))
        places = {each.view.subject: at for at, each in enumerate(self._checked) if each.view}

        def rank(proof: Proof) -> tuple[bool, int]:
            is_idle = proof.is_dropped or (proof.is_in_table and not shortfalls(proof.shots[-1], None))
            return is_idle, places[proof.subject] if proof.is_in_table else -1

        return sorted(map(self._proof, sorted(in_call, key=lambda each: each[-1].measured.at, reverse=True)), key=rank)

    def saw_older_page(self, attempt: Attempt) -> bool:
        own = (each for each in self._entries if each.attempt and each.attempt.number == attempt.number)
        return any(self._is_superseded(each) or self._edited(each) for each in own)

    def _proof(self, series: list[_Entry]) -> Proof:
        last, runs = series[-1], [each for each in series if not each.attempt]
        best = max(reversed(series), key=lambda each: each.view.overall)
        chosen, subject = {series[0], best, *runs[:1], *runs[-1:], last}, last.view.subject
        shots = {each: self._shot(each) for each in series if each in chosen}
        # A gate is more lenient than comp_diff, and does not overrule it on the same page.
        still_holds = runs and runs[-1] is not last and not self._shows_change(runs[-1], last)
        newest = [each.view.subject for each in self._entries if each.view.subject.comp == subject.comp][-1]
        is_dropped = self._dropped.get(subject.id, "") > last.measured.at
        return Proof(
            subject=subject,
            comp=last.picture("comp") or self._comp(last),
            shots=[shot for each, shot in shots.items() if shot.build or each is last],
            scores=[(each.label.removesuffix(" gate"), each.view.overall) for each in series],
            threshold=runs[-1].measured.threshold if runs else None,
            stricter=shots[runs[-1]] if still_holds else None,
            is_superseded=newest.comp_sha256 != subject.comp_sha256 or self._is_superseded(last),
            is_comp_current=current_digest(self._session.workspace, subject.comp) == subject.comp_sha256,
            edited=self._edited(last),
            corrections=corrections_for(self._session.workspace, subject.comp_sha256),
            is_dropped=is_dropped and (last.run or last.attempt) is not None,
            is_in_table=not (last.run or last.attempt),
        )

    def _shot(self, entry: _Entry) -> Shot:
        shot = Shot(entry.label, entry.measured, entry.view, entry.picture("build"), entry.picture("repaired"))
        if not entry.run:
            return replace(shot, attempt=entry.attempt)
        heatmap = stored_picture(entry.file(of_view("heatmap.png", entry.view.number)))
        report = DiffStore(self._session).report(entry.run) if entry.view.number == 1 else None
        return replace(shot, heatmap=heatmap, report=report)

    def _comp(self, entry: _Entry) -> StoredPicture | None:
        workspace, subject = self._session.workspace, entry.view.subject
        with suppress(MakereadyError):
            if shown := stored_picture(shown_path(workspace, subject.comp_sha256, subject.viewport), entry.view.rows):
                return shown
            path = workspace.input_file(subject.comp, "comp")
            if digest(path.read_bytes()) == subject.comp_sha256 and path.suffix.lower() not in ORIGINS:
                return StoredPicture(path, subject.comp_sha256, None, entry.view.rows)
        return None

    def _edited(self, entry: _Entry) -> list[str]:
        return edited_sources(self._session.workspace, entry.measured.sources)

    def _is_superseded(self, entry: _Entry) -> bool:
        """Whether the same view, in whichever extent, was measured later and looked different."""
        view = entry.view.subject.model_dump(exclude={"extent"})
        alike = [each for each in self._entries if each.view.subject.model_dump(exclude={"extent"}) == view]
        return alike[-1].measured is not entry.measured and self._shows_change(entry, alike[-1])

    def _shows_change(self, earlier: _Entry, later: _Entry) -> bool:
        one, other = stored_picture(earlier.path("build")), stored_picture(later.path("build"))
        if not one or not other:
            return True
        masks = (mask.scaled(later.view.pixel_ratio).rounded() for each in (earlier, later) for mask in each.view.masks)
        return one != other and _differ(one, other, tuple(tuple(map(int, each.edges)) for each in masks))


@lru_cache(maxsize=32)
def _differ(one: StoredPicture, other: StoredPicture, masks: tuple[tuple[int, ...], ...]) -> bool:
    """As far down as both reach."""
    first, second = decode_own(one.path.read_bytes()), decode_own(other.path.read_bytes())
    if first.shape[1] != second.shape[1]:
        return True
    changed = channel_step(first[: len(second)], second[: len(first)]) > VISIBLE_STEP
    for left, top, right, bottom in masks:
        changed[max(0, top) : max(0, bottom), max(0, left) : max(0, right)] = False
    return int(changed.sum()) > RENDER_NOISE
