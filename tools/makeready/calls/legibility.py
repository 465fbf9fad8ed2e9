"""Observe a page together with what the usability check sees of its text: each ink on its ground, and collisions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from makeready.brand.observe import Observed, observe
from makeready.brand.recipes import INVISIBLE
from makeready.brand.values import pixels
from makeready.browser.page import LivePage
from makeready.css.values import Rgba
from makeready.imaging.color import Rgb, from_hex, to_hex
from makeready.imaging.contrast import contrast, contrasts
from makeready.models.base import page_text
from makeready.models.observation import Observation
from makeready.models.recipes import Collision, Pair
from makeready.models.usability import Standard
from makeready.page.snapshot import Setting, Snapshot
from makeready.usability.contrast import grounds_of
from makeready.usability.faults import ShownText, WidthFault, WidthReading
from makeready.usability.sweep import Sweep

# The usability check takes text that is clearer than this for an ornament.
GHOST = 0.2
FADED = 0.6
LONGEST_ORNAMENT = 12
MOST_PAIRS = 200
TOO_WIDE = 0.1


async def observe_whole(page: LivePage, known: Sequence[Observation] = ()) -> tuple[Observed, Sweep]:
    """`known` are the brand's pages, if this one is to be held to them."""
    looks: list[tuple[Sweep, WidthReading]] = []

    async def look() -> None:
        sweep = await Sweep.of(page, Standard(), page.viewport)
        looks.append((sweep, await sweep.look()))

    observed = await observe(page, known, look)
    [(sweep, reading)], arrangement = looks, observed.observation.arrangement
    assert arrangement
    pictured = {
        (x.ink, family) for each in known if each.arrangement for x in each.arrangement.pairs for family in x.on_picture
    }

    # What covers a text is not its ground.
    covered = {x.id for x in observed.snapshot.nodes.values() if x.setting and x.setting.is_covered}
    texts = [each for each in reading.texts if each.node not in covered]
    # A photograph takes long, so text that lies on a picture as the brand's does is spared it if it shows.
    asked = [
        text
        for text in texts
        if text.ground
        or (known and (to_hex(text.ink[:3]), page_text(text.family)) not in pictured)
        or _seems_lost(observed, text, page.scale)
    ]
    grounds = await grounds_of(page, asked)
    pairs = [*(_pair(each, grounds.get(each.node)) for each in texts), *_ghosts(observed)]
    for each in arrangement.recipes:
        if each.is_declared and each.ground and len(ink := each.styles["color"]) == len(each.ground):
            pairs.append(Pair(ink=ink, ground=each.ground, contrast=contrast(from_hex(ink), from_hex(each.ground))))
    arrangement.pairs = _pooled([_blamed(observed.snapshot, each) for each in pairs])
    arrangement.collisions += [x for each in reading.faults if (x := _collision(observed.snapshot, each))]
    return observed, sweep


def _seems_lost(observed: Observed, text: ShownText, scale: float) -> bool:
    """Whether the screenshot has little but its own ink in a text's place. A bar may also just cover it."""
    crop = observed.still.pixels[text.lines[0].moved(0, observed.snapshot.document.y).slices(scale)].reshape(-1, 3)
    return bool(crop.size and contrasts(text.ink, crop).max() < 1.25 * INVISIBLE)


def _collision(snapshot: Snapshot, fault: WidthFault) -> Collision | None:
    """With an overlap's cause, if that is a negative margin around one of the two texts, or one text's line height."""
    one, other = ([*snapshot.lineage(each)] for each in (fault.node, fault.other))
    own = (one[0].setting if one else None) or Setting()
    # A cell or a caption may be narrow, and a page may be a little too wide, with all of it still read at ease.
    is_column = own.role == "body" and own.text_box and own.text_box.height > own.text_box.width and one[0].tag == "p"
    match fault.kind:
        case "clipped":
            return Collision(kind="clipped", family=fault.family, words=fault.text, examples=[fault.node])
        case "squeezed" if is_column:
            return Collision(kind="squeezed", family=fault.family, words=own.words, examples=[fault.node])
        case "overflow" if fault.amount > TOO_WIDE * snapshot.document.width:
            return Collision(kind="overflow", family="", words=fault.family.partition("<")[0], examples=[fault.node])
        case kind if kind != "overlap":
            return None
    pulls = [(x.id, x.setting.pull) for x in {*one} ^ {*other} if x.setting and x.setting.pull]
    node, pull = min(pulls, key=lambda each: (pixels(each[1][1]), each[0]), default=(fault.node, None))
    if fault.node == fault.other and one:
        pull = "line-height", own.look.get("line-height", "0")
    return Collision(family=fault.family, words=fault.text, examples=[node], pull=pull)


def _pair(text: ShownText, grounds: Sequence[Rgb] | None) -> Pair:
    letters = sum(map(str.isalpha, text.text))
    pair = Pair(ink=to_hex(text.ink[:3]), ground="", characters=letters, words=text.text, examples=[text.node])
    pair.on_picture = [] if text.ground else [page_text(text.family)]
    if grounds:
        pair.ground, pair.contrast = _typical_ground(text.ink, tuple(grounds))
    return pair


@lru_cache(256)
def _typical_ground(ink: Rgba, grounds: tuple[Rgb, ...]) -> tuple[str, float]:
    ratios = contrasts(ink, grounds)
    middle = int(np.argsort(ratios)[len(ratios) // 2])
    return to_hex(grounds[middle]), round(float(ratios[middle]), 2)


def _ghosts(observed: Observed) -> Iterator[Pair]:
    for node in observed.snapshot.nodes.values():
        own, clarity = node.setting, node.color[3] * node.opacity
        if own and own.text_box and not own.is_ornament and clarity < GHOST and len(own.words) > LONGEST_ORNAMENT:
            ink = f"{to_hex(node.color[:3])}{round(255 * clarity):02x}"
            yield Pair(ink=ink, ground="", contrast=1, characters=len(own.words), words=own.words, examples=[node.id])


def _blamed(snapshot: Snapshot, pair: Pair) -> Pair:
    """Another ink would not mend text that an opacity fades."""
    faded = [each for each in snapshot.lineage(next(iter(pair.examples), None)) if each.opacity < FADED]
    return pair.model_copy(update={"examples": [faded[-1].id], "faded": faded[-1].opacity}) if faded else pair


def _pooled(pairs: Sequence[Pair]) -> list[Pair]:
    """The faintest first."""
    groups: dict[tuple[float, str, str, float], list[Pair]] = defaultdict(list)
    for each in pairs:
        groups[each.contrast, each.ink, each.ground, each.faded].append(each)
    return [
        own[0].model_copy(
            update={
                "count": len(own),
                "words": max((each.words for each in own), key=len),
                "characters": sum(each.characters for each in own),
                "examples": [node for each in own for node in each.examples],
                "on_picture": sorted({family for each in own for family in each.on_picture}),
            }
        )
        for _, own in sorted(groups.items())[:MOST_PAIRS]
    ]
