"""Tailwind's default scales, for where its package cannot be read. The palette is only ever read from the package."""

from makeready.css.type_scale import LINE_HEIGHTS, NAMES, SIZES

_STEPS = (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, *range(4, 13), 14, 16, *range(20, 65, 4), 72, 80, 96)
_CONTAINERS = (320, 384, 448, 512, 576, 672, 768, 896, 1024, 1152, 1280)
_WEIGHTS = ("thin", "extralight", "light", "normal", "medium", "semibold", "bold", "extrabold", "black")
_SHADOWS = {
    "md": "0 4px 6px -1px rgb(0 0 0 / 0.1), 0 2px 4px -2px rgb(0 0 0 / 0.1)",
    "lg": "0 10px 15px -3px rgb(0 0 0 / 0.1), 0 4px 6px -4px rgb(0 0 0 / 0.1)",
    "xl": "0 20px 25px -5px rgb(0 0 0 / 0.1), 0 8px 10px -6px rgb(0 0 0 / 0.1)",
    "2xl": "0 25px 50px -12px rgb(0 0 0 / 0.25)",
}
_FAINT_SHADOWS = ("0 1px 2px 0 rgb(0 0 0 / 0.05)", "0 1px 3px 0 rgb(0 0 0 / 0.1), 0 1px 2px -1px rgb(0 0 0 / 0.1)")


def _in_rem(names: str | tuple[str, ...], *pixels: float) -> dict[str, str]:
    listed = names.split(" ") if isinstance(names, str) else names
    return {name: f"{size / 16:g}rem" for name, size in zip(listed, pixels, strict=False)}


def default_scales(version: int) -> dict[str, dict[str, str]]:
    # Version 4 renamed the two smallest radii and shadows, and gives line heights as ratios.
    smallest, is_new = ("xs", "sm") if version == 4 else ("sm", ""), version == 4
    ratios = {name: f"{line / size:.5g}" for name, line, size in zip(NAMES, LINE_HEIGHTS, SIZES, strict=True)}
    screens = dict(zip(("sm", "md", "lg", "xl", "2xl"), (640, 768, 1024, 1280, 1536), strict=True))
    return {
        "spacing": {f"{step:g}": f"calc(var(--spacing) * {step:g})" for step in _STEPS} | {"px": "1px"},
        "text": _in_rem(NAMES, *SIZES),
        "text-leading": ratios | ({} if is_new else _in_rem(NAMES[:8], *LINE_HEIGHTS)),
        "font-weight": {name: f"{place}00" for place, name in enumerate(_WEIGHTS, 1)},
        "font": {"sans": "ui-sans-serif", "serif": "ui-serif", "mono": "ui-monospace"},
        "leading": {"tight": "1.25", "snug": "1.375", "normal": "1.5", "relaxed": "1.625", "loose": "2"}
        | ({} if is_new else {str(step): f"{step / 4:g}rem" for step in range(3, 11)}),
        "tracking": {"tighter": "-0.05em", "tight": "-0.025em", "normal": "0em", "wide": "0.025em",
                     "wider": "0.05em", "widest": "0.1em"},
        "radius": _in_rem((*smallest, "md", "lg", "xl", "2xl", "3xl"), 2, 4, 6, 8, 12, 16, 24),
        "shadow": dict(zip(smallest, _FAINT_SHADOWS, strict=True)) | _SHADOWS,
        "container": _in_rem("xs sm md lg xl 2xl 3xl 4xl 5xl 6xl 7xl", *_CONTAINERS),
        "breakpoint": {name: f"{width / 16:g}rem" if is_new else f"{width}px" for name, width in screens.items()},
        "color": {"black": "#000", "white": "#fff"},
    }  # fmt: skip
