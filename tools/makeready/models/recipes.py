"""How a page puts its values together: its recipes, its spacing, and its text on its grounds.

Here `examples` are ids in the page's snapshot.
"""

from typing import Literal

from pydantic import Field

from makeready.models.base import Counted, Model, PageText

GapKind = Literal["page", "band", "card", "button", "cards", "buttons", "text"]
CollisionKind = Literal["overlap", "covered", "hidden", "clipped", "spilled", "squeezed", "overflow"]
MisfitKind = Literal["stretched", "unsized", "bulleted", "stranded", "inline", "stacked"]
# In characters. A figure or a slogan in large type is shorter.
PARAGRAPH = 80


class Recipe(Counted):
    """One way to draw a role, as a whole."""

    role: str = Field(description="h1 to h6, display, body, link, button, field, card, header or footer.")
    stack: list[str]
    styles: dict[str, str] = Field(description="CSS declarations.")
    hover: dict[str, str] = Field(default={}, description="Those that change under the pointer.")
    ground: str = Field(default="", description="The color behind its text, if the styles tell it.")
    behind: str = Field(default="", exclude=True, description="The color around its box, or around a text's card.")
    is_linked: bool = Field(default=False, description="A heading or a paragraph in a link.")
    height: float = Field(default=0, description="Of a button or a field with one line.")
    inset: float = Field(default=0, description="From its side to its text.")
    tilt: float = Field(default=0, description="In degrees.")
    wraps: bool = False
    characters: int = 0
    is_declared: bool = Field(default=False, description="The stylesheets draw it so, and the page has none.")

    @property
    def size(self) -> float:
        return float(self.styles["font-size"].removesuffix("px"))

    @property
    def length(self) -> float:
        """Of each one's text, on average."""
        return self.characters / self.count

    @property
    def kind(self) -> str:
        """Roles of one kind may borrow each other's recipes."""
        if self.role == "display" and self.length >= PARAGRAPH:
            return "body"
        return "heading" if self.role == "display" or self.role[1:].isdigit() else self.role


class Gap(Counted):
    """Room inside the page, a band, a card or a button, or between cards, buttons or blocks of text."""

    kind: GapKind
    size: float
    property: str = Field(default="", exclude=True, description="What would widen it, on the examples.")


class Pair(Counted):
    """Text on its ground."""

    ink: str
    ground: str = Field(description="Empty for a picture that was not looked at.")
    contrast: float = 0
    characters: int = 0
    words: PageText = Field(default="", description="The longest.")
    faded: float = Field(default=1, exclude=True, description="The examples' opacity, if that is what hides it.")
    on_picture: list[PageText] = Field(default=[], description="The kinds of element that have it on a picture.")


class Collision(Counted):
    """Text that its place does not hold."""

    kind: CollisionKind = "overlap"
    family: PageText
    words: PageText
    pull: tuple[str, str] | None = Field(default=None, exclude=True, description="The declaration at fault.")


class Misfit(Counted):
    """Elements of one tag and class with the same mistake of layout."""

    kind: MisfitKind
    family: PageText


class Stray(Counted):
    """A card that is laid out unlike its twins."""

    property: str
    value: str
    usual: str


class Arrangement(Model):
    recipes: list[Recipe] = []
    peers: list[list[Recipe]] = Field(default=[], description="Things that stand alike, and are drawn in several ways.")
    strays: list[Stray] = []
    misfits: list[Misfit] = []
    gaps: list[Gap] = []
    pairs: list[Pair] = []
    collisions: list[Collision] = []
