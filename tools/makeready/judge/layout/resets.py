"""Spaces that are wrong all over the page for one reason: a lost reset, or a length in the rule for every element."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from makeready.css.properties import SIDES, family_of, longhands
from makeready.css.values import decimal
from makeready.judge.layout.causes import is_wrong
from makeready.judge.layout.lines import Space
from makeready.judge.layout.relations import Relation
from makeready.judge.measurement import Measurement
from makeready.judge.scene import BODY_MARGIN, Scene, model_of
from makeready.page.snapshot import Node

# The HTML standard's margins above and below, in ems, and at the sides, in pixels.
BLOCK_MARGINS = {"h1": 0.67, "h2": 0.83, "h3": 1, "h4": 1.33, "h5": 1.67, "h6": 2.33, "hr": 0.5}
BLOCK_MARGINS |= dict.fromkeys(("p", "ul", "ol", "dl", "pre", "blockquote", "figure"), 1)
INDENTS = dict.fromkeys(("blockquote", "figure", "dd"), 40)
LEAST_MENDED = 3
BROWSERS_OWN = "the browser's own"
Spaces = set[tuple[int, str]]


@dataclass(frozen=True)
class Reset:
    measurement: Measurement
    spaces: Spaces
    relations: set[Relation]
    """Those that it changes."""


def lost_reset(scene: Scene, relations: Sequence[Relation], tolerance: float) -> Reset | None:
    """If without those spaces most of the distances that they are part of would be the comp's."""
    nodes = scene.snapshot.nodes
    body = next((each for each in nodes.values() if each.tag == "body"), None)
    for family, told, spaces in _suspects(scene, body) if body and not scene.part else ():
        left = {x: x.misfit.shift - step for x in relations if abs(step := _without(scene, x, spaces)) > tolerance}
        firm = [x for x in left if not x.is_weak]
        mended = [x for x in firm if is_wrong(x, x.misfit.shift, tolerance) and not is_wrong(x, left[x], tolerance)]
        tags = {nodes[x.node].tag for each in mended for x in each.misfit.spaces if (x.node, x.property) in spaces}
        if body and len(tags) > 1 and len(mended) >= max(LEAST_MENDED, 0.6 * len(firm)):
            mark, advice = mended[0].landmark, f"Reset it for every element: `* {{ {family}: 0 }}`."
            found = Measurement("moved", body.id, family, "0", told, mark.here, mark.there, instruction=advice)
            found.rivals = sorted(spaces)
            return Reset(found, spaces, set(left))
    return None


def _suspects(scene: Scene, body: Node) -> Iterator[tuple[str, str, Spaces]]:
    """A shorthand, what the page has for it, and where."""
    nodes = [x for x in (body, *scene.descendants(body.id)) if x.shown]
    root = scene.snapshot.nodes.get(body.parent or 0, body)
    for family in ("margin", "padding"):
        # Only a rule for every element gives the root what many others have.
        usual = [(name, size) for name in longhands(family) if (size := model_of(root).space(name))]
        spaces = {(x.id, name) for x in (root, *nodes) for name, size in usual if model_of(x).space(name) == size}
        if len(spaces) > 0.4 * len(nodes):
            yield family, f"{decimal(usual[0][1], 1)}px on every element", spaces
    margins = ((x, side) for x in nodes for side in range(4) if _has_default(x, side))
    yield "margin", BROWSERS_OWN, {(x.id, f"margin-{SIDES[side]}") for x, side in margins}


def _has_default(node: Node, side: int) -> bool:
    default = BLOCK_MARGINS.get(node.tag, 0) * node.em if side % 2 else INDENTS.get(node.tag, 0)
    default = BODY_MARGIN if node.tag == "body" else default
    return bool(default) and abs(model_of(node).margin[side] / node.scale - default) < 0.05


def _without(scene: Scene, relation: Relation, spaces: Spaces) -> float:
    """How much of its misfit their removal makes up for. Of margins that collapse, the largest that stays counts."""
    sizes: dict[tuple[float, object], list[tuple[float, float]]] = {}
    for space, share in relation.misfit.spaces.items():
        is_margin = relation.axis == 1 and family_of(space.property) == "margin"
        group = _formatting_context(scene, space) if is_margin else space
        kept = space.size * ((space.node, space.property) not in spaces)
        sizes.setdefault((share, group), []).append((kept, space.size))
    return sum(share * (max(x for x, _ in own) - max(x for _, x in own)) for (share, _), own in sizes.items())


def _formatting_context(scene: Scene, margin: Space) -> object:
    """The same for margins that can collapse into one another."""
    for item, holder in pairwise(scene.snapshot.lineage(margin.node)):
        if holder.display not in ("block", "list-item"):
            return margin if item.id == margin.node else item.id
    return None
