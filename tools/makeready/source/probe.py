"""Questions that a writer, which runs in a worker thread, puts to the live page."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urljoin

from anyio import from_thread

from makeready.browser.markup import DevNote, distances, fetch_own, matching, read_marks, restyle
from makeready.browser.provenance import Provenance, ServedRule, Sheet
from makeready.page.recording import MOST_MARKUP
from makeready.page.snapshot import Markup

Answer = TypeVar("Answer")


@dataclass
class Probe:
    """Elements are known by their places in `elements`. `height` is how far down the page was measured."""

    provenance: Provenance
    elements: list[Markup]
    rem: float
    sheets: list[Sheet]
    height: float
    _answers: dict[tuple[Any, ...], Any] = field(default_factory=dict)

    def _once(self, ask: Callable[..., Coroutine[Any, Any, Answer]], *arguments: Any) -> Answer:
        key = (ask, *(each for each in arguments if each is not self.provenance.page))
        if key not in self._answers:
            self._answers[key] = from_thread.run(ask, *arguments)
        answer: Answer = self._answers[key]
        return answer

    def lineage(self, element: int | None) -> list[int]:
        """The element, then its ancestors."""
        found = []
        while element is not None:
            found.append(element)
            element = self.elements[element].parent
        return found

    @cached_property
    def children(self) -> dict[int | None, list[int]]:
        children: dict[int | None, list[int]] = {}
        for number, element in enumerate(self.elements):
            children.setdefault(element.parent, []).append(number)
        return children

    def words_within(self, element: int) -> list[str]:
        found, waiting = [], [element]
        while waiting:
            found.append(self.elements[waiting[-1]].words)
            waiting += self.children.get(waiting.pop(), [])
        return [each for each in found if each]

    def kinds(self, elements: Iterable[int]) -> list[list[int]]:
        """Grouped by tag and classes."""
        groups: dict[tuple[str, ...], list[int]] = {}
        for each in sorted(elements):
            groups.setdefault((self.elements[each].tag, *self.elements[each].classes), []).append(each)
        return list(groups.values())

    def matching(self, selector: str) -> list[int]:
        return self._once(matching, self.provenance.page, selector)

    def rules(self, element: int, pseudo: str = "") -> list[ServedRule]:
        return self._once(self.provenance.rules, element, pseudo)

    @cached_property
    def _notes(self) -> list[list[DevNote]]:
        count = sum(not each.in_shadow for each in self.elements)
        return from_thread.run(read_marks, self.provenance.page, count, MOST_MARKUP)

    def notes(self, element: int) -> list[DevNote]:
        return self._notes[element] if element < len(self._notes) else []

    def script_map(self, script: str) -> str:
        """The URL of a served script's source map, or an empty string."""
        return self._once(self.provenance.script_maps).get(script, "")

    def served(self, url: str, base: str) -> str | None:
        return self._once(fetch_own, self.provenance.page, urljoin(base, url))

    def computed(
        self, css: str, read: Sequence[tuple[int, str, str]], classes: Mapping[int, str] | None = None
    ) -> list[str]:
        """Each element's, pseudo-element's and property's value, with `css` appended and `classes` in place."""
        return from_thread.run(restyle, self.provenance.page, css, classes or {}, read, 0).values

    def moves(self, css: str, instead_of: str = "") -> bool:
        """Whether `css` shifts any box or line that was measured."""
        layouts = (self._once(self._layout, each) for each in (instead_of, css))
        return len(set(layouts)) > 1

    async def _layout(self, css: str) -> int:
        return (await restyle(self.provenance.page, css, {}, [], self.height)).layout

    def distances(self, goal: str, trials: Sequence[str]) -> list[float]:
        return from_thread.run(distances, self.provenance.page, goal, trials)

    def forcing(self, elements: Iterable[int], said: Mapping[str, str], pseudo: str = "") -> str:
        """A rule that gives just these elements those values."""
        selectors = ", ".join(self.path(each) + pseudo for each in elements if not self.elements[each].in_shadow)
        declarations = " ".join(f"{name}: {value} !important;" for name, value in said.items())
        return f"{selectors} {{ {declarations} }}\n" if selectors else ""

    def path(self, element: int) -> str:
        places = (self.children[self.elements[each].parent].index(each) + 1 for each in self.lineage(element)[-2::-1])
        return ":root" + "".join(f" > :nth-child({place})" for place in places)
