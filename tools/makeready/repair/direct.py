"""Edits for values that are known already, such as a brand's color or a goal's padding."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence

from makeready.browser.page import LivePage
from makeready.browser.repair_scripts import describe_groups, find_wanted, read_breakpoints
from makeready.css.properties import POSITIONAL, longhands, property_of
from makeready.css.style_target import Slot, StyleTarget, Value
from makeready.css.values import parse_color, pixels, write_color
from makeready.deadline import Deadline
from makeready.models.base import quoted
from makeready.models.repair import Edit
from makeready.page.recording import take_snapshot
from makeready.page.snapshot import Snapshot
from makeready.repair.cascade import Cascade, Declaration
from makeready.repair.damage import Damage
from makeready.repair.objective import StyleLoss, View
from makeready.repair.scoping import Scopes
from makeready.repair.search import Search
from makeready.repair.solvers.restyles import restyles
from makeready.repair.steps import patch_of
from makeready.repair.tidying import with_shorthands
from makeready.repair.trial import Patch, Stylist

SECONDS = 10
MOST_ELEMENTS, MOST_SUBJECTS = 300, 12
PHONE_WIDTH = 390


async def edits_for(
    page: LivePage,
    wants: Sequence[StyleTarget[str]],
    spared: Mapping[str, Sequence[int]] | None = None,
    *,
    barred: Collection[int | str] = (),
) -> list[list[Edit] | None]:
    """For each want, tried edits that give it, on the rules that own it. The page is left without them.

    The list is empty if the want holds already or cannot be had, and None, with a note, if time ran out before it.
    `spared` has, by property, the elements that should keep their value. `barred` has the variables that no edit may
    set, and the elements that no edited rule may style, where a variable counts as styling the root.
    """
    await page.set_css("")
    parts = [POSITIONAL.get(want.property, (want.property,)) for want in wants]
    styled = (each for names in parts for name in names for each in longhands(property_of(name).alike or name))
    # The page runs these in order, and we read each answer while it works on the next.
    snapshot, cascade = await asyncio.gather(
        take_snapshot(page, 10**6, with_box_model=True), Cascade.read(page, dict.fromkeys(styled))
    )
    stylist = Stylist(page=page, cascade=cascade, deadline=Deadline(SECONDS))
    view, late, nodes, spared = View(stylist, snapshot), list[str](), snapshot.nodes, spared or {}
    barred, root = set(barred), min(nodes, default=0)
    widths = (PHONE_WIDTH,) if page.viewport.width > PHONE_WIDTH else ()
    search = Search([view], Scopes(await read_breakpoints(page)), Damage(view, widths), stylist.deadline)
    for want, names in zip(wants, parts, strict=True):
        found = await find_wanted(page, want.subject, want.property, str(want.value), names, MOST_ELEMENTS)
        for name, computed in zip(names, found["values"], strict=False):
            value, written = _value(name, computed, want), str(want.value) if len(names) == 1 else None
            targets = {StyleTarget((x, ""), name, value, 0.05, 2, written): want for x in found["nodes"] if x in nodes}
            kept = [((node, ""), name) for node in spared.get(want.property, ())]
            values = await stylist.under(search.patch).computed(kept) if kept else []
            guards = [StyleTarget(*x, _value(name, now, want), 0.05, 2) for x, now in zip(kept, values, strict=True)]
            view.losses["style"] = StyleLoss([*targets, *guards])
            while offers := await restyles(stylist.under(search.patch), snapshot, dict(targets)):
                if not await search.descend(
                    view, "style", [x for x in offers if barred.isdisjoint(_reach(x.patch, root))]
                ):
                    break
        late += [want.subject] * (stylist.deadline.was_missed and all(each.reason is not want for each in search.steps))
    await search.spare_widths()
    per_target: list[list[Edit] | None] = []
    for want in wants:
        own = with_shorthands(patch_of(each for each in search.steps if each.reason is want), cascade, search.patch)
        per_target.append(None if want.subject in late and not own else await as_edits(stylist.under(own), snapshot))
    if late:
        told = ", ".join(quoted(each, 60) for each in list(dict.fromkeys(late))[:3])
        page.note(f"Not measured: time ran out before edits were tried for {told}.")
    await stylist.show()
    return per_target


def _reach(patch: Patch, root: int) -> set[int | str]:
    return {x for key in patch for x in ((root, key.property) if key.stands_for else (at for at, _ in key.slots))}


def _value(name: str, computed: str, want: StyleTarget[str]) -> Value:
    if property_of(name).kind == "color":
        return parse_color(computed)
    length = pixels(computed)
    return length if length is not None and "px" in str(want.value) else computed


async def as_edits(stylist: Stylist, snapshot: Snapshot, base: Patch | None = None) -> list[Edit]:
    """The stylist's patch on top of `base`, in its order, in the form that other packages and the disk know."""
    if not (patch := stylist.patch):
        return []
    asked = [(key, slot) for key in patch for slot in _shown(snapshot, key)[:MOST_SUBJECTS]]
    before = await stylist.under(base or {}).computed([(slot, key.effect) for key, slot in asked])
    first: dict[Declaration, tuple[Slot, str]] = {}
    for (key, slot), now in zip(asked, before, strict=True):
        # Its first element may have that value already, as a flex item is a block.
        if key not in first or first[key][1] == patch[key] != now:
            first[key] = slot, now
    subjects = await describe(stylist.page, ([first[key][0][0]] for key in patch))
    edits = []
    for (declaration, value), subject in zip(patch.items(), subjects, strict=True):
        place, ((_, pseudo), now) = declaration.place, first[declaration]
        if declaration.row.kind == "color" and len(now.split()) == 4:
            color = parse_color(now)
            now = write_color(color[:3], color[3])
        plain = declaration.authored and (now == value or not declaration.authored.startswith("rgb"))
        edits.append(
            Edit(
                selector=place.selector,
                property=declaration.logical or declaration.property,
                value=value,
                current=((plain and declaration.authored) or now)[:300],
                important=place.important,
                wrappers=list(place.wrappers),
                guards=list(place.guards),
                host=place.host,
                subject=subject,
                pseudo=pseudo,
                rule=place.rule,
                inline=place.inline,
            )
        )
    return edits


def _shown(snapshot: Snapshot, declaration: Declaration) -> Sequence[Slot]:
    """The elements that show what the declaration does, or else its first."""
    shown = [slot for slot in declaration.slots if slot[0] in snapshot.nodes and snapshot.nodes[slot[0]].shown]
    return shown or declaration.slots[:1]


async def describe(page: LivePage, groups: Iterable[Sequence[int]]) -> list[str]:
    """A selector that a person would write, for each group of the snapshot's elements."""
    return [selector[:300] for selector in await describe_groups(page, list(groups))]
