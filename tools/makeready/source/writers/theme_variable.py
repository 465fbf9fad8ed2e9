"""A variable of Tailwind's theme. Nobody redefines `--text-4xl` to get a larger heading: they use another class."""

from collections.abc import Iterator
from dataclasses import replace

from makeready.css.properties import is_custom
from makeready.models.offers import Placement
from makeready.source.classes.choosing import Chooser
from makeready.source.classes.levels import placement_of
from makeready.source.classes.tailwind_page import TailwindPage, tailwind_page
from makeready.source.job import Job
from makeready.source.served import served_blocks
from makeready.source.tailwind.names import classes_in, selector_of
from makeready.source.writers import variant_prop
from makeready.source.writers.utility_class import ClassWriter


def write(job: Job) -> Placement | None:
    if not is_custom(job.edit.property) or job.edit.inline or not (page := tailwind_page(job)):
        return None
    if brought := _by_text_size(job, page):
        return brought
    users = list(_users(job, page))
    # A variable that is redefined under a query would be a surprise, whoever's it is.
    is_own = bool(job.origin and not job.origin.library and not job.beyond_fault)
    if len(users) == 1 and (switched := variant_prop.write(users[0][1])):
        return _as_its_user(job, page, switched, users[0][1])
    # A token of the project's own is changed itself, unless one class, which may be the wrong one, is its only user.
    if not users or (is_own and (len(users) > 1 or _has_other_users(job, page))):
        return None
    writers = [ClassWriter(user, page, name) for name, user in users]
    made = [(each, change) for each in writers for change in each.changes()]
    changes = [change for _, change in made]
    if not changes or (is_own and not all(each.spot and "[" not in (each.source.swap or "[") for each in changes)):
        return None
    placement = placement_of(job, changes).model_copy(update={"instead": made[0][0].values})
    return _as_its_user(job, page, placement, users[0][1])


def _by_text_size(job: Job, page: TailwindPage) -> Placement | None:
    """A text size's line height that comes with the size which another edit gives: the same change as that edit's."""
    for place, edit in enumerate(job.around.planned.edits):
        if (f"{edit.property}--line-height", edit.wrappers) == (job.edit.property, job.edit.wrappers):
            sized = replace(job, edit=edit, place=place)
            for _, user in _users(sized, page):
                owner = page.utility(user.fault[0], user.subject) if user.fault else None
                if Chooser(user, page, user.subject, owner).brings_leading(edit.value, job.edit):
                    return (placed := write(sized)) and placed.model_copy(update={"edit": job.edit})
    return None


def _as_its_user(job: Job, page: TailwindPage, placement: Placement, user: Job) -> Placement:
    instead = placement.instead | {"property": user.edit.property, "current": page.theme.resolved(job.edit.current)}
    return placement.model_copy(
        update={"edit": job.edit, "instead": instead, "name": placement.name or user.edit.selector}
    )


def _users(job: Job, page: TailwindPage) -> Iterator[tuple[str, Job]]:
    """Each class of the page that takes a whole value from the variable, with the same edit made on its rule."""
    seen: set[str] = set()
    for block in served_blocks(page.sheet.text):
        for said in (each for each in block.declarations if f"var({job.edit.property})" in each.value):
            is_whole = said.value.startswith("var(") and (not is_custom(said.name) or "gradient" in said.name)
            for name in set(classes_in(" ".join(block.preludes))) & page.classes - seen if is_whole else ():
                having = [
                    number for number, each in enumerate(job.probe.elements) if name in each.classes and each.seen
                ]
                if having and page.theme.sets(name):
                    seen.add(name)
                    user = job.on_rule(selector_of(name), said.name, having[0])
                    user.edit.wrappers = list(job.beyond_fault.queries)
                    yield name, user


def _has_other_users(job: Job, page: TailwindPage) -> bool:
    blocks = (block for sheet in job.probe.sheets for block in served_blocks(sheet.text))
    using = (block for block in blocks if any(f"var({job.edit.property})" in each.value for each in block.declarations))
    return any(
        not any(map(page.theme.sets, classes_in(" ".join(block.preludes)))) and ":root" not in block.prelude
        for block in using
    )
