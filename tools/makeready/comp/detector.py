"""Two ways of losing a comp's artwork: cutting it out with a clip, and burying it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from makeready.browser.page import LivePage
from makeready.browser.script import page_script
from makeready.models.base import Model
from makeready.models.detector import Finding
from makeready.models.geometry import Box

ORGANIC_VERTICES = 10
ORGANIC_CURVES = 3
# The grid divides the clipped box into quarters. A vertex within this share of a crossing is on it.
GRID_STEPS = 4
GRID_SLACK = 0.005
BURYING_ALPHA = 0.9
FAINTEST_OPACITY = 0.15


class Size(Model):
    width: float
    height: float


class Material(Model):
    """An element or pseudo-element that is clipped or shows a picture."""

    selector: str
    box: Box
    size: Size
    vertices: list[tuple[float, float]] = []
    curves: int = 0
    raster: bool
    opacity: float
    wash: float


@page_script("comp/materials")
async def _find_materials(page: LivePage) -> list[Material]:
    """Every clip and picture on the page."""


async def detect(page: LivePage) -> list[Finding]:
    """Call it on a frozen page, where entrance animations have ended."""
    materials = await _find_materials(page)
    return [finding for each in materials for finding in (*_organic_clip(each), *_buried(each, materials))]


def _organic_clip(material: Material) -> Iterator[Finding]:
    off_grid = sum(
        not (_on_grid(x / material.size.width) and _on_grid(y / material.size.height))
        for x, y in material.vertices
        if material.size.width and material.size.height
    )
    if off_grid >= ORGANIC_VERTICES and not _is_ruled(material.vertices):
        shape = f"a polygon with {off_grid} off-grid vertices"
    elif material.curves >= ORGANIC_CURVES:
        shape = f"a path with {material.curves} curves"
    else:
        return
    detail = f"is clipped to {shape}. Ship that contour in a plate, and remove the clip-path."
    yield Finding(rule="organic-clip-path", selector=material.selector, box=material.box.rounded(), detail=detail)


def _on_grid(share: float) -> bool:
    return abs(share - round(share * GRID_STEPS) / GRID_STEPS) <= GRID_SLACK


def _is_ruled(vertices: Sequence[tuple[float, float]]) -> bool:
    """Notches and stepped corners have many vertices, but every edge is level, upright or at 45 degrees."""
    steps = ((abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in pairwise([*vertices, vertices[0]]))
    return all(min(across, down, abs(across - down)) < 0.5 for across, down in steps)


def _buried(material: Material, all_materials: Sequence[Material]) -> Iterator[Finding]:
    if material.wash >= BURYING_ALPHA:
        detail = (
            f"has its picture under a gradient that is at least {material.wash:.0%} opaque. "
            f"Lower the stops' alpha below {BURYING_ALPHA}, blend the layers, or remove the gradient."
        )
    elif material.raster and round(material.opacity, 4) < FAINTEST_OPACITY and not _waits(material, all_materials):
        detail = f"shows its picture at opacity {material.opacity:.2g}. Raise it to {FAINTEST_OPACITY} or more."
    else:
        return
    yield Finding(rule="buried-raster", selector=material.selector, box=material.box.rounded(), detail=detail)


def _waits(material: Material, all_materials: Sequence[Material]) -> bool:
    """A carousel's other slides and a hover state are switched off behind a picture that shows."""
    return material.opacity == 0 and any(
        other.raster
        and other.opacity >= FAINTEST_OPACITY
        and other.box.overlap(material.box) >= 0.8 * max(other.box.area, material.box.area)
        for other in all_materials
    )
