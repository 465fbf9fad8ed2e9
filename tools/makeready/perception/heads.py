"""Settle what each phrase is about, where its words leave that to their neighbors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from makeready.perception.phrases import Phrase
from makeready.perception.topics import FIELD_PURPOSES, PURPOSEFUL
from makeready.perception.vocabulary import Term

MENUS = ("navigation", "header", "sidebar")
FORM_PARTS = frozenset(("form", "input", "password", "textarea"))
# Before a control these nouns say what it is for, as in "search button".
NAMING_NOUNS = ("search", "password", "video", "navigation", "map", "calendar", "alert")


def with_heads(phrases: Sequence[Phrase], text: str) -> Iterator[Phrase]:
    """The phrases with no topics or purposes left: each became a noun or a trait, or claimed nothing."""
    before: list[str] = []
    for at, whole in enumerate(phrases):
        if whole.joint == "stop":
            before = []
        for phrase in _one_purpose_each(_with_names(whole, text)):
            settled = _settled(phrase, before, _listed_with(phrases[at:]))
            before += [each.name for each in settled.of_sort("noun")]
            if settled.terms or not phrase.terms:
                yield settled


def _rebuilt(phrase: Phrase, terms: Sequence[Term | None]) -> Phrase:
    kept = [(term, span) for term, span in zip(terms, phrase.spans, strict=True) if term]
    return replace(phrase, terms=[term for term, _ in kept], spans=[span for _, span in kept])


def _with_names(phrase: Phrase, text: str) -> Phrase:
    """Capitals in mid-sentence give a control's label as quotes do: "a red Google button"."""
    nouns = phrase.of_sort("noun")
    if not nouns or nouns[-1].name not in PURPOSEFUL:
        return phrase
    named = [
        at
        for at, (start, end) in enumerate(phrase.spans[: phrase.terms.index(nouns[-1])])
        if text[start:end].istitle() and text[:start].rstrip(" ")[-1:].isalpha() and phrase.terms[at].sort != "trait"
    ]
    if not any(phrase.terms[at].sort == "unknown" for at in named):
        return phrase
    label = Term("trait", "label", text[phrase.spans[named[0]][0] : phrase.spans[named[-1]][1]][:120])
    return _rebuilt(
        phrase, [label if at == named[0] else None if at in named else term for at, term in enumerate(phrase.terms)]
    )


def _one_purpose_each(phrase: Phrase) -> Iterator[Phrase]:
    """Parts a list that was written without commas."""
    fields = [at for at, term in enumerate(phrase.terms) if term.sort == "purpose" and term.name in FIELD_PURPOSES]
    for start, end in zip([0, *fields[1:]], [*fields[1:], len(phrase.terms)], strict=True):
        joint = "and" if start else phrase.joint
        yield replace(phrase, joint=joint, terms=phrase.terms[start:end], spans=phrase.spans[start:end])


def _listed_with(phrases: Sequence[Phrase]) -> str | None:
    """The noun that ends the list which the first phrase is in, as in "name, email and phone fields"."""
    for at, phrase in enumerate(phrases):
        if at and phrase.joint not in ("and", "comma", "or"):
            break
        if nouns := phrase.of_sort("noun"):
            return nouns[-1].name if phrase.of_sort("purpose") or nouns[-1].name == "password" else None
    return None


def _settled(phrase: Phrase, before: Sequence[str], listed_with: str | None) -> Phrase:
    terms: list[Term | None] = list(phrase.terms)
    places = [at for at, term in enumerate(phrase.terms) if term.sort in ("noun", "topic", "purpose")]
    if not places:
        return _with_counted_strangers(phrase)
    last, nouns = phrase.terms[places[-1]], [each.name for each in phrase.of_sort("noun")]
    owner = before[-1] if before and phrase.joint in ("with", "has", "of") else ""
    if last.sort == "topic" and last.name in ("item", "entry", "option") and (nouns or [owner])[-1] in MENUS:
        terms[places[-1]] = Term("noun", "menu item", plural=last.plural)
    elif (
        last.name == "grid" and last.plural and ("table" in nouns or (phrase.joint != "in" and "table" in before[-3:]))
    ):
        terms[places[-1]] = Term("noun", "table row", plural=True)
    elif last.sort == "topic" and not nouns and not phrase.of_sort("property"):
        # "A table of orders" says what is in the table, and "a row of four orders" how many there are.
        is_subject_matter = phrase.joint in ("of", "in") and len(places) == len(terms) and before
        block = Term("noun", "item" if last.plural else "section", plural=last.plural)
        terms[places[-1]] = None if is_subject_matter else block
    elif last.sort == "purpose" and not nouns:
        kind = _kind_for(last.name, phrase, before, listed_with)
        if kind == "input" and FORM_PARTS.isdisjoint([*before, listed_with]):
            return _rebuilt(phrase, [Term("unknown", t.name) if t.sort == "purpose" else t for t in phrase.terms])
        if kind is None:
            return _rebuilt(phrase, [None if at in places else term for at, term in enumerate(terms)])
        phrase = replace(phrase, terms=[*phrase.terms, Term("noun", kind)], spans=[*phrase.spans, phrase.spans[-1]])
        return _settled(replace(phrase, joint="and") if phrase.joint == "in" else phrase, before, None)
    head = next((term for term in reversed(terms) if term and term.sort == "noun"), None)
    is_purposeful = head is not None and head.name in PURPOSEFUL
    for at, term in enumerate(terms):
        if term and is_purposeful and (term.sort == "purpose" or (term != head and term.name in NAMING_NOUNS)):
            terms[at] = Term("trait", "purpose", term.name)
        elif term and term.sort in ("topic", "purpose"):
            terms[at] = None
    return _rebuilt(phrase, terms)


def _kind_for(purpose: str, phrase: Phrase, before: Sequence[str], listed_with: str | None) -> str | None:
    """What a purpose with no noun stands for: "a form with name and email", "inputs for email", "login and logout"."""
    if listed_with in PURPOSEFUL:
        return listed_with
    if purpose in FIELD_PURPOSES and "form" in before:
        return "input"
    if before and before[-1] in PURPOSEFUL and phrase.joint in ("in", "and", "comma"):
        return before[-1]
    if phrase.joint in ("in", "of") and before:
        return None
    return "input" if purpose in FIELD_PURPOSES else "button"


def _with_counted_strangers(phrase: Phrase) -> Phrase:
    """Whatever "six sailings" are, they are six like blocks. The strange word is still reported."""
    strange = phrase.of_sort("unknown")
    if strange and strange[-1].name.endswith("s") and phrase.of_sort("count") and not phrase.of_sort("property"):
        item = Term("noun", "item", plural=True)
        return replace(phrase, terms=[*phrase.terms, item], spans=[*phrase.spans, phrase.spans[-1]])
    return phrase
