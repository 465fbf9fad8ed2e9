"""One picture several times in a row, such as a rating's stars. Each is as good a match for another's place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from makeready.judge.pairing.pictures import SAME_PICTURE, Picture, find_picture
from makeready.judge.scene import Scene, model_of


def rows_of(images: Sequence[Picture]) -> Iterator[list[Picture]]:
    """Most are rows of one."""

    def row(image: Picture) -> object:
        node = image.node
        return node.parent, model_of(node).picture or node.id, round(node.box.y), round(node.box.width)

    return (list(own) for _, own in groupby(images, key=row))


def in_order(scene: Scene, row: Sequence[Picture]) -> Sequence[Picture]:
    """Each at a place of its own, from left to right, if the comp's row has as many."""
    places: list[Picture] = []
    for each in row:
        places += [each] * _is_new(each, places)
    while 1 < len(places) < len(row) and (more := _beside(scene, places)):
        places.append(more)
    if len(places) < len(row):
        return row
    pairs = zip(
        sorted(row, key=lambda x: x.here.x), sorted(places, key=lambda x: x.there.x if x.there else 0), strict=True
    )
    return [replace(place, node=each.node, here=each.here) for each, place in pairs]


def _is_new(found: Picture, places: Sequence[Picture]) -> bool:
    there = found.there
    is_free = there and all(x.there and x.there.overlap(there) < there.area / 2 for x in places)
    return bool(is_free and all(x.there and there and abs(x.there.y - there.y) < there.height / 2 for x in places))


def _beside(scene: Scene, places: Sequence[Picture]) -> Picture | None:
    """Another, one step from any of those."""
    step = min(other - one for one, other in pairwise(sorted(x.there.x for x in places if x.there)))
    for each, way in ((x, y) for x in places for y in (-step, step)):
        left, top, right, bottom = each.shifts
        guess = replace(each, there=each.there and each.there.moved(way, 0))
        if _is_new(guess, places):
            found = find_picture(scene, replace(each, there=None), [(left + way, top, right + way, bottom)])
            if (
                found.likeness >= SAME_PICTURE
                and found.there
                and guess.there
                and found.there.likeness(guess.there) > 0.7
            ):
                return found
    return None
