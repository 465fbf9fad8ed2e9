"""What the page shows and the comp lacks. Painting it over or shrinking it lowers the error, and repairs nothing."""

from collections.abc import Collection, Mapping

from makeready.imaging.ink import find_ink
from makeready.models.geometry import Box
from makeready.repair.boxes import BoxFinder
from makeready.repair.judge import Judge
from makeready.repair.pairing import letters
from makeready.repair.scene import Scene


def surplus_nodes(
    scene: Scene, known_words: Collection[int], boxes: Mapping[int, object], finder: BoxFinder
) -> set[int]:
    """Elements with words, of which the comp has no word and no box, and everything in them."""
    shared = {word.node for word in scene.words if word.id in known_words} | (boxes.keys() - finder.lost)
    kept = {each.id for node in shared for each in scene.lineage(node)}
    found: set[int] = set()
    for node in scene.nodes.values() if known_words else ():
        words = [each.ink for each in scene.words_within.get(node.id, []) if letters(each.text)]
        if node.parent in found:
            found.add(node.id)
        elif words and node.id not in kept and finder.matcher.frame.overlap(box := Box.around(words)) > 0.95 * box.area:
            # Marks in the comp at the place of bare words may be these very words, which OCR could not read.
            found |= {node.id} if node.id in finder.lost or not has_lettering(finder.judge, box) else set()
    return found


def has_lettering(judge: Judge, box: Box) -> bool:
    ink = find_ink(judge.comp.pixels[box.grown(3).slices(judge.comp.ratio)])
    return ink is not None and float(abs(ink.color - ink.backdrop).max()) > 50
