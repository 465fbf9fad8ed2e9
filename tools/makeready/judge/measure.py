"""Take every quantity of a paired page."""

from collections.abc import Sequence

from makeready.comp.build import Build
from makeready.engine import off_loop
from makeready.judge.measurement import Measurement
from makeready.judge.pairing.pairs import Pairs
from makeready.judge.quantities import borders, corners, fills, pictures, presence, text_paint
from makeready.judge.quantities.decorations import decorations
from makeready.judge.quantities.icons import with_icons
from makeready.judge.quantities.leftovers import is_sure, leftovers
from makeready.judge.quantities.lettering import letterings, read_lettering
from makeready.judge.quantities.line_styles import line_styles
from makeready.judge.quantities.lines import line_heights
from makeready.judge.quantities.markers import markers
from makeready.judge.quantities.shadows import border_shadows, is_hard
from makeready.judge.quantities.spaces import spaces
from makeready.judge.quantities.typefaces import Typefaces
from makeready.judge.quantities.wording import compare_wording, confirm_readings, misspelt
from makeready.judge.redrawn import Redrawn
from makeready.judge.texts import Text, texts_of
from makeready.store.stack import stack_of
from makeready.store.workspace import Workspace

# These need only the texts, or only the redrawn page. Fills come first, since the others allow for them.
OF_TEXTS = (letterings, text_paint.text_colors)
OF_PAINT = (
    pictures.veils, fills.fills, border_shadows, line_styles, markers, corners.corners, borders.lost_frames,
    borders.borders, pictures.tints,
)  # fmt: skip


async def measure(
    workspace: Workspace, build: Build, pairs: Pairs, tolerance: float, typefaces: Typefaces
) -> tuple[list[Measurement], list[Text]]:
    """`tolerance` is how far places and box sizes may be off, in CSS pixels."""
    await confirm_readings(build.page, pairs)
    wrong = await misspelt(build.page, pairs)
    texts = await off_loop(texts_of, pairs, wrong)
    lined = await off_loop(lambda: list(decorations(pairs, texts)))
    # A line that only one side has would pass for other glyphs and more ink.
    texts = [each for each in texts if all(x.box != each.boxes(each.nodes[0])[0] for x in lined)]
    await read_lettering(build.page, pairs, texts, tolerance)
    faces = await typefaces.measure(build, pairs, texts)
    found = await off_loop(_on_pixels, workspace, pairs, texts, wrong, [*lined, *faces], tolerance)
    return found, texts


def _on_pixels(
    workspace: Workspace,
    pairs: Pairs,
    texts: Sequence[Text],
    wrong: set[int],
    known: list[Measurement],
    tolerance: float,
) -> list[Measurement]:
    redrawn = Redrawn.of(pairs, tolerance)
    wording = compare_wording(pairs, redrawn, wrong)
    heights, changes = line_heights(pairs, texts, tolerance)
    found = [
        *wording.measurements,
        *presence.missing_texts(pairs, redrawn, wording),
        *presence.invented_texts(pairs, redrawn, wording),
        *known,
        *heights,
        *(each for quantity in OF_TEXTS for each in quantity(pairs, texts)),
        *(each for quantity in OF_PAINT for each in quantity(pairs, redrawn)),
        *pictures.placements(pairs, tolerance),
    ]
    found, left = [each for each in found if each.off() > each.error], leftovers(pairs, redrawn, tolerance)
    explained = _side_effects(pairs, [*found, *left])
    found, left = ([each for each in own if each not in explained] for own in (found, left))
    layout = spaces(pairs, changes, wording.void, [*found, *left], tolerance)
    found += [each for each in left if each.takes_room or is_sure(pairs, each, layout.disturbed)]
    if any(each.kind in ("missing", "appearance") for each in found):
        found = with_icons(pairs, found, stack_of(workspace))
    return [*found, *layout.measurements]


def _side_effects(pairs: Pairs, found: Sequence[Measurement]) -> set[Measurement]:
    """A lost shadow passes for a new border. A hard one, or a broken line, also for another border or radius.

    A box whose words the comp lacks has no place there, so nothing is known of its paint.
    """
    invented = {each.node for each in found if each.kind == "invented" and '"' in str(each.page)}
    snapshot = pairs.scene.snapshot
    within = {x.node for x in found if invented & snapshot.with_ancestors([x.node])}
    placeless = {x for x in within if x not in pairs.edges and not pairs.content(snapshot.nodes[x])}
    shaded = {each.node for each in found if each.kind == "shadow" and each.page == "none"}
    causes = [each for each in found if each.kind == "shadow" and is_hard(each.comp)]
    causes += [each for each in found if each.kind == "border" and each.property.endswith("-style")]
    spoiled = {each.node for each in causes}
    return {
        *(x for x in found if x.node in placeless and x.kind in ("border", "fill", "radius", "shadow")),
        *(x for x in found if x.node in shaded and x.kind == "border" and x.page == "none"),
        *(x for x in found if x.node in spoiled and x.kind in ("radius", "border") and x not in causes),
    }
