"""Keep an edit from the views and widths that it would harm: under a breakpoint, a theme or a state."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from makeready.browser import repair_scripts as scripts
from makeready.css.queries import USUAL_BREAKPOINTS, breakpoints_of, way_of
from makeready.models.geometry import Viewport
from makeready.repair.candidates import Candidate
from makeready.repair.cascade import Declaration
from makeready.repair.objective import View
from makeready.repair.prices import PRICES, price_of


@dataclass(eq=False)
class Scopes:
    own: Sequence[str]
    """The project's media queries, the most used first."""
    suits_phones: bool = False
    """Whether the page is nearer to its phone comp than to its desktop one."""
    _holds: dict[tuple[object, str], bool] = field(default_factory=dict)

    def direction(self, added: Sequence[str] = ()) -> str:
        """As `way_of` names it. A sheet without breakpoints goes the way of most that are added."""
        ways = [way_of(each) for each in self.own]
        ways = ways if any(ways) else [*map(way_of, added), "min" if self.suits_phones else "max"]
        return "min" if ways.count("min") >= ways.count("max") else "max"

    def opposite(self, query: str) -> str:
        """The other side of its breakpoint, in the project's spelling if it has one."""
        [width] = breakpoints_of([query])
        known = [*self.own, f"@media (min-width: {width}px)", f"@media (max-width: {width - 1}px)"]
        return next(x for x in known if way_of(x) not in (None, way_of(query)) and breakpoints_of([x]) == [width])

    async def apart(
        self, view: View, candidate: Candidate, harmed: Sequence[View], widths: Sequence[int] = ()
    ) -> list[Candidate]:
        """Places for it that hold in `view`, and in none of the `harmed` nor at `widths`. The most natural first."""
        page, first = view.stylist.page, next(iter(candidate.patch))
        # A comp's own width is a breakpoint only where no other parts it from the next comp.
        between = [*breakpoints_of(self.own), *USUAL_BREAKPOINTS, *[page.viewport.width] * bool(harmed)]
        fresh = [f"@media (min-width: {x}px)" for x in between] + [f"@media (max-width: {x - 1}px)" for x in between]
        fresh += [f"@media (max-width: {page.viewport.width}px)"] * bool(harmed)
        fresh += [f"@media (prefers-color-scheme: {page.capture.color_scheme})"]
        plain = sorted(self.own, key=lambda each: each.count("(") > 1)
        own, new = [await self._apart(view, each, harmed, widths) for each in (plain, fresh)]
        is_state = any(each.stylist.page.viewport.width == page.viewport.width for each in harmed)
        states = []
        if is_state and len({each.place for each in candidate.patch}) == 1:
            narrowed = await scripts.narrow_to_states(page, first.slots[0][0], first.place.selector)
            states = await self._apart(view, narrowed, harmed, ())

        def moved(keys: list[Declaration], scope: str = "under the project's query") -> Candidate:
            patch = dict(zip(keys, candidate.patch.values(), strict=True))
            return replace(candidate, patch=patch, surcharge=candidate.price + PRICES[scope] - price_of(patch))

        found = [moved([await _at_home(view, each, own[0]) for each in candidate.patch])] if own else []
        found += [moved([_for_state(each, selector) for each in candidate.patch]) for selector in states[:1]]
        return found + [moved([under(each, x) for each in candidate.patch], "under a new query") for x in new[:1]]

    async def _apart(
        self, view: View, conditions: Sequence[str], harmed: Sequence[View], widths: Sequence[int]
    ) -> list[str]:
        places = [(view, None), *((each, None) for each in harmed), *((view, width) for width in widths)]
        for place in (x for x in places if any((x, each) not in self._holds for each in conditions)):
            page, width = place[0].stylist.page, place[1]
            viewport = page.viewport
            if width:
                await page.resize(Viewport(width, viewport.height))
            self._holds |= zip(
                ((place, each) for each in conditions), await scripts.meets(page, conditions), strict=True
            )
            if width:
                await page.resize(viewport)
        return [
            x for x in conditions if self._holds[places[0], x] and not any(self._holds[each, x] for each in places[1:])
        ]


async def _at_home(view: View, edit: Declaration, query: str) -> Declaration:
    """In the element's own rule under that query, if the project has one."""
    if not edit.stands_for:
        (places,) = (await view.stylist.cascade.additions([(edit.slots[0], edit.property)])).values()
        if place := next((x for x in places if x.slots == edit.slots and query in x.place.wrappers), None):
            return replace(place, origin=edit)
    return under(edit, query)


def _for_state(edit: Declaration, selector: str) -> Declaration:
    return replace(edit, place=replace(edit.place, selector=selector, rule=None, inline=False), order=-1, origin=edit)


def under(edit: Declaration, query: str) -> Declaration:
    """A narrower query takes the place of one that goes the same way."""
    kept = [each for each in edit.place.wrappers if not (way_of(each) and way_of(each) == way_of(query))]
    place = replace(edit.place, wrappers=(*kept, query), rule=None, inline=False)
    return replace(edit, place=place, order=-1, origin=edit)
