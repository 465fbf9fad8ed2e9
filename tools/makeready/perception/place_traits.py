"""Judge where an element stands: on which side, and beside what."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from makeready.css.style_target import StyleTarget
from makeready.models.geometry import Box
from makeready.models.goal import Assertion
from makeready.perception.kinds import find, meant_by
from makeready.perception.layout_traits import own_texts, peers, room_of
from makeready.perception.naming import labelled_fields
from makeready.perception.outcome import Outcome, Restyling
from makeready.perception.paint_traits import lettering_of
from makeready.perception.regions import content_box
from makeready.perception.view import Element, PageView, rows_of
from makeready.perception.vocabulary import FIELDS

MOST_COMPARED = 200
# In pixels: the room in a box that fits its content, and the gap within one group of a row that is spread out.
SNUG, NEAR = 6, 48
FLEX_SIDES = {"left": "flex-start", "center": "center", "right": "flex-end"}


def _seen(view: PageView, element: Element, kind: str) -> Box:
    if kind == "text":
        return Box.around([each.text_box or each.box for each in own_texts(view, element)] or [element.box])
    return element.box if kind == "sidebar" else content_box(element)


def side(view: PageView, element: Element, claim: Assertion) -> Outcome:
    holders = [each for each in find(view, claim.within or "page") if element.is_inside(each)]
    holders += [element] * (claim.kind == "text")
    room = holders[0].box if claim.within and holders else view.frame
    box = _seen(view, element, claim.kind)
    # A button is aligned in its form or card, wherever that stands.
    is_local = claim.gap == "button align" and not claim.within
    if (claim.plural or is_local) and claim.value == "center":
        # A centered row has no member in the center.
        alike = (each for each in peers(view, element, claim) if each.parent is element.parent or not is_local)
        row = next((row for row in rows_of(alike) if element in row), [element])
        box = Box.around(map(content_box, row))
    if is_local:
        room = next((each.inner for each in element.lineage[1:] if each.inner.width - box.width > SNUG), room)
    across = (box.center[0] - room.x) / room.width
    sides = {
        "left": across < 0.45 or (box.x - room.x < 0.2 * room.width and room.right - box.right > 0.3 * room.width),
        "right": across > 0.55,
        "center": abs(across - 0.5) <= 0.05,
        "top": box.y - room.y < min(260, room.height / 3) and box.height < max(1.5 * box.width, 60),
        "bottom": room.bottom - box.bottom < min(max(300, room.height / 5), room.height / 3),
    }
    sides["center"] |= room is view.frame and abs(box.center[0] - room_of(view, element).center[0]) <= SNUG
    sides["right"] |= claim.kind == "button" and _ends_its_line(element)
    targets: list[Restyling] = []
    if claim.kind == "sidebar" and element.parent and "flex" in element.parent.node.display:
        targets = [StyleTarget([element], "order", "-1" if claim.value == "left" else "1")]
    elif claim.value == "center" and is_local:
        targets = _moved(element, "center", find(view, claim.kind))
    elif claim.value == "center":
        # It may fill a column that is itself at one side.
        for each, up in pairwise(element.lineage):
            is_astray = abs(each.box.center[0] - up.inner.center[0]) > SNUG
            if is_astray and (each is element or up.node.display == "block"):
                targets += _moved(each, "center", meant_by(view, claim))
    elif "right" in claim.value and not sides["right"]:
        targets = _moved(element, "right", find(view, claim.kind))
    found = " ".join(name for name, holds in reversed(sides.items()) if holds)
    return Outcome(all(sides[each] for each in claim.value.split()), f"at the {found or 'middle'}", targets)


def _ends_its_line(button: Element) -> bool:
    """A button is right-aligned in its form or card, wherever that stands."""
    room = next((each.inner for each in button.lineage[1:] if each.inner.width > 2 * button.box.width), None)
    return room is not None and abs(room.right - button.box.right) <= 4


def _moved(element: Element, to: str, related: Collection[Element]) -> list[Restyling]:
    """What takes it to that side of its parent. A row of nothing but its like moves as a whole."""
    parent = element.parent or element
    is_row = not parent.text and all(each in related for each in parent.children)
    is_level = len(list(rows_of(parent.children))) == 1
    if is_row and is_level and "flex" in parent.node.display:
        return [StyleTarget([parent], "justify-content", FLEX_SIDES[to])]
    styles = {f"margin-{edge}": "auto" for edge in ("left", "right") if edge != to}
    if "inline" in element.node.display and is_row:
        return [StyleTarget([parent], "text-align", to)]
    if "inline" in element.node.display:
        # These keep their width as blocks.
        styles |= {} if element.tag in ("button", "input", "img") else {"width": "fit-content"}
        styles = {"display": "flex" if "flex" in element.node.display else "block"} | styles
    return [StyleTarget([element], *each) for each in styles.items()]


def _side_in(seen: Box, room: Box) -> str:
    left, right = seen.x - room.x, room.right - seen.right
    return "center" if abs(left - right) <= 0.2 * (left + right) else "left" if left < right else "right"


def _alignment_of(text: Element, to: str) -> tuple[str, list[Restyling]]:
    """The side on which its line stands in the nearest box that leaves it room, and what would move it."""
    block, seen, inner = text.block, text.text_box or text.box, text
    wraps = any(x.text_box and x.text_box.height > 1.9 * x.font.size for x in (text, block))
    for holder in () if wraps else block.lineage:
        pieces = {x: content_box(x) for x in holder.children} | ({holder: holder.text_box} if holder.text_box else {})
        run = {x for x in pieces if x in text.lineage}
        level = [x for x, box in pieces.items() if box.y < seen.bottom and box.bottom > seen.y]
        is_spread = holder.inner.width - Box.around([seen, *(pieces[x] for x in level)]).width <= SNUG
        for each in (*level, *reversed(level)):
            if not is_spread or pieces[each].overlap(seen.grown(NEAR)):
                seen, run = Box.around([seen, pieces[each]]), run | {each}
        if holder.inner.width - seen.width > SNUG:
            is_flow = not holder.node.display.endswith(("flex", "grid"))
            if holder is not block and not (is_flow and "inline" in inner.node.display):
                return _side_in(seen, holder.inner), _moved(inner, to, run)
            style = ("text-align", to) if is_flow else ("justify-content", FLEX_SIDES[to])
            return _side_in(seen, holder.inner), [StyleTarget([holder], *style)]
        if holder.tag in ("td", "th"):
            break
        seen, inner = holder.box, holder
    declared = "center" if "center" in block.node.align else "right" if block.node.align in ("right", "end") else "left"
    return declared, [StyleTarget([block], "text-align", to)]


def alignment(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """Holds if it does for half of the element's ink."""
    amounts: Counter[str] = Counter()
    targets: list[Restyling] = []
    for each in lettering_of(view, element, claim.kind)[:MOST_COMPARED]:
        found, moves = _alignment_of(each, claim.value)
        amounts[found] += round(len(each.text) * each.font.size)
        targets += moves * (found != claim.value)
    if len({x.subject[0] for x in targets if x.property == "text-align"}) > 1:
        targets.insert(0, StyleTarget([element], "text-align", claim.value))
    holds = amounts[claim.value] >= amounts.total() / 2
    return Outcome(holds, f"aligned {claim.value if holds else max(amounts, key=amounts.__getitem__)}", targets)


def _stacked(label: Element, field: Element) -> list[Restyling]:
    """What puts a label above the field that it stands beside."""
    holder = next(each for each in label.lineage if each in field.lineage)
    if "flex" in holder.node.display:
        # Centered in a row would become centered in the column.
        starts = [StyleTarget([holder], "align-items", "flex-start")] * (holder is label or label.box.y != field.box.y)
        return [StyleTarget([holder], "flex-direction", "column"), *starts]
    if "grid" in holder.node.display:
        return [StyleTarget([holder], "grid-template-columns", "1fr")]
    return [StyleTarget([field if holder.tag == "label" else label], "display", "block")]


def relation(view: PageView, element: Element, claim: Assertion) -> Outcome:
    """Text stands for each of its blocks. A label is compared with its own field."""
    boxes = [content_box(each) for each in (element.texts if claim.kind == "text" else [element])]
    related = view.root.texts if claim.value == "text" else find(view, claim.value)
    others = [content_box(each) for each in related if each is not element]
    pairs = [(box, other) for box in boxes[:MOST_COMPARED] for other in others[:MOST_COMPARED]]
    targets: list[Restyling] = []
    if "label" in (claim.kind, claim.value) and {claim.kind, claim.value} & set(FIELDS):
        for label, field in (pair for pair in labelled_fields(view) if element in pair):
            words = label.text_box or label.box
            pairs = [(words, field.box) if element is label else (field.box, words)]
            targets = _stacked(label, field) if claim.aspect == ("above" if element is label else "below") else []
    level = [(box, other) for box, other in pairs if box.y < other.bottom and box.bottom > other.y]
    places = {
        "above": any(box.bottom <= other.y + 2 for box, other in pairs),
        "below": any(box.y >= other.bottom - 2 for box, other in pairs),
        "beside": any(not box.overlap(other) for box, other in level),
        "left_of": any(box.right <= other.x + 2 for box, other in level),
        "right_of": any(box.x >= other.right - 2 for box, other in level),
        "behind": any(box.overlap(other) > 0.8 * other.area for box, other in level),
    }
    found = " and ".join(name.replace("_", " ") for name, holds in places.items() if holds)
    return Outcome(places[claim.aspect], f"{found or 'overlapping'} it" if others else f"no {claim.value}", targets)
