"""Compile a goal in plain words to a spec, and list what was not understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from makeready.models.goal import GoalSpec, Part
from makeready.perception.adjectives import traits_of
from makeready.perception.aspects import SECTION_FIELDS, is_usable
from makeready.perception.colors import is_plain_hue
from makeready.perception.phrases import Phrase, phrases_of
from makeready.perception.vocabulary import CONTAINERS, LARGE, REGIONS, RELATIONS, Term, part_name

# Keeps "yellow and black" two colors.
PAUSE = Term("joint", "and")
BOX_ASPECTS = ("radius", "shadow", "border", "border_color", "padding")
OPPOSITES = {("radius", "rounded"), ("radius", "yes"), ("shadow", "yes"), ("border", "yes"), ("underline", "yes")}
BANDS = ("header", "footer", "sidebar", "hero")
PAGE_WIDE = ("palette", "columns", "type", "family", "gradient", "dark", "light", "compact", "spacious")


@dataclass
class Thing:
    """A part in the making."""

    kind: str
    plural: bool = False
    location: str | None = None
    absent: bool = False
    is_setting: bool = False
    """It was named only as a place, and asserts nothing unless it is described."""
    traits: list[tuple[str, str]] = field(default_factory=list)


def compile_words(text: str) -> tuple[GoalSpec, list[str]]:
    compiler = _Compiler(text)
    return _spec(compiler.things), list(dict.fromkeys(compiler.not_understood))


def parts_named(text: str) -> list[Part]:
    """What a spec means by a name such as "left sidebar". Nothing, unless all of it is understood."""
    compiler = _Compiler(text)
    return [] if compiler.not_understood else [part for thing in compiler.things for part in _parts(thing)]


class _Compiler:
    def __init__(self, text: str) -> None:
        self._text = text
        self.things: list[Thing] = []
        self.not_understood: list[str] = []
        self._last: Thing | None = None
        self._owner: Thing | None = None
        """What the phrases after a "with" belong to."""
        self._past_comma = False
        self._waiting: list[Phrase] = []
        """Adjectives whose noun is yet to come, as in "big, bold headline"."""
        self._unowned: list[Thing] = []
        """What the phrase before made, for "in" to place."""
        for phrase in phrases_of(text):
            self._read(phrase)
        self._give_up_waiting()

    def _said(self, phrase: Phrase, places: Sequence[int] | None = None) -> str:
        spans = [phrase.spans[at] for at in places] if places else phrase.spans
        return "no " * (phrase.negated and not places) + self._text[spans[0][0] : spans[-1][1]]

    def _give_up_waiting(self) -> None:
        """Adjectives that never got a noun are about the last one, or the page."""
        waiting, self._waiting = self._waiting, []
        for phrase in waiting:
            self._describe(self._last or self._add("page"), phrase, phrase.terms)

    def _add(self, kind: str, *, plural: bool = False, location: str | None = None) -> Thing:
        self.things.append(Thing(kind, plural, location))
        return self.things[-1]

    def _read(self, phrase: Phrase) -> None:
        self._follow_joint(phrase)
        strange = [at for at, term in enumerate(phrase.terms) if term.sort == "unknown"]
        heads = phrase.of_sort("noun", "property")
        if phrase.joint in RELATIONS:
            self._relate(phrase)
        # Without its strange word, "no annoying banners" would forbid them all.
        if strange and (not heads or phrase.negated):
            self.not_understood.append(self._said(phrase))
            self._last, self._unowned = None, []
            return
        for _, run in groupby(enumerate(strange), key=lambda pair: pair[1] - pair[0]):
            self.not_understood.append(self._said(phrase, [at for _, at in run]))
        if not heads:
            self._read_adjectives(phrase)
        elif phrase.of_sort("noun"):
            self._read_thing(phrase)
        else:
            self._read_property(phrase, heads[-1])

    def _relate(self, phrase: Phrase) -> None:
        nouns, last = phrase.of_sort("noun"), self._last
        if last and nouns and not phrase.negated and is_usable(last.kind, phrase.joint, nouns[-1].name):
            last.traits.append((phrase.joint, nouns[-1].name))
        else:
            self.not_understood.append(f"{phrase.joint} {self._said(phrase)}")

    def _follow_joint(self, phrase: Phrase) -> None:
        if phrase.joint in ("with", "of"):
            self._owner, self._past_comma = self._last, False
        elif phrase.joint == "stop":
            self._give_up_waiting()
            self._owner = self._last = None
        self._past_comma |= phrase.joint == "comma"

    def _read_adjectives(self, phrase: Phrase) -> None:
        is_predicate = phrase.joint in ("in", "is", "with", "of") or (
            phrase.joint in ("and", "or") and not self._waiting
        )
        if self._last and (is_predicate or phrase.of_sort("length")):
            self._describe(self._last, phrase, phrase.terms)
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
        nouns = phrase.of_sort("noun")
        nouns = [each for each in nouns if each.name != "page"] or nouns[:1]
        nouns = [each for at, each in enumerate(nouns) if each.name not in (other.name for other in nouns[at + 1 :])]
        head, holder = nouns[-1], nouns[-2].name if len(nouns) > 1 else None
        if head.name == "side menu":
            head, holder = Term("noun", "navigation"), "sidebar"
        elif holder and head.name in ("header", "footer", "sidebar") and holder not in REGIONS:
            # In "navigation sidebar", unlike "sidebar navigation", the region comes last.
            head, holder = nouns[-2], head.name
        adjectives, properties = self._adjectives(phrase), phrase.of_sort("property")
        is_placing = phrase.joint == "in" and bool(self._unowned)
        if is_placing and self._place(head, phrase) and not adjectives and not holder:
            self._last = self._add(head.name, plural=head.plural)
            self._last.is_setting = True
            return
        thing = self._add(head.name, plural=head.plural, location=None if is_placing else self._holder(head, phrase))
        described = thing
        if head.name == "grid" and holder:
            self._add(holder, plural=True, location="grid")
        elif holder in CONTAINERS:
            thing.location = holder
            if holder == "sidebar" and not phrase.negated and head.name == "navigation":
                described = self._add(holder)
        elif holder:
            self.not_understood.append(self._said(phrase, [phrase.terms.index(nouns[-2])]))
        if phrase.negated and not adjectives and not properties and head.name not in ("page", "text"):
            thing.absent = True
        else:
            self._describe(described, phrase, adjectives, properties[-1].name if properties else None)
        self._last, self._unowned = described, [thing]
        if not thing.location and not is_placing:
            self._owner = None

    def _holder(self, head: Term, phrase: Phrase) -> str | None:
        owner = self._owner
        if owner and owner.kind == "image" and owner.location:
            owner = Thing(owner.location)
        if not owner or self._past_comma or owner.kind not in CONTAINERS or owner.kind == head.name:
            return None
        if head.name in LARGE and not (
            phrase.joint in ("with", "of") and head.name not in ("header", "footer", "page")
        ):
            return None
        return None if head.name == "sidebar" else owner.kind

    def _place(self, head: Term, phrase: Phrase) -> bool:
        """Put what came before "in" or "on" into this phrase's noun, or give its properties to it."""
        for thing in self._unowned:
            if thing.kind in ("box", "page") and head.name != "page":
                thing.kind, thing.plural = head.name, head.plural
            elif head.name in CONTAINERS:
                thing.location = head.name
            elif head.name != "page":
                self.not_understood.append(f"on {self._said(phrase)}")
                return False
        return True

    def _read_property(self, phrase: Phrase, head: Term) -> None:
        aspect, owner = head.name, self._owner
        # A footer on a dark background is dark. Cards on one are not.
        if phrase.joint == "in" and self._last and (aspect != "color" or self._last.kind in BANDS):
            owner = self._last
        elif self._past_comma and aspect not in BOX_ASPECTS:
            owner = None
        if owner and owner.kind == "page" and aspect in BOX_ASPECTS:
            owner = None
        kind = "box" if aspect in BOX_ASPECTS else "text" if aspect in ("font_size", "text_color") else "page"
        thing = owner or self._add(kind, plural=kind == "box")
        self._describe(thing, phrase, self._adjectives(phrase), aspect)
        self._last, self._unowned = thing, [] if owner else [thing]

    def _describe(self, thing: Thing, phrase: Phrase, terms: Sequence[Term], aspect: str | None = None) -> None:
        runs = (list(run) for is_pause, run in groupby(terms, key=PAUSE.__eq__) if not is_pause)
        traits = [trait for run in runs for trait in traits_of(thing.kind, run, aspect)]
        if aspect in ("shadow", "border", "radius") and not any(name == aspect for name, _ in traits):
            traits += [] if any(name == "border_color" for name, _ in traits) else [(aspect, "yes")]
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


def _parts(thing: Thing) -> list[Part]:
    """One part, or more where the same aspect is given twice."""
    parts: list[dict[str, str]] = [{}]
    for name, value in thing.traits:
        if name in parts[-1]:
            parts.append({})
        parts[-1][name] = value
    base = {"name": part_name(thing.kind, plural=thing.plural), "location": thing.location, "absent": thing.absent}
    return [Part.model_validate(base | traits) for traits in parts]


def _spec(things: Sequence[Thing]) -> GoalSpec:
    """What the spec's sections can hold goes there, and the rest among its regions and components."""
    spec = GoalSpec()
    places = {(kind, aspect): place for place, (kind, aspect) in reversed(SECTION_FIELDS.items())}
    for thing in things:
        for aspect, value in list(thing.traits):
            section, name = places.get((part_name(thing.kind, plural=thing.plural), aspect), ("", ""))
            if section and not thing.location and getattr(getattr(spec, section), name) is None:
                setattr(getattr(spec, section), name, value)
                thing.traits.remove((aspect, value))
                thing.kind = thing.kind if thing.traits else "page"
        if thing.traits or not (thing.kind == "page" or thing.is_setting):
            (spec.layout.regions if thing.kind in REGIONS else spec.components).extend(_parts(thing))
    return spec
