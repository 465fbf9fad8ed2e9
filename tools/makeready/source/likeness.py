"""How well a tag in the source fits an element in the page: by classes, attributes, words, ancestors and order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from makeready.source.code.class_lists import class_lists
from makeready.source.code.tags import SPREAD, Tag
from makeready.source.code.values import Values
from makeready.source.probe import Probe

WORDS_WEIGHT = 3
MOST_ANCESTORS = 6


@dataclass
class Likeness:
    probe: Probe
    values: Values
    _own: dict[tuple[Tag, int], float | None] = field(default_factory=dict)
    _fixed: dict[Tag, tuple[set[str], list[set[str]]]] = field(default_factory=dict)

    def best(self, tags: Sequence[Tag], element: int, *, needs_evidence: bool = False) -> list[Tag]:
        """Those that may have drawn `element`. More than one if they cannot be told apart."""
        found = self._fittest(tags, element, needs_evidence)
        if len(found) < 2 or len({each.file for each in found}) > 1:
            return found
        # Elements that are written alike can be told apart only by their order.
        rendered = self.probe.elements[element]
        siblings = self.probe.children[rendered.parent] if len({each.parent for each in found}) == 1 else []
        for group in (siblings, range(len(self.probe.elements))):
            alike = (each for each in group if self.probe.elements[each].tag == rendered.tag)
            twins = [
                each
                for each in alike
                if self.own(found[0], each) is not None and self._fittest(tags, each, needs_evidence) == found
            ]
            if len(twins) == len(found):
                return [found[twins.index(element)]]
        return found

    def _fittest(self, tags: Sequence[Tag], element: int, needs_evidence: bool) -> list[Tag]:
        fits = {tag: own + self._ancestors(tag, element) for tag in tags if (own := self.own(tag, element)) is not None}
        most = max(fits.values(), default=0)
        return [tag for tag, fit in fits.items() if fit == most and (fit > 0 or not needs_evidence)]

    def best_calls(self, tags: Sequence[Tag], element: int, given: Mapping[str, str]) -> list[Tag]:
        """The uses of a component that may have led to `element`. `given` are the props that the page reports."""
        classes, words = set(self.probe.elements[element].classes), self.probe.words_within(element)

        def fit(tag: Tag) -> float:
            said = {each.bare_name: each.content.words for each in tag.attributes if not each.content.holes}
            props = sum(
                (said[name] == value) * 2 - 1 for name, value in given.items() if name in said and name != "class"
            )
            own = sum((name in classes) * 2 - 1 for name in said.get("class", "").split())
            texts = [each.words for each in tag.content.stretches if each.words]
            worded = sum(any(text in each for each in words) * 2 - 1 for text in texts)
            return (
                props
                + own
                + WORDS_WEIGHT * worded
                + sum(each in words for each in said.values())
                + self._ancestors(tag, element)
            )

        fits = {tag: fit(tag) for tag in tags}
        return [tag for tag in tags if fits[tag] == max(fits.values())]

    def own(self, tag: Tag, element: int) -> float | None:
        """None if `tag` cannot have drawn it."""
        if (tag, element) not in self._own:
            self._own[tag, element] = self._weigh(tag, element)
        return self._own[tag, element]

    def _weigh(self, tag: Tag, element: int) -> float | None:
        rendered = self.probe.elements[element]
        if tag not in self._fixed:
            found = [(each.is_literal, set(each.names)) for each in class_lists(tag, self.values)]
            self._fixed[tag] = (
                {name for literal, names in found if literal for name in names},
                [names for _, names in found],
            )
        (fixed, lists), classes = self._fixed[tag], set(rendered.classes)
        # A script may have taken a class or two away.
        if len(fixed - classes) > len(fixed) / 3:
            return None
        fit = len({name for names in lists if len(names & classes) > len(names) / 2 for name in names & classes})
        fit -= 2 * len(fixed - classes)
        for attribute in (each for each in tag.attributes if not each.content.holes):
            if attribute.name in rendered.attributes:
                agrees = " ".join(rendered.attributes[attribute.name].split()) == attribute.content.words
                fit += 1 if agrees else -1
            elif attribute.name == "id":
                return None
        fit += bool(rendered.style and tag.named("style"))
        texts = [each.words for each in tag.content.stretches if each.words]
        if not texts:
            return fit - 0.5 * (bool(rendered.words) and not tag.content.holes and not tag.named(SPREAD))
        if " ".join(texts).startswith(rendered.words) and rendered.words:
            return fit + WORDS_WEIGHT * (1 if " ".join(texts) == rendered.words or len(rendered.words) > 300 else 0.5)
        return fit + WORDS_WEIGHT * (0.5 if all(each in rendered.words for each in texts) else -1)

    def _ancestors(self, tag: Tag, element: int) -> float:
        """Components between the tags may draw any number of elements, and a template tag draws none."""
        above, fit, loose = self.probe.lineage(element)[1:], 0.0, tag.is_component
        for outer in list(tag.ancestors())[:MOST_ANCESTORS]:
            if outer.is_component or outer.name in ("template", "slot"):
                loose = loose or outer.is_component
                continue
            near = above[: MOST_ANCESTORS if loose else 1 + (outer.name == "table")]
            fits = (
                (place, self.own(outer, each))
                for place, each in enumerate(near)
                if self.probe.elements[each].tag == outer.name.lower()
            )
            place, own = next(((place, own) for place, own in fits if own is not None), (0, None))
            if own is None:
                return fit - 1
            above, fit, loose = above[place + 1 :], fit + (1 + min(own, 3)) / (2 + place), False
        return fit
