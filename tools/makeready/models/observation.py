"""All that one stable render showed of a design system. Extraction and verification make the same one.

Colors are `#rrggbb`, or `#rrggbbaa` when translucent. Lengths are CSS pixels.
"""

from typing import Literal

from pydantic import Field

from makeready.models.base import Counted, Model, PageText
from makeready.models.geometry import Box
from makeready.models.recipes import Arrangement

AssetKind = Literal["logo", "font", "image", "icon", "video", "texture"]


class Usage(Counted):
    value: str


class Accent(Usage):
    """A color, and a place where it was seen that says something about which one is primary."""

    source: str


class ColorRoles(Model):
    primary: str
    canvas: str
    ink: str
    on_primary: str | None = None
    secondary: str | None = None
    heading: str | None = None
    link: str | None = None
    surface: str | None = None
    border: str | None = None

    def named(self) -> dict[str, str]:
        return {role.replace("_", "-"): color for role, color in self if color}


class TypeStyle(Counted):
    role: str = Field(description="h1 to h6, body, button, nav or code.")
    stack: list[str]
    size: float
    weight: int = 400
    line_height: float
    letter_spacing: float = 0
    transform: str = "none"
    italic: bool = False
    characters: int = 1

    @property
    def family(self) -> str:
        return self.stack[0] if self.stack else ""

    @property
    def is_heading(self) -> bool:
        return self.role.startswith("h")


class DrawnFace(Model):
    """What the browser drew for text whose font stack starts with `family`."""

    family: str
    drawn: str = Field(description="The name inside the font that drew most glyphs, if the browser said.")
    loaded: bool = Field(description="It was drawn with a web font of that family.")
    sha256: list[str] = []
    real_name: PageText = Field(default="", description="If a bundler hashed `family`.")

    @property
    def is_stand_in(self) -> bool:
        """Another font was drawn in the family's place."""
        return not self.loaded and self.drawn.lower() not in ("", self.family.lower())


class FontFace(Model):
    family: str
    weight: str
    style: str
    status: str
    characters: str = Field(default="", description="Its unicode-range.")
    source: str = Field(default="", description="The file that was loaded.")


class Asset(Counted):
    kind: AssetKind
    role: str = "content"
    label: PageText = ""
    source: str = Field(default="", description="Its file, or nothing if it is inline.")
    sha256: str | None = None
    is_unread: bool = Field(default=False, description="Time ran out before its file was read.")
    box: Box | None = None
    look: str | None = Field(default=None, description="Of a logo: a thumbnail, as a PNG in base64.")


class MotionUse(Counted):
    kind: Literal["transition", "animation"]
    properties: list[PageText]
    duration: int = Field(description="In milliseconds.")
    easing: str
    cadence: list[str] = []


class Keyframes(Model):
    name: str
    stops: dict[str, PageText]


class Motion(Model):
    uses: list[MotionUse] = []
    keyframes: list[Keyframes] = []
    reduced_motion: bool | None = Field(
        default=None, description="Whether a stylesheet answers prefers-reduced-motion."
    )


class Component(Counted):
    role: str
    background: str
    foreground: str
    border: str
    radius: str
    shadow: str
    padding: str
    family: str
    size: float
    weight: int
    transform: str = "none"
    height: int | None = Field(default=None, description="Of a button.")


class PageRegion(Model):
    selector: str
    role: str
    box: Box
    position: str = "static"
    z_index: int | None = None
    clips: bool = False
    background: str = ""
    radius: str = ""
    shadow: str = ""


class Density(Model):
    """How much of each cell of the first viewport is covered, row by row."""

    columns: int
    rows: int
    elements: list[float]
    text: list[float]
    assets: list[float]


class Cell(Model):
    color: str
    luma: float
    contrast: float
    edges: float


class Fingerprint(Model):
    """A screenshot as a coarse grid of cells and two finer maps, row by row, from 0 to 1."""

    width: int
    height: int
    columns: int
    rows: int
    cells: list[Cell]
    map_columns: int
    map_rows: int
    luma: list[float]
    edges: list[float]


class Interruption(Model):
    kind: Literal["consent", "locale", "modal"]
    selector: str


class Observation(Model):
    target: str
    viewport: str
    title: PageText = ""
    interruption: Interruption | None = None
    colors: ColorRoles
    accents: list[Accent] = []
    text_colors: list[Usage] = []
    fills: list[Usage] = []
    border_colors: list[Usage] = []
    gradients: list[Usage] = []
    variables: dict[PageText, PageText] = {}
    type: list[TypeStyle] = []
    faces: list[DrawnFace] = []
    font_files: list[FontFace] = []
    spacing: list[Usage] = []
    widths: list[Usage] = []
    breakpoints: list[int] = []
    radii: list[Usage] = []
    borders: list[Usage] = []
    shadows: list[Usage] = []
    assets: list[Asset] = []
    motion: Motion = Field(default_factory=Motion)
    components: list[Component] = []
    regions: list[PageRegion] = []
    headings: list[PageText] = []
    actions: list[PageText] = []
    menu: list[PageText] = []
    density: Density | None = None
    fingerprint: Fingerprint | None = None
    masks: list[Box] = []
    arrangement: Arrangement | None = Field(default=None, description="None if it was not measured.")

    @property
    def logo(self) -> Asset | None:
        return next((asset for asset in self.assets if asset.kind == "logo"), None)

    def face(self, family: str) -> DrawnFace | None:
        return next((face for face in self.faces if face.family.lower() == family.lower()), None)


class Declared(Model):
    """What the stylesheets declare, whether or not a page showed it."""

    text_colors: list[str] = []
    fills: list[str] = []
    border_colors: list[str] = []
    families: list[str] = []
    font_sizes: list[str] = []
    spacing: list[str] = []
    radii: list[str] = []
    shadows: list[str] = []
    durations: list[str] = []
    easings: list[str] = []
    variants: list[str] = Field(default=[], description="Selectors of its buttons' variants, as .btn-pill.")
