"""Compile a goal in plain words to a spec, and list what was not understood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from makeready.models.goal import GoalSpec, Part
from makeready.perception.aspects import SECTION_FIELDS, is_usable
from makeready.perception.phrases import Phrase, phrases_of
from makeready.perception.vocabulary import CONTAINERS, LARGE, LETTERING, REGIONS, Term, part_name

BOX_ASPECTS = ("radius", "shadow", "border", "border_color", "padding")
CENTERED_AS_A_WHOLE = ("card", "pricing card", "form", "button", "logo", "image", "modal", "navigation", "search")
OPPOSITES = {("radius", "rounded"), ("radius", "yes"), ("shadow", "yes"), ("border", "yes"), ("underline", "yes")}
SHADOW_SIZES = {"subtle": "subtle", "small": "subtle", "tiny": "subtle", "thin": "subtle"}


@dataclass
class Thing:
    """A part in the making."""

    kind: str
    plural: bool = False
    location: str | None = None
    absent: bool = False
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
        """Adjectives that never got a noun are about the page."""
        waiting, self._waiting = self._waiting, []
        for phrase in waiting:
            self._describe(self._add("page"), phrase, phrase.terms)

    def _add(self, kind: str, *, plural: bool = False, location: str | None = None) -> Thing:
        self.things.append(Thing(kind, plural, location))
        return self.things[-1]

    def _read(self, phrase: Phrase) -> None:
        self._follow_joint(phrase)
        strange = [at for at, term in enumerate(phrase.terms) if term.sort == "unknown"]
        heads = phrase.of_sort("noun", "property")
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
        if is_predicate and self._last:
            self._describe(self._last, phrase, phrase.terms)
        elif phrase.joint == "in" and self._waiting and phrase.of_sort("color"):
            self._describe(self._add("text"), self._waiting[-1], self._waiting.pop().terms)
            self._describe(self._add("page"), phrase, phrase.terms)
        elif self._owner and all(term.sort == "trait" and term.name in BOX_ASPECTS for term in phrase.terms):
            self._describe(self._owner, phrase, phrase.terms)
        elif phrase.negated or any(
            term.name in ("palette", "columns", "type", "dark", "light") for term in phrase.terms
        ):
            self._describe(self._add("page"), phrase, phrase.terms)
        else:
            self._waiting.append(phrase)

    def _adjectives(self, phrase: Phrase) -> list[Term]:
        waiting, self._waiting = self._waiting, []
        terms = [term for each in [*waiting, phrase] for term in each.terms]
        return [term for term in terms if term.sort not in ("noun", "property", "unknown")]

    def _read_thing(self, phrase: Phrase) -> None:
        nouns = phrase.of_sort("noun")
        nouns = [each for each in nouns if each.name != "page"] or nouns[:1]
        nouns = [each for at, each in enumerate(nouns) if each.name not in (other.name for other in nouns[at + 1 :])]
        head, holder = nouns[-1], nouns[-2].name if len(nouns) > 1 else None
        if head.name == "side menu":
            head, holder = Term("noun", "navigation"), "sidebar"
        adjectives, properties = self._adjectives(phrase), phrase.of_sort("property")
        is_placing = phrase.joint == "in" and bool(self._unowned)
        if is_placing and self._place(head, phrase) and not adjectives:
            return
        thing = self._add(head.name, plural=head.plural, location=None if is_placing else self._holder(head, phrase))
        described = thing
        if head.name == "grid" and holder:
            self._add(holder, plural=True, location="grid")
        elif holder in CONTAINERS:
            thing.location = holder
            if holder == "sidebar" and not phrase.negated:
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
                self.not_understood.append(
                    self._text[self._text.rfind(" ", 0, phrase.spans[0][0] - 1) + 1 : phrase.spans[-1][1]]
                )
                return False
        return True

    def _read_property(self, phrase: Phrase, head: Term) -> None:
        aspect, owner = head.name, self._owner
        if phrase.joint == "in" and self._last and aspect in ("family", "font_size", "text_color"):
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
        traits = _traits(thing.kind, terms, aspect)
        if aspect in ("shadow", "border", "radius") and not any(name == aspect for name, _ in traits):
            traits += [] if any(name == "border_color" for name, _ in traits) else [(aspect, "yes")]
        elif aspect in ("padding", "gap") and phrase.negated and not traits:
            thing.traits.append((aspect, "none"))
            return
        if (aspect and not traits) or not all(is_usable(thing.kind, *trait) for trait in traits):
            self.not_understood.append(self._said(phrase))
        for name, value in (trait for trait in traits if is_usable(thing.kind, *trait)):
            opposite = "none" if (name, value) in OPPOSITES else f"not {value}"
            thing.traits.append((name, opposite if phrase.negated else value))


def _traits(kind: str, terms: Sequence[Term], aspect: str | None) -> list[tuple[str, str]]:
    traits = []
    colors = [term.name for term in terms if term.sort == "color"]
    if aspect == "shadow" and colors in (["light"], ["deep"]):
        traits.append(("shadow", "subtle" if colors.pop() == "light" else "strong"))
    if colors:
        is_ink = aspect in ("text_color", "family") or (aspect is None and kind in (*LETTERING, "navigation"))
        name = {"border": "border_color", "shadow": "shadow"}.get(aspect or "", "text_color" if is_ink else "color")
        traits.append((name, " ".join(colors)))
    extents = {"wide": "width", "large": "height"}
    measured = next((extents[term.name] for term in terms if term.name in extents), None)
    has_length = any(term.sort == "length" for term in terms)
    for term in terms:
        if term.sort == "trait":
            is_placed = term.name == "align" and kind in CENTERED_AS_A_WHOLE
            name = "side" if is_placed else term.name
            sides = [at for at, trait in enumerate(traits) if trait[0] == name == "side"]
            traits.append((name, f"{traits.pop(sides[0])[1]} {term.value}" if sides else term.value))
        elif term.sort == "count":
            traits.append((aspect, term.name) if aspect else ("count", term.name))
        elif term.sort == "length":
            traits.append((_sized(kind, aspect, term) if aspect or not measured else measured, term.name))
        elif term.sort == "size" and not has_length:
            name = _sized(kind, aspect, term)
            traits.append((name, SHADOW_SIZES.get(term.name, "strong") if name == "shadow" else term.name))
    return traits


def _sized(kind: str, aspect: str | None, term: Term) -> str:
    """The aspect that a length or a word such as "large" is about."""
    if term.name in ("thin", "strong") and (aspect == "family" or (kind in LETTERING and not aspect)):
        return "weight"
    if aspect:
        return {"family": "font_size", "density": "unit" if term.sort == "length" else "density"}.get(aspect, aspect)
    if term.name in ("narrow", "wide") or (
        term.sort == "length" and kind in ("sidebar", "main", "page", "card", "modal")
    ):
        return "width"
    if kind in (*LETTERING, "navigation"):
        return "font_size"
    return "density" if term.name in ("compact", "spacious") else "height"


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
        if thing.traits or thing.kind != "page":
            (spec.layout.regions if thing.kind in REGIONS else spec.components).extend(_parts(thing))
    return spec
