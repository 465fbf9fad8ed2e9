"""Write the comp's words into the pages, so that styles are solved for them."""

from collections.abc import Iterator
from itertools import groupby

from makeready.browser.repair_scripts import reword
from makeready.models.repair import WORDS, Edit
from makeready.page.snapshot import PageWord, Snapshot
from makeready.repair.direct import describe
from makeready.repair.judged import JudgedView, JudgedViews

Span = tuple[int, int, str]
"""The first and last word, and what takes their place."""


async def rewordings(views: JudgedViews) -> dict[str, Edit]:
    """By the id of the difference that each mends."""
    edits: dict[str, Edit] = {}
    own = {each: _asked(views, each) for each in views.judged}
    for judged, asked in own.items():
        page, spans = judged.build.page, [span for *_, span in asked]
        taken = {_run_of(judged.view.snapshot, first)[0].id for first, *_ in spans}
        # The source has one text for all screens.
        for other, (*_, span) in ((x, y) for x in own if x is not judged for y in own[x]):
            for start, twin in _twins(span, other.view.snapshot, judged.view.snapshot):
                spans += [twin] * (start not in taken)
                taken.add(start)
        if spans:
            texts, names = await reword(page, spans), await describe(page, ([node] for _, node, _ in asked))
            for (key, *_), (before, after), name in zip(asked, texts, names, strict=False):
                current, value = before.strip(), " ".join(after.split())
                edits[key] = Edit(selector=name, subject=name, property=WORDS, current=current, value=value)
    for judged in views.judged if edits else ():
        judged.css, judged.verdicts = None, {}
    return edits


def _asked(views: JudgedViews, judged: JudgedView) -> list[tuple[str, int, Span]]:
    told = zip(judged.verdict.differences, judged.verdict.discrepancies, strict=True)
    return [
        (x.id, y.nodes[0], y.first.rewording) for x, y in told if y.first.rewording and x.id not in views.left_alone
    ]


def _run_of(snapshot: Snapshot, word: int) -> list[PageWord]:
    run = next(each.run for each in snapshot.words if each.id == word)
    return [each for each in snapshot.words if each.run == run]


def _twins(span: Span, home: Snapshot, other: Snapshot) -> Iterator[tuple[int, Span]]:
    """The same words in the other view, with the first of their text node, if only one in each view says that."""
    ours = _run_of(home, span[0])
    here, there = (
        [run for _, words in groupby(x.words, key=lambda y: y.run) if _said(run := list(words)) == _said(ours)]
        for x in (home, other)
    )
    for first, *_ in there if len(here) == len(there) == 1 else ():
        yield first.id, (span[0] + first.id - ours[0].id, span[1] + first.id - ours[0].id, span[2])


def _said(words: list[PageWord]) -> list[str]:
    return [each.text for each in words]
