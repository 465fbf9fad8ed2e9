"""Say where each tried edit belongs in the workspace."""

import json
from collections.abc import Sequence

from makeready.browser.page import LivePage
from makeready.browser.provenance import Provenance, Sheet, Styled, spell_styles
from makeready.engine import off_loop
from makeready.models.offers import Placement
from makeready.models.repair import Edit, Source
from makeready.source.job import Job
from makeready.source.markup import Markup
from makeready.source.origins import Lineage
from makeready.source.project import Project
from makeready.source.writers import WRITERS
from makeready.source.writers.utility_class import variable_user
from makeready.store.workspace import Workspace


async def locate(page: LivePage, workspace: Workspace, edits: Sequence[Edit]) -> list[Placement]:
    """One placement for each edit, in order. What cannot be traced gets a note, never an error."""
    if not edits:
        return []
    provenance = await Provenance.of(page)
    subjects = [await _styled(provenance, edit) for edit in edits]
    project = Project(workspace)
    markup = Markup(project, page.target)
    if any(edit.inline for edit in edits):
        written = await off_loop(markup.styles)
        markup.spellings = dict(zip(written, await spell_styles(page, written), strict=True))
    sheets, lineages = await provenance.sheets(), dict[Sheet, Lineage]()

    def place(edit: Edit, styled: Styled | None) -> Placement:
        if styled is None:
            return Placement(edit=edit, source=Source(note="The element has left the page, so it was not traced."))
        job = Job(edit, styled, project, markup, sheets, lineages)
        try:
            return next(filter(None, (write(job) for write in WRITERS)))
        except (ValueError, LookupError, RecursionError):
            return Placement(edit=edit, source=Source(note="The sheet's text is too irregular to trace this rule."))

    return await off_loop(lambda: list(map(place, edits, subjects)))


async def _styled(provenance: Provenance, edit: Edit) -> Styled | None:
    styled = await provenance.styled(edit.subject, edit.pseudo, edit.selector)
    if styled and (user := variable_user(edit, styled)):
        return await provenance.styled(edit.subject, edit.pseudo, f"[class~={json.dumps(user[0].name)}]")
    return styled
