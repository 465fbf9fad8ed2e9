"""Hand edits to the writers, and read what they would make of the files."""

from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.models.repair import Edit
from makeready.source.editor import edited
from makeready.source.locate import locate

VIEWPORT = Viewport(800, 600)
# The selector of the rule that gives an element a property (a class beats a reset), as the search would name it.
RULE_AT_FAULT = """([subject, property, query]) => {
  const element = document.querySelector(subject);
  const applies = (text) => (query ? text.includes(query) : matchMedia(text).matches);
  const walk = (rules, wrappers, outer) => [...rules].flatMap((rule) => {
    const selector = rule.selectorText ?? outer;
    if (rule.selectorText ? !element.matches(selector) : rule.media && !applies(rule.conditionText)) return [];
    const within = rule.media ? [...wrappers, `@media ${rule.conditionText}`] : wrappers;
    const own = selector && rule.style?.getPropertyValue(property) ? [[selector, within]] : [];
    return [...own, ...walk(rule.cssRules ?? [], within, selector)];
  });
  const found = [...document.styleSheets].flatMap((sheet) => walk(sheet.cssRules, []));
  return found.findLast(([selector]) => selector.includes(".")) ?? found.at(-1);
}"""


def on_rule(subject, prop, value, declared=None, query="", **more):
    """An edit of the rule that sets `declared`, by default `prop`, whatever hash its selector has today."""

    async def make(page):
        rule, wrappers = await page.page.evaluate(RULE_AT_FAULT, [subject, declared or prop, query])
        fields = {"selector": rule, "rule": rule, "wrappers": wrappers, "current": ""} | more
        return Edit(subject=subject, property=prop, value=value, **fields)

    return make


def on_element(subject, prop, value, state="", **more):
    """An edit for which no rule exists."""

    async def make(_):
        return Edit(
            **{"subject": subject, "selector": subject + state, "current": ""} | more, property=prop, value=value
        )

    return make


def words(subject, current, value):
    return on_element(subject, "text", value, current=current)


async def check_writes(engine, target, folder, cases):
    """A case is edits, then a file of `folder`, a text that it has once and what should stand in its place.

    A case of edits and a text alone expects a refusal whose note has that text. All are tried on one render.
    """
    outcomes, expected = {}, {}
    async with engine.render(target, VIEWPORT, CaptureArguments()) as page:
        for name, (makers, *outcome) in cases.items():
            edits = [await make(page) for make in (makers if isinstance(makers, list) else [makers])]
            placements = await locate(page, engine.workspace, edits)
            outcomes[name] = changed_lines(engine.workspace.root, placements)
            if len(outcome) == 1:
                note = placements[0].source.note or ""
                outcomes[name], expected[name] = (
                    (outcomes[name], outcome[0] if outcome[0] in note else note),
                    ({}, outcome[0]),
                )
                continue
            path, old, new = folder / outcome[0], *outcome[1:]
            before = path.read_bytes().decode()
            assert before.count(old) == 1, name
            expected[name] = {path.name: _difference(before, before.replace(old, new))}
            outcomes[name] = outcomes[name] or [each.source.note for each in placements]
    wrong = [
        f"{name}:\n  got {outcomes[name]}\n  not {expected[name]}" for name in cases if outcomes[name] != expected[name]
    ]
    assert not wrong, "\n".join(wrong)


def changed_lines(root, placements):
    changed = {}
    for name in {spot.file for each in placements for spot in each.spots}:
        before = (root / name).read_bytes().decode()
        after = edited(before, [(spot, each.edit) for each in placements for spot in each.spots if spot.file == name])
        changed[(root / name).name] = _difference(before, after)
    return changed


def _difference(before, after):
    """The number of the first line that differs, the lines from there that go, and those that come."""
    old, new, line = before.splitlines(keepends=True), after.splitlines(keepends=True), 1
    while old and new and old[0] == new[0]:
        old, new, line = old[1:], new[1:], line + 1
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return line, len(old), "".join(new)
