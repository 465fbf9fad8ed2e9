"""Where the comp says other things than the page: other words, words that it alone has, and words that it lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from statistics import median

import cv2
import numpy as np

from makeready.browser.page import LivePage
from makeready.imaging.arrays import Plane
from makeready.imaging.registration import Pose, Template, search, softened
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import TWIN, PlacedWord
from makeready.judge.quantities.truncation import truncation
from makeready.judge.redrawn import Redrawn
from makeready.judge.scene import model_of
from makeready.judge.specimens import Specimen, draw_specimens
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.page.snapshot import Lettering, PageWord
from makeready.words.pairing import CompWord
from makeready.words.text import is_filler, joined, skeleton, spelled

# OCR's confidence from which a word is believed where no drawing backs it, and from which it may be written.
BELIEVED, SURE = 0.85, 0.97
MOST_TESTED = 60
DRAWN_ALIKE = 0.97
# The share of the page's word's misfit that OCR's reading may leave, and the likeness that it must gain at least.
BETTER_FIT, LEAST_GAIN = 0.65, 0.006
# In pixels of the comp: lower letters cannot be read.
LEAST_LEGIBLE = 6
QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
CASES = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.capitalize}


@dataclass
class Wording:
    measurements: list[Measurement] = field(default_factory=list)
    void: set[int] = field(default_factory=set)
    """Blocks whose words are not the comp's, so that their extent says nothing."""
    missing: list[list[CompWord]] = field(default_factory=list)
    invented: list[list[PageWord]] = field(default_factory=list)


async def misspelt(page: LivePage, pairs: Pairs) -> set[int]:
    """Both spellings are drawn over the comp's ink. A misreading fits worse than the page's word, or no better."""
    doubted = [each for each in pairs.words.values() if _may_differ(pairs, each)]
    doubted = sorted(doubted, key=lambda each: each.likeness)[:MOST_TESTED]
    lines = []
    for each in doubted:
        font = pairs.scene.snapshot.nodes[each.word.node].font
        own = [x.stretch for x in pairs.by_node[each.word.node] if x.likeness and x not in doubted]
        size = font.size * median(own or [1 if each.likeness > 0.9 else _height_ratio(each)])
        lines += [
            (text, replace(font, size=size)) for text in (each.word.text, each.partner.text if each.partner else "")
        ]
    drawn = await _drawn(page, pairs, lines)
    found = {each.word.id for words in pairs.by_node.values() if _has_other_case(words) for each in words}
    for each, specimens in zip(doubted, zip(drawn[::2], drawn[1::2], strict=True), strict=True):
        ours, theirs = (_likeness(pairs, each, specimen, specimens, pairs.scene.comp_luma) for specimen in specimens)
        is_read = each.partner is not None and each.partner.confidence >= BELIEVED
        if _is_better(theirs, ours) and (theirs > 0.93 or is_read) and not _page_reads_alike(pairs, each, specimens):
            found.add(each.word.id)
    return found


def _is_better(likeness: float, other: float) -> bool:
    return likeness - other > LEAST_GAIN and 1 - likeness < BETTER_FIT * (1 - other)


def _page_reads_alike(pairs: Pairs, word: PlacedWord, specimens: Sequence[Specimen]) -> bool:
    """Whether the page too shows the comp's spelling: it may cover or cut the word, or generate quotes around it."""
    assert word.partner
    if abs(word.stretch - 1) > 0.1:
        around = islice(pairs.scene.snapshot.lineage(word.word.node), 2)
        is_quoted = word.partner.text.strip(QUOTES) == word.word.text.strip(QUOTES)
        return is_quoted and any(each.pseudos or each.tag == "q" for each in around)
    across, down = word.shifts[:2]
    here = replace(
        word, baseline=word.word.baseline, partner=replace(word.partner, box=word.partner.box.moved(-across, -down))
    )
    ours, theirs = (_likeness(pairs, here, each, specimens, pairs.scene.page_luma) for each in specimens)
    return _is_better(theirs, ours)


async def confirm_readings(page: LivePage, pairs: Pairs) -> None:
    """A word that OCR doubts is sure once it fits the comp's ink, drawn in the type of the word in its place."""
    unmatched = [each for each in pairs.scene.words if _is_unmatched(pairs, each)][:MOST_TESTED]
    doubted = [
        (at, PlacedWord(own, word.box, word.box.bottom - own.ink.bottom + own.baseline, 0, word))
        for at, word in enumerate(pairs.unpaired)
        for own in unmatched
        if word.confidence < SURE and _expected(pairs, own.ink).likeness(word.box) > 0.5
    ]
    lines = [(pairs.unpaired[at].text, pairs.scene.snapshot.nodes[x.word.node].font) for at, x in doubted]
    for (at, each), specimen in zip(doubted, await _drawn(page, pairs, lines), strict=True):
        if _likeness(pairs, each, specimen, [specimen], pairs.scene.comp_luma) > DRAWN_ALIKE:
            pairs.unpaired[at] = replace(pairs.unpaired[at], confidence=1)


async def _drawn(page: LivePage, pairs: Pairs, lines: Sequence[tuple[str, Lettering]]) -> list[Specimen]:
    is_hinted = pairs.scene.is_hinted and pairs.noise.source == "render"
    return await draw_specimens(page, lines, pairs.scene.ratio, is_hinted) if lines else []


def _has_other_case(words: Sequence[PlacedWord]) -> bool:
    """All capitals on one side only, which OCR does not get wrong."""
    read = [(each.word.text, each.partner.text) for each in words if each.partner and each.likeness < 0.93]
    ours, theirs = (spelled("".join(side)) for side in zip(*read, strict=True)) if read else ("", "")
    lower = [sum(letter in "abdefghmnqrty" for letter in each) for each in (ours, theirs)]
    return 2 * len(read) > len(words) and min(lower) == 0 and max(lower) >= 2


def _height_ratio(word: PlacedWord) -> float:
    ratio = word.there.height / max(word.word.ink.height, 1)
    return ratio if abs(ratio - word.stretch) < 0.12 else 1


def _may_differ(pairs: Pairs, placed: PlacedWord) -> bool:
    partner = placed.partner
    if not partner or partner.rough or not pairs.scene.shows(partner.box.grown(1)) or not placed.word.whole:
        return False
    if placed.likeness >= TWIN and partner.box.width < placed.there.width + 2:
        return False
    # A sign that stands in a text of its own is read as part of its neighbor.
    signs = (pairs.words.get(placed.word.id + step) for step in (-1, 1))
    is_joined = any(x and x.there.overlap(partner.box) > 0.4 * x.there.area for x in signs)
    beside = (x for x in pairs.scene.snapshot.words_within.get(placed.word.node, ()) if abs(x.id - placed.word.id) == 1)
    is_joined |= skeleton(partner.text) == skeleton(placed.word.text) and any(not skeleton(x.text) for x in beside)
    is_cut = placed.word.box.right > pairs.scene.snapshot.nodes[placed.word.node].clip.right
    return spelled(placed.word.text) != spelled(partner.text) and not is_joined and not is_cut


def _likeness(pairs: Pairs, word: PlacedWord, specimen: Specimen, both: Sequence[Specimen], luma: Plane) -> float:
    """In a window that holds either spelling, so that a point which one of them lacks counts."""
    scene, found = pairs.scene, []
    box = word.partner.box if word.partner else word.there
    above, below = max(x.baseline for x in both), max(len(x.ink) - x.baseline for x in both)
    spare = max(x.columns for x in both) - specimen.columns
    top, bottom = above - specimen.baseline, below - len(specimen.ink) + specimen.baseline
    for left in dict.fromkeys((0, spare)):
        ink = softened(np.pad(specimen.ink, ((top, bottom), (left, spare - left))))[1:-1, 2:-2]
        if min(ink.shape) < 3:
            return 0
        x, loose = box.center[0] * scene.ratio, abs(box.width - max(each.width for each in both)) / 2
        y = word.baseline * scene.ratio + (below - above) / 2
        reach = ((3 + loose) * scene.ratio, 3 * scene.ratio + 0.15 * len(ink) * (not word.likeness))
        if start := search(ink, luma, Pose(x, y), reach):
            found.append(Template(ink).fit(luma, start).likeness)
    return max(found, default=0)


def compare_wording(pairs: Pairs, redrawn: Redrawn, wrong: set[int]) -> Wording:
    """`wrong` are the misspelt words. All that is accounted for here is struck from `redrawn`."""
    scene, found = pairs.scene, Wording()
    absent = [word for word in pairs.unpaired if _is_absent(pairs, redrawn, word)]
    blocks: dict[int, list[PageWord]] = {}
    for word in scene.words:
        blocks.setdefault(word.node if word.id < 0 else scene.snapshot.block_of(word.node).id, []).append(word)
    for block, words in blocks.items():
        if cut := truncation(pairs, block, words, absent):
            for box in (*(x.box for x in cut.theirs), *(_expected(pairs, x.ink) for x in cut.ours)):
                redrawn.known[scene.window(box.grown(scene.snapshot.nodes[block].em))] = False
            words, absent = words[: -len(cut.ours)], [word for word in absent if word not in cut.theirs]
            if cut.measurement:
                found.measurements.append(cut.measurement)
                found.void.add(block)
        unmatched = [word for word in words if _is_unmatched(pairs, word)]
        theirs = _in_place_of(pairs, words, unmatched, absent) if words else []
        absent = [word for word in absent if word not in theirs]
        # A word that a line break splits has no place, and the comp has it in pieces.
        theirs = [x for x in theirs if not any(skeleton(x.text) in skeleton(y.text) for y in words if not y.whole)]
        changed = [word for word in words if word in unmatched or word.id in wrong]
        if theirs and not all(scene.shows(word.ink) for word in words):
            # The page may say just that, below its picture's end.
            theirs, unmatched, changed = [], [], []
        if theirs or (changed and (len(unmatched) < len(changed) or block in pairs.by_block)):
            if not is_filler(said(theirs)):
                found.measurements += _other_words(pairs, words, changed, theirs, wrong)
            found.void |= {block} if unmatched or theirs else set()
            for box in (each.box for each in theirs):
                redrawn.known[scene.window(box.grown(4))] = False
        elif unmatched:
            found.invented.append(unmatched)
            found.void.add(block)
    for word in (
        x for x in scene.words if x.id not in pairs.words and skeleton(x.text) and x.ink.y < 2 * scene.frame.bottom
    ):
        if not scene.shows(word.ink) or not scene.shows(_expected(pairs, word.ink).grown(2)):
            redrawn.known[scene.window(_expected(pairs, word.ink).grown(5))] = False
    for each in (pairs.words[word] for word in wrong):
        redrawn.known[scene.window((each.partner.box if each.partner else each.there).grown(4))] = False
    stretches = groupby(enumerate(absent), key=lambda entry: (id(entry[1].line), entry[1].place - entry[0]))
    found.missing = [lost for _, group in stretches if _is_lettering(lost := [word for _, word in group])]
    return found


def _is_absent(pairs: Pairs, redrawn: Redrawn, word: CompWord) -> bool:
    """Whether the page draws nothing like it there, such as a logo or a list's number."""
    scene = pairs.scene
    if not skeleton(word.text) or word.box.bottom > scene.frame.bottom - 1 or not word.line.upright:
        return False
    if any(
        x.there and x.likeness > 0.9 and x.there.grown(2).overlap(word.box) > 0.8 * word.box.area
        for x in pairs.pictures
        if x.part != "background"
    ):
        return False
    theirs = scene.comp_luma[scene.window(word.box.grown(1))]
    ours = softened(cv2.cvtColor(redrawn.pixels[scene.window(word.box.grown(4))], cv2.COLOR_RGB2GRAY))
    if min(theirs.shape) < 3 or ours.std() < 1:
        return bool(min(theirs.shape) >= 3)
    # The browser words a date field or a file's button itself.
    holder = scene.snapshot.nodes[int(redrawn.owners[scene.window(word.box)].max())]
    if holder.tag == "input" and not model_of(holder).field and np.ptp(ours) > np.ptp(theirs) / 2:
        return False
    return float(cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED).max()) < 0.85


def _expected(pairs: Pairs, box: Box) -> Box:
    return box.moved(*pairs.nearby(box)[0][:2])


def _is_unmatched(pairs: Pairs, word: PageWord) -> bool:
    """Whether it shows on the page and should show in the comp, but was not found."""
    scene = pairs.scene
    if word.id in pairs.words or not skeleton(word.text) or not word.whole or not scene.shows(word.ink.grown(1)):
        return False
    is_legible = scene.snapshot.nodes[word.node].font.size * scene.ratio >= LEAST_LEGIBLE
    is_seen = float(scene.page_luma[scene.window(word.ink.grown(1))].std()) > 1.5
    return is_seen and is_legible and scene.shows(_expected(pairs, word.ink).grown(2))


def _in_place_of(
    pairs: Pairs, words: Sequence[PageWord], unmatched: Sequence[PageWord], absent: Sequence[CompWord]
) -> list[CompWord]:
    """Those of the comp's unanswered words that belong to the same paragraph as the block's."""
    placed = [pairs.words[word.id] for word in words if word.id in pairs.words]
    lines = [each.partner.line for each in placed if each.partner]
    size = pairs.scene.snapshot.nodes[words[0].node].font.size
    if unmatched:
        room = _expected(pairs, Box.around(word.box for word in unmatched)).grown(0.3 * size)
        lines += [x.line for x in absent if room.overlap(x.box) > 0.3 * x.box.area and x.box.height < 2.5 * size]
        for word in absent if len(words) > 3 else ():
            box = word.line.box
            if any(
                0 <= box.y - x.box.bottom < 0.9 * x.box.height
                and box.moved(0, x.box.y - box.y).overlap(x.box)
                and abs(x.stroke - word.line.stroke) < 0.3
                for x in lines
            ):
                lines.append(word.line)
    elif placed and placed[-1].word is words[-1]:
        lines += [x.line for x in absent if _goes_on(placed[-1], x)]
    own = [word for word in absent if any(word.line is line for line in lines)]
    # Beside a sentence, a lone letter is an icon.
    return own if unmatched or _is_lettering(own) else []


def _goes_on(last: PlacedWord, word: CompWord) -> bool:
    """Whether it starts the next line of a sentence that the page ends too soon."""
    if not (last.partner and last.word.text[-1].isalnum() and word.place == 0 and word.text[:1].islower()):
        return False
    above, line = last.partner.line, word.line
    is_next = 0 <= line.box.y - above.box.bottom < 0.9 * above.box.height
    is_in_line = min(abs(line.box.x - above.box.x), abs(line.box.center[0] - above.box.center[0])) < 4
    is_alike = abs(line.stroke - above.stroke) < 0.15 * above.stroke and 0.7 < line.box.height / above.box.height < 1.4
    return is_next and is_in_line and is_alike and line.box.width < above.box.width + 2 * word.box.height


def _other_words(
    pairs: Pairs, words: Sequence[PageWord], changed: Sequence[PageWord], theirs: Sequence[CompWord], wrong: set[int]
) -> Iterator[Measurement]:
    """From the block's first change to its last."""
    first, last = (words.index(changed[0]), words.index(changed[-1])) if changed else (0, len(words) - 1)
    ours = words[first : last + 1] if len(theirs) <= 2 * len(changed) + 1 else words
    kept = [pairs.words[word.id] for word in ours if word.id in pairs.words]
    pieces = [(x.partner.text if x.partner and x.word.id in wrong else x.word.text, x.there) for x in kept]
    pieces += [(word.text, word.box) for word in theirs]
    rows: list[list[tuple[str, Box]]] = []
    for piece in sorted(pieces, key=lambda each: each[1].center[1]):
        if not rows or piece[1].center[1] > max(box.bottom for _, box in rows[-1]):
            rows.append([])
        rows[-1].append(piece)
    text = joined([text for row in rows for text, _ in sorted(row, key=lambda each: each[1].x)])
    here, own = Box.around(word.ink for word in ours), said(ours)
    there = Box.around(box for _, box in pieces) if pieces else _expected(pairs, here)
    node = pairs.scene.snapshot.nodes[ours[0].node]
    if text.lower() == own.lower() and not theirs:
        shown = [x.partner.text for x in pairs.by_node.get(node.id, ()) if x.partner and x.partner.text.isalpha()]
        styles = [name for name, case in CASES.items() if all(spelled(case(x)) == spelled(x) for x in shown)]
        if node.transform != "none" or styles[:1] == ["uppercase"]:
            wanted = "uppercase" if "uppercase" in styles else "none"
            yield Measurement("words", node.id, "text-transform", wanted, node.transform, here, there)
            return
    advice = f"Change {quoted(own, 120)} to {quoted(text, 300)}." if text else f"Remove {quoted(own, 120)}."
    told = quoted(text, 120) if text else "nothing", quoted(own, 120)
    found = Measurement("words", node.id, "", *told, here, there, instruction=advice)
    # Only what a drawing confirmed, or what OCR is sure of, is fit to be written.
    if text and len({word.run for word in ours}) == 1 and ours[0].id >= 0 and all(x.confidence >= SURE for x in theirs):
        found.rewording = ours[0].id, ours[-1].id, text
    yield found


def said(words: Sequence[PageWord | CompWord]) -> str:
    return joined([word.text for word in words])


def _is_lettering(words: Sequence[CompWord]) -> bool:
    """OCR reads an icon as a lone letter."""
    text = "".join(word.text for word in words)
    return any(word.confidence >= BELIEVED for word in words) and (len(skeleton(text)) >= 2 or text.isdigit())
