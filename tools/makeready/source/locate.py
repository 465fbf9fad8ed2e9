"""Say where each tried edit belongs in the workspace."""

import json
import re
from collections.abc import Sequence

from makeready.browser.page import LivePage
from makeready.browser.provenance import Carrier, Provenance, ServedDeclaration, ServedRule, Sheet, Styled
from makeready.browser.target import Target
from makeready.engine import off_loop
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.models.repair import Edit, Source
from makeready.source.markup import Markup, doubt, scripted_style
from makeready.source.origins import Lineage
from makeready.source.outline import outline
from makeready.source.project import PAGE_SUFFIXES, SCRIPT_SUFFIXES, Project
from makeready.source.search import flattened
from makeready.source.shorthands import overlaps
from makeready.source.swaps import Swaps, variable_user
from makeready.source.utilities import utility_of
from makeready.store.workspace import Workspace

STYLE_LIBRARIES = {"data-styled": "styled-components", "data-emotion": "Emotion", "data-jss": "JSS"}
SIGNPOSTS = 4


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
        markup.spellings = dict(zip(written, await page.run("spell_styles", written), strict=True))
    locator = _Locator(page.target, project, markup, await provenance.sheets())
    return await off_loop(lambda: [locator.place(*pair) for pair in zip(edits, subjects, strict=True)])


async def _styled(provenance: Provenance, edit: Edit) -> Styled | None:
    styled = await provenance.styled(edit.subject, edit.pseudo, edit.selector)
    if styled and (user := variable_user(edit, styled)):
        return await provenance.styled(edit.subject, edit.pseudo, f"[class~={json.dumps(user[0].name)}]")
    return styled


def _at_fault(edit: Edit, rules: list[ServedRule]) -> tuple[ServedRule, ServedDeclaration | None] | None:
    """The rule that `edit` names, or else the one that wins its property."""
    if edit.rule is None:
        return None
    # A constructed sheet may be our own patch, which repeats the selector of the rule at fault.
    rules = sorted(rules, key=lambda rule: rule.sheet.constructed)
    wanted = flattened([edit.rule])
    named = [rule for rule in rules if wanted in (flattened(rule.selectors), flattened(rule.selectors[-1:]))]
    named = [rule for rule in named if not rule.sheet.constructed]
    setting = [
        (rule, each)
        for rule in named or rules
        for each in reversed(rule.declarations)
        if overlaps(each.name, edit.property)
    ]
    if setting:
        return min(setting, key=lambda pair: (pair[0].sheet.constructed, pair[0].inherited, not pair[1].important))
    return (min(named, key=lambda rule: bool(rule.conditions)), None) if named else None


class _Locator:
    def __init__(self, target: Target, project: Project, markup: Markup, sheets: list[Sheet]) -> None:
        self._target, self._project, self._sheets = target, project, sheets
        self._markup = markup
        self._swaps = Swaps(project, self._markup, sheets)
        self._lineages: dict[Sheet, Lineage] = {}

    def _lineage(self, sheet: Sheet) -> Lineage:
        return self._lineages.setdefault(sheet, Lineage(sheet, self._target, self._project, self._markup.pages))

    def place(self, edit: Edit, styled: Styled | None) -> Placement:
        if styled is None:
            return Placement(
                edit=edit, source=Source(note="The element has left the page, so its rule was not traced.")
            )
        try:
            return self._in_attribute(edit, styled.style) if edit.inline else self._in_rules(edit, styled)
        except (ValueError, IndexError, RecursionError):
            return Placement(edit=edit, source=Source(note="The sheet's text is too irregular to trace this rule."))

    def _in_rules(self, edit: Edit, styled: Styled) -> Placement:
        fault = _at_fault(edit, styled.rules)
        if fault is None:
            return self._swaps.added(edit, styled) or self._as_new_rule(edit, styled)
        rule, declaration = fault
        origin = self._lineage(rule.sheet).origin(rule, declaration)
        if utility := utility_of(rule, styled.classes[0].value.split()):
            if swapped := self._swaps.replaced(edit, styled, utility, edit.property):
                return swapped
            if not (origin.spot and edit.selector.startswith(rule.selectors[0])):
                return self._as_new_rule(edit, styled, origin.source, rule.sheet)
        if origin.library:
            # Nobody redefines the framework's `--text-4xl` to get a larger heading: they use another class.
            user = variable_user(edit, styled)
            swapped = self._swaps.replaced(edit, styled, *user) if user else self._swaps.added(edit, styled)
            return swapped or self._as_new_rule(edit, styled, origin.source, rule.sheet)
        if origin.source.file is None:
            maker = next((name for key, name in STYLE_LIBRARIES.items() if key in (rule.sheet.owner or {})), "a script")
            said = sorted(rule.declarations, key=lambda each: each != declaration)
            return self._in_script(edit, f"CSS-in-JS, made by {maker}", [(each.name, each.value) for each in said])
        adding = origin.spot if origin.spot and origin.spot.action == "add" else None
        applied = self._swaps.applied(edit, styled, rule.sheet, adding) if adding else None
        return applied or Placement(edit=edit, source=origin.source, spots=[origin.spot] if origin.spot else [])

    def _in_script(self, edit: Edit, cause: str, said: list[tuple[str, str]]) -> Placement:
        """Any declaration of the rule that only one script has will do as a signpost."""
        found = (scripted_style(self._project.own(SCRIPT_SUFFIXES + PAGE_SUFFIXES), *each) for each in said[:SIGNPOSTS])
        source = next(filter(None, found), Source())
        where = "Edit it here" if source.file else f"Edit the component that renders {quoted(edit.subject)}"
        source.note = f"{cause}. {where}."
        return Placement(edit=edit, source=source)

    def _in_attribute(self, edit: Edit, style: Carrier) -> Placement:
        found = self._markup.style_of(style)
        if not found:
            return self._in_script(
                edit, "A style attribute that a script or template sets", [(edit.property, edit.current)]
            )
        file = found[0].file
        block = outline(file.text, found[0].start, found[0].end, "attribute")
        setting = [each for each in reversed(block.declarations) if overlaps(each.name, edit.property)]
        at = max(setting, key=lambda each: each.important) if setting else block
        source = file.source(at.start, doubt(found))
        spot = file.spot("change" if setting else "add", at.start, at.end, quote=file.text[found[0].end])
        return Placement(edit=edit, source=source, spots=[] if source.note else [spot])

    def _as_new_rule(
        self, edit: Edit, styled: Styled, overridden: Source | None = None, after: Sheet | None = None
    ) -> Placement:
        """In a sheet that already styles the element or its ancestors, or else the last. An override comes `after`."""
        too_early = self._sheets[: self._sheets.index(after)] if after in self._sheets else []
        near = [rule.sheet for rule in styled.rules if rule.sheet not in too_early]
        ends = (self._lineage(sheet).end for sheet in [*near, *reversed(self._sheets)])
        spot = next(filter(None, ends), None) or self._head_end()
        file = self._project.read(self._project.workspace.root / spot.file) if spot else None
        if not spot or not file:
            note = "The page has no stylesheet of its own in the workspace. Add this rule to one."
            return Placement(edit=edit, source=(overridden or Source()).model_copy(update={"note": note}))
        if overridden and overridden.line:
            note = f"A library's or a utility's rule, left alone: a new rule in {quoted(file.name, 120)} overrides it."
            source = overridden.model_copy(update={"note": note})
        else:
            source = file.source(spot.end, "A new rule.")
        return Placement(edit=edit, source=source, spots=[spot])

    def _head_end(self) -> Spot | None:
        """Only for a file target: a server's page may have nothing to do with a file of the same name."""
        for file in (each for each in self._markup.pages if each.role == "own" and self._target.file):
            found = re.search(r"</head\s*>|<body\b|\Z", file.text, re.IGNORECASE)
            return found and file.spot("embed", found.start(), found.start())
        return None
