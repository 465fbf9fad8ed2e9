"""Gather lines that have been typeset into paragraphs, and give each paragraph one type."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from makeready.comp.spec.paragraphs import in_order, rows, text_of
from makeready.design.fitting import weighted_median
from makeready.design.typeset import LineType, Settings
from makeready.imaging.color import from_hex, to_hex
from makeready.models.design import Run, SetLine, Typesetting
from makeready.models.geometry import Box
from makeready.models.reading import TextLine

# In levels: words this far apart have two colors.
OTHER_COLOR = 30
# In ems.
LONGEST_PITCH = 1.95
# In the comp's pixels: a stroke this thick shows its very color, if nothing was lost.
SOLID_STROKE = 1.5


def color_step(one: str, other: str) -> float:
    """In levels. A text's hue is read more surely than its strength, which its weight can feign."""
    steps = [x - y for x, y in zip(from_hex(one), from_hex(other), strict=True)]
    return math.hypot(mean := sum(steps) / 3, 1.3 * max(abs(each - mean) for each in steps))


def paragraphs_of(lines: Sequence[TextLine], settings: Settings, containers: Sequence[Box]) -> list[list[TextLine]]:
    """Lines of one style that follow each other at one pitch, inside the same boxes."""
    places = {id(line): settings[id(line)].drawn.place(_tracking([settings[id(line)]])) for line in lines}
    runs = {id(line): _runs(line, settings[id(line)], 0) for line in lines}

    def continues(block: list[TextLine], line: TextLine) -> bool:
        last, type = block[-1], settings[id(line)].lettering
        (x, baseline, width), (last_x, last_baseline, last_width) = places[id(line)], places[id(last)]
        pitch, above = baseline - last_baseline, settings[id(last)].lettering
        if settings[id(line)].bullet:
            return False
        if pitch > LONGEST_PITCH * type.size or (above.family, above.size) != (type.family, type.size):
            return False
        if pitch < 0.3 * type.size:
            # The word spaces of tracked capitals are wide enough to part a line.
            return 0 <= line.box.x - last.box.right < 1.3 * type.size and (last.text + line.text).isupper()
        slips = x - last_x, x + width / 2 - last_x - last_width / 2, x + width - last_x - last_width
        usual = last_baseline - places[id(block[-2])][1] if len(block) > 1 else pitch
        return (
            min(map(abs, slips)) < (0.8 if len(block) == 1 else 0.3) * type.size + 2
            and (abs(pitch - usual) < 1.2 + 0.03 * type.size or usual < 0.3 * type.size)
            and any(
                abs(one.weight - other.weight) <= 100 and color_step(one.color, other.color) < OTHER_COLOR
                for one in runs[id(last)]
                for other in runs[id(line)]
            )
            and all((box.overlap(line.box) > 0) == (box.overlap(last.box) > 0) for box in containers)
        )

    found: list[list[TextLine]] = []
    for line in in_order(lines):
        if block := next((block for block in reversed(found) if continues(block, line)), None):
            block.append(line)
        else:
            found.append([line])
    return found


def type_of(lines: Sequence[TextLine], settings: Settings, exactness: float) -> dict[str, Any]:
    """A region's fields. `exactness` is the comp's pixel ratio if it lost nothing, else 0."""
    own = [settings[id(line)] for line in lines]
    main = max(own, key=lambda each: each.drawn.letters)
    weights = Counter[int]()
    for line, setting in zip(lines, own, strict=True):
        for run in _runs(line, setting, 0):
            weights[run.weight] += len(run.text)
    weight = max(weights, key=lambda each: weights[each])
    for setting in (each for each in own if each.is_fitted):
        setting.drawn.set_in(weight)
    type, tracking, sheet = main.lettering, _tracking(own), main.drawn.style[0].sheet
    set_lines = [_set_line(row, settings, tracking, exactness) for row in rows(lines)]
    runs = [run for line in set_lines for run in line.runs]
    leaders: list[Run] = []
    for run in sorted(runs, key=lambda each: (each.weight != weight, -len(each.text))):
        run.weight = weight if abs(run.weight - weight) <= 100 else run.weight
        leaders.append(next((x for x in leaders if color_step(x.color, run.color) < OTHER_COLOR), run))
        run.color = leaders[-1].color
    stated, is_drawn = lines[0].type, main.is_fitted and not main.is_hinted
    return {
        "text": "\n".join(" ".join(x.text for x in each.runs) for each in set_lines) if is_drawn else text_of(lines),
        "font_size": type.size,
        "font_weight": weight,
        "font_family": type.family,
        "font_matches": main.matches,
        "font_candidates": list(main.candidates) or None,
        "font_file": (file := main.face and main.face.file_for(weight, italic=type.italic)) and file.file,
        "italic": type.italic,
        "scale_x": main.scale_x,
        "letter_spacing": tracking if is_drawn else type.tracking,
        "line_height": (stated and stated.line_height) or _line_height(set_lines),
        "color": leaders[0].color,
        "typesetting": Typesetting(
            lines=set_lines,
            ascent=sheet.ascent,
            descent=sheet.descent,
            files=[
                x
                for each in sorted({x.weight for x in runs})
                if main.face and (x := main.face.file_for(each, italic=type.italic))
            ],
            stand_in_spacing=None if main.face else tracking,
            bullet=own[0].bullet,
            is_hinted=main.is_hinted,
            is_underlined=all(each.is_underlined for each in main.drawn.inks if len(each.word.text) > 3)
            and any(each.is_underlined for each in main.drawn.inks),
        ),
    }


def _tracking(settings: Sequence[LineType]) -> float:
    """None at all, if that moves no word by a pixel."""
    tracking = weighted_median([each for setting in settings for each in setting.drawn.trackings()])
    letters = max(setting.drawn.letters for setting in settings)
    return round(tracking, 2 if letters > 20 else 1) * (abs(tracking) * letters > 0.9) + 0


def _line_height(lines: Sequence[SetLine]) -> float | None:
    if len(lines) < 2:
        return None
    pitch = (lines[-1].baseline - lines[0].baseline) / (len(lines) - 1)
    return round(pitch) if abs(pitch - round(pitch)) * (len(lines) - 1) < 0.8 else round(pitch, 1)


def _set_line(row: Sequence[TextLine], settings: Settings, tracking: float, exactness: float) -> SetLine:
    drawn = settings[id(row[0])].drawn
    (x, baseline, _), (last, _, width) = drawn.place(tracking), settings[id(row[-1])].drawn.place(tracking)
    # A browser may break after a hyphen too.
    first = " " + "".join(drawn.texts[0].partition("-")[:2]).split(" ")[0]
    first_word = drawn.style[1] * drawn.style[0].starts(first)[-1] + tracking * len(first)
    runs = [run for line in row for run in _runs(line, settings[id(line)], exactness)]
    lengths = {"x": x, "baseline": baseline, "width": last + width - x, "first_word": first_word}
    return SetLine(**{name: round(float(each), 1) for name, each in lengths.items()}, runs=runs)


def _runs(line: TextLine, setting: LineType, exactness: float) -> list[Run]:
    drawn, words = setting.drawn, list[Run]()
    is_read = not setting.is_fitted or line.stroke * exactness >= SOLID_STROKE or setting.is_hinted
    for place, word in enumerate(line.words):
        ink, face = drawn.inks[place], drawn.others.get(place, drawn.style[0]).face
        weight = face.weight if setting.is_fitted else setting.lettering.weight
        color = word.color if is_read else to_hex(ink.color_at(drawn.laid(place).strength))
        words.append(Run(text=drawn.texts[place], weight=word.type.weight if word.type else weight, color=color))
    # A short word's color is too unsure to stand alone.
    leaders = sorted(words, key=lambda each: -len(each.text))

    # So is that of a word on a busy ground.
    unsure = [word for place, word in enumerate(words) if setting.is_fitted and drawn.is_unsure(place)]
    leaders = [each for each in leaders if not any(each is x for x in unsure)] or leaders

    def look(word: Run) -> tuple[int, str]:
        reach = OTHER_COLOR * (1 if line.type else 1 + 3 / len(word.text))
        return word.weight, next((x for x in leaders if color_step(x.color, word.color) < reach), leaders[0]).color

    runs = []
    for (weight, color), members in groupby(words, look):
        run = list(members)
        sure = [each for each in run if any(each is x for x in leaders)] or leaders[:1]
        mean = np.average([from_hex(x.color) for x in sure], axis=0, weights=[len(x.text) ** 2 for x in sure])
        runs.append(Run(text=" ".join(x.text for x in run), weight=weight, color=color if is_read else to_hex(mean)))
    return runs
