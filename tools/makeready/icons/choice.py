"""Which of a mark's fits names it, if any. A page seldom mixes sets, so its other icons have a say."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from math import log
from statistics import median

from makeready.icons.fitting import IconFit
from makeready.icons.marks import Mark

Fitted = tuple[Mark, list[IconFit]]
# What an icon of the page's set may leave unexplained: this many times what its others do, within these bounds.
SPREAD, STRICTEST, LOOSEST = 4, 0.0012, 0.007
# The same for one that stands alone, or is of another set. Among icons of an unknown set, it must be within NOISE.
ALONE = 0.0008
# A few plain icons of any set fit some of ours. A set is the page's only if this share of its icon-like marks fit.
SETTLED_SHARE, FEWEST_MEMBERS = 0.5, 3
# In log error, what an icon gains by being of the page's set, of its usual style and stroke, and of the project's set.
SET_BONUS, STYLE_BONUS, OWN_SET_BONUS = 0.7, 0.3, 0.4
# Errors below this are all the same to a picture of whole pixels.
NOISE = 0.0002


def chosen(fitted: Sequence[Fitted], own_sets: Collection[str]) -> list[IconFit | None]:
    # One icon that a list repeats says no more than it does once.
    voters = list({fits[0].icon.name: fits for mark, fits in fitted if fits and not mark.is_doubtful}.values())

    def cost(fit: IconFit) -> float:
        return log(fit.error + NOISE) - OWN_SET_BONUS * (fit.icon.set in own_sets)

    def winner(kind_of: Callable[[IconFit], Hashable]) -> Hashable:
        votes = Counter[Hashable]()
        for fits in voters:
            close = sorted((each for each in fits if each.error < LOOSEST), key=cost, reverse=True)
            votes.update({kind_of(each): round(100 * (log(LOOSEST + NOISE) - cost(each))) for each in close})
        return next((kind for kind, _ in votes.most_common() if kind), None)

    usual_set = winner(lambda fit: fit.icon.set)
    usual_style = winner(lambda fit: fit.icon.set == usual_set and (fit.icon.style, fit.icon.stroke))
    errors = [min((each.error for each in fits if each.icon.set == usual_set), default=1) for fits in voters]
    members = [each for each in errors if each < LOOSEST]
    is_settled = len(members) >= max(FEWEST_MEMBERS, SETTLED_SHARE * len(voters))
    limit = min(max(SPREAD * median(members), STRICTEST), LOOSEST) if members else STRICTEST

    def is_close(fit: IconFit, mark: Mark) -> bool:
        if (is_settled and fit.icon.set == usual_set) or fit.icon.set in own_sets:
            return fit.error < limit
        is_likely = fit.icon.set == usual_set and len(members) >= SETTLED_SHARE * len(voters)
        is_foreign = len(voters) - len(members) >= FEWEST_MEMBERS
        return not mark.is_doubtful and fit.error < (STRICTEST if is_likely else NOISE if is_foreign else ALONE)

    def preferred(fit: IconFit) -> float:
        is_usual = (fit.icon.style, fit.icon.stroke) == usual_style
        return cost(fit) - (fit.icon.set == usual_set) * (SET_BONUS + STYLE_BONUS * is_usual)

    return [min((x for x in fits if is_close(x, mark)), key=preferred, default=None) for mark, fits in fitted]
