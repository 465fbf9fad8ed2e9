"""The picture of a step: the page, with its discrepancies boxed and numbered."""

from collections.abc import Sequence

from makeready.comp.load import Comp
from makeready.imaging.arrays import scaled
from makeready.imaging.codec import encode_png
from makeready.imaging.drawing import draw_box, draw_tag, panels
from makeready.perception.measure import GoalLook

MARK = (214, 31, 105)
SCREENS_SHOWN = 1.5


def step_picture(look: GoalLook, comp: Comp | None, shown: Sequence[int]) -> bytes:
    """`shown` are the places of the assertions that the reply lists."""
    page = (
        scaled(look.pixels, 1 / comp.ratio) if comp else look.pixels[: int(SCREENS_SHOWN * look.view.screen)]
    ).copy()
    left, top = (0, 0) if comp else (look.frame.x, look.frame.y)
    taken: dict[str, float] = {}
    for number, at in enumerate(shown, 1):
        if (box := look.score.outcomes[at].box) and box.y - top < len(page):
            box = box.moved(-left, -top)
            draw_box(page, box, MARK)
            corner = f"{box.x:.0f},{box.y:.0f}"
            taken[corner] = draw_tag(page, str(number), taken.get(corner, box.x), box.y - 20, MARK).right + 2
    return encode_png(panels([("goal", scaled(comp.pixels, 1 / comp.ratio)), ("page", page)]) if comp else page)
