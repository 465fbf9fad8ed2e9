"""Read a page's recipes, and the room in and between its things, from its snapshot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise

from makeready.brand.twins import stacked, strays
from makeready.brand.values import px
from makeready.imaging.color import from_hex, to_hex
from makeready.imaging.contrast import contrast
from makeready.models.geometry import Box
from makeready.models.recipes import Arrangement, Collision, CollisionKind, Gap, GapKind, Misfit, MisfitKind, Recipe
from makeready.page.snapshot import Node, Setting, Snapshot

BOXES = ("button", "field", "card", "header", "footer")
BOX_STYLES = ("background", "border", "box-shadow", "padding")
NEIGHBORS: dict[str, GapKind] = {"card": "cards", "button": "buttons"}
PEER_DEPTH = 5
# A label or a figure may sit close over the next text. A sentence does not.
SENTENCE = 40
# In ems: the height of a line whose `line-height` is normal.
LINE = 1.15
MOST_RECIPES = 200
FIGURE = re.compile(r"\W{0,2}\d[\d\W]*\w{0,6}")
_UNSET = Setting()


def _of(node: Node) -> Setting:
    return node.setting or _UNSET


def _family(node: Node) -> str:
    return f"{node.tag}.{node.classes.partition(' ')[0]}"


def read_arrangement(snapshot: Snapshot) -> Arrangement:
    page = _Page(snapshot)
    recipes = {node: page.recipe(node) for node in page.things}
    peers = (_pooled([recipes[node] for node in nodes]) for nodes in page.peers())
    gaps: dict[tuple[GapKind, int, str], list[int]] = defaultdict(list)
    for kind, size, node, name in (*page.insets(), *page.spaces()):
        gaps[kind, round(size), name].append(node.id)
    return Arrangement(
        recipes=_pooled(list(recipes.values()))[:MOST_RECIPES],
        peers=[each for each in peers if len(each) > 1],
        misfits=list(page.misfits()),
        gaps=[
            Gap(kind=kind, size=size, property=name, count=len(nodes), examples=list(dict.fromkeys(nodes)))
            for (kind, size, name), nodes in sorted(gaps.items())
        ],
        strays=list(strays(snapshot, page.cards)),
        collisions=list(page.collisions()),
    )


def _pooled(recipes: Sequence[Recipe]) -> list[Recipe]:
    """One for those that are drawn alike, commonest first."""
    groups: dict[object, list[Recipe]] = defaultdict(list)
    for each in recipes:
        place = each.ground, each.behind, each.is_linked
        groups[each.role, *each.stack, *each.styles.items(), *place, each.height, each.tilt].append(each)
    return [
        own[0].model_copy(
            update={
                "count": len(own),
                "examples": [each.examples[0] for each in own],
                "characters": sum(each.characters for each in own),
                "inset": min(each.inset for each in own),
                "wraps": any(each.wraps for each in own),
            }
        )
        for own in sorted(groups.values(), key=len, reverse=True)
    ]


def _are_side_by_side(one: Box, other: Box) -> bool:
    return min(one.bottom, other.bottom) - max(one.y, other.y) > min(one.height, other.height) / 2


class _Page:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.texts: dict[int, list[Node]] = defaultdict(list)
        """Within each element."""
        self.lines: dict[int, list[Box]] = defaultdict(list)
        """Where those lie that are laid out with it, and not placed or scrolled."""
        self.spilled: dict[int, Node] = {}
        """By card, a text that has run out of its bottom, whether or not that hides it."""
        for node in snapshot.nodes.values():
            if not (box := _of(node).text_box):
                continue
            is_free, is_shown, above = False, box.overlap(node.clip), node
            for holder in snapshot.lineage(node.id):
                own = _of(holder)
                if is_shown:
                    self.texts[holder.id].append(node)
                if is_shown and not is_free:
                    self.lines[holder.id].append(box)
                if own.role == "card" and not (is_free or own.is_window) and not _of(node).is_ornament:
                    bottom = min(box.bottom, node.clip.bottom if node.clip != above.clip else box.bottom)
                    if bottom > holder.box.bottom + node.font.size / 2:
                        self.spilled.setdefault(holder.id, node)
                is_free |= own.is_placed or own.tilt is not None or own.is_window
                above = holder
        marked = [each for each in snapshot.nodes.values() if _of(each).role and each.box.overlap(each.clip)]
        self._alike = Counter((each.tag, each.classes.partition(" ")[0]) for each in marked if _of(each).role == "card")
        self.things = [each for each in marked if self._is_thing(each)]
        self.cards = [each for each in self.things if _of(each).role == "card"]
        self._card_ids = {each.id for each in self.cards}

    def _is_thing(self, node: Node) -> bool:
        role = _of(node).role
        if role == "card":
            stands_out = node.bordered_sides or node.shadow != "none" or self._ground(node) != self._behind(node)
            is_shaped = node.radius != "0px" or node.shadow != "none"
            is_repeated = self._alike[node.tag, node.classes.partition(" ")[0]] > 1
            return bool(self.texts[node.id] and stands_out and (is_shaped or is_repeated))
        if role[1:].isdigit():
            # A heading is drawn as most of its words are.
            heading = next((each for each in self.snapshot.lineage(node.id) if each.tag == role), node)
            return node is max(self.texts[heading.id], key=lambda each: len(_of(each).words), default=None)
        return role in BOXES or bool(self.texts[node.id])

    def _ground(self, node: Node) -> str:
        holder = next((each for each in self.snapshot.lineage(node.id) if each.pictured or each.fill[3] > 0.9), None)
        return "#ffffff" if holder is None else "" if holder.pictured else to_hex(holder.fill[:3])

    def _behind(self, node: Node) -> str:
        return "#ffffff" if node.parent is None else self._ground(self.snapshot.nodes[node.parent])

    def _is_joined(self, field: Node) -> bool:
        """To a prefix or a button, with which it shares its corners."""
        others = (x for x in self.snapshot.children[field.parent] if x is not field and x.paints)
        return any(x.box.grown(1).overlap(field.box) for x in others)

    def recipe(self, node: Node) -> Recipe:
        own, lines = _of(node), self.lines[node.id]
        styles = {
            name: value for name, value in own.look.items() if own.role in BOXES or not name.startswith(BOX_STYLES)
        }
        is_bar = own.role in ("header", "footer")
        texts = (self.texts[node.id] if is_bar else []) or [node]
        ground = Counter(map(self._ground, texts)).most_common(1)[0][0]
        inked = [each for each in texts if self._ground(each) == ground]
        # A bar's links have an ink of their own, which its other text does not inherit.
        plain = [x for x in inked if all(each.tag != "a" for each in self.snapshot.lineage(x.id))]
        ink = Counter(each.color for each in plain or inked).most_common(1)[0][0]
        # Text that would not show on its ancestors' fill lies on something else, as a menu does on a hero picture.
        if is_bar and ground and contrast(ink, from_hex(ground)) < 1.5:
            ground = ""
        inset = max(0, min((min(x.x - node.box.x, node.box.right - x.right) for x in lines), default=0))
        wraps = any(each.height > 1.6 * node.font.size for each in lines)
        is_line = own.role in ("button", "field") and node.tag != "textarea" and not wraps and not own.tilt
        if is_bar:
            styles["color"] = to_hex(ink[:3])
        if own.role == "card" and styles["padding"] == "0px" and lines:
            styles["padding"] = px(round(min(inset, 48)))
        lineage = list(self.snapshot.lineage(node.id))
        holder = node if own.role in BOXES else next((x for x in lineage[::-1] if x.id in self._card_ids), None)
        # A price or a count has no rank, whatever its tag.
        is_figure = own.role[1:].isdigit() and FIGURE.fullmatch(own.words)
        return Recipe(
            role="display" if is_figure else own.role,
            stack=own.stack,
            styles=styles,
            ground=ground,
            behind=self._behind(holder) if holder else ground,
            is_linked=own.role not in BOXES and any(each.tag == "a" for each in lineage),
            height=round(node.box.height) if is_line else 0,
            inset=round(inset, 1),
            tilt=round(own.tilt.degrees, 1) if own.tilt else 0,
            wraps=len(lines) > 1 if own.role == "card" else wraps and own.role not in BOXES,
            characters=len(own.words),
            examples=[node.id],
        )

    def peers(self) -> Iterator[list[Node]]:
        """Things of one role that are siblings, in a row or a form, or at the same place in each of some cards."""
        places: dict[object, list[tuple[Node, Node]]] = defaultdict(list)
        for node in (each for each in self.things if _of(each).role not in ("body", "link", "display")):
            lineage = list(self.snapshot.lineage(node.id))[: PEER_DEPTH + 1]
            if _of(node).role == "field" and self._is_joined(node):
                continue
            for depth, unit in enumerate(lineage[:-1]):
                path = ((each.tag, each.classes.partition(" ")[0]) for each in lineage[1 : depth + 1])
                places[_of(node).role, unit.parent, *path].append((node, unit))
            if _of(node).role == "field" and (form := next((x for x in lineage if x.tag == "form"), None)):
                places[form].append((node, node))
        seen = set[frozenset[Node]]()
        for found in (each for each in places.values() if len(each) > 1):
            firsts = {unit: node for node, unit in reversed(found)}
            nodes = [
                node
                for unit, node in reversed(firsts.items())
                if _of(node).role == "field"
                or (unit is node and _of(node).role != "card")
                or self._card_ids & {unit.id, *(each.id for each in self.snapshot.children.get(unit.id, ()))}
                or any(other is not unit and _are_side_by_side(unit.box, other.box) for other in firsts)
            ]
            if len(nodes) > 1 and frozenset(nodes) not in seen:
                seen.add(frozenset(nodes))
                yield nodes

    def misfits(self) -> Iterator[Misfit]:
        groups: dict[tuple[MisfitKind, str], list[int]] = defaultdict(list)
        for node in self.snapshot.nodes.values():
            if (kind := _of(node).misfit) and node.box.overlap(node.clip):
                groups[kind, _family(node)].append(node.id)
        for card in stacked(self.snapshot, self.cards):
            groups["stacked", _family(card)].append(card.id)
        for (kind, family), nodes in groups.items():
            yield Misfit(kind=kind, family=family.rstrip("."), count=len(nodes), examples=nodes)

    def collisions(self) -> Iterator[Collision]:
        """Text that a card loses or a bar hides. What else is placed over it, as a menu is, is meant to hide it."""
        for text in (each for each in self.things if _of(each).is_covered):
            yield Collision(kind="hidden", family=_family(text), words=_of(text).words, examples=[text.id])
        cards = sorted(self.cards, key=lambda each: each.stack)
        in_flow = [x for x in cards if not any(_of(each).is_placed for each in self.snapshot.lineage(x.id))]
        lost: list[tuple[CollisionKind, Node, Node]] = [
            ("spilled", card, self.spilled[card.id]) for card in cards if card.id in self.spilled
        ]
        for under, over in combinations(in_flow[:MOST_RECIPES], 2):
            if over.fill[3] > 0.9 and over.box.overlap(under.box) and under not in self.snapshot.lineage(over.id):
                others = (x for x in self.texts[under.id] if x not in self.texts[over.id])
                covered = (x for x in others if over.box.overlap(_of(x).text_box or x.box) > x.font.size**2)
                lost += [("covered", over, text) for text in islice(covered, 1)]
        for kind, card, text in lost:
            pull = ("height", px(round(card.box.height))) if kind == "spilled" else _of(card).pull
            yield Collision(kind=kind, family=_family(card), words=_of(text).words, examples=[card.id], pull=pull)

    def insets(self) -> Iterator[tuple[GapKind, float, Node, str]]:
        """From the edge of what is painted to the text in it, with the element and property that would widen it."""
        width, things = self.snapshot.document.width, set(self.things)
        bands = [x for x in self.snapshot.nodes.values() if x.box.width >= width - 20 and x.paints]
        # A padding around a band would give it gutters.
        around_bands = self.snapshot.with_ancestors(x.parent for x in bands if x.parent is not None)
        for node in self.snapshot.nodes.values():
            role, box = _of(node).role if node in things else "", node.box
            if not (lines := self.lines[node.id]) or not box.grown(8).overlap(text := Box.around(lines)):
                continue
            across, down = min(text.x - box.x, box.right - text.right), min(text.y - box.y, box.bottom - text.bottom)
            if role == "card" and min(across, down) > -8 and len(lines) > 1 and node.id not in self.spilled:
                # A card with a head and a body has its padding on those.
                parts = [x for x in self.snapshot.children[node.id] if self.lines[x.id]]
                is_parted = all(x.tag == "div" and not _of(x).words for x in parts)
                part = max(parts, key=lambda each: len(self.lines[each.id])) if is_parted and parts else node
                yield "card", max(0, min(across, down)), part, "padding"
            elif role == "button":
                yield "button", max(0, across), node, "padding-inline"
            elif (
                box.width >= width - 20
                and node.tag not in ("html", "body")
                and self._ground(node) != self._behind(node)
            ):
                yield "band", max(0, down), node, "padding-block"
            if role and role not in BOXES and (edge := min(text.x, width - text.right)) > -2:
                holders = [each for each in self.snapshot.lineage(node.id) if each.tag not in ("html", "body")]
                holder = (holders or [node])[-1]
                yield "page", max(0, min(edge, 64)), holder, "padding-inline" * (holder.id not in around_bands)

    def spaces(self) -> Iterator[tuple[GapKind, float, Node, str]]:
        """From each thing to the next of its kind, and from a sentence to what follows it."""
        for role, kind in NEIGHBORS.items():
            for one, other in pairwise(each for each in self.things if _of(each).role == role):
                is_row = _are_side_by_side(one.box, other.box)
                gap = other.box.x - one.box.right if is_row else other.box.y - one.box.bottom
                # List rows, ruled cells and grouped buttons are joined on purpose, and have no corners where they meet.
                radii = [_of(each).look["border-radius"] for each in (one, other)]
                is_joined = any(" " in each for each in radii) or (
                    "0px" in radii and not (is_row and role == "card" and round(gap) != 1)
                )
                is_under = min(one.box.right, other.box.right) > max(one.box.x, other.box.x)
                if -2 < gap < 200 and not is_joined and (is_row or is_under):
                    yield kind, max(0, gap), *self._parting(one, other, is_row)
        blocks = [x for x in self.things if _of(x).role not in ("link", "card", "header", "footer", "field")]
        for one, other in pairwise(blocks):
            is_sentence = one.tag == "p" and len(_of(one).words) >= SENTENCE
            if is_sentence and one.parent == self.snapshot.block_of(other.id).parent:
                below = other.box.y if _of(other).role == "button" else self._line_box(other).y
                if -2 < (gap := below - self._line_box(one).bottom) < 200:
                    yield "text", max(0, gap), *self._parting(one, other, False)

    def _line_box(self, node: Node) -> Box:
        leading = _of(node).look["line-height"]
        half = 0 if leading == "normal" else (float(leading) - LINE) * node.font.size / 2
        return Box.around(self.lines[node.id] or [node.box]).grown(half)

    def _parting(self, one: Node, other: Node, is_row: bool) -> tuple[Node, str]:
        """No property if they stand in columns, which a wider gap could make wrap."""
        above = self.snapshot.with_ancestors([other.id])
        holder = next(each for each in self.snapshot.lineage(one.id) if each.id in above)
        is_direct = one.parent == holder.id
        if holder.display.endswith("grid") or (is_direct and holder.display.endswith("flex")):
            return holder, "gap"
        return one, "margin-right" * is_direct if is_row else "margin-bottom"
