"""What adjectives say of a kind of thing."""

from collections.abc import Sequence

from makeready.perception.vocabulary import LETTERING, Term

CENTERED_AS_A_WHOLE = ("card", "pricing card", "form", "button", "logo", "image", "modal", "navigation", "search")
SHADOW_SIZES = {"subtle": "subtle", "small": "subtle", "tiny": "subtle", "thin": "subtle"}


def traits_of(kind: str, terms: Sequence[Term], aspect: str | None) -> list[tuple[str, str]]:
    """Aspects and their values. `aspect` is the one that the phrase names, as "shadow" in "soft shadow"."""
    traits = []
    colors = [term.name for term in terms if term.sort == "color"]
    if aspect == "shadow" and colors in (["light"], ["deep"]):
        traits.append(("shadow", "subtle" if colors.pop() == "light" else "strong"))
    if colors:
        is_ink = aspect in ("text_color", "family") or (aspect is None and kind in (*LETTERING, "navigation"))
        name = {"border": "border_color", "shadow": "shadow"}.get(aspect or "", "text_color" if is_ink else "color")
        traits.append((name, " ".join(colors)))
    extents = {"wide": "width", "large": "height"}
    measured = next((extents[term.name] for term in terms if term.name in extents), None)
    has_length = any(term.sort == "length" for term in terms)
    for term in terms:
        if term.sort == "trait":
            is_placed = term.name == "align" and kind in CENTERED_AS_A_WHOLE
            name = "side" if is_placed else term.name
            sides = [at for at, trait in enumerate(traits) if trait[0] == name == "side"]
            traits.append((name, f"{traits.pop(sides[0])[1]} {term.value}" if sides else term.value))
        elif term.sort == "count":
            traits.append((aspect, term.name) if aspect else ("count", term.name))
        elif term.sort == "length":
            traits.append((_sized(kind, aspect, term) if aspect or not measured else measured, term.name))
        elif term.sort == "size" and not has_length:
            name = _sized(kind, aspect, term)
            traits.append((name, SHADOW_SIZES.get(term.name, "strong") if name == "shadow" else term.name))
    return traits


def _sized(kind: str, aspect: str | None, term: Term) -> str:
    """The aspect that a length or a word such as "large" is about."""
    if term.name in ("thin", "strong") and (aspect == "family" or (kind in LETTERING and not aspect)):
        return "weight"
    if aspect:
        return {"family": "font_size", "density": "unit" if term.sort == "length" else "density"}.get(aspect, aspect)
    if term.name in ("narrow", "wide") or (
        term.sort == "length" and kind in ("sidebar", "main", "page", "card", "modal")
    ):
        return "width"
    if kind in (*LETTERING, "navigation"):
        return "font_size"
    return "density" if term.name in ("compact", "spacious") else "height"
