"""The part of Figma's node tree that is read, named as in @figma/rest-api-spec, and what is kept of a frame."""

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel

from makeready.models.base import Model
from makeready.models.geometry import Box
from makeready.models.stated import Stated


class FigmaModel(Model):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False)


class FigmaColor(FigmaModel):
    r: float
    g: float
    b: float
    a: float = 1


class FigmaPaint(FigmaModel):
    type: str
    visible: bool = True
    opacity: float = 1
    color: FigmaColor | None = None


class FigmaTypeStyle(FigmaModel):
    font_family: str = ""
    font_size: float = 0
    font_weight: float = 400
    italic: bool = False
    letter_spacing: float = 0
    line_height_px: float | None = None
    text_case: str = "ORIGINAL"
    fills: list[FigmaPaint] | None = None


class FigmaNode(FigmaModel):
    id: str
    type: str
    name: str = ""
    visible: bool = True
    opacity: float = 1
    rotation: float = 0
    is_mask: bool = False
    clips_content: bool = False
    absolute_bounding_box: Box | None = None
    absolute_render_bounds: Box | None = None
    children: list["FigmaNode"] = []

    fills: list[FigmaPaint] = []
    strokes: list[FigmaPaint] = []
    stroke_weight: float = 0
    stroke_align: str = "INSIDE"
    individual_stroke_weights: dict[str, float] = {}
    corner_radius: float = 0
    rectangle_corner_radii: list[float] = []

    characters: str = ""
    style: FigmaTypeStyle | None = None
    character_style_overrides: list[int] = []
    style_override_table: dict[str, FigmaTypeStyle] = {}

    layout_mode: str = "NONE"
    layout_wrap: str = "NO_WRAP"
    primary_axis_align_items: str = "MIN"
    counter_axis_align_items: str = "MIN"
    item_spacing: float = 0
    counter_axis_spacing: float = 0
    padding_top: float = 0
    padding_right: float = 0
    padding_bottom: float = 0
    padding_left: float = 0
    grid_column_count: int = 1
    grid_columns_sizing: str = ""
    grid_row_gap: float = 0
    grid_column_gap: float = 0


class FigmaEntry(FigmaModel):
    document: FigmaNode


class FigmaNodes(FigmaModel):
    """The answer of GET /v1/files/KEY/nodes."""

    version: str = ""
    nodes: dict[str, FigmaEntry | None]


class FetchedFrame(Model):
    version: str
    checked: float
    """When the version was last known to be current, in seconds since the epoch."""
    sha256: str
    """Of the frame's picture and of what its nodes state."""
    stated: Stated


class FigmaPause(Model):
    until: float
    """No node or picture of the file is asked for before this time."""
