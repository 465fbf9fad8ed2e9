"""What comp_diff says from reading the comp as a design: the file of a missing or wrong picture, and the layout."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from makeready.browser.page import LivePage
from makeready.design.assets import find_assets, picture_paths
from makeready.design.outline import rough_outline
from makeready.engine import Engine, off_loop
from makeready.judge.scene import model_of
from makeready.judge.verdict import Verdict
from makeready.models.base import quoted
from makeready.models.design import ShownAsset
from makeready.models.repair import Difference
from makeready.store.workspace import Workspace

MOST_BROKEN = 5


def layout_of(verdicts: Sequence[Verdict]) -> list[str] | None:
    """Of the first view that is too far off for edits."""
    return next((rough_outline(each.scene.reading, each.scene.frame) for each in verdicts if each.is_far_off), None)


async def name_pictures(engine: Engine, verdicts: Sequence[Verdict], likely_listed: Collection[str]) -> list[str]:
    """Tell each difference about a picture its file. Returns notes on the addresses that failed to load.

    The search takes seconds, and a page that is far off lacks many a speck that no reply has room for.
    """
    for verdict in verdicts:
        graphics = list(filter(_is_graphic, verdict.differences))
        if any(x.id in likely_listed or x.kind != "missing" or _failed(verdict.build.page) for x in graphics):
            assets, _ = await find_assets(engine, verdict.build.comp, beside=True)
            for each in graphics:
                _name(each, verdict, assets)
    return await off_loop(_mended, engine.workspace, verdicts[0].build.page) if verdicts else []


def _is_graphic(difference: Difference) -> bool:
    return (
        difference.kind in ("missing", "appearance", "icon") and not difference.property and '"' not in difference.comp
    )


def _name(difference: Difference, verdict: Verdict, assets: Sequence[ShownAsset]) -> None:
    there, page = difference.comp_box or difference.box, verdict.build.page
    around = [each for each in assets if each.box.overlap(there) > 0.5 * min(each.box.area, there.area)]
    if not (asset := max(around, key=lambda each: each.box.likeness(there), default=None)):
        return
    is_cover = any(each.likeness(there) > 0.5 for each in asset.covers)
    # A detail is not the whole picture that it lies in, which may be an export of part of the design.
    if is_cover or not asset.box.area / 16 < there.area <= 4 * asset.box.area:
        return
    nodes = (each for each in verdict.scene.snapshot.nodes.values() if each.box.overlap(difference.box))
    shown = [unquote(each.box_model.picture) for each in nodes if each.box_model and each.box_model.picture]
    broken = [PurePosixPath(each).name for each in _failed(page)]
    file, tint = quoted(asset.file, 200), f", tinted {asset.tint}" * bool(asset.tint)
    unsure = (x for x in verdict.pairs.pictures if x.is_doubtful) if verdict.pairs else ()
    if own := next((x for x in unsure if _is_file(unquote(model_of(x.node).picture), asset, broken)), None):
        difference.comp, difference.comp_box = f"the picture {file}", asset.box
        difference.page = f"it in a box of {own.node.box}"
        difference.instruction = f"The page has this picture. Draw it at {asset.box}{tint}."
        for each in (x for x in verdict.differences if x.kind == "invented" and x.box.likeness(own.node.box) > 0.5):
            each.instruction = f"Do not remove it: the comp has it at {asset.box}."
        return
    if any(_is_file(each, asset, broken) for each in shown):
        return
    difference.comp, difference.comp_box = f"the picture {file}", asset.box
    if shown and (difference.kind != "missing" or shown[-1] in broken):
        difference.page = quoted(shown[-1], 80) + ", which failed to load" * (shown[-1] in broken)
    difference.instruction = f"Show {file} at {asset.box}{tint}."


def _is_file(name: str, asset: ShownAsset, broken: Collection[str]) -> bool:
    """A bundler adds a hash to the name."""
    stem = PurePosixPath(asset.file).stem
    return name not in broken and name.startswith((f"{stem}.", f"{stem}-"))


def _failed(page: LivePage) -> list[str]:
    failed = (each.url for each in page.events.problems if each.resource_type == "image" and "favicon" not in each.url)
    return list(dict.fromkeys(unquote(urlsplit(url).path) for url in failed))


def _mended(workspace: Workspace, page: LivePage) -> list[str]:
    """A file of the same name, or of that name in another case or format."""
    failed = [PurePosixPath(each) for each in _failed(page)[:MOST_BROKEN]]
    paths, notes = list(picture_paths(workspace)) if failed else [], []
    for wanted in failed:
        alike = (path for path in paths if path.stem.casefold() == wanted.stem.casefold())
        if path := max(alike, key=lambda x: (x.name == wanted.name, x.parent.name == wanted.parent.name), default=None):
            notes.append(
                f"{quoted(wanted.name, 80)} failed to load. The file is {quoted(workspace.relative(path), 200)}."
            )
    return notes
