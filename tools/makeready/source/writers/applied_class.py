"""A Tailwind class in an `@apply` of the project's own rule."""

import re
from dataclasses import replace

from makeready.css.properties import is_custom
from makeready.models.offers import Placement
from makeready.source.classes.choosing import Chooser, said_by
from makeready.source.classes.composing import bodies, with_rest
from makeready.source.classes.levels import ClassChange, placement_of
from makeready.source.classes.tailwind_page import Utility, tailwind_page
from makeready.source.job import Job
from makeready.source.scoping import circumstances_of
from makeready.source.tailwind.names import ClassName
from makeready.source.tailwind.variants import variants_for


def write(job: Job) -> Placement | None:
    origin = job.origin
    if not origin or not origin.spot or not origin.file or not origin.block or origin.written:
        return None
    statements = [each for each in origin.block.declarations if each.name == "@apply"]
    if not statements or is_custom(job.edit.property) or not (page := tailwind_page(job)):
        return None
    theme, said, file = page.theme, said_by(job), origin.file
    variants = variants_for(
        circumstances_of(job.edit).beyond(" ".join(origin.block.preludes), origin.block.preludes), "", theme
    )
    words = re.compile(r"\S+")
    spans = {
        word[0]: word.span()
        for each in statements
        for word in words.finditer(file.text, each.value_start, each.value_start + len(each.value))
    }
    applied = [Utility.of(name, job.subject, theme) for name in spans]
    owners: dict[Utility | None, dict[str, str]] = {}
    for longhand, value in said.items():
        setting = [each for each in applied if longhand in each.sets and each.parts.variants == variants]
        owners.setdefault(min(setting, key=lambda each: len(each.sets), default=None), {})[longhand] = value
    changes = []
    for owner, values in owners.items():
        chooser = Chooser(job, page, job.subject, owner)
        steps = chooser.steps(values)
        if token := chooser.token_change(steps, places=1):
            changes.append(token)
            continue
        parts = owner.parts if owner else ClassName(variants, "")
        new = " ".join(
            theme.dialect.write(replace(parts, body=each))
            for each in (with_rest(owner, values, steps) if owner else bodies(values, steps))
        )
        if re.search(r"[;{}<]", new):
            return None
        old = owner.name if owner else list(spans)[-1]
        source = file.source(spans[old][0]).model_copy(update={"swap": f"{old} -> {new}" if owner else f"add {new}"})
        changes.append(
            ClassChange(source, file.spot("swap", *spans[old], classes=new if owner else f"{old} {new}", compiled=True))
        )
    return placement_of(job, changes)
