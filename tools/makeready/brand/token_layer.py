"""The stylesheet that brings a session's brand into a project."""

from makeready.brand.exports.css import css_variables, tailwind_theme
from makeready.store.brands import BrandStore
from makeready.store.session import Session


def token_layer(session: Session, *, tailwind: bool = False) -> str:
    """The brand's tokens as variables on `:root`, or as a Tailwind v4 `@theme` block."""
    return (tailwind_theme if tailwind else css_variables)(BrandStore(session).brand().tokens)
