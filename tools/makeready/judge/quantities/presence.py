"""Words that only one side has, told as the button, card or paragraph that they belong to."""

from collections.abc import Iterator, Sequence

from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities.wording import Wording, said
from makeready.judge.redrawn import Redrawn
from makeready.models.base import quoted
from makeready.models.geometry import Box
from makeready.models.reading import Surface
from makeready.page.snapshot import Node
from makeready.words.pairing import CompWord
from makeready.words.text import is_filler

# The height of a line's ink, without descenders and with them.
CAP_HEIGHT_EM, FULL_HEIGHT_EM = 0.74, 0.95
# In ems: strokes thicker than this are bold.
BOLD_STROKE = 0.125


def missing_texts(pairs: Pairs, redrawn: Redrawn, wording: Wording) -> Iterator[Measurement]:
    groups: dict[object, list[list[CompWord]]] = {}
    surfaces: dict[object, Surface] = {}
    for words in wording.missing:
        box = Box.around(word.box for word in words)
        if surface := _lost_surface(pairs, box):
            key: object = surface.box.edges
            surfaces[key] = surface
        else:
            key = next(
                (x for x, lines in groups.items() if x not in surfaces and _continues(lines[-1], box)), box.edges
            )
        groups.setdefault(key, []).append(words)
    for name, lines in groups.items():
        surface = surfaces.get(name)
        there = surface.box if surface else Box.around(word.box for line in lines for word in line)
        text = said([word for line in lines for word in line])
        if surface:
            advice = f"Add a {surface.fill} box of {there}, radius {surface.radius:g}px, with the text "
            advice += " Also ".join(f"{_described(each)}." for each in lines[:4])
        else:
            advice = f"Add the text {_described([word for line in lines for word in line])}."
        advice += " The comp's words are filler, so write real ones." * is_filler(text)
        redrawn.known[pairs.scene.window(there.grown(4))] = False
        yield placed_missing(pairs, there, quoted(text), advice, is_boxed=bool(surface))


def _continues(line: Sequence[CompWord], box: Box) -> bool:
    above = Box.around(word.box for word in line)
    is_alike = 0.7 < box.height / max(above.height, 1) < 1.4
    return is_alike and 0 < box.y - above.bottom < above.height and box.x < above.right and above.x < box.right


def _described(words: Sequence[CompWord]) -> str:
    line, box = words[0].line, Box.around(word.box for word in words)
    size = line.box.height / (FULL_HEIGHT_EM if set(line.text) & set("gjpqy") else CAP_HEIGHT_EM)
    font = f"about {size:.0f}px{' bold' * (line.stroke > BOLD_STROKE * size)}"
    return f"{quoted(said(words), 200)} at {box.x:.0f},{box.y:.0f}, {font}, {line.color} on {line.backdrop}"


def _lost_surface(pairs: Pairs, text: Box) -> Surface | None:
    """The outermost surface behind `text` that the page lacks too."""
    nodes = pairs.scene.snapshot.nodes
    lost = [
        each
        for each in pairs.scene.reading.surfaces
        if each.box.overlap(text) > 0.9 * text.area
        and each.box.area < pairs.scene.frame.area / 3
        and not any(word.there.overlap(each.box) for word in pairs.words.values())
        and not any(pairs.there(nodes[node]).likeness(each.box) > 0.7 for node in pairs.edges)
    ]
    return max(lost, key=lambda each: each.box.area, default=None)


def placed_missing(pairs: Pairs, there: Box, comp: str, advice: str, *, is_boxed: bool = False) -> Measurement:
    """With the element that should hold it, the sibling that it follows, and the one that is most like it."""
    snapshot, around = pairs.scene.snapshot, []
    shown = {node.id: box for node in snapshot.nodes.values() if (box := _found_at(pairs, node))}
    for node, box in shown.items():
        across, down = max(box.x - there.right, there.x - box.right), max(box.y - there.bottom, there.y - box.bottom)
        if max(across, down) > -2 and snapshot.nodes[node].display != "inline":
            is_after = there.x > box.x if down < 0 else there.y > box.y
            # What stands in one row with it is a closer neighbor than what lies above.
            distance = max(across, 0) / 4 if down < 0 else 60 + down + 2 * max(across, 0)
            alike = box.moved(there.x - box.x, there.y - box.y).likeness(there)
            around.append((distance + 20 * (1 - alike) + 10 * (not is_after), node, is_after))
    holders = [node for node in pairs.edges if pairs.there(snapshot.nodes[node]).overlap(there) > 0.9 * there.area]
    holder = min(holders, key=lambda node: snapshot.nodes[node].box.area, default=pairs.scene.canvas.id)
    inside = {each.id for each in pairs.scene.descendants(holder)}
    _, beside, is_after = min((each for each in around if each[1] in inside), default=(0, None, False))
    missing = Measurement("missing", holder, "", comp, "nothing", there, there, instruction=advice)
    if beside is not None and (parent := snapshot.nodes[beside].parent) is not None:
        missing.node = parent
        missing.box = there.moved(*(-each for each in pairs.shifts(snapshot.nodes[beside])[:2]))
        missing.mentions.append((f"It goes {'after' if is_after else 'before'} {{}}.", beside))
        # A box has one heading.
        twins = (x for x in snapshot.children[parent] if x.id in shown and x.paints == is_boxed)
        twins = (x for x in twins if x.tag not in ("h1", "h2", "h3", "h4", "h5", "h6"))
        if twin := next((x for x in twins if 0.75 < shown[x.id].height / there.height < 1.33 and '"' in comp), None):
            missing.mentions.append(("Copy {} for its markup.", twin.id))
    return missing


def _found_at(pairs: Pairs, node: Node) -> Box | None:
    if node.tag in ("html", "body"):
        return None
    if len(pairs.edges.get(node.id, ())) > 1:
        return pairs.there(node)
    return content.there if (content := pairs.content(node)) else None


def invented_texts(pairs: Pairs, redrawn: Redrawn, wording: Wording) -> Iterator[Measurement]:
    """The texts of one surplus button, card or section are one measurement. Its element joins `wording.void`."""
    scene, snapshot, told = pairs.scene, pairs.scene.snapshot, set[int]()
    invented_words = {word.id for words in wording.invented for word in words}
    for words in wording.invented:
        whole = None
        for node in snapshot.lineage(words[0].node):
            own = [word for word in snapshot.words_within.get(node.id, ()) if scene.shows(word.ink)]
            is_kept = pairs.content(node) or (
                len(pairs.edges.get(node.id, ())) == 4 and max(map(abs, pairs.shifts(node))) < 4
            )
            if (
                is_kept
                or node.tag in ("html", "body")
                or any(x.id not in invented_words and len(x.text) > 2 for x in own)
            ):
                break
            whole = node
        if whole and whole.id in told:
            continue
        parts = [whole, *scene.descendants(whole.id)] if whole else []
        words = snapshot.words_within.get(whole.id, words) if whole else words
        here = Box.around([*(each.box for each in parts if each.paints), *(word.ink for word in words)])
        text, is_boxed = quoted(said(words)), any(each.paints for each in parts)
        subject = f"this element, with the text {text}" if is_boxed else f"the text {text}"
        there = here.moved(*pairs.nearby(here)[0][:2])
        if whole:
            told.add(whole.id)
            wording.void.update(each.id for each in parts)
        redrawn.known[scene.window(there.grown(6))] = False
        advice = f"Remove {subject}: the comp does not have it."
        node_id = whole.id if whole else words[0].node
        yield Measurement("invented", node_id, "", "nothing", text, here, there, instruction=advice)
