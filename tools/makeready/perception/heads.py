"""Settle what each phrase is about. One that may be a name or a subject, and no part of the page, becomes strange."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from makeready.perception.phrases import NAMEABLE, Phrase
from makeready.perception.small_words import RELATIONS
from makeready.perception.topics import FIELD_PURPOSES, NAMED, PURPOSEFUL, REPEATED
from makeready.perception.vocabulary import CONTAINERS, LARGE, Term

MENUS = ("navigation", "header", "sidebar")
LISTING = ("navigation", "sidebar", "tabs", "table", "dropdown", "link", "menu item")
# What follows "of" is their subject: a chart of reviews has no testimonial.
SHOWING = ("image", "icon", "chart", "map", "video", "table", "list")
# Before a control these nouns say what it is for, as in "search button".
NAMING_NOUNS = ("search", "password", "video", "navigation", "map", "calendar", "alert")
NOMINAL = ("noun", "topic", "purpose", "unknown")


def with_heads(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """The phrases with no topics or purposes left: each became a noun or a trait, or claimed nothing."""
    unsure = {at for start in range(1, len(phrases)) for at in _unsure(phrases, start)}
    before: list[str] = []
    for at, phrase in enumerate(phrases):
        before = [] if phrase.joint == "stop" else before
        settled = _strange(phrase) if at in unsure else _settled(phrase, before, _list_from(phrases, at)[-1])
        before += [each.name for each in settled.of_sort("noun")]
        if settled.terms or not phrase.terms:
            yield settled


def _strange(phrase: Phrase) -> Phrase:
    return replace(phrase, terms=[Term("unknown", each.name) for each in phrase.terms])


def _list_from(phrases: Sequence[Phrase], start: int) -> list[Phrase]:
    """The phrase, and those with no article or adjective that follow it up to an "and"."""
    listed = [phrases[start]]
    for each in takewhile(lambda x: x.said in (",", "and", "&", "or"), phrases[start + 1 :]):
        if listed[-1].joint == "and" != listed[0].joint or not each.terms or each.terms[0].sort not in NOMINAL:
            break
        listed.append(each)
    return listed


def _unsure(phrases: Sequence[Phrase], start: int) -> range:
    """The phrases from `start` on that offer a choice, or may be the words or the subject of the thing before."""
    phrase, listed = phrases[start], _list_from(phrases, start)
    if phrase.joint == "or" and not phrase.negated:
        return range(start - 1, start + 1)
    owner = "".join(each.name for each in phrases[start - 1].of_sort("noun", "topic")[-1:])
    terms, joint = [term for each in listed for term in each.terms], phrase.said.partition(" ")[0]
    is_plain = all(term.sort in ("purpose", "topic") or term.name == "password" for term in terms)
    if not owner or is_plain or phrase.joint in RELATIONS or not phrase.of_sort(*NOMINAL):
        return range(0)
    head = phrase.terms[-1].name
    is_about = joint == "for" or (joint == "to" and (owner == "link" or head not in CONTAINERS))
    is_about |= joint == "of" and owner in SHOWING and not (owner == "list" and head in NAMEABLE)
    is_about |= joint in ("showing", "shows") and owner in SHOWING
    # One entry that is no part of a page makes them all entries, as in "a sidebar with alerts, profile and billing".
    is_menu = len(listed) > 1 and phrase.joint in ("with", "has", "of") and phrase.said == joint
    is_menu &= owner in LISTING or terms[-1].name in ("link", "tabs")
    is_menu &= any(each.terms[0].sort in NOMINAL[1:] for each in listed)
    return range(start, start + len(listed) * (is_about or is_menu))


def _settled(phrase: Phrase, before: Sequence[str], closing: Phrase) -> Phrase:
    """`closing` ends the list that the phrase is in, as in "name, email and phone fields"."""
    terms: list[Term | None] = list(phrase.terms)
    places = [at for at, term in enumerate(phrase.terms) if term.sort in NOMINAL[:3]]
    if not places:
        return phrase
    last, nouns = phrase.terms[places[-1]], [each.name for each in phrase.of_sort("noun")]
    owner = before[-1] if before and phrase.joint in ("with", "has", "of") else ""
    if last.sort == "topic" and last.name in ("item", "entry", "option") and (nouns or [owner])[-1] in MENUS:
        terms[places[-1]] = Term("noun", "menu item", plural=last.plural)
    elif last.name == "grid" and last.plural and "table" in (*nouns, *(() if phrase.joint == "in" else before[-3:])):
        terms[places[-1]] = Term("noun", "table row", plural=True)
    elif _is_compound(last, nouns):
        return _strange(phrase)
    elif last.sort == "topic" and not nouns and not phrase.of_sort("property"):
        # "A table of orders" says what is in the table, and "a row of four orders" how many there are.
        if not (phrase.joint in ("of", "in") and len(places) == len(terms) and before):
            if not last.plural and (phrase.joint != "stop" or len(places) < len(terms)):
                return _strange(phrase)
            if last.plural and last.name not in f"{REPEATED}, {NAMED}".split(", "):
                return _strange(phrase)
            kind = last.name if last.name in NAMED.split(", ") else "item"
            terms[places[-1]] = Term("noun", kind, plural=True) if last.plural else None
    elif last.sort == "purpose" and not nouns:
        kinds = [each.name for each in closing.of_sort("noun") if closing.of_sort("purpose") or each.name == "password"]
        kinds = ["input"] if last.name in FIELD_PURPOSES and {"form", "password"} & {*before, *kinds} else kinds
        kinds = kinds or list(before[-1:]) * (phrase.joint in ("in", "and", "comma"))
        if not kinds or kinds[-1] not in PURPOSEFUL:
            return _strange(phrase)
        joint, noun = "and" if phrase.joint == "in" else phrase.joint, Term("noun", kinds[-1])
        phrase = replace(phrase, joint=joint, terms=[*phrase.terms, noun], spans=[*phrase.spans, phrase.spans[-1]])
        terms.append(noun)
    head = next((term for term in reversed(terms) if term and term.sort == "noun"), None)
    is_purposeful = head is not None and head.name in PURPOSEFUL
    for at, term in enumerate(terms):
        if term and is_purposeful and (term.sort == "purpose" or (term != head and term.name in NAMING_NOUNS)):
            terms[at] = Term("trait", "purpose", term.name)
        elif term and term.sort in ("topic", "purpose"):
            terms[at] = None
    kept = [(term, span) for term, span in zip(terms, phrase.spans, strict=True) if term]
    return replace(phrase, terms=[term for term, _ in kept], spans=[span for _, span in kept])


def _is_compound(last: Term, nouns: Sequence[str]) -> bool:
    """Its nouns only name something else: "video settings", "a review page", "a dark mode toggle"."""
    if last.name == "page" or (last.sort == "topic" and last.name != "block"):
        return any(each not in (*LARGE, "main") for each in nouns)
    return "page" in nouns and last.name in ("toggle", "button", "dropdown")
