"""A flaw, and the standard that it falls short of."""

from dataclasses import dataclass, field

from makeready.brand.recipes import body_recipe, recipes_of
from makeready.models.brand import Brand
from makeready.models.recipes import Recipe


@dataclass(frozen=True)
class Flaw:
    check: str
    reason: str
    nodes: list[int]
    count: int = 1
    mends: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By property, the present value and the brand's."""
    token: str = ""
    model: Recipe | None = None


class BrandNorms:
    """What a brand's pages show. Those at the target's viewport come first."""

    def __init__(self, brand: Brand, viewport: str) -> None:
        pages = sorted([*brand.captures, *brand.pages], key=lambda each: each.viewport != viewport)
        self.colors, self._steps = brand.colors, list(brand.tokens.spacing.values())
        self.pages = [each.arrangement for each in pages if each.arrangement]
        self.recipes, self.body = recipes_of(pages), body_recipe(recipes_of(pages[:1]))

    def step(self, wanted: float, least: float = 0) -> float:
        """The nearest on the brand's spacing scale."""
        return min((each for each in self._steps if each >= least), key=lambda x: abs(x - wanted), default=wanted)
