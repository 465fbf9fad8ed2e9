"""The motion gate: take stock of what moves, and see that it stops for those who ask."""

import anyio

from makeready.browser.page import LivePage
from makeready.browser.reduced_motion import reload_with_reduced_motion
from makeready.browser.script import page_script
from makeready.browser.still import freeze, reveal_page
from makeready.css.properties import animates_in_place
from makeready.models.base import quoted
from makeready.models.phases import MotionEvidence
from makeready.phases.site import DEEPEST, Report, Site

# The usual reset shortens everything to 0.01 ms or 1 ms.
INSTANT_MS = 20
# A nudge on hover is over before it can be felt as travel.
NUDGE_MS = 300
WATCH_SECONDS = 0.4
_MEND = "Switch it off inside @media (prefers-reduced-motion: reduce)."


@page_script("gates/motions")
async def _find_motions(page: LivePage) -> list[MotionEvidence]:
    """Every animation, transition and playing video."""


@page_script("gates/scripted_motion")
async def _find_moved(page: LivePage) -> list[str]:
    """Selectors of what has moved since the last call."""


async def check_motion(site: Site) -> Report:
    async with site.render() as page:
        usual = await _inventory(page)
        await reload_with_reduced_motion(page)
        reduced = await _inventory(page)
    counts = [
        f"{sum(each.kind == kind for each in usual)} {kind}" for kind in dict.fromkeys(each.kind for each in usual)
    ]
    return Report(
        blockers=[_blocker(each) for each in reduced if _disturbs(each)],
        notes=[f"Motion recorded: {', '.join(counts)}." if usual else "The page has no motion."],
        motion=usual,
    )


async def _inventory(page: LivePage) -> list[MotionEvidence]:
    await reveal_page(page, DEEPEST)
    motions = await _find_motions(page)
    # What still moves once those are frozen is moved by a script.
    await freeze(page)
    await _find_moved(page)
    moving: set[str] | None = None
    for _ in range(2):
        await anyio.sleep(WATCH_SECONDS)
        moved = set(await _find_moved(page))
        moving = moved if moving is None else moving & moved
        if not moving:
            break
    return motions + [MotionEvidence(selector=name, kind="script", endless=True) for name in sorted(moving or ())]


def _disturbs(motion: MotionEvidence) -> bool:
    if motion.kind in ("video", "script"):
        return True
    travels = not all(map(animates_in_place, motion.properties))
    if motion.kind == "transition":
        return travels and motion.milliseconds > NUDGE_MS
    return motion.milliseconds > INSTANT_MS and (travels or motion.endless)


def _blocker(motion: MotionEvidence) -> str:
    start = f"Under prefers-reduced-motion, {quoted(motion.selector)}"
    if motion.kind in ("video", "script"):
        doing = "plays by itself" if motion.kind == "video" else "is kept moving by a script"
        return f'{start} {doing}. Start it only if matchMedia("(prefers-reduced-motion: no-preference)") matches.'
    name = f" {quoted(motion.name)}" * bool(motion.name)
    pace = f"{motion.milliseconds:.0f} ms{', without end' * motion.endless}"
    return f"{start} still has its {motion.kind}{name} of {quoted(', '.join(motion.properties))} ({pace}). {_MEND}"
