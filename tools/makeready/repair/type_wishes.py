"""What size, weight, tracking and face the comp's text has, element by element."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from makeready.comp.fonts import Face, available_faces
from makeready.comp.lettering import SAME_GLYPHS, Lettering, Sample, fit_lettering, rate_letterings
from makeready.models.geometry import Box
from makeready.repair.pairing import letters
from makeready.repair.placing import Placed
from makeready.repair.restyle import Wish
from makeready.repair.survey import Survey, breaks_here, breaks_there
from makeready.repair.workbench import Workbench
from makeready.store.workspace import Workspace

SAMPLE_LETTERS = 26
MOST_SAMPLES = 4
CERTAIN = 0.988
# What another face must gain in likeness over the best that the page's own can do.
OTHER_FACE_GAIN = 0.04
POOREST_FIT = 0.5


@dataclass(frozen=True)
class TypeVerdict:
    """The lettering that the comp has for elements that look alike on the page."""

    nodes: list[int]
    lettering: Lettering
    likeness: float
    case: str | None = None
    face: Face | None = None
    """The closest face, if it is not the page's."""
    face_size: float = 0


class TypeReader:
    def __init__(self, bench: Workbench, workspace: Workspace) -> None:
        self._bench, self._workspace = bench, workspace
        self._faces: list[Face] | None = None
        self._solved: dict[Lettering, list[Lettering]] = {}
        self._settled: set[tuple[int, Lettering]] = set()

    async def verdicts(self, survey: Survey) -> list[TypeVerdict]:
        """For the text whose glyphs are not the comp's."""
        found = []
        for nodes, samples, case in _groups(survey):
            start = survey.scene.nodes[nodes[0]].font
            if (nodes[0], start) in self._settled or not self._bench.has_time:
                continue
            verdict = await self._judge(nodes, start, samples, survey.faithful)
            # The page's own pixels may already be more like the comp's than any drawing is.
            seen = [each.likeness for node in nodes for each in survey.placed_within(node) if each.word.node == node]
            if verdict and verdict.likeness < np.mean(seen) - 0.005:
                verdict = None
            if verdict or case:
                found.append(replace(verdict or TypeVerdict(nodes, start, 0), case=case))
            self._settled.add((nodes[0], verdict.lettering if verdict else start))
        return found

    async def _judge(
        self, nodes: list[int], start: Lettering, samples: list[Sample], faithful: bool
    ) -> TypeVerdict | None:
        page, comp = self._bench.page, self._bench.build.comp
        tried = [start, *self._solved.setdefault(start, [])]
        rated = dict(zip(tried, await rate_letterings(page, comp, samples, tried), strict=True))
        if rated[start] >= 0.995:
            return None

        async def consider(chosen: Sequence[Sample], families: Sequence[str]) -> None:
            fits = await fit_lettering(page, comp, chosen, families)
            fresh = [each for found in fits for fit in found[:3] for each in _variants(fit.lettering, start)]
            fresh = [each for each in dict.fromkeys(fresh) if each not in rated]
            rated.update(zip(fresh, await rate_letterings(page, comp, samples, fresh) if fresh else [], strict=True))

        for chosen in (samples[:1], samples[1:3]):
            if max(rated.values()) < CERTAIN and chosen:
                await consider(chosen, [])
        if max(rated.values()) < SAME_GLYPHS and len(samples[0].text) >= 4:
            self._faces = self._faces or await available_faces(page, self._workspace)
            await consider(samples[:1], [face.css for face in self._faces])

        def worth(lettering: Lettering) -> float:
            changes = (
                (lettering.size != start.size)
                + 2 * (lettering.tracking != start.tracking)
                + (lettering.weight != start.weight)
            )
            odd = bool(lettering.size % 0.5) + bool(round(lettering.tracking * 100) % 10)
            return (
                rated[lettering]
                - 0.003 * changes
                - 0.0015 * odd * (lettering != start)
                - OTHER_FACE_GAIN * (lettering.family != start.family)
            )

        best = max(rated, key=worth)
        needed = (
            0.003 + 0.06 / sum(len(each.text) for each in samples) if faithful and rated[best] >= SAME_GLYPHS else 0.04
        )
        if rated[best] - rated[start] < needed or rated[best] < POOREST_FIT:
            return (
                TypeVerdict(nodes, start, rated[start])
                if rated[start] < SAME_GLYPHS and len(samples[0].text) >= 8
                else None
            )
        face_size = best.size
        self._solved[start].append(best)
        face = next((each for each in self._faces or () if each.css == best.family != start.family), None)
        if face and face.origin == "workspace":
            # The page cannot draw it until it loads the file, so the patch does the best that the page's own can.
            best = max((each for each in rated if each.family == start.family), key=worth)
        return TypeVerdict(nodes, best, rated[best], face=face, face_size=face_size)


def _variants(fit: Lettering, start: Lettering) -> Iterator[Lettering]:
    """A fit to one sample trades size against tracking. Its rounder neighbors may do better on all of them."""
    yield fit
    # At the page's own size, tracking makes up for about half an em of each letter.
    traded = fit.tracking + (fit.size - start.size) / 2
    if abs(fit.size - start.size) <= 1:
        yield from (
            replace(fit, size=start.size, tracking=round(each, 2))
            for each in (round(traded * 2) / 2, round(traded, 1), traded)
        )
    for size in (fit.size, round(fit.size), round(fit.size * 2) / 2):
        for tracking in (start.tracking, 0, round(fit.tracking * 2) / 2, round(fit.tracking, 1)):
            yield replace(fit, size=size, tracking=tracking)


def _groups(survey: Survey) -> Iterator[tuple[list[int], list[Sample], str | None]]:
    """Doubtful elements of one kind whose words are alike too wide or too narrow, with the best samples of them."""
    by_node: dict[int, list[Placed]] = {}
    for each in survey.placed.values():
        by_node.setdefault(each.word.node, []).append(each)
    groups: list[tuple[object, float, list[int], list[list[Placed]]]] = []
    for node_id, words in by_node.items():
        node = survey.scene.nodes[node_id]
        stretches = list(_stretches(words, survey.frame))
        if not stretches or not _is_doubtful(words, survey.faithful):
            continue
        kind = node.font, node.tag, node.classes, node.color, _case(words)
        spread = sum(Box.around(each.there for each in line).width for line in stretches) / sum(
            sum(each.word.box.width for each in line) + 0.28 * node.font.size * (len(line) - 1) for line in stretches
        )
        reach = 0.03 + 2.5 / max(sum(each.word.box.width for line in stretches for each in line), 10)
        group = next((each for each in groups if each[0] == kind and abs(each[1] - spread) < reach + 0.02), None)
        if group is None:
            groups.append(group := (kind, spread, [], []))
        group[2].append(node_id)
        group[3].extend(stretches)
    for _, _, nodes, stretches in sorted(groups, key=lambda group: -sum(map(len, group[3]))):
        case = _case([each for line in stretches for each in line])
        samples = []
        for line in stretches:
            texts = [each.partner.text if case and each.partner else each.word.text for each in line]
            text = "".join(text + " " * (not text.endswith("-") or len(text) == 1) for text in texts).strip()
            samples.append(Sample(text, Box.around(each.there for each in line), survey.scene.nodes[nodes[0]].font))
        yield nodes, sorted(samples, key=lambda sample: -len(sample.text))[:MOST_SAMPLES], case


def _is_doubtful(words: Sequence[Placed], faithful: bool) -> bool:
    likeness = np.average([each.likeness for each in words], weights=[len(each.word.text) for each in words])
    creep = [
        abs(other.dx - one.dx)
        for one, other in pairwise(words)
        if other.word.id == one.word.id + 1 and not breaks_here(one, other) and not breaks_there(one, other)
    ]
    return bool(likeness < (CERTAIN if faithful else SAME_GLYPHS) or (creep and np.median(creep) > 0.4))


def _stretches(words: Sequence[Placed], frame: Box) -> Iterator[list[Placed]]:
    """Runs of words that follow each other in one line of the comp, were read whole, and say the same."""
    line: list[Placed] = []
    for each in words:
        partner = each.partner
        usable = (
            partner
            and not partner.rough
            and partner.box.bottom < frame.bottom - 1
            and _reads_as(each.word.text, partner.text)
        )
        last = line[-1].partner if line else None
        follows = (
            partner
            and last
            and partner.line is last.line
            and partner.place == last.place + 1
            and each.word.id == line[-1].word.id + 1
        )
        if line and not (usable and follows and sum(len(word.word.text) for word in line) < SAMPLE_LETTERS):
            yield line
            line = []
        if usable:
            line.append(each)
    if line:
        yield line


def _reads_as(ours: str, theirs: str) -> bool:
    return letters(ours) == letters(theirs) and (ours[0].isalnum(), ours[-1].isalnum()) == (
        theirs[0].isalnum(),
        theirs[-1].isalnum(),
    )


def _case(words: Sequence[Placed]) -> str | None:
    """The text-transform that would give the comp's capitals, if the page's differ."""
    ours = "".join(each.word.text for each in words if each.partner and not each.exact)
    theirs = "".join(each.partner.text for each in words if each.partner and not each.exact)
    # Letters whose two cases differ in shape, which OCR does not confuse.
    telling = [sum(letter in "abdefghnqrt" for letter in text) for text in (ours, theirs)]
    if telling[0] >= 2 and theirs.isupper():
        return "uppercase"
    return "none" if telling[1] >= 2 and ours.isupper() else None


def type_wishes(survey: Survey, verdicts: Sequence[TypeVerdict]) -> list[list[Wish]]:
    """One list for each property that is wrong somewhere, in the order in which to settle them."""
    wanted = {node: verdict for verdict in verdicts for node in verdict.nodes}
    exact = {each.word.node for each in survey.placed.values() if each.exact or not survey.faithful}
    columns: dict[str, list[Wish]] = {}
    for node in (survey.scene.nodes[each] for each in sorted(exact | wanted.keys())):
        verdict = wanted.get(node.id)
        font = verdict.lettering if verdict else node.font
        loose = verdict is not None and verdict.likeness < SAME_GLYPHS
        slot, weight = (node.id, ""), len(survey.scene.words_within[node.id]) * (verdict.likeness if verdict else 1)
        family = (
            font.family
            if font.family == node.font.family
            else f"{font.family}, {_generic(font.family, node.font.family)}"
        )
        for wish in (
            Wish(slot, "text-transform", (verdict and verdict.case) or node.transform),
            Wish(slot, "font-family", family, weight=weight),
            Wish(slot, "font-style", "italic" if font.italic else "normal"),
            Wish(slot, "font-weight", str(round(font.weight)), weight=weight),
            Wish(slot, "font-size", font.size, 0.04 * font.size if loose else 0.21, weight),
            Wish(slot, "letter-spacing", font.tracking, 0.012 * font.size if loose else 0.06, weight),
        ):
            columns.setdefault(wish.property, []).append(wish)
    return list(columns.values())


def _generic(family: str, stack: str) -> str:
    name = family.lower()
    if "mono" in name or "serif" in name or "sans" in name:
        return "monospace" if "mono" in name else "sans-serif" if "sans" in name else "serif"
    return stack.rpartition(",")[2].strip()
