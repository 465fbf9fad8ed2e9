"""Cut a goal's words into phrases, and each phrase into terms of the vocabulary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from makeready.perception.vocabulary import NUMBERS, TERMS, Term

LONGEST_TERM = max(map(len, TERMS))
_NUMBER = r"\d{1,5}(?:\.\d+)?"
_UNIT = r"\s?(?:px|rem|em|pt|pixels?)\b"
_TOKEN = re.compile(
    rf"""(?P<label>(?<!\w)["'\u201c\u2018`].+?["'\u201d\u2019`](?!\w))
    |(?P<color>\#[\da-f]{{3,8}}\b|(?:rgb|hsl|oklch|oklab|lab|lch)a?\([^)]*\))
    |(?P<columns>\b(?:\d\d?|single|{"|".join(NUMBERS)})[\s-]*(?:equal\s)?(?:columns?|cols?|across|per\srow|in\sa\srow|up)\b)
    |(?P<length>(?:(?:[<>]=?|at\s(?:least|most))\s*)?{_NUMBER}(?:(?:{_UNIT})?\s?[-\u2013]\s?{_NUMBER})?{_UNIT}\+?)
    |(?P<count>(?:at\s(?:least|most)\s)?{_NUMBER}\b\+?)
    |(?P<stop>[,;:.!?\n\u2014]|\s-\s)
    |(?P<word>[^\W_]+(?:['\u2019][^\W_]+)?|[^\s()\-\u2010-\u2013/"'*])""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass
class Phrase:
    joint: str
    """What ties it to the phrase before: one of the vocabulary's joints, a comma or a stop."""
    negated: bool = False
    terms: list[Term] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    """Of each term, in the goal's text."""

    def of_sort(self, *sorts: str) -> list[Term]:
        return [each for each in self.terms if each.sort in sorts]


def _terms(text: str) -> Iterator[tuple[Term, tuple[int, int]]]:
    tokens = list(_TOKEN.finditer(text))
    words = [each[0].lower().replace("colour", "color").replace("\u2019", "'") for each in tokens]
    at = 0
    while at < len(tokens):
        sort, length = tokens[at].lastgroup or "", 1
        if sort == "word":
            length = next((n for n in range(LONGEST_TERM, 0, -1) if tuple(words[at : at + n]) in TERMS), 1)
            length = min(length, len(tokens) - at)
            term = TERMS.get(tuple(words[at : at + length]), Term("unknown", tokens[at][0]))
        elif sort == "columns":
            number = re.match(rf"\d+|single|{'|'.join(NUMBERS)}", words[at])
            assert number
            term = Term("trait", "columns", TERMS.get((number[0],), Term("count", number[0])).name)
        elif sort == "label":
            term = Term("trait", "label", tokens[at][0][1:-1][:120])
        elif sort == "stop":
            term = Term("joint", "comma" if words[at] == "," else "with" if words[at] == ":" else "stop")
        else:
            term = Term(sort, re.sub(r"\s?pixels?", "px", words[at]))
        yield term, (tokens[at].start(), tokens[at + length - 1].end())
        at += length


def phrases_of(text: str) -> list[Phrase]:
    phrases = [Phrase("stop")]
    for term, span in _terms(text):
        last, said = phrases[-1], text[span[0] : span[1]].lower()
        if term.sort == "filler":
            continue
        if term.sort != "joint":
            last.terms.append(term)
            last.spans.append(span)
        elif term.name == "no" and last.terms:
            phrases.append(Phrase("with" if said.startswith(("without", "free", "do")) else "is", negated=True))
        elif term.name == "no":
            last.negated = True
        elif last.terms:
            phrases.append(Phrase(term.name, negated=last.negated and term.name == "or"))
        elif last.joint in ("comma", "and") and term.name not in ("comma", "and", "or"):
            last.joint = term.name
    return [each for each in phrases if each.terms]
