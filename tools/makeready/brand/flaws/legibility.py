"""Text that cannot be read, or that its place does not hold, where the brand's own pages have none like it."""

from collections.abc import Iterator, Sequence

from makeready.brand.flaws.flaw import BrandNorms, Flaw
from makeready.brand.flaws.room import USUAL_GAP
from makeready.brand.recipes import INVISIBLE, TIRING, UNREADABLE, is_other_tone
from makeready.brand.values import px
from makeready.css.properties import property_of
from makeready.imaging.color import from_hex
from makeready.imaging.contrast import contrast
from makeready.imaging.oklab import distance
from makeready.models.base import quoted
from makeready.models.recipes import Arrangement, CollisionKind, Pair

FEWEST_LETTERS, SENTENCE = 3, 40
SAME_INK, SAME_GROUND, SAME_CONTRAST = 0.03, 0.08, 0.85
COLLISIONS: dict[CollisionKind, str] = {
    "overlap": "lies over other text",
    "covered": "is covered by another card",
    "hidden": "is covered by the bar at the top of the window. Leave room for that bar above it",
    "spilled": "runs out of the bottom of its card",
    "clipped": "is cut off",
    "squeezed": "has room for only a word or two on a line",
    "overflow": "is far wider than the window",
}


def illegible(standard: BrandNorms, page: Arrangement, *, is_new: bool) -> Iterator[Flaw]:
    known = [pair for each in standard.pages for pair in each.pairs if pair.contrast]
    things = {node: each for each in page.recipes for node in each.examples}
    for pair in (each for each in page.pairs if each.contrast and each.characters >= FEWEST_LETTERS):
        is_hint = pair.characters < SENTENCE and things.keys().isdisjoint(pair.examples)
        is_strict = len(pair.words) >= SENTENCE or _is_for_another_ground(pair, known)
        needed = INVISIBLE if is_hint or not is_new else TIRING if is_strict else UNREADABLE
        excuses = [each for each in known if _excuses(each, pair)]
        # The brand's labels and links are no precedent for paragraphs that cannot be read.
        is_label = is_new and pair.contrast < UNREADABLE and all(len(each.words) < SENTENCE for each in excuses)
        prose = [x for x in pair.examples if x in things and things[x].kind == "body" and things[x].length >= SENTENCE]
        if pair.contrast >= needed:
            continue
        seen = f"on {pair.ground}, a contrast of {pair.contrast:.2f}" if pair.ground else "and all but clear"
        reason = f"{quoted(pair.words, 30)} is {pair.ink} {seen}. The brand has no such text."
        for node in pair.examples if not excuses else prose if is_label else ():
            own = things.get(node)
            ink = _ink_for(standard, known, pair.ground or (own.ground if own else ""), own.role if own else "")
            tokens = [f"--brand-color-{name}" for name, color in standard.colors.named().items() if color == ink]
            if pair.faded < 1:
                yield Flaw("legibility", reason, [node], 1, {"opacity": (f"{pair.faded:g}", "1")})
            else:
                yield Flaw(
                    "legibility", reason, [node], 1, {"color": (pair.ink, ink)} if ink else {}, "".join(tokens[:1])
                )
    collisions = [collision for each in standard.pages for collision in each.collisions]
    for found in page.collisions:
        alike = (each for each in collisions if each.kind == found.kind)
        is_known = any(found.family == each.family or found.words == each.words for each in alike)
        if not is_known and (is_new or found.kind == "overlap"):
            step = px(standard.step(USUAL_GAP))
            step, token = ("auto", "") if found.kind == "spilled" else (step, f"--brand-space-{step}")
            if found.pull and property_of(found.pull[0]).role == "leading":
                role = things[found.examples[0]].role if found.examples[0] in things else "body"
                step, token = next((x.styles["line-height"] for x in standard.recipes if x.role == role), "normal"), ""
            mends = {found.pull[0]: (found.pull[1], step)} if found.pull else {}
            reason = f"{quoted(found.words, 30)} {COLLISIONS[found.kind]}."
            yield Flaw("legibility", reason, found.examples, found.count, mends, token)


def _is_for_another_ground(pair: Pair, known: Sequence[Pair]) -> bool:
    """Whether the brand has this ink, and only on grounds of another tone."""
    grounds = [each.ground for each in known if each.ink == pair.ink]
    return bool(grounds) and all(is_other_tone(each, pair.ground) for each in grounds)


def _excuses(ours: Pair, theirs: Pair) -> bool:
    if not ours.ground or not theirs.ground:
        return (ours.ink, ours.ground) == (theirs.ink, theirs.ground)
    is_near = distance(ours.ink, theirs.ink) < SAME_INK and distance(ours.ground, theirs.ground) < SAME_GROUND
    return is_near and theirs.contrast - 1 >= SAME_CONTRAST * (ours.contrast - 1)


def _ink_for(standard: BrandNorms, known: Sequence[Pair], ground: str, role: str) -> str | None:
    """The brand's color for the role if that shows there, or else its commonest ink on such a ground."""
    if not ground:
        return None
    near = (each for each in known if each.ground and distance(each.ground, ground) < SAME_GROUND)
    inks = [
        *(each.styles["color"] for each in standard.recipes if each.role == role),
        *(each.ink for each in sorted(near, key=lambda each: -each.characters)),
        standard.colors.ink,
        standard.colors.canvas,
    ]
    opaque = (each for each in inks if len(each) == len(ground))
    return next((each for each in opaque if contrast(from_hex(each), from_hex(ground)) >= TIRING), None)
