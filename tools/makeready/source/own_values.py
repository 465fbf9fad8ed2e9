"""The project's own variable or color for a measured value, where one lies inside the error bar."""

import re
from collections.abc import Iterator

from makeready.css.properties import is_custom, property_of
from makeready.css.tokens import components, words_of
from makeready.css.values import absolute
from makeready.source.job import Job
from makeready.source.notation import channels, color_step
from makeready.source.project import PREPROCESSED_SUFFIXES, File

# What rounding alone puts between two spellings, in levels and in pixels.
SAME_COLOR, SAME_LENGTH = 0.55, 0.01


def own_value(job: Job, file: File) -> str:
    """The edit's value, as it can be said in `file`."""
    value = job.edit.value
    for start, end in reversed(components(value)):
        value = value[:start] + (_own(job, file, value[start:end]) or value[start:end]) + value[end:]
    return value


def _own(job: Job, file: File, word: str) -> str | None:
    edit, rem, row = job.edit, job.probe.rem, property_of(job.edit.property)
    is_color = channels(word) is not None and word != "transparent"
    length = absolute(word, rem)
    if is_custom(edit.property) or not (is_color or (length and row.hint)):
        return None
    # A shadow's or a border's error bar is that of its lengths.
    error = (edit.error or 0) if not is_color or word == edit.value else 0

    def distance(value: str) -> float | None:
        other = absolute(value, rem)
        return color_step(value, word) if is_color else abs(other - length) if other and length else None

    # A length's variable is used only for what its name says that it measures.
    named = [(name, value) for name, value in _variables(job, file) if is_color or re.search(row.hint or "", name)]
    plain = [(each, each) for each in _colors(file) if error] if is_color else []
    reach = max(error, SAME_COLOR if is_color else SAME_LENGTH)
    for options in (named, plain):
        near = [
            (round(apart), -file.text.count(name), apart, name)
            for name, value in options
            if (apart := distance(value)) is not None and apart <= reach
            if name not in edit.current and color_step(value, edit.current) != 0
        ]
        if near:
            return min(near)[-1]
    return None


def _variables(job: Job, file: File) -> Iterator[tuple[str, str]]:
    """Custom properties that have one value on all the edit's elements, and Sass or Less variables that `file` uses."""
    changed = {each.property for each in job.around.planned.edits}
    said = {each.name for rule in job.rules for each in rule.declarations if re.match("--(?!tw-)", each.name)}
    names, elements = sorted(said - changed), [kind[0] for kind in job.probe.kinds(job.targets)]
    values = iter(job.probe.computed("", [(each, job.edit.pseudo, name) for name in names for each in elements]))
    for name in names:
        if len(own := {next(values).strip() for _ in elements}) == 1:
            yield f"var({name})", own.pop()
    used = {found[1]: found[0] for found in re.finditer(r"(?:[\w-]+\.)?([$@][\w-]+)", file.text)}
    currents = [each.current for each in job.around.planned.edits]
    for sheet in job.project.own(PREPROCESSED_SUFFIXES) if file.name.endswith(PREPROCESSED_SUFFIXES) else ():
        for each in (each for each in sheet.blocks[0].declarations if each.name in used):
            # Another repair may give a variable with a wrong value a new one.
            if not any(each.value == other or color_step(each.value, other) == 0 for other in currents):
                yield used[each.name], each.value


def _colors(file: File) -> set[str]:
    values = (each.value for block in file.blocks for each in block.declarations)
    words = {word for value in values for word in words_of(value)}
    return {each for each in words if channels(each)}
