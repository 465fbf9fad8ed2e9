"""Compile a goal in plain words to a spec, and list what was not understood."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from makeready.models.goal import GoalPart, GoalSpec
from makeready.perception.adjectives import traits_of
from makeready.perception.aspects import is_usable
from makeready.perception.colors import is_plain_hue
from makeready.perception.heads import with_heads
from makeready.perception.phrases import Phrase, phrases_of
from makeready.perception.small_words import RELATIONS
from makeready.perception.things import Thing, parts_of, spec_of
from makeready.perception.vocabulary import CONTAINERS, LARGE, LETTERING, REGIONS, Term

# Keeps "yellow and black" two colors.
PAUSE = Term("joint", "and")
BOX_ASPECTS = ("radius", "shadow", "border", "border_color", "padding")
OPPOSITES = {("radius", "rounded"), *((name, "yes") for name in ("radius", "shadow", "border", "underline", "filled"))}
BANDS = ("header", "footer", "sidebar", "hero", "section", "banner")
SIDE_RELATIONS = {"left": "left_of", "right": "right_of", "top": "above", "bottom": "below"}
PAGE_WIDE = ("palette", "columns", "type", "family", "gradient", "dark", "light", "compact", "spacious")


def compile_words(text: str) -> tuple[GoalSpec, list[str]]:
    compiler = _Compiler(text)
    return spec_of(compiler.things), list(dict.fromkeys(compiler.not_understood))


def parts_named(text: str) -> list[GoalPart]:
    """What a spec means by a name such as "left sidebar". Nothing, unless all of it is understood."""
    compiler = _Compiler(text)
    return [] if compiler.not_understood else [part for thing in compiler.things for part in parts_of(thing)]


class _Compiler:
    def __init__(self, text: str) -> None:
        self._text = text
        self.things: list[Thing] = []
        self.not_understood: list[str] = []
        self._last: Thing | None = None
        self._subject: Thing | None = None
        """What the clause began with: the one that "is", "has" and "it" are about."""
        self._owner: Thing | None = None
        """What the phrases after a "with" belong to."""
        self._past_comma = False
        self._waiting: list[Phrase] = []
        """Adjectives whose noun is yet to come, as in "big, bold headline"."""
        self._unowned: list[Thing] = []
        """What the phrase before made, for "in" to place."""
        self._side: str | None = None
        """The side that the phrase before gave, for "of" to say of what."""
        self._is_lost = False
        """The last subject was strange, so what is said of it is about nothing known."""
        self._is_listing = False
        """Bare adjectives go on describing the last thing, as in "the sidebar is narrow, dark and sticky"."""
        for phrase in _with_lists_closed(list(with_heads(phrases_of(text)))):
            self._read(phrase)
            self._is_listing = bool(phrase.verb) or (self._is_listing and not phrase.of_sort("noun"))
        self._give_up_waiting()

    def _said(self, phrase: Phrase, places: Sequence[int] | None = None) -> str:
        spans = [phrase.spans[at] for at in places] if places else phrase.spans
        return "no " * (phrase.negated and not places) + self._text[spans[0][0] : spans[-1][1]].strip()

    def _give_up_waiting(self) -> None:
        """Adjectives that never got a noun are about the last one, or the page."""
        waiting, self._waiting = self._waiting, []
        for phrase in waiting:
            self._describe(self._last or self._add("page"), phrase, phrase.terms)

    def _add(self, kind: str, *, plural: bool = False, location: str | None = None) -> Thing:
        self.things.append(Thing(kind, plural, location))
        return self.things[-1]

    def _read(self, phrase: Phrase) -> None:
        side, self._side = self._side, None
        if side and phrase.joint == "of" and phrase.of_sort("noun"):
            phrase = self._side_of(side, phrase)
        self._follow_joint(phrase)
        strange = [at for at, term in enumerate(phrase.terms) if term.sort == "unknown"]
        heads = phrase.of_sort("noun", "property")
        if phrase.joint in RELATIONS:
            self._relate(phrase)
        # Without its strange word, "no annoying banners" would forbid them all.
        # After a noun it may be the real one, as in "photo editor", or a verb, as in "the footer dwarfs the header".
        nouns = [at for at, term in enumerate(phrase.terms) if term.sort == "noun"]
        is_strange = strange and (not heads or phrase.negated or len(nouns) > 1 or any(x < strange[-1] for x in nouns))
        self._is_lost = bool(
            is_strange
            or self._picks_one(phrase)
            or (self._is_lost and phrase.joint in ("in", "is", "with", "has") and phrase.terms and not nouns)
        )
        if self._is_lost:
            self.not_understood.append(self._said(phrase))
            self._last, self._unowned = None, []
            return
        for _, run in groupby(enumerate(strange), key=lambda pair: pair[1] - pair[0]):
            self.not_understood.append(self._said(phrase, [at for _, at in run]))
        if phrase.of_sort("noun"):
            self._read_thing(phrase)
        elif heads:
            self._read_property(phrase, heads[-1])
        elif phrase.terms:
            self._read_adjectives(phrase)
        self._subject = self._subject or self._last

    def _picks_one(self, phrase: Phrase) -> bool:
        """In "the middle card" and "three cards, the left card is blue", a place says which one is meant."""
        nouns = phrase.of_sort("noun")
        if not nouns or nouns[-1].plural:
            return False
        before = zip(phrase.terms[: phrase.terms.index(nouns[-1])], phrase.spans, strict=False)
        places = [self._text[start:end].lower() for term, (start, end) in before if term.name in ("side", "align")]
        is_one_of_many = any(each.plural and each.kind.endswith(nouns[-1].name) for each in self.things)
        return "middle" in places or (is_one_of_many and any(not each.endswith("ed") for each in places))

    def _side_of(self, side: str, phrase: Phrase) -> Phrase:
        """On the left of a header is in it. On the left of a headline is beside it."""
        kind = phrase.of_sort("noun")[-1].name
        if kind in (*CONTAINERS, "page") or side not in SIDE_RELATIONS or not self._last:
            self._unowned = [self._last] if self._last else []
            return replace(phrase, joint="in")
        self._last.traits.pop()
        return replace(phrase, joint=SIDE_RELATIONS[side])

    def _relate(self, phrase: Phrase) -> None:
        nouns, last = phrase.of_sort("noun"), self._last
        other = nouns[-1].name if nouns else None
        if not phrase.terms and self._subject and self._subject is not last:
            other = self._subject.kind
        sides = {relation: side for side, relation in SIDE_RELATIONS.items()}
        if last and other and other in (last.location, "page") and phrase.joint in sides and not phrase.negated:
            self._give(last, "side", sides[phrase.joint], phrase)
        elif last and other and not phrase.negated and is_usable(last.kind, phrase.joint, other):
            last.traits.append((phrase.joint, other))
        else:
            said = self._said(phrase) if phrase.terms else ""
            self.not_understood.append(f"{phrase.joint.replace('_', ' ')} {said}".strip())

    def _give(self, thing: Thing, aspect: str, value: str, phrase: Phrase) -> None:
        if is_usable(thing.kind, aspect, value):
            thing.traits.append((aspect, value))
        else:
            self.not_understood.append(self._said(phrase) if phrase.terms else value)

    def _follow_joint(self, phrase: Phrase) -> None:
        if phrase.joint in ("is", "has") and self._last and self._subject and not self._waiting:
            self._last = self._subject
        if phrase.joint in ("with", "has", "of"):
            self._owner, self._past_comma = self._last, False
        elif phrase.joint == "stop":
            self._give_up_waiting()
            self._owner = self._last = None
        if phrase.joint in ("stop", "comma"):
            self._subject = None
        self._past_comma |= phrase.joint == "comma"

    def _read_adjectives(self, phrase: Phrase) -> None:
        is_predicate = phrase.joint in ("in", "is", "with", "has", "of") or (
            phrase.joint in ("and", "or") and not self._waiting
        )
        is_predicate |= self._is_listing and phrase.joint == "comma" and not self._waiting
        if any(term.value == "alternating" for term in phrase.terms):
            self._describe(self._add("page"), phrase, phrase.terms)
        elif phrase.joint == "in" and self._last and _is_ground_for(self._last, phrase):
            self._describe(self._add(self._last.location or "page"), phrase, phrase.terms, "color")
        elif self._last and (is_predicate or phrase.of_sort("length")):
            self._describe(self._last, phrase, phrase.terms)
            name, value = self._last.traits[-1] if self._last.traits else ("", "")
            self._side = value if phrase.joint == "in" and name in ("side", "align") else None
        elif phrase.joint == "in" and self._waiting and phrase.of_sort("color"):
            self._describe(self._add("text"), self._waiting[-1], self._waiting.pop().terms)
            self._describe(self._add("page"), phrase, phrase.terms)
        elif self._owner and all(term.sort == "trait" and term.name in BOX_ASPECTS for term in phrase.terms):
            self._describe(self._owner, phrase, phrase.terms)
        elif phrase.negated or any(term.name in PAGE_WIDE for term in phrase.terms):
            self._describe(self._add("page"), phrase, phrase.terms)
        else:
            self._waiting.append(phrase)

    def _adjectives(self, phrase: Phrase) -> list[Term]:
        waiting, self._waiting = self._waiting, []
        terms = [term for each in waiting for term in [*each.terms, PAUSE]] + phrase.terms
        return [term for term in terms if term.sort not in ("noun", "property", "unknown")]

    def _read_thing(self, phrase: Phrase) -> None:
        head, holder = _head_and_holder(phrase)
        adjectives, properties = self._adjectives(phrase), phrase.of_sort("property")
        is_placing, previous = phrase.joint == "in" and bool(self._unowned), self._last
        if is_placing and self._place(head, phrase) and not adjectives and not holder:
            setting = self._add(head.name, plural=head.plural)
            setting.is_setting = True
            self._last = previous if head.name == "page" else setting
            return
        if is_placing and head.name == "box" and previous:
            is_fill = bool(adjectives) and all(each.sort == "color" for each in adjectives)
            self._describe(previous, phrase, adjectives, "background" if is_fill else None)
            return
        location = None if is_placing else self._holder(head, phrase)
        if head.name == "headline" and (holder or location) not in (None, "hero", "header", "banner", "main"):
            head = head._replace(name="heading")
        thing = described = self._add(head.name, plural=head.plural, location=location)
        if head.name == "grid" and holder:
            self._add(holder, plural=True, location="grid")
        elif holder in CONTAINERS and (holder in REGIONS or head.name not in (*LARGE, "list", "tabs")):
            thing.location = holder
            if holder == "sidebar" and not phrase.negated and head.name == "navigation":
                described = self._add(holder)
        elif holder:
            self.not_understood.append(self._said(phrase, [[each.name for each in phrase.terms].index(holder)]))
        names = [(term.name, term.value) for term in adjectives if term.name in ("label", "purpose")]
        if head.value and not phrase.negated:
            self._add(head.value)
        elif head.value:
            thing.kind = head.value
        if phrase.negated and len(adjectives) == len(names) and not properties and thing.kind not in ("page", "text"):
            thing.absent, thing.traits = True, names
        else:
            is_shared = (phrase.joint, phrase.verb) == ("and", "are") and previous is not None and not previous.traits
            for each in (described, *[previous] * is_shared):
                self._describe(each or described, phrase, adjectives, properties[-1].name if properties else None)
        self._last, self._unowned = described, [thing]
        if not thing.location and not is_placing:
            self._owner = None

    def _holder(self, head: Term, phrase: Phrase) -> str | None:
        owner = self._owner
        if owner and owner.kind not in CONTAINERS and owner.location:
            owner = Thing(owner.location)
        if not owner or self._past_comma or owner.kind not in CONTAINERS or owner.kind == head.name:
            return None
        is_owned = phrase.joint in ("with", "has", "of") and head.name not in ("header", "footer", "page")
        if head.name in LARGE and not is_owned:
            return None
        return None if head.name == "sidebar" or phrase.joint in RELATIONS else owner.kind

    def _place(self, head: Term, phrase: Phrase) -> bool:
        """Put what came before "in" or "on" into this phrase's noun, or give its properties to it."""
        for thing in self._unowned:
            if thing.kind in ("box", "page") and head.name in (*CONTAINERS, *LETTERING[1:], "current item"):
                thing.kind, thing.plural = head.name, head.plural
            elif head.name in CONTAINERS:
                thing.location = None if head.name == thing.kind else head.name
            elif head.name not in ("page", "box", "text") and thing.kind != "page":
                self.not_understood.append(f"on {self._said(phrase)}")
                return False
        return True

    def _read_property(self, phrase: Phrase, head: Term) -> None:
        aspect, owner, last = "color" if head.name == "background" else head.name, self._owner, self._last
        if aspect == "color" and last and last.kind == "image" and phrase.joint == "in" and len(phrase.terms) == 1:
            # "A photo as its background"
            last.traits += [("behind", "text")]
            return
        # A footer on a dark background is dark. Cards on one are not.
        is_listed = self._is_listing and phrase.joint == "comma" and aspect != "color" and phrase.terms[0] == head
        if (phrase.joint in ("in", "is") or is_listed) and last and (aspect != "color" or last.kind in BANDS):
            owner = last
        elif (self._past_comma and aspect not in BOX_ASPECTS) or (phrase.joint == "in" and aspect == "color"):
            owner = None if not owner or owner.kind not in BANDS or self._past_comma else owner
        if owner and owner.kind == "page" and aspect in BOX_ASPECTS:
            owner = None
        kind = "box" if aspect in BOX_ASPECTS else "text" if aspect in ("font_size", "text_color") else "page"
        thing = owner or self._add(kind, plural=kind == "box")
        self._describe(thing, phrase, self._adjectives(phrase), head.name)
        self._last, self._unowned = thing, [] if owner else [thing]

    def _describe(self, thing: Thing, phrase: Phrase, terms: Sequence[Term], aspect: str | None = None) -> None:
        runs = (list(run) for is_pause, run in groupby(terms, key=PAUSE.__eq__) if not is_pause)
        traits = [trait for run in runs for trait in traits_of(thing.kind, run, aspect)]
        if aspect in ("shadow", "border", "radius") and not any(name == aspect for name, _ in traits):
            traits += [] if any(name == "border_color" for name, _ in traits) else [(aspect, "yes")]
        elif aspect == "background" and not traits:
            traits = [("filled", "yes")]
        elif aspect in ("padding", "gap") and phrase.negated and not traits:
            thing.traits.append((aspect, "none"))
            return
        if (aspect and not traits) or not all(is_usable(thing.kind, *trait) for trait in traits):
            self.not_understood.append(self._said(phrase))
        for name, value in (trait for trait in traits if is_usable(thing.kind, *trait)):
            opposite = "none" if (name, value) in OPPOSITES else f"not {value}"
            # "A blue theme" is blue in its buttons, not in its background.
            is_scheme = (thing.kind, aspect, name) == ("page", None, "color") and is_plain_hue(value)
            (self._add("primary") if is_scheme else thing).traits.append((name, opposite if phrase.negated else value))


def _is_ground_for(thing: Thing, phrase: Phrase) -> bool:
    """As "white" is in "dark text on white"."""
    return phrase.terms == phrase.of_sort("color") and any(name == "text_color" for name, _ in thing.traits)


def _with_lists_closed(phrases: list[Phrase]) -> list[Phrase]:
    """In "each card has an icon, a title and a link" the comma ends nothing."""
    for at in (at for at, phrase in enumerate(phrases) if phrase.joint == "has"):
        rest = list(takewhile(lambda each: each.joint in ("comma", "in") and not each.verb, phrases[at + 1 :]))
        closing = phrases[at + 1 + len(rest) :][:1]
        if closing and closing[0].joint == "and":
            for each in rest:
                each.joint = each.joint.replace("comma", "and")
    return phrases


def _head_and_holder(phrase: Phrase) -> tuple[Term, str | None]:
    """Of two nouns, the second is in the first."""
    nouns = phrase.of_sort("noun")
    if nouns[-1].name == "page" and len(nouns) > 1 and nouns[-2].name in ("main", "grid"):
        return nouns[-2], None
    nouns = [each for each in nouns if each.name != "page"] or nouns[:1]
    nouns = [each for at, each in enumerate(nouns) if each.name not in (other.name for other in nouns[at + 1 :])]
    head, holder = nouns[-1], nouns[-2].name if len(nouns) > 1 else None
    if holder and head.name in ("header", "footer", "sidebar") and holder == "navigation":
        # In "navigation sidebar", unlike "sidebar navigation", the region comes last.
        return nouns[-2], head.name
    if holder and holder not in REGIONS and head.name == "header":
        return head._replace(name="heading"), holder
    if holder in REGIONS and head.name in ("section", "banner", "main"):
        return nouns[-2], None
    return head, holder
