"""Judge the views of the design file's screens, a few screens at a time. What fails in one view stays in its row."""

import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import anyio

from makeready.browser.loaded import recording_sources
from makeready.browser.pool import CONCURRENT_CAPTURES
from makeready.calls.diff_picture import close_ups
from makeready.calls.diff_render import ViewRender, render_of
from makeready.calls.diff_wording import worded_two_ways
from makeready.comp.load import open_comp
from makeready.comp.measured import subject_of
from makeready.comp.score import compare
from makeready.comp.views import OpenView, open_view
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError, StepError
from makeready.imaging.arrays import Pixels, scaled
from makeready.imaging.codec import encode_png
from makeready.judge.verdict import Verdict, judge
from makeready.models.measured import AMBIGUOUS, MISSING_GLYPHS, MeasuredView
from makeready.models.screens import DESIGN_FILE, CheckedView, ScreenRow
from makeready.screens.design_file import DesignFile, Screen
from makeready.screens.table import row_of
from makeready.screens.tracing import side_effects, tokens_of
from makeready.screens.widths import faults_around
from makeready.source.locate import survey
from makeready.source.owners import with_owners
from makeready.store.screens import ScreenStore
from makeready.store.session import now

THUMBNAIL = 240, 150
# An error begins with the argument that it is about. Any other is the page's.
_KEY_OF_ERROR = re.compile(r"(?i)(?:the )?(comp|viewport|selector|ignore|storage_state|wait_for)\b")
logger = logging.getLogger(__name__)
Answer = TypeVar("Answer")


async def for_each(screens: Sequence[Screen], work: Callable[[Screen], Awaitable[Answer]]) -> list[Answer]:
    """Only those that are being worked on hold pages and pictures."""
    answers, waiting = dict[int, Answer](), enumerate(screens)

    async def worker() -> None:
        for at, screen in waiting:
            answers[at] = await work(screen)

    async with anyio.create_task_group() as group:
        for _ in range(CONCURRENT_CAPTURES):
            group.start_soon(worker)
    return [answers[at] for at in sorted(answers)]


@asynccontextmanager
async def open_screen(
    engine: Engine, screen: Screen, *, will_read: bool
) -> AsyncIterator[tuple[dict[int, OpenView], dict[int, MakereadyError]]]:
    """By their places in the screen: the views that opened, and why the others did not."""
    opened, failed = dict[int, OpenView](), dict[int, MakereadyError]()
    async with AsyncExitStack() as stack:
        for at, view in enumerate(screen.views):
            try:
                opening = open_view(engine, "", screen.capture, view, list(opened.values()), will_read)
                opened[at] = await stack.enter_async_context(opening)
            except MakereadyError as error:
                failed[at] = error
        yield opened, failed


async def check_screen(engine: Engine, store: ScreenStore, file: DesignFile, screen: Screen) -> list[CheckedView]:
    checked, failed = dict[int, CheckedView](), dict[int, MakereadyError]()
    stopped = MakereadyError("It met a fault in Makeready itself. The log has it.")
    with recording_sources() as sources:
        try:
            async with open_screen(engine, screen, will_read=True) as (opened, failed):
                await _check_views(engine, store, screen, opened, checked)
        except MakereadyError as error:
            stopped = error
        except Exception:
            logger.exception("Screen %r could not be checked.", screen.name)
    for at, view in enumerate(screen.views):
        if at not in checked:
            why = failed.get(at, stopped)
            key, step = _KEY_OF_ERROR.match(str(why)), why.step if isinstance(why, StepError) else None
            checked[at] = unmeasured = CheckedView(row=row_of(screen, view))
            unmeasured.row.not_measured = [
                f"{file.cite(screen.name, at, key[1].lower() if key else 'target', step)}: {why}"
            ]
            with suppress(MakereadyError):
                comp = await open_comp(engine, view.comp, part=True)
                unmeasured.folder = store.keep_pictures({"thumbnail.png": await off_loop(_thumbnail, comp.pixels)})
    if screen.problems:
        checked[0] = CheckedView(row=ScreenRow(screen=screen.name, comp="", not_measured=screen.problems))
    stamp = {"at": now("microseconds"), "sources": sources | {DESIGN_FILE: file.sha256}}
    return [checked[at].model_copy(update=stamp) for at in sorted(checked)]


async def _check_views(
    engine: Engine, store: ScreenStore, screen: Screen, opened: dict[int, OpenView], checked: dict[int, CheckedView]
) -> None:
    renders, verdicts = {at: await off_loop(render_of, each) for at, each in opened.items()}, dict[int, Verdict]()
    for at, view in opened.items():
        build = view.build
        build = build.masking(build.still.missing_glyphs.boxes) if renders[at].lacks_glyphs else build
        verdicts[at] = await judge(engine.workspace, build, screen.tolerance)
    excused = await worded_two_ways(list(verdicts.values()))
    states = {at: (x.request.target, x.request.steps, x.request.color_scheme) for at, x in opened.items() if not x.part}
    # Hovers and dark themes have the same layout again.
    swept = {at: opened[at].build.comp.viewport.width for at, x in states.items() if x == states[min(states)]}
    for at, verdict in verdicts.items():
        done = await _checked(engine, store, screen, renders[at], verdict, excused)
        if at in swept:
            done.row.usability = await faults_around(verdict.build.page, swept.values())
        checked[at] = done


async def _checked(
    engine: Engine, store: ScreenStore, screen: Screen, render: ViewRender, verdict: Verdict, excused: dict[str, str]
) -> CheckedView:
    page, comp, part = verdict.build.page, render.comp, render.part
    found = [each for each in verdict.differences if each.id not in excused]
    accepted = [each for each in found if screen.acceptance(each)]
    counting = (each for each in found if each not in accepted)
    differences = [each.model_copy(update={"number": number}) for number, each in enumerate(counting, 1)]
    tokens = {}
    if differences:
        around = await survey(page, engine.workspace, verdict.build)
        tokens = await tokens_of(around, verdict, differences)
        differences = await with_owners(around, verdict, differences)
    comparison = await off_loop(compare, comp.pixels, render.pixels, comp.ratio, [])
    view = MeasuredView(
        subject=subject_of(comp, page.target.label, page.capture, part.selector if part else None),
        pixel_ratio=comp.ratio,
        masks=render.masks,
        overall=comparison.overall,
        scores=comparison.scores,
        elements=verdict.elements,
        differences=differences,
        accepted=accepted,
        not_measured=render.moving,
        shortfall=AMBIGUOUS if part and part.rival else MISSING_GLYPHS if render.lacks_glyphs else None,
    )
    row = row_of(screen, render.view, str(comp.viewport))
    row.differences, row.accepted = len(differences), len(accepted)
    row.not_measured = [*filter(None, [view.shortfall]), *render.moving]
    row.state = "not done" if differences or row.not_measured else "done"
    entries, notes = {each.id for each in screen.accepted}, [*page.notes, *verdict.notes]
    notes += [excused[each.id] for each in verdict.differences if each.id in excused]
    notes += [
        f"The acceptance of {x.id} has lapsed: the page has another value." for x in differences if x.id in entries
    ]
    drawings: dict[str, Callable[[], bytes]] = {
        "build.png": lambda: render.png or encode_png(render.real),
        "thumbnail.png": partial(_thumbnail, render.real),
    }
    # Any other can be shown from its own file.
    if comp.layer or comp.origin != "picture" or not comp.content:
        drawings["comp.png"] = partial(encode_png, comp.pixels)
    if differences:
        drawings["differences.png"] = lambda: encode_png(close_ups(comp.pixels, render.real, comp.ratio, differences))
    folder = await off_loop(lambda: store.keep_pictures({name: draw() for name, draw in drawings.items()}))
    effects = side_effects(verdict, differences)
    return CheckedView(row=row, folder=folder, view=view, tokens=tokens, side_effects=effects, notes=notes)


def _thumbnail(pixels: Pixels) -> bytes:
    """Of the top of a long page."""
    top = pixels[: 2 * pixels.shape[1] if pixels.shape[1] < 1000 else pixels.shape[1]]
    return encode_png(scaled(top, min(1, THUMBNAIL[0] / top.shape[1], THUMBNAIL[1] / len(top))))
