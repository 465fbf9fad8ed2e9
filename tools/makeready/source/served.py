"""Served rules: which one wins, and those that DevTools does not list because they do not match now."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from makeready.browser.provenance import Position, ServedDeclaration, ServedRule, Sheet
from makeready.source.outline import Block, outline


@lru_cache(maxsize=8)
def served_blocks(text: str) -> list[Block]:
    return list(outline(text).walk())


def unmatched_rules(sheets: Iterable[Sheet], mention: str) -> Iterator[ServedRule]:
    """Those with declarations, of the sheets that hold the last word of `mention`."""
    word = mention.split()[-1]
    for sheet in (each for each in sheets if word in each.text):
        for block in served_blocks(sheet.text):
            if block.declarations and any(word in each for each in block.preludes):
                said = [
                    ServedDeclaration(each.name, each.value, each.important, _position(sheet, each.start))
                    for each in block.declarations
                ]
                selectors = [each for each in block.preludes if not each.startswith("@")]
                conditions = [each for each in block.preludes if each.startswith(("@media", "@container"))]
                yield ServedRule(sheet, selectors, conditions, said, _position(sheet, block.start), inherited=False)


def _position(sheet: Sheet, offset: int) -> Position:
    line = sheet.text[sheet.text.rfind("\n", 0, offset) + 1 : offset]
    return sheet.text.count("\n", 0, offset), len(line.encode("utf-16-le", "surrogatepass")) // 2


def winner(rules: Iterable[ServedRule], sets: Callable[[str], bool]) -> tuple[ServedRule, ServedDeclaration] | None:
    """Of the declarations with a name that `sets` the property. `rules` are an element's, the strongest first."""
    said = ((rule, x) for rule in rules for x in reversed(rule.declarations) if sets(x.name) and x.value != "inherit")
    return min(said, key=lambda x: (x[0].inherited, x[0].inherited or not x[1].important), default=None)
