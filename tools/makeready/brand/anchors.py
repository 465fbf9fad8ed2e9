"""What fails whatever the average: another primary color, another body face, or another site's navigation."""

from collections.abc import Sequence

from makeready.brand.faces import draws_alike
from makeready.brand.roles import (
    BUTTON_SOURCES,
    DECLARED_SOURCES,
    NAMING_SOURCES,
    STOCK_PRIMARIES,
    VOTES,
    is_neutral,
    primary_votes,
    same_color,
)
from makeready.brand.similarity import listed
from makeready.brand.values import family_shares, running_text
from makeready.brand.vocabulary import Vocabulary
from makeready.models.base import quoted
from makeready.models.observation import Observation

# The brand's primary still leads while it has this share of the strongest color's votes.
LEADING_SHARE = 0.5
BODY_SHARE = 0.25
SHARED_MENU = 0.5


def changed_primary(reference: Observation, target: Observation, vocabulary: Vocabulary) -> str | None:
    """The color that has taken the primary's place. A page need not show the primary to keep it."""
    primary = reference.colors.primary
    # Beside a button in the primary, any other of the brand's colors is a variant, however many there are.
    is_shown = any(each.source in BUTTON_SOURCES and same_color(each.value, primary) for each in target.accents)
    rivals = [
        each
        for each in target.accents
        if not is_shown or same_color(each.value, primary) or not vocabulary.credit("fills", each.value)
    ]
    votes = primary_votes(rivals, target.colors.canvas)
    # A pale button has no votes, whatever its class is called.
    rivals = [each for each in rivals if each.value in votes or each.source in DECLARED_SOURCES]
    named = next((each.value for source in NAMING_SOURCES for each in rivals if each.source == source), None)
    our_names = [each.value for each in reference.accents if each.source in NAMING_SOURCES]
    if named and not any(same_color(named, each) for each in (primary, *our_names)):
        return named
    buttons = [each.value for each in target.accents if each.source in BUTTON_SOURCES and not is_neutral(each.value)]
    if buttons and not any(vocabulary.credit("fills", fill) for fill in buttons):
        return buttons[0]
    leader = next(iter(votes), primary)
    kept = sum(votes[color] for color in votes if same_color(color, primary))
    if not votes or kept >= LEADING_SHARE * votes[leader] or not _is_painted(target, leader):
        return None
    if is_neutral(leader) and is_neutral(primary):
        return None
    # Another of the brand's colors may lead a page that uses it lightly, or keeps the brand's naming and its primary.
    excused = votes[leader] < VOTES["button"] or (
        named and (same_color(named, primary) or _is_painted(target, primary))
    )
    return None if excused and vocabulary.credit("fills", leader) else leader


def _is_painted(page: Observation, color: str) -> bool:
    return any(each.value == color and each.source not in DECLARED_SOURCES for each in page.accents)


def changed_body_face(reference: Observation, target: Observation) -> str | None:
    """What became of the body face, if it no longer sets the page's running text."""
    ours, theirs = (family_shares(running_text(each.type), by_characters=True) for each in (reference, target))
    if not ours or not theirs:
        return None
    body, face = next(iter(ours)), target.face(next(iter(ours)))
    if theirs.get(body, 0) < BODY_SHARE * ours[body]:
        return f"The body face is {quoted(next(iter(theirs)))}, and the brand's is {quoted(body)}."
    if face and not draws_alike(reference.face(body), face):
        return f"The body face {quoted(body)} is declared, but {quoted(face.drawn)} was drawn."
    return None


def foreign_navigation(pages: Sequence[Observation], target: Observation) -> str | None:
    """All sites with a framework's stock theme share its values. Only a logo file or navigation tells them apart."""
    menus = [page for page in pages if page.menu]
    if pages[0].colors.primary not in STOCK_PRIMARIES or not menus or not target.menu:
        return None
    marks = {each.logo.sha256 for each in pages if each.logo and each.logo.source}
    if target.logo and target.logo.sha256 in marks:
        return None
    for page in menus:
        shared = len(set(page.menu) & set(target.menu)) / min(len(page.menu), len(target.menu))
        ours, theirs = (
            {part.background for part in each.components if part.role == "navigation"} for each in (page, target)
        )
        if shared >= SHARED_MENU and (ours & theirs or not ours or not theirs):
            return None
    return (
        "The brand is a framework's stock theme, which only its navigation tells from others, and the page's differs "
        f"in fill or items. The brand's has {listed(map(quoted, menus[0].menu))}."
    )
