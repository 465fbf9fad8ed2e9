"""What a reviewer would feel about each edit. Putting one distance or one element's style right gains about 1."""

from dataclasses import dataclass
from math import inf

from makeready.css.properties import ACROSS
from makeready.css.selectors import is_reset
from makeready.css.values import is_fixed, number_and_unit
from makeready.repair.cascade import Declaration
from makeready.repair.trial import Patch

PRICES = {
    "a variable": 0.22,
    "a declaration": 0.3,
    "a new declaration": 0.5,
    "a new rule": 0.75,
    "one that the patch has already": -0.3,
    "a rule for one of several alike": 0.5,
    "a rule by position": 0.25,
    "the same for a tint that may be an export's noise": inf,
    "each further position": 1.0,
    "important": 0.2,
    "in a rule for every element": 0.6,
    "each further declaration": 0.15,
    "under the project's query": 0.25,
    "under a new query": 0.4,
    "not the measured space": 0.25,
    "another space than the likeliest": 0.05,
    "padding that nothing shows": 0.2,
    "a clear rim inside a shadow or round corners": 0.6,
    "a value that was probably meant": 0.1,
    "an odd length": 0.06,
    "an odd length that stays": 0.5,
    "two sides that are nearly alike": 0.6,
    "the same, left and right": 3,
    "a change of a pixel or two": 0.15,
    "one side of two that were alike": 0.7,
    "left and right made alike": -0.15,
    "each 100 px of push": 0.5,
    "padding in place of a width": 0.6,
    "the same against an export": inf,
    "a line height for room around one line": 0.6,
    "a new one against an export": inf,
    "an odd ratio for a line height": 0.5,
    "a fixed size for one that flowed": 0.4,
    "a new negative margin": inf,
    "a new negative offset against an export": inf,
    "a nudge": inf,
    "a fixed size that is nearly the flowing one": inf,
    "a limit that trims one side of a band": inf,
    "new space on one side of a block": inf,
    "a fixed width on a phone": inf,
    "new padding or side margins on bare text": inf,
    "new space for boxes and their children alike": inf,
    "other spacing for one of several alike": inf,
    "uneven sides against an export": inf,
    "left and right nearly alike": inf,
    "a control's top and bottom apart": inf,
    "a push for an alignment": inf,
    "a fixed height for running content": inf,
    "a box lower than its words": inf,
    "a box narrower than a word or an icon in it": inf,
    "a stretched picture or icon": inf,
    "more space than the comp has room for": inf,
    "new margins on items that have a gap": inf,
    "a new width or side margin in a grid's column": inf,
    "half a pixel": inf,
    "a second guess at a length that an earlier call set": inf,
    "a new limit on a fixed size": 0.5,
    "a section's room on one of its texts": 1.0,
    "a keyword that the judge did not ask for": 0.35,
    "another arrangement of a box that has the comp's": inf,
    "another alignment of lines that show theirs": inf,
    "items at the far end, where the judge saw none": inf,
}
# The share of its price that it costs to turn an edit further, which makes no second edit.
TURNED_FURTHER = 0.3
# Rules for these are too general for one element's spacing, although they may move only that one on this page.
BARE = ("html", "body", "a", "div", "span")
# In pixels: less new space is a nudge, and more on one side imitates an alignment.
LEAST_SPACE, MOST_PUSH = 4, 24
# In ems, if it is new against an export and otherwise: a higher single line stands in for the room around it.
ROOMY_LINE = 1.7, 2
# How odd a length is that is a multiple of this.
ODDNESS = ((8, 0), (50, 0), (4, 0.2), (10, 0.3), (2, 0.55), (5, 0.6), (1, 1))
# In pixels: longer lengths are typed in tens.
WIDE = 300


def price_of(patch: Patch) -> float:
    """Of where it is written."""
    first, *others = sorted(map(_place_price, patch), reverse=True)
    names = {each.row.alike or each.row.role for each in patch}
    return first + PRICES["each further declaration"] * (len(names) - 1) + 0.01 * len(others)


def oddness(length: float) -> float:
    if length > WIDE and length % 10 == 0:
        return 0
    return next((odd for step, odd in ODDNESS if length % step == 0), 3)


def round_space(length: float) -> int:
    """A multiple of four, if one is within a pixel: a text's box is not measured better."""
    return near if abs((near := 4 * round(length / 4)) - length) < 1.25 else round(length)


def _place_price(declaration: Declaration) -> float:
    place = declaration.place
    if declaration.stands_for:
        return PRICES["a variable"]
    if declaration.authored is not None:
        return PRICES["a declaration"] + PRICES["in a rule for every element"] * declaration.is_reset
    if not place.is_new:
        generality = 1 if is_reset(place.rule or "") else (place.rule in BARE and declaration.row.is_spacing) / 2
        return PRICES["a new declaration"] + PRICES["in a rule for every element"] * generality
    more = (
        PRICES["a rule for one of several alike"]
        if place.lone
        else PRICES["a rule by position"] * (":" in place.selector)
    )
    more += PRICES["each further position"] * max(0, place.selector.count(":") - 1)
    return PRICES["a new rule"] + more + PRICES["important"] * place.important


@dataclass(frozen=True)
class LengthContext:
    """What a length's price depends on, beside its value."""

    origin: float
    """In pixels, before any edit."""
    is_exact: bool
    """Whether the comp is, so that small and odd values are the design's own."""
    opposite: float | None = None
    """The same space on the element's other side."""
    is_running: bool = False
    """Whether the element is tall and holds words."""
    is_alone: bool = False
    """Whether it has its row to itself, and is no list."""
    is_text: bool = False
    """Whether it holds only words, and draws no box."""
    em: float = 1
    """Its font size."""
    fills_phone: bool = False
    """Whether it takes up most of a phone's window, and is no picture."""
    is_band: bool = False
    """Whether it spans a wide window, and no `auto` margin would center it."""
    is_control: bool = False
    """Whether it is a low box that is drawn around its content."""
    is_even: bool = False
    """Whether it equals the opposite side, in the source or under the patch, and is not 0."""
    has_words: bool = False
    is_picture: bool = False
    is_sized: bool = False
    """Whether a rule gives it a length for its size along the same axis."""
    has_shape: bool = False
    """Whether one size alone would stretch it."""
    room: float = inf
    """In the comp, from that edge of it to what it holds, or for a margin to its neighbor."""
    has_gap: bool = False
    """Whether it is one of several like items that a gap holds apart along the same axis."""
    is_between: bool = False
    """Whether the rule is for several items of one row."""
    is_nested: bool = False
    """Whether the rule is for elements and their children, so that its spaces add up."""
    is_in_column: bool = False
    """Whether it is drawn, and its grid has others beside it."""
    stays_fluid: bool = False
    """Whether it is a share of its parent or the window, or a bound beside one, before and after."""
    in_pixels: bool = False
    """Whether it is a new line height that is no ratio."""
    widest_part: float = 0
    """Of the words and icons in it."""


def length_price(declarations: list[Declaration], length: float, setting: LengthContext) -> float:
    first, origin, is_exact = declarations[0], setting.origin, setting.is_exact
    row, written = first.row, number_and_unit(first.authored)
    is_space, was_fixed = row.role in ("margin", "padding"), is_fixed(first.authored)
    is_single = len({each.property for each in declarations}) == 1
    is_one_sided = row.is_spacing and row.axis == ACROSS and is_single
    is_sideways = is_one_sided or (row.role == "margin" and row.axis == ACROSS and not (written and written[0]))
    opposite = setting.opposite if is_one_sided and not is_exact else None
    is_mirrored = row.axis == ACROSS and length == setting.opposite
    is_unevened = is_one_sided and setting.is_even
    is_push = length > MOST_PUSH * (5 if is_exact else 1) and length > 2 * origin and row.axis == ACROSS
    is_push &= (
        is_space
        and (row.role == "margin" or first.authored is None)
        and (is_one_sided or (not is_exact and length > 2 * MOST_PUSH))
    )
    is_push &= not (setting.is_between and origin)
    is_picture_size = setting.is_picture and row.role == "size"
    highest = ROOMY_LINE[is_exact or first.authored is not None] * setting.em
    is_roomy = row.role == "leading" and length > max(origin, highest)
    is_gutter = row.role == "limit" and length < origin
    is_trim = row.role == "limit" and row.is_width and first.authored is None
    is_ratio = row.role == "leading" and not (was_fixed or is_exact or setting.in_pixels)
    is_squeeze = row.role == "padding" and row.axis == ACROSS and length > origin + 4 * MOST_PUSH
    is_tilted = row.role == "padding" and row.axis != ACROSS and is_single
    skew = abs(length - (setting.opposite or 0)) - abs(origin - (setting.opposite or 0))
    is_tilted &= setting.is_even or (setting.is_control and skew >= LEAST_SPACE and not is_exact)
    is_one_way = row.role in ("size", "limit", "padding") and len({each.row.axis for each in declarations}) == 1
    is_pinned = not (was_fixed or setting.stays_fluid or setting.is_picture) and abs(length - origin) <= LEAST_SPACE
    shares = {
        "an odd length": oddness(length),
        "a change of a pixel or two": abs(length - origin) <= 2 and not is_exact,
        "a value that was probably meant": first.authored is not None and not (written and written[0]),
        "a new negative margin": row.role == "margin" and length < 0 <= origin and not is_mirrored,
        "a new negative offset against an export": row.role == "offset" and length < 0 <= origin and not is_exact,
        "a nudge": is_space and not origin and abs(length) < (1 if is_exact else LEAST_SPACE),
        "a fixed size that is nearly the flowing one": (row.role == "size" or is_trim) and is_pinned and not is_exact,
        "a limit that trims one side of a band": is_trim and setting.is_band and length > 0.8 * origin and not is_exact,
        "new space on one side of a block": (
            is_one_sided and is_space and (setting.is_alone or setting.is_running) and not (origin or is_exact)
        ),
        "new space for boxes and their children alike": is_space and setting.is_nested and not (origin or is_exact),
        "other spacing for one of several alike": first.place.lone and not (is_exact or is_picture_size),
        "new padding or side margins on bare text": (
            is_space
            and setting.is_text
            and not (origin or is_exact)
            and (row.role == "padding" or (row.axis == ACROSS and setting.is_alone))
        ),
        "a fixed width on a phone": row.is_width
        and setting.fills_phone
        and not ((was_fixed and not is_gutter) or is_exact or setting.is_text or setting.stays_fluid),
        "a push for an alignment": is_push and is_sideways,
        "a line height for room around one line": is_roomy,
        "a new one against an export": is_roomy and origin <= highest and not is_exact,
        "an odd ratio for a line height": is_ratio and abs((20 * length / setting.em + 0.5) % 1 - 0.5) > 0.2,
        "padding in place of a width": is_squeeze,
        "the same against an export": is_squeeze and not is_exact and length > 8 * MOST_PUSH,
        "each 100 px of push": is_sideways * max(0, length - origin) / 100,
        "one side of two that were alike": is_unevened or (is_tilted and abs(length - origin) < LEAST_SPACE),
        "left and right made alike": is_one_sided and is_mirrored and first.authored is not None,
        "a control's top and bottom apart": is_tilted and setting.is_control and not is_exact,
        "uneven sides against an export": is_unevened and not is_exact,
        "left and right nearly alike": opposite is not None and 0 < abs(length - opposite) < LEAST_SPACE,
        "a fixed size for one that flowed": {"size": 1, "limit": 0.4}.get(row.role, 0)
        * (not (was_fixed or setting.stays_fluid)),
        "a new limit on a fixed size": row.role == "limit" and first.authored is None and setting.is_sized,
        "a section's room on one of its texts": (
            is_space and setting.is_text and length > max(4 * MOST_PUSH, 3 * origin) and not is_exact
        ),
        "a stretched picture or icon": setting.has_shape and is_one_way and not is_exact,
        "more space than the comp has room for": length > max(origin, setting.room + LEAST_SPACE) and not is_exact,
        "new margins on items that have a gap": row.role == "margin" and setting.has_gap and not (origin or is_exact),
        "a new width or side margin in a grid's column": (
            (row.is_width or is_sideways) and setting.is_in_column and first.authored is None and not is_exact
        ),
        "a box lower than its words": (
            row.role == "size" and row.axis != ACROSS and setting.has_words and length < setting.em and not is_exact
        ),
        "a box narrower than a word or an icon in it": row.is_width and length < setting.widest_part and not is_exact,
        "a fixed height for running content": (
            row.role in ("size", "limit")
            and row.axis != ACROSS
            and (setting.is_running or (setting.is_text and not was_fixed))
            and not is_exact
            and not (was_fixed and row.role == "limit")
        ),
    }
    return sum(PRICES[name] * share for name, share in shares.items() if share)
