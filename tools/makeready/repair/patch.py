"""Edits as a stylesheet."""

from collections.abc import Iterable
from itertools import groupby

from makeready.models.repair import WORDS, Edit


def patch_css(edits: Iterable[Edit]) -> str:
    """One rule a line, in the order given. It has the edits' effect when appended last.

    No stylesheet of the page's can change words, or reach into a shadow tree.
    """
    rules = []
    reachable = (edit for edit in edits if not edit.host and edit.property != WORDS)
    for (wrappers, selector), group in groupby(
        reachable, key=lambda edit: (edit.wrappers + edit.guards, edit.selector)
    ):
        declarations = " ".join(f"{each.property}: {each.value}{' !important' * each.important};" for each in group)
        rule = f"{selector} {{ {declarations} }}"
        for wrapper in reversed(wrappers):
            rule = f"{wrapper} {{ {rule} }}"
        rules.append(rule)
    # Selectors and font names come from the page, and an agent may paste the patch into a style element.
    return "\n".join(rules).replace("</", "\\3c /")
