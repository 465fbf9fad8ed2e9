"""Which color plays which part. Every role is a color that the page or its stylesheets really hold."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from makeready.brand.values import alpha
from makeready.imaging.oklab import chroma, distance, lightness
from makeready.models.observation import Accent, ColorRoles, Component, Usage

SAME_COLOR = 0.02
NEUTRAL_CHROMA = 0.04
# Many brands tint their grays. An accent has more color than any of those.
VIVID_CHROMA = 0.09
VOTES = {
    "primary-button": 7.0,
    "variable": 6.0,
    "declared-button": 5.0,
    "button": 4.0,
    "accent-variable": 3.0,
    "named": 3.0,
    "logo": 3.0,
    "link": 2.0,
    "declared-link": 2.0,
    "fill": 1.0,
    "text": 0.7,
    "border": 0.4,
    "footer": 0.3,
}
DECLARED_SOURCES = ("variable", "declared-button", "accent-variable", "declared-link")
NAMING_SOURCES = ("primary-button", "declared-button", "variable")
BUTTON_SOURCES = ("primary-button", "button")
# Bootstrap 3, 4 and 5, Bulma, Foundation, MUI, Ant Design and Materialize, as they come.
STOCK_PRIMARIES = ("#337ab7", "#007bff", "#0d6efd", "#00d1b2", "#1779ba", "#1976d2", "#1677ff", "#1890ff", "#26a69a")
# Beside a filled button, links in one of these were never styled.
DEFAULT_LINKS = (*STOCK_PRIMARIES, "#0000ff")
LETTERING_SOURCES = ("link", "declared-link", "text", "footer")
# However many they are, links alone count for less than one colored button.
LINKS_ALONE = 3.5
UNPAINTED_SHARE = 0.6
# A framework's default that is never painted was left in a stylesheet that the theme overrides.
LEFTOVER_SHARE = 0.15
# A gray leads only as a button's fill or by name, and yields to a color that has any real support.
NEUTRAL_SHARE = 0.3
FEWEST_VOTES = 1.2
LEGIBLE_LIGHTNESS = 0.25
DISTINCT_COLOR = 0.12


def is_neutral(color: str) -> bool:
    return chroma(color) < NEUTRAL_CHROMA


def is_vivid(color: str) -> bool:
    return chroma(color) >= VIVID_CHROMA and alpha(color) >= 0.3


def same_color(one: str, other: str) -> bool:
    return distance(one, other) <= SAME_COLOR


def primary_votes(accents: Sequence[Accent], canvas: str) -> dict[str, float]:
    """Each candidate for the primary color with its support, strongest first."""
    painted = {each.value for each in accents if each.source not in DECLARED_SOURCES}
    counts: dict[tuple[str, str], int] = defaultdict(int)
    for each in accents:
        # A logo's pixels are blended, so they support the painted color that they are nearest to.
        twins = [color for color in sorted(painted - {each.value}) if same_color(color, each.value)]
        counts[twins[0] if each.source == "logo" and twins else each.value, each.source] += each.count
    votes: dict[str, float] = defaultdict(float)
    buttons: dict[str, float] = defaultdict(float)
    for (color, source), count in counts.items():
        vote = VOTES[source] * (1 if source in DECLARED_SOURCES else 1 + math.log2(count) / 2)
        if color not in painted:
            vote *= LEFTOVER_SHARE if color in STOCK_PRIMARIES else UNPAINTED_SHARE
        if is_neutral(color) or distance(color, canvas) < DISTINCT_COLOR:
            stands_out = abs(lightness(color) - lightness(canvas)) > 2 * LEGIBLE_LIGHTNESS
            vote *= NEUTRAL_SHARE if stands_out and source in BUTTON_SOURCES + NAMING_SOURCES else 0
        votes[color] += vote
        if source in BUTTON_SOURCES and vote:
            buttons[color] += vote
    for color in votes if buttons else ():
        sources = {source for each, source in counts if each == color}
        if color in DEFAULT_LINKS and sources <= {*LETTERING_SOURCES, *DECLARED_SOURCES}:
            votes[color] = min(votes[color], LEFTOVER_SHARE * max(buttons.values()))
        elif sources <= set(LETTERING_SOURCES) and not all(map(is_neutral, buttons)):
            votes[color] = min(votes[color], LINKS_ALONE)
    # What the stylesheets call primary leads a color that only text has.
    called = [
        votes[x] for x, source in counts if source in NAMING_SOURCES and x not in STOCK_PRIMARIES and not is_neutral(x)
    ]
    for color in votes if any(called) else ():
        if all(source in LETTERING_SOURCES for each, source in counts if each == color):
            votes[color] = min(votes[color], UNPAINTED_SHARE * max(called))
    ranked = sorted(votes, key=lambda color: (-votes[color], color))
    return {color: votes[color] for color in ranked if votes[color] >= FEWEST_VOTES}


def color_roles(
    *,
    canvas: str,
    accents: Sequence[Accent],
    body_inks: Sequence[str],
    heading_inks: Sequence[str],
    fills: Sequence[Usage],
    border_colors: Sequence[Usage],
    components: Sequence[Component],
) -> ColorRoles:
    """The inks come commonest first."""

    def legible(colors: Iterable[str]) -> str | None:
        found = (each[:7] for each in colors if abs(lightness(each) - lightness(canvas)) > LEGIBLE_LIGHTNESS)
        return next(found, None)

    ink = legible([*body_inks, *heading_inks, *(each.value for each in accents), "#000000"]) or "#ffffff"
    votes = primary_votes(accents, canvas)
    primary = next(iter(votes), ink)
    painted = {each.value for each in accents if each.source not in DECLARED_SOURCES}
    others = [each for each in votes if each in painted - {ink} and distance(each, primary) > DISTINCT_COLOR]
    labels = (each.foreground for each in components if each.role == "button" and each.background == primary)
    surfaces = (
        each.value for each in fills if len(each.value) == 7 and 0 < distance(each.value, canvas) < DISTINCT_COLOR
    )
    # A menu's links are often in the ink, and outnumber those in the text.
    links = sorted((x.value for x in accents if x.source == "link"), key=lambda x: not is_vivid(x))
    return ColorRoles(
        primary=primary,
        canvas=canvas,
        ink=ink,
        on_primary=next((label[:7] for label in labels if label.startswith("#")), None),
        secondary=next((each for each in others if not is_neutral(each)), None),
        heading=legible(heading_inks),
        link=next((each for each in links if same_color(each, primary)), legible(links)),
        surface=next(surfaces, None),
        border=next((each.value for each in border_colors if not is_vivid(each.value) and each.value != canvas), None),
    )
