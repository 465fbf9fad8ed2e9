"""What an element says, and what it is for."""

import re

from makeready.perception.topics import PURPOSES
from makeready.perception.view import CONTROLS, HEADINGS, Element, PageView


def caption_of(element: Element) -> str:
    """Its words. A field has those of its label, which is what else its wrapper holds, and its placeholder."""
    if element.tag not in CONTROLS[:3] or element.words:
        return element.words or element.hints
    alone = (up for up in element.lineage[1:4] if sum(each.tag in CONTROLS[:3] for each in up.subtree) == 1)
    return f"{next((each.words[:120] for each in alone if each.words), '')} {element.hints}".strip()


def labelled_fields(view: PageView) -> list[tuple[Element, Element]]:
    """Each field that has a label, after it: the <label> before it, or else the first words of its own wrapper."""
    fields = [each for each in view.elements if each.is_field]
    pairs = []
    for field in fields:
        alone = [up for up in field.lineage[:4] if sum(each in fields for each in up.subtree) == 1]
        earlier = (x for up in alone if up.parent for x in up.parent.children[: up.parent.children.index(up)][-1:])
        named = [each for each in (*alone, *earlier) if each.tag == "label" and each.texts]
        named = [each for each in named if each in alone or not any(inner in fields for inner in each.subtree)]
        near = [x for up in alone[1:2] for x in up.texts if x.tag not in (*HEADINGS, *CONTROLS, "option", "a")]
        pairs += [(label, field) for label in ([each.texts[0] for each in named] or near)[:1]]
    return pairs


def says(element: Element, label: str) -> bool:
    return " ".join(label.casefold().split()) in caption_of(element).casefold()


def is_for(element: Element, purpose: str) -> bool:
    """By its caption, its type, its address, or the names of it and its icons."""
    names = [caption_of(element), element.tag, element.type, element.href, *(each.hints for each in element.subtree)]
    pattern = PURPOSES.get(purpose, {"navigation": "menu|nav", "alert": "alert|notif|bell"}.get(purpose))
    return bool(re.search(pattern or re.escape(purpose), re.sub("[-_]", " ", " ".join(names)), re.IGNORECASE))
