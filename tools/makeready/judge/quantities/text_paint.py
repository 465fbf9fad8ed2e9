"""The color of each text."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from makeready.imaging.arrays import LUMA, Plane
from makeready.imaging.color import to_hex
from makeready.imaging.gradients import fit_gradient
from makeready.judge.ink import FAINTEST, MOST_WORDS, THICK, InkPair, ink_color, longest
from makeready.judge.measurement import Measurement, color_of
from makeready.judge.pairing.noise import RENDER
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities.lettering import stem_gain
from makeready.judge.texts import Text
from makeready.judge.type_fit import measured_strokes
from makeready.page.snapshot import Node

# Of a thin letter's chroma in a JPEG: the share that usually stays on it, and by how much that varies.
CHROMA_KEPT, CHROMA_SPREAD = 0.85, 0.22
# In levels: less chroma than this may be quantized away.
CHROMA_FLOOR = 5
# An export's strokes are this strong in the middle, beside the browser's in the same color. Its resampling may
# have made them stronger or weaker by the second factor.
SOFTER, SHARPENED = 0.98, 1.03
BLED = 0.15
# The least share of a word's box that its letters cover.
THINNEST = 0.06


def text_colors(pairs: Pairs, texts: Sequence[Text]) -> Iterator[Measurement]:
    stems = 1 if pairs.noise.source == "render" else stem_gain(texts)
    for text in texts:
        alpha = ink_color(text.nodes[0])[3]
        if text.ink and not alpha and _is_blank(text.ink):
            yield from (_unpainted(pairs, text, text.ink, each) for each in text.nodes)
        elif text.ink and alpha and (found := _color(pairs, text, text.ink, stems, _bleeding(pairs, text.ink, texts))):
            if not (text.wanted or _shows(pairs, text, (found[0] - text.ink.color) * _opacity(text))):
                continue
            if stronger := list(_less_faded(text, text.ink, found[0])):
                yield from stronger
                continue
            # If the page's letters cover some pixel wholly, the same letters in the comp do, and show their very color.
            is_solid = (text.ink.page.peak == text.ink.color).all() and pairs.noise == RENDER and not text.wanted
            is_solid &= np.abs(text.ink.comp.peak - found[0]).max() < FAINTEST
            theirs, ours = color_of(text.ink.comp.peak if is_solid else found[0]), color_of(text.ink.color)
            error = min(found[1], 0.9 * float(np.abs(np.subtract(theirs, ours)).max()))
            yield from (
                Measurement("text-color", x.id, "color", theirs, ours, *text.boxes(x), error) for x in text.nodes
            )


def _opacity(text: Text) -> float:
    """With its color's alpha."""
    return ink_color(text.nodes[0])[3] * text.nodes[0].opacity


def _shows(pairs: Pairs, text: Text, step: Plane) -> bool:
    """Whether the words' boxes differ as letters that far off would make them. A busy ground misleads about ink."""
    scene, steps = pairs.scene, []
    for word in longest(text.words, MOST_WORDS):
        theirs, ours = scene.comp[scene.window(word.there.grown(1))], scene.page[scene.window(word.word.ink.grown(1))]
        steps += [np.subtract(cv2.mean(theirs), cv2.mean(ours))] if theirs.size and ours.size else []
    return not steps or bool(np.abs(np.mean(steps, axis=0)).max() > THINNEST * np.abs(step).max())


def _less_faded(text: Text, ink: InkPair, color: Plane) -> Iterator[Measurement]:
    """At the page's opacity, the comp's letters may be whiter than white or blacker than black."""
    opacity, ground = _opacity(text), ink.comp.ground
    ours = float((ink.color - ground) @ LUMA)
    if opacity < 1 and abs(ours) > FAINTEST and abs((color - color.clip(0, 255)) @ LUMA) > FAINTEST:
        wanted = min(1, opacity * float((color - ground) @ LUMA) / ours)
        for node in text.nodes if wanted > opacity else ():
            yield Measurement("text-color", node.id, "opacity", wanted, opacity, *text.boxes(node), 0.02)


def _is_blank(ink: InkPair) -> bool:
    """Whether letters show in the comp, and none on the page."""
    theirs, ours = (float(np.abs(each.peak - each.ground).max()) for each in (ink.comp, ink.page))
    return ours < FAINTEST < theirs / 2


def _unpainted(pairs: Pairs, text: Text, ink: InkPair, node: Node) -> Measurement:
    """Transparent letters that no background shows through, with the color or gradient that the comp's have."""
    scene, (here, there), box = pairs.scene, text.boxes(node), pairs.there(node)
    window = scene.window(there)
    strength = np.abs(scene.comp[window] - ink.comp.ground).max(axis=2)
    is_inked = (strength > 0.5 * strength.max(initial=0)).view(np.uint8)
    rows, columns = (each[::7] for each in np.nonzero(cv2.erode(is_inked, np.ones((3, 3), np.uint8))))
    points = (np.stack([columns + window[1].start, rows + window[0].start], axis=1) + 0.5) / scene.ratio - box.edges[:2]
    colors = scene.comp[window][rows, columns].astype(float)
    fit = fit_gradient(points, colors, box.width, box.height) if len(points) > 60 else None
    if fit and fit.misfit + 1 < 0.3 * colors.std(axis=0).mean():
        advice = "The letters are transparent, so they show only a background that is clipped to them."
        return Measurement("fill", node.id, "background-image", fit.css, "none", here, there, instruction=advice)
    return Measurement("text-color", node.id, "color", to_hex(ink.comp.core), "transparent", here, there)


def _chroma(color: Plane) -> Plane:
    return np.asarray(color - color @ LUMA)


def _color(pairs: Pairs, text: Text, ink: InkPair, stems: float, lost: float) -> tuple[Plane, float] | None:
    """The comp's color at the page's opacity, and its error. None if the page's explains the ink."""
    noise, comp, page = pairs.noise, ink.comp, ink.page
    area, is_loose, opacity = ink.area(page), text.is_loose(pairs), _opacity(text)
    if area is None or area <= 0:
        # A JPEG gives thin letters some of their ground's hue.
        off = comp.core - ink.color
        is_other = max(abs(off @ LUMA), np.abs(off).max() / (2 if pairs.scene.compression.jpeg else 1)) > 3 * FAINTEST
        return (comp.core, 3 * FAINTEST) if is_other else None
    wanted, own = (ink.color - comp.ground) * opacity, (ink.color - page.ground) * opacity
    floor = noise.flat + 1.5 + 2 * ink.grain + 6 * is_loose
    is_jpeg = bool(pairs.scene.compression.jpeg)
    spread = CHROMA_SPREAD * (0.5 if noise.source == "render" else 1) if is_jpeg else 0.03
    by_cores = None
    if min(comp.stroke, page.stroke) >= THICK:
        step = comp.core - page.core - (1 - opacity) * (comp.ground - page.ground)
        bar = floor + 2 + 0.6 * spread * float(np.abs(_chroma(wanted)).max())
        is_other = abs(step @ LUMA) > floor + 2 + 0.03 * abs(wanted @ LUMA) or np.abs(_chroma(step)).max() > bar
        if not is_other or comp.stroke >= 2 * THICK or not is_jpeg:
            return (ink.color + step / opacity, floor / opacity) if is_other else None
        # Another renderer and a JPEG may both soften a thick stroke, but neither makes its middle much stronger.
        if step @ LUMA * np.sign(wanted @ LUMA) > 2 * floor + 0.05 * abs(wanted @ LUMA):
            by_cores = ink.color + step / opacity, floor / opacity
    area /= opacity
    chroma = _chroma(own)
    kept = float(_chroma(page.amount) @ chroma / (chroma @ chroma) / area) if np.abs(chroma).max() > 25 else None
    kept = float(np.clip(kept or CHROMA_KEPT, 0.6, 1.1)) if is_jpeg else 1
    more, gain = _coverage(pairs, text, ink, stems, lost)
    seen = comp.amount / (area * more)
    seen = seen @ LUMA + _chroma(seen) / kept
    step, hue = seen - gain * wanted, _chroma(wanted)
    # A JPEG also keeps more or less of the chroma that there is.
    along = float(np.clip(_chroma(step) @ hue / max(hue @ hue, 1), -2 * spread, 2 * spread))
    chroma_bar = floor + CHROMA_FLOOR * is_jpeg + 0.5 * spread * float(np.abs(hue).max())
    # On a pale tint, the ringing around dark letters is cut off in one channel alone, which passes for a hue.
    chroma_bar += 2 * CHROMA_FLOOR * (is_jpeg and comp.ground.max() > 250 and np.ptp(comp.ground) > FAINTEST)
    if abs(step @ LUMA) <= 0.6 * floor and np.abs(_chroma(step) - along * hue).max() <= chroma_bar:
        return by_cores
    # Other glyphs have another area, but their darkest pixels are never stronger than their color.
    if is_loose and abs((comp.core - comp.ground) @ LUMA) > abs(seen @ LUMA):
        seen = comp.core - comp.ground
    color = comp.ground + seen / opacity
    # The chroma that a JPEG kept on a strong color is known so roughly that white letters come out in the opposite hue.
    tint, bar = _chroma(color), 2 * spread * np.abs(_chroma(seen)).max()
    is_gray = lost and tint @ _chroma(comp.ground) < 0 and np.abs(tint).max() < bar
    return color - tint * bool(is_gray), floor / opacity


def _coverage(pairs: Pairs, text: Text, ink: InkPair, stems: float, lost: float) -> tuple[float, float]:
    """How much more of their pixels the comp's letters cover, and how much stronger than that they may be by noise."""
    noise, is_loose = pairs.noise, text.is_loose(pairs)
    # As their lettering should, and as their strokes show.
    expected, by_strokes = stems * text.ink_gain, not is_loose and measured_strokes(pairs, text)
    more = ink.thickening * text.strength_gain * SOFTER if by_strokes else expected
    more = float(np.clip(expected, more / SHARPENED, more * SHARPENED))
    # More ink may as well be heavier stems, but another hue may not.
    share = max((0.5 if by_strokes else 0.8) * noise.stems, 0.3 * is_loose) + 0.08 * bool(text.wanted)
    share += 0.5 / max(text.letters, 1) * (noise.source != "render")
    least, most = 1 / (1 + share + lost), 1 + share + lost * (not by_strokes)
    # Both must speak of another color.
    is_alike = least * min(more, expected) < ink.ratio < most * max(more, expected)
    return more, ink.ratio / more if is_alike else float(np.clip(ink.ratio / more, least, most))


def _bleeding(pairs: Pairs, ink: InkPair, texts: Sequence[Text]) -> float:
    """The share of their brightness that letters on a strong color may lose to an export's JPEG, with their chroma."""
    is_strong = np.abs(_chroma(ink.comp.ground)).max() > 60
    if not (pairs.scene.compression.jpeg and pairs.noise.source != "render" and is_strong):
        return 0
    thin = (x.ink for x in texts if x.ink and x.ink is not ink and x.ink.page.stroke < 1.2 * ink.page.stroke)
    kept = [x.comp.strength / x.page.strength for x in thin if np.abs(x.comp.ground - ink.comp.ground).max() < 48]
    # It does that to all thin letters on such a ground, or to none.
    return BLED / 2 if sum(each > 1 - BLED * 2 / 3 for each in kept) > len(kept) / 2 else BLED
