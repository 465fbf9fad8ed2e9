"""Tailwind's text sizes, each of which brings a line height."""

import re

NAMES = ("xs", "sm", "base", "lg", "xl", *(f"{step}xl" for step in range(2, 10)))
SIZES = (12, 14, 16, 18, 20, 24, 30, 36, 48, 60, 72, 96, 128)
LINE_HEIGHTS = (16, 20, 24, 28, 28, 32, 36, 40, *SIZES[8:])
_CLASS = re.compile(rf"[.:-]text-({'|'.join(NAMES)})$")


def leading_with(size: float, name: str) -> float | None:
    """As a ratio, if `name` is the class or the variable of one step and `size` is another step."""
    return LINE_HEIGHTS[SIZES.index(round(size))] / size if size in SIZES and _CLASS.search(name) else None
