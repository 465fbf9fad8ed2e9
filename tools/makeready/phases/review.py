"""The review sheet: every verdict, force and derived plate of a build, on one page."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from makeready.models.phases import BuildState
from makeready.models.plates import PlateRecord
from makeready.phases.ledger import LedgerState, forces, statuses


def review_sheet(state: BuildState, now: LedgerState, plates: Sequence[PlateRecord]) -> str:
    forced = [each for each in state.attempts if each.outcome == "forced"]
    outcome = "FORCED, not passed" if forced else "passed"
    last = state.attempts[-1]
    tally = ", ".join(f"{count} {verdict}" for verdict, count in Counter(last.verdicts.values()).items())
    lines = [
        f"# Review: {f'{now.open} is open' if now.open else outcome}",
        "",
        f"{_text(state.target or '')} against {_text(state.comp)} at {state.viewport}, as of {last.at}.",
        *_table(
            "Gates",
            ("Phase", "Verdict", "Attempts", "Scores"),
            (
                (
                    each.phase,
                    each.state,
                    each.attempts,
                    ", ".join(
                        f"{one.score:.3f}"
                        for one in state.attempts
                        if one.phase == each.phase and one.score is not None
                    ),
                )
                for each in statuses(state, now)
            ),
        ),
        *_table("Open blockers", ("Blocker",), ((each,) for each in (last.blockers if now.open else ()))),
        *_table(
            "Forces",
            ("Phase", "When", "Reason", "What was refused"),
            ((each.phase, each.at, each.reason, " ".join([*each.blockers, *each.waived])) for each in forced),
        ),
        *_table(
            "Plates",
            ("Region", "File", "Provider", "Origin", "Score"),
            (
                (
                    each.region,
                    each.path,
                    each.provider,
                    "derived from the comp" if each.derived else "new artwork",
                    each.score,
                )
                for each in plates
            ),
        ),
        *_table(
            f"Regions: {tally}",
            ("Region", "Verdict"),
            last.verdicts.items(),
        ),
        *_table(
            "Motion",
            ("Element", "Kind", "Properties", "Duration"),
            (
                (
                    each.selector,
                    f"{each.kind} {each.name}",
                    ", ".join(each.properties),
                    "endless" if each.endless else f"{each.milliseconds:g} ms",
                )
                for each in last.motion or (now.closed["motion"].motion if "motion" in now.closed else ())
            ),
        ),
        *_table(
            "Notes",
            ("Note",),
            ((note,) for note in dict.fromkeys(note for each in now.closed.values() for note in each.notes)),
        ),
        *_table(
            "Earlier builds",
            ("Comp", "Started", "Forces"),
            ((each.comp, each.started, len(forces(each))) for each in state.earlier),
        ),
    ]
    return "\n".join([*lines, ""])


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    body = [f"| {' | '.join(_text(str(cell)) for cell in row)} |" for row in rows]
    return [
        "",
        f"## {title}",
        "",
        *([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *body] if body else ["None."]),
    ]


def _text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~]", r"\\\g<0>", " ".join(words.split()))
