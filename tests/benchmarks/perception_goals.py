"""Are worded goals right on real pages? Run as `python -m tests.benchmarks.perception_goals [SITE ...]`.

Each assertion of a right phrase must hold. A wrong phrase counts once, and must fail an assertion. A phrase that
is not wholly understood is a miss either way. No wrong description may reach the score that converges.
"""

import sys
import tempfile
from pathlib import Path

import anyio
import yaml

from makeready import Engine
from makeready.models.base import CaptureArguments
from makeready.models.perception_step import PerceptionStepRequest
from makeready.perception.checks import judge
from makeready.perception.critic import BlockedError
from makeready.perception.goals import goal_of
from makeready.perception.measure import open_scorer
from makeready.perception.rubric import assertions_of
from makeready.perception.scoring import CONVERGED, Score
from makeready.perception.wording import compile_words
from tests.benchmarks.corpus import load_sites, serve

DESCRIPTIONS = yaml.safe_load(Path(__file__).with_name("goal_descriptions.yaml").read_bytes())
SITES = load_sites() + load_sites(Path(__file__).with_name("goal_sites.json"))
BAR = 0.9


def scored(view, words):
    spec, strange = compile_words(words)
    assertions = assertions_of(spec)
    return Score(assertions, [judge(view, each) for each in assertions]), strange


def marks_for(view, phrase, is_right):
    score, strange = scored(view, phrase)
    marks = [each.holds for each in score.outcomes] if is_right else [bool(score.failing)]
    marks += [False] * bool(strange or not marks)
    if not all(marks):
        at_fault = score.failing if is_right else range(len(score.assertions))
        print(f"  {'right' if is_right else 'wrong'} {phrase!r}: {[score.gap(at) for at in at_fault]} {strange or ''}")
    return marks


async def main(only):
    marks, rights, wrongs = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        async with Engine(folder) as engine:
            goal = await goal_of(engine, PerceptionStepRequest(target="", goal="a header"))
            for site in (each for each in SITES if not only or each.name in only):
                with serve(site.folder()) as origin:
                    for page, said in DESCRIPTIONS[site.name].items():
                        print(site.name, page)
                        try:
                            async with open_scorer(engine, goal, f"{origin}/{page}", CaptureArguments()) as scorer:
                                view = scorer.first.view
                        except BlockedError as error:
                            print(f"  blocked, and so not counted: {error.problems}")
                            continue
                        for kind, totals in (("right", rights), ("wrong", wrongs)):
                            marks += [mark for each in said[kind] for mark in marks_for(view, each, kind == "right")]
                            totals.append(scored(view, ", ".join(said[kind]))[0].aggregate)
                        print(f"  aggregates: right {rights[-1]:.2f}, wrong {wrongs[-1]:.2f}")
    print(f"as they should be: {sum(marks)}/{len(marks)} = {sum(marks) / len(marks):.1%} (bar {BAR:.0%})")
    print(f"right descriptions that converge: {sum(each >= CONVERGED for each in rights)}/{len(rights)}")
    print(f"wrong descriptions that converge: {sum(each >= CONVERGED for each in wrongs)}/{len(wrongs)} (bar 0)")
    return sum(marks) >= BAR * len(marks) and max(wrongs) < CONVERGED


if __name__ == "__main__":
    sys.exit(not anyio.run(main, sys.argv[1:]))
