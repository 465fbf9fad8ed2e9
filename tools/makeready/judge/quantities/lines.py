"""The line height of each block of text, and where its lines break."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from makeready.judge.layout.tree import TypeChanges
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.pairing.words import PlacedWord
from makeready.judge.scene import Scene, model_of, side_insets
from makeready.judge.texts import Text, line_break
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.page.snapshot import Node, PageWord

# In font sizes: lines that lie further apart are not those of one text.
LOOSEST = 4
FORCED = "A <br> ends that line. Remove it, or hide it at this width."


def _boxes(words: Sequence[PlacedWord]) -> tuple[Box, Box]:
    return Box.around(each.word.ink for each in words), Box.around(each.there for each in words)


def _neighbors(words: Sequence[PlacedWord]) -> Iterator[tuple[PlacedWord, PlacedWord]]:
    return (pair for pair in pairwise(words) if pair[1].word.id - pair[0].word.id == 1)


def _pitch(baselines: Sequence[float], size: float) -> tuple[float, int]:
    """The usual step from line to line, and how many such steps there are."""
    lines: list[list[float]] = []
    for each in sorted(baselines):
        if not lines or each - lines[-1][-1] > 0.45 * size:
            lines.append([])
        lines[-1].append(each)
    steps = [median(other) - median(one) for one, other in pairwise(lines)]
    steps = [each for each in steps if each <= LOOSEST * size]
    usual = [each for each in steps if abs(each - min(steps)) < 0.25 * min(steps)]
    return (sum(usual) / len(usual), len(usual)) if usual else (0, 0)


def line_heights(pairs: Pairs, texts: Sequence[Text], tolerance: float) -> tuple[list[Measurement], TypeChanges]:
    scene, nodes = pairs.scene, pairs.scene.snapshot.nodes
    sizes = {x.id: text.wanted.size - text.font.size for text in texts if text.wanted for x in text.nodes}
    found, changes, rules = [], {}, {}
    for block, words in pairs.by_block.items():
        node = nodes[max(words, key=lambda each: each.word.box.height).word.node]
        model, size = model_of(node), node.font.size + sizes.get(node.id, 0)
        theirs, steps = _pitch([each.baseline for each in words], size)
        ours = _pitch([each.word.baseline for each in words], node.font.size)[0] or model.line_height
        declared = ours or words[0].word.box.height
        scaled = declared * size / node.font.size
        # A length may have been written in ems.
        changes[block] = (
            (scaled - declared, 0.0) if model.line_scales else ((scaled - declared) / 2, abs(scaled - declared) / 2)
        )
        if not (steps and ours and len(words) >= 0.8 * len(scene.snapshot.words_within.get(block, ()))):
            continue
        expected = scaled if model.line_scales else min(ours, scaled, key=lambda each: abs(each - theirs))
        error = (2 * pairs.noise.line + 0.3 * bool(sizes.get(node.id))) / steps + 0.02 * abs(scaled - ours) + 0.02
        error += 1.5 / steps * any(not each.likeness for each in words) + 0.05 * expected * (
            pairs.noise.source == "drawing"
        )
        # Baselines lie on whole pixels, so lines of a fractional height are now nearer and now farther.
        error = max(error, 1.05 / steps * (abs(model.line_height - round(model.line_height)) > 0.05))
        changes[block] = theirs - ours, 0.0
        is_astray = max(abs(each.shifts[1]) for each in words) > tolerance + pairs.noise.line
        if abs(theirs - expected) > max(error, tolerance / steps) and is_astray:
            found.append(
                Measurement(
                    "line-height", block, "line-height", theirs / node.scale, ours / node.scale, *_boxes(words), error
                )
            )
            rules[_rule(pairs, node.id)] = theirs / expected - 1
        elif abs(theirs - expected) <= error:
            changes[block] = expected - ours, 0.0
    for block, words in pairs.by_block.items():
        # A single line may have its height from the same rule.
        if (share := rules.get(_rule(pairs, words[0].word.node))) and not changes[block][0]:
            taller = (
                share * words[0].word.box.height if not (own := model_of(nodes[block]).line_height) else share * own
            )
            changes[block] = taller / 2, abs(taller) / 2 + 1
    return found, TypeChanges(sizes, changes)


def _rule(pairs: Pairs, node: int) -> float:
    own = pairs.scene.snapshot.nodes[node]
    return round(model_of(own).line_height / (own.font.size if model_of(own).line_scales else 1), 2)


def line_breaks(pairs: Pairs) -> Iterator[Measurement]:
    """For each block, the first that differs. One that a <br> forces goes first, since no width would mend it."""
    for block, words in pairs.by_block.items():
        wrong = [pair for pair in _neighbors(words) if len(set(line_break(*pair))) > 1]
        forced = {pair: tag for pair in wrong if (tag := _break_after(pairs.scene, block, pair[0].word))}
        for one, other in [*forced, *wrong][:1]:
            told = [
                f"a line ends after {quoted(one.word.text, 24)}",
                f"that line goes on with {quoted(other.word.text, 24)}",
            ]
            theirs, ours = told if line_break(one, other)[1] else reversed(told)
            advice = FORCED if forced else _widths(pairs.scene.snapshot.nodes[block], words)
            rivals = [(each.id, "display") for each in forced.values()]
            yield Measurement("wrapping", block, "", theirs, ours, *_boxes(words), instruction=advice, rivals=rivals)


def _break_after(scene: Scene, block: int, word: PageWord) -> Node | None:
    tags = (x for x in scene.descendants(block) if x.tag == "br" and x.box.y < word.baseline < x.box.bottom)
    return next((x for x in tags if -1 < x.box.x - word.box.right < x.font.size), None)


def _widths(block: Node, words: Sequence[PlacedWord]) -> str:
    room = block.box.width - side_insets(block)
    return f"The comp's longest line is {_boxes(words)[1].width:.0f}px, and the page gives the text {room:.0f}px."
