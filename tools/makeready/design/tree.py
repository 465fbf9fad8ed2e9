"""Arrange what a comp shows as a tree: what holds what, and rows and columns cut along empty lanes (the XY-cut)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, pairwise
from typing import Literal

from makeready.comp.spec.survey import holds
from makeready.models.geometry import Box
from makeready.models.spec import SpecRegion

Kind = Literal["text", "picture", "box", "group"]
Flow = Literal["row", "column", "grid", "stack"]
# In CSS pixels: a lane this wide parts sections, and not the things within one.
SECTION_GAP = 56


@dataclass(eq=False)
class DesignNode:
    kind: Kind
    box: Box
    """As CSS lays it out. A text's is its line boxes."""
    ink: Box
    name: str = ""
    region: SpecRegion | None = None
    look: object = None
    """The same for things that are alike but for their content."""
    children: list["DesignNode"] = field(default_factory=list)
    flow: Flow = "column"
    backdrops: list["DesignNode"] = field(default_factory=list)
    """Pictures that lie behind its children, and take no room."""
    widths: tuple[float, float] | None = None
    """The least and the most at which a paragraph wraps as in the comp."""
    css: dict[str, str] = field(default_factory=dict)
    """The declarations that lay it out."""
    is_filling: bool = False
    """It is as wide as its parent lets it be."""
    component: str | None = None

    def walk(self) -> Iterator["DesignNode"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def lines(self) -> int:
        return len(self.region.typesetting.lines) if self.region and self.region.typesetting else 0

    @property
    def shape(self) -> object:
        return self.kind, self.look, self.flow, tuple(child.shape for child in self.children)


def tree_of(things: Sequence[DesignNode], frame: Box) -> DesignNode:
    """`things` have no children yet. A `group` among them is a frame of the design file."""
    root = DesignNode("box", frame, frame, "page")
    ordered = sorted(things, key=lambda each: (each.kind == "text", -each.ink.area, each.kind != "box"))
    holders = [root]
    for thing in ordered:
        home = next(x for x in reversed(holders) if x is root or holds(x.ink.grown(1), thing.ink, 0.9))
        if thing.kind == "picture" and _is_backdrop(thing, ordered):
            home.backdrops.append(thing)
            # It would not have been seen if the bands that it crosses hid it.
            for band in (x for x in ordered if home is root and x.kind == "box" and x.box.x < 1):
                band.backdrops += [thing] * (band.box.overlap(thing.box) > 0.1 * thing.box.area)
            continue
        home.children.append(thing)
        holders += [thing] * (thing.kind != "text")
    for holder in reversed(holders):
        holder.children = [each for each in holder.children if each.kind != "group" or each.children]
        if holder.children:
            whole = _cut(holder.children)
            is_made = whole not in holder.children
            holder.flow, holder.children = (whole.flow, whole.children) if is_made else ("column", [whole])
    _name_components(root)
    return root


def _is_backdrop(picture: DesignNode, others: Sequence[DesignNode]) -> bool:
    """A photograph that holds all that lies over it is a box of its own."""
    box, region = picture.ink, picture.region
    smaller = [x for x in others if x is not picture and x.kind != "group" and not holds(x.ink.grown(1), box, 0.9)]
    over = [x for x in smaller if x.ink.grown(-2).overlap(box) and (x.kind != "picture" or x.ink.area < box.area)]
    if not (region and over) or region.kind == "chrome":
        return False
    if all(holds(box.grown(1), each.ink, 0.9) for each in over):
        return region.kind != "image"
    return any(each.kind == "text" or each.ink.area < 2 * box.area for each in over)


def group(flow: Flow, children: list[DesignNode]) -> DesignNode:
    boxes, inks = (Box.around(getattr(each, side) for each in children) for side in ("box", "ink"))
    return DesignNode("group", boxes, inks, children=children, flow=flow)


def _lanes(things: Sequence[DesignNode], axis: int, least: float = -1.5) -> list[list[DesignNode]]:
    parts: list[list[DesignNode]] = []
    end = -float("inf")
    for thing in sorted(things, key=lambda each: each.ink.edges[axis]):
        parts += [[]] if thing.ink.edges[axis] - end >= least else []
        parts[-1].append(thing)
        end = max(end, thing.ink.edges[axis + 2])
    return parts


def _gaps(parts: Sequence[Sequence[DesignNode]], axis: int) -> list[float]:
    boxes = [Box.around(each.ink for each in part) for part in parts]
    return [other.edges[axis] - one.edges[axis + 2] for one, other in pairwise(boxes)]


def _looks(part: Sequence[DesignNode]) -> list[str]:
    return sorted(f"{each.kind} {each.region and (each.region.font_size, each.region.font_family)}" for each in part)


def _cut(things: Sequence[DesignNode]) -> DesignNode:
    if len(things) == 1:
        return things[0]
    columns, strips = _lanes(things, 0), _lanes(things, 1)
    if len(columns) == len(strips) == 1:
        return _overlaid(things)
    if len(strips) > 1:
        strips = _with_columns_whole(strips)
    if len(strips) == 1:
        gaps = _gaps(columns, 0)
        # A logo, and far from it a menu.
        if max(gaps) > max(SECTION_GAP / 2, 2.5 * min(gaps)):
            columns = _lanes(things, 0, 0.6 * max(gaps))
        return group("row", list(map(_cut, columns)))
    gaps = _gaps(strips, 1)
    if max(gaps) >= SECTION_GAP and min(gaps) < 0.6 * max(gaps):
        sections = [strips[0]]
        for strip, gap in zip(strips[1:], gaps, strict=True):
            sections = (
                [*sections, strip] if gap >= 0.6 * max(gaps) or gap <= 1 else [*sections[:-1], sections[-1] + strip]
            )
        strips = sections
    rows = list(map(_cut, strips))
    return _as_grid(rows) or group("column", _with_insets(rows))


def _with_insets(rows: list[DesignNode]) -> list[DesignNode]:
    """Neighbors that are set in alike, as a list's items are, share one margin."""
    left = min(each.box.x for each in rows)
    runs = [list(run) for _, run in groupby(rows, lambda x: round(x.box.x) if x.box.x > left + 8 else x)]
    is_list = [
        len(run) > 1 and any(x.kind in ("text", "group") and "text-align" not in x.css for x in run) for run in runs
    ]
    return [x for run, joins in zip(runs, is_list, strict=True) for x in ([group("column", run)] if joins else run)]


def flow_of(things: list[DesignNode]) -> tuple[Flow, list[DesignNode]]:
    """For things that must stay siblings: how they flow, and in what order."""
    strips, columns = _lanes(things, 1), _lanes(things, 0)
    if len(things) in (len(strips), len(columns)):
        return ("column", [x for [x] in strips]) if len(things) == len(strips) else ("row", [x for [x] in columns])
    grid = _as_grid([group("row", sorted(each, key=lambda x: x.box.x)) for each in strips]) if strips[1:] else None
    return ("grid", grid.children) if grid else ("stack", things)


def _with_columns_whole(strips: list[list[DesignNode]]) -> list[list[DesignNode]]:
    """Strips that run through the same columns are those columns, unless they are alike, as a table's rows are."""
    joined = [strips[0]]
    for above, strip in pairwise(strips):
        lanes = [_lanes(each, 0, 8) for each in (joined[-1], strip, joined[-1] + strip)]
        are_alike = len({str(sorted(x.kind for x in each)) for each in lanes[2]}) == 1
        is_near = _gaps([above, strip], 1)[0] < (
            2 * SECTION_GAP if are_alike else max(_gaps(lanes[2], 0), default=0) / 2
        )
        is_joined = 1 < len(lanes[0]) == len(lanes[2]) >= len(lanes[1]) and (are_alike or _lines_up(lanes[1], lanes[0]))
        if is_joined and is_near and _looks(above) != _looks(strip):
            joined[-1] = joined[-1] + strip
        else:
            joined.append(strip)
    return joined


def _lines_up(strip: Sequence[Sequence[DesignNode]], columns: Sequence[Sequence[DesignNode]]) -> bool:
    """A lone thing goes on with a column if it shares an edge or the middle with something there."""
    one, others = Box.around(each.ink for each in strip[0]), (each.ink for column in columns for each in column)
    slips = (min(abs(one.x - x.x), abs(one.right - x.right), abs(one.center[0] - x.center[0])) for x in others)
    return len(strip) == 1 and min(slips) < 16


def _as_grid(rows: list[DesignNode]) -> DesignNode | None:
    """Rows of boxes in the same, even columns."""
    first = rows[0].children
    if not all(each.kind == "group" and each.flow == "row" for each in rows) or len(first) < 2:
        return None
    pitch, gaps = first[1].box.x - first[0].box.x, _gaps([[each] for each in rows], 1)
    is_even = all(
        cell.kind in ("box", "picture")
        and max(abs(cell.box.x - first[0].box.x - at * pitch), abs(cell.box.width - first[0].box.width)) <= 1
        and abs(cell.box.y - row.box.y) <= 1
        for row in rows
        for at, cell in enumerate(row.children)
    )
    is_full = all(len(row.children) == len(first) for row in rows[:-1]) and len(rows[-1].children) <= len(first)
    cells = [cell for row in rows for cell in row.children]
    return group("grid", cells) if is_even and is_full and max(gaps) - min(gaps) <= 1 else None


def _overlaid(things: Sequence[DesignNode]) -> DesignNode:
    """The smaller of two things that overlap is lifted out, and the rest is cut as usual."""
    pairs = (pair for pair in combinations(things, 2) if pair[0].ink.grown(-1).overlap(pair[1].ink))
    lifted = [*dict.fromkeys(min(pair, key=lambda each: each.ink.area) for pair in pairs)]
    lifted = sorted(lifted or [min(things, key=lambda each: each.ink.area)], key=lambda each: -each.ink.area)
    return group("stack", [_cut([each for each in things if each not in lifted]), *lifted])


def _name_components(root: DesignNode) -> None:
    """What recurs with the same parts, and is not just a part of something that does."""
    alike: dict[object, list[DesignNode]] = {}
    for node in root.walk():
        if len(list(node.walk())) > 2 or (node.kind == "box" and node.children):
            alike.setdefault(node.shape, []).append(node)
    taken, counts = set[DesignNode](), dict[str, int]()
    for nodes in sorted(alike.values(), key=lambda each: -len(list(each[0].walk()))):
        if len(free := [each for each in nodes if each not in taken]) > 1:
            first = free[0]
            stem = "item" if first.kind == "group" else "button" if first.region and first.region.text else "card"
            counts[stem] = counts.get(stem, 0) + 1
            for node in free:
                node.component = stem + f"-{counts[stem]}" * (counts[stem] > 1)
                taken.update(node.walk())
