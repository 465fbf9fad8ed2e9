"""Read a comp more closely than a comparison needs: with the workspace's pictures, and every surface's paint."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from makeready.comp.load import Comp
from makeready.comp.reading import read_comp
from makeready.comp.spec.paragraphs import rough_size
from makeready.comp.spec.survey import CompSurvey, holds, survey
from makeready.design.assets import find_assets
from makeready.design.surfaces import find_surfaces, gradient_in
from makeready.engine import Engine, off_loop
from makeready.imaging.arrays import frame_of, scaled
from makeready.imaging.color import palette, to_hex
from makeready.imaging.erase import box_mask, filled, lettering_mask
from makeready.imaging.threads import one_blas_thread
from makeready.models.design import ShownAsset
from makeready.models.geometry import Box
from makeready.models.reading import CompReading, TextLine, Word
from makeready.store.cache import cached, remember
from makeready.store.workspace import Workspace

# Part of the cache key. Raise it when a design would be read differently.
METHOD = 2
# Words of one line that differ in size by this factor are two texts, as a price and its unit are.
OTHER_SIZE = 1.45
BULLETS = ("•", "·", "●")


async def read_design(engine: Engine, comp: Comp) -> CompSurvey:
    assets, notes = await find_assets(engine, comp)
    reading = await read_comp(engine.workspace, comp)
    return await off_loop(resurveyed, engine.workspace, comp, reading, assets, notes)


def resurveyed(
    workspace: Workspace, comp: Comp, reading: CompReading, assets: Sequence[ShownAsset], notes: Sequence[str] = ()
) -> CompSurvey:
    inputs = [comp.sha256, comp.variant, reading.model_dump_json(), *(each.model_dump_json() for each in assets)]
    key = f"design-{hashlib.sha256(' '.join(inputs).encode()).hexdigest()[:32]}-{METHOD}"
    if not (close := cached(workspace, key, CompReading)):
        with one_blas_thread():
            close = _closely(comp, reading, assets)
        remember(workspace, key, close)
    return survey(comp, close, assets, notes)


def _closely(comp: Comp, reading: CompReading, assets: Sequence[ShownAsset]) -> CompReading:
    plain = scaled(comp.pixels, 1 / comp.ratio)
    lines = [part for line in reading.lines for part in _parts(line, assets)]
    wordless = filled(plain, lettering_mask(plain, lines))
    stated = reading.surfaces if comp.stated else []
    surfaces = find_surfaces(wordless, lines, assets, stated, lossy=comp.lossy)
    if layer := comp.layer:
        surfaces = [x for x in surfaces if x.border_width or layer.clear_share(x.box.slices(comp.ratio)) < 0.5]
    frame = frame_of(plain)
    gradient = gradient_in(wordless, frame, [*(x.box for x in surfaces), *(x.box for x in assets)])
    # On a phone, a card has more pixels than the page around it.
    cards = [each.box for each in surfaces if each.box.width < frame.width - 2]
    bare = wordless[::3, ::3][box_mask(plain.shape, [*cards, *(x.box for x in assets if x.is_opaque)])[::3, ::3] == 0]
    background = to_hex(palette(bare[:, None])[0].color) if bare.size > plain.size / 300 else reading.background
    return reading.model_copy(
        update={"background": background, "lines": lines, "surfaces": surfaces, "gradient": gradient}
    )


def _parts(line: TextLine, assets: Sequence[ShownAsset]) -> Iterator[TextLine]:
    """Without the words that are a file's, a bullet or an icon misread, and cut where the size of type changes."""
    near = [each for each in assets if each.box.overlap(line.box)]

    def is_pictured(word: Word) -> bool:
        return any(word.box in x.words or (x.box.height < 80 and holds(x.box.grown(1), word.box)) for x in near)

    for pictured, run in groupby(line.words[line.words[0].text in BULLETS :], is_pictured):
        for words in () if pictured else _by_size(line, list(run)):
            own = {"words": words, "box": Box.around(word.box for word in words)}
            yield line.model_copy(update=own | {"color": max(words, key=lambda word: word.box.width).color})


def _by_size(line: TextLine, words: list[Word]) -> list[list[Word]]:
    sizes = [rough_size(line.model_copy(update={"words": [word]})) for word in words]
    for at in range(1, len(words)):
        before, after = (
            [sizes[x] for x in part if any(map(str.isalnum, words[x].text))]
            for part in (range(at), range(at, len(words)))
        )
        if before and after and np.maximum(min(before) / max(after), min(after) / max(before)) > OTHER_SIZE:
            return [words[:at], words[at:]]
    return [words]
