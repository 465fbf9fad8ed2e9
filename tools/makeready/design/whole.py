"""A design as a whole: the tree and the tokens of its specs, and what is written from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from makeready.brand.exports.css import css_variables, tailwind_theme
from makeready.brand.exports.dtcg import dtcg_tokens
from makeready.design.draft import Draft, DraftView, Link
from makeready.design.layout import laid_out, spaces_in
from makeready.design.outline import outline
from makeready.design.refit import media_queries, refitted
from makeready.design.tokens import named_tokens, type_styles
from makeready.design.tree import DesignNode
from makeready.design.typeset import generic_of
from makeready.design.views import changes
from makeready.models.brand import Tokens
from makeready.models.design import DesignTokens
from makeready.models.geometry import Box
from makeready.models.observation import TypeStyle
from makeready.models.spec import Spec

LONGEST_TEXTS = (2000, 160, 60, 30)


@dataclass(frozen=True)
class Design:
    specs: Sequence[Spec]
    root: DesignNode
    tokens: DesignTokens
    changes: dict[str, list[str]]
    """By the viewport of each other view."""
    views: dict[str, DraftView]
    """By their media queries."""

    @property
    def spec(self) -> Spec:
        return self.specs[0]

    @cached_property
    def lines(self) -> list[str]:
        return outline(self.root, self.tokens)

    def listed(self, room: int) -> list[str]:
        """In so many characters: with shorter texts, and then without its end."""
        for longest in LONGEST_TEXTS:
            if sum(map(len, lines := outline(self.root, self.tokens, longest))) <= room:
                break
        return [line for line in lines if (room := room - len(line)) >= 0]

    def page(self, link: Link) -> str:
        return Draft(self.spec, self.root, self.tokens, link, self.views).page()

    def exports(self) -> dict[str, tuple[str, str]]:
        """As extract_brand writes them. By role, each file's name and text."""
        own, regions = self.tokens, [region for spec in self.specs for region in spec.regions]
        styles = {
            name: TypeStyle(
                role=name,
                stack=list(dict.fromkeys([x.font_family or "sans-serif", generic_of(x.font_family or "")])),
                size=x.font_size or 16,
                weight=x.font_weight or 400,
                line_height=x.line_height or round(1.25 * (x.font_size or 16)),
                letter_spacing=x.letter_spacing or 0,
                italic=bool(x.italic),
            )
            for name, x in type_styles(regions).items()
        }
        tokens = Tokens.model_validate(
            {name: {} for name in Tokens.model_fields}
            | {
                "colors": {name.removeprefix("color-"): value for name, value in own.colors.items()},
                "families": {name: styles[name].stack for name in ("body", "heading") if name in styles},
                "type": styles,
                "spacing": {f"{each:g}px": each for each in own.spacing},
                "radii": {name.removeprefix("radius-"): value for name, value in own.radii.items()},
                "shadows": {str(number): each for number, each in enumerate(own.shadows.values(), 1)},
            }
        )
        return {
            "tokens": ("tokens.css", css_variables(tokens)),
            "tailwind": ("tailwind.css", tailwind_theme(tokens)),
            "dtcg": ("design.tokens.json", dtcg_tokens(tokens)),
        }


def design_of(views: Sequence[tuple[Spec, Box]], variables: dict[str, str]) -> Design:
    """From each view's spec and its comp's box. `variables` are the project's."""
    specs, roots = [spec for spec, _ in views], [laid_out(*each) for each in views]
    tokens = named_tokens(specs, [space for root in roots for space in spaces_in(root)], variables)
    changed = {spec.viewport: changes(roots[0], root) for spec, root in zip(specs[1:], roots[1:], strict=True)}
    queries = media_queries(roots[0].box.width, [each.box.width for each in roots[1:]])
    others = [(spec, root) for spec, root in zip(specs, roots, strict=True) if root.box.width in queries]
    refits = {queries[root.box.width]: DraftView(spec, refitted(roots[0], root)) for spec, root in reversed(others)}
    return Design(specs, roots[0], tokens, changed, refits)
