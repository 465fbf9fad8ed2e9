"""What an element says, and what it is for."""

import re

from makeready.perception.topics import PURPOSES
from makeready.perception.view import CONTROLS, Element


def caption_of(element: Element) -> str:
    """Its words. A field has those of its label, which is what else its wrapper holds, and its placeholder."""
    if element.tag not in CONTROLS[:3] or element.words:
        return element.words or element.hints
    alone = (up for up in element.lineage[1:4] if sum(each.tag in CONTROLS[:3] for each in up.subtree) == 1)
    return f"{next((each.words[:120] for each in alone if each.words), '')} {element.hints}".strip()


def says(element: Element, label: str) -> bool:
    return " ".join(label.casefold().split()) in caption_of(element).casefold()


def is_for(element: Element, purpose: str) -> bool:
    """By its caption, its type, its address, or the names of it and its icons."""
    names = [caption_of(element), element.tag, element.type, element.href, *(each.hints for each in element.subtree)]
    pattern = PURPOSES.get(purpose, {"navigation": "menu|nav", "alert": "alert|notif|bell"}.get(purpose))
    return bool(re.search(pattern or re.escape(purpose), re.sub("[-_]", " ", " ".join(names)), re.IGNORECASE))
