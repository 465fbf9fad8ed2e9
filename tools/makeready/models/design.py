"""A comp as a design: the project's files that it shows, how its words are set, and its tokens."""

from pydantic import Field

from makeready.models.base import Model
from makeready.models.geometry import Box


class ShownAsset(Model):
    """A picture file of the workspace, where the comp shows it."""

    file: str = ""
    size: tuple[int, int]
    """The file's own."""
    box: Box
    """The part that shows."""
    whole: Box
    """Where all of the file would lie."""
    likeness: float
    is_opaque: bool
    tint: str | None = None
    """The color that a one-color file is given. Over a photograph, a translucent one, or "#rrggbb multiply"."""
    corners: list[float] = []
    covers: list[Box] = []
    """Where the comp shows something else over it."""
    words: list[Box] = []
    """The comp's words that are part of the file."""
    is_piece: bool = False
    """It may have been cut out of the comp, and so is no asset."""


class AssetSearch(Model):
    """What one comp shows of each file, by the hash of its content."""

    found: dict[str, list[ShownAsset]] = {}


class Run(Model):
    """Words of one line in one weight and color."""

    text: str
    weight: int
    color: str


class SetLine(Model):
    x: float
    """Where its first letter's advance starts."""
    baseline: float
    width: float
    first_word: float
    """The width of its first word with a space, which the line above had no room for."""
    runs: list[Run]


class FontFile(Model):
    file: str
    weight: str
    """One, or the least and the most of a variable font."""
    italic: bool = False


class Bullet(Model):
    box: Box
    color: str


class Typesetting(Model):
    """What a browser needs to put a text's words where the comp has them."""

    lines: list[SetLine]
    ascent: float
    descent: float
    """In ems, of the face that is drawn."""
    files: list[FontFile] = []
    stand_in_spacing: float | None = None
    """If the family is not at hand: the letter-spacing that gives the browser's fallback the same width."""
    is_hinted: bool = False
    """This browser drew the comp."""
    is_underlined: bool = False
    bullet: Bullet | None = None
    """The dot before a list's item."""


class DesignTokens(Model):
    colors: dict[str, str] = Field(description="By variable name: the project's own, where it has one.")
    type: dict[str, str] = Field(description="Each style as a `font` value, with any letter-spacing.")
    spacing: list[float]
    radii: dict[str, str]
    shadows: dict[str, str]


class DraftProof(Model):
    words: int = Field(description="Of three letters or more.")
    words_in_place: int = Field(description="Those that the draft has within 2 px.")
    overall: float = Field(description="As in comp_diff.")
    differences: list[str] = Field(default=[], description="The gravest that the judge finds.")
