"""One palette, and one set of type styles, radii and shadows, for all that a design shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from coloraide import Color

from makeready.comp.spec.survey import holds
from makeready.design.texts import color_step
from makeready.imaging.color import from_hex, to_lab
from makeready.imaging.outlines import WEIGHED
from makeready.models.design import DesignTokens
from makeready.models.spec import Spec, SpecRegion
from makeready.store.workspace import Workspace, files_below

SKIPPED = ("node_modules", "dist", "build")
MOST_FOLDERS, MOST_SHEETS, LARGEST_SHEET = 2000, 60, 2**18
# In levels: how far a fill is read from its true color in a compressed comp, and the letters of a 16 px text.
FILL_ERROR, TEXT_ERROR = 2.2, 15
WHITE = 243
MOST_SPACES = 10
_SHEET = re.compile(r".*(?<!\.min)\.(css|scss|less)|tailwind\.config\.[cm]?[jt]s", re.IGNORECASE)
_VARIABLE = re.compile(r"""(?:--|[$@])([a-zA-Z][\w-]{0,40})\s*:\s*([^;{}\n!]{1,80})""")
_CONFIGURED = re.compile(r"""([\w-]{1,40})["']?\s*:\s*(?:(\{)|["']([^"'\n]{1,80})["'])|(\})""")


def project_variables(workspace: Workspace) -> dict[str, str]:
    """The colors, as #rrggbb, and the radii, in px, that its stylesheets and its Tailwind theme have names for."""
    found: dict[str, str] = {}
    for path in islice(_sheets(workspace), MOST_SHEETS):
        with suppress(OSError):
            content = path.read_bytes()
            text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")
            is_config = path.name.lower().startswith("tailwind.config")
            for name, value in _configured(text) if is_config else _VARIABLE.findall(text):
                if known := _value_of(name, value.strip()):
                    found.setdefault(name, known)
    return found


def _sheets(workspace: Workspace) -> Iterator[Path]:
    for path in files_below(workspace.root, lambda folder: folder.name in SKIPPED, MOST_FOLDERS):
        is_sheet = _SHEET.fullmatch(path.name) and workspace.holds(path) and path.is_file()
        if is_sheet and path.stat().st_size <= LARGEST_SHEET:
            yield path


def _configured(text: str) -> Iterator[tuple[str, str]]:
    """Tailwind 3's `colors: { brand: { 500: "#..." } }`, under the name that version 4 has for it."""
    path: list[str] = []
    for name, opens, value, closes in _CONFIGURED.findall(text):
        path = [*path, name] if opens else path[:-1] if closes else path
        for key, prefix in (("colors", "color"), ("borderRadius", "radius")):
            if value and key in path:
                yield "-".join([prefix, *path[path.index(key) + 1 :], name]).removesuffix("-DEFAULT"), value


def _value_of(name: str, value: str) -> str | None:
    if "radius" in name and (length := re.fullmatch(r"(\d*\.?\d+)(px|rem)", value)):
        return f"{float(length[1]) * (16 if length[2] == 'rem' else 1):g}px"
    # shadcn/ui keeps the channels of hsl() bare.
    with suppress(ValueError):
        color = Color(f"hsl({value})" if re.fullmatch(r"[\d.]+ [\d.]+% [\d.]+%", value) else value)
        return color.convert("srgb").to_string(hex=True) if color.alpha() == 1 else None
    return None


def pool(regions: Sequence[SpecRegion], known: Sequence[str], *, lossy: bool) -> None:
    """Give like values one value. `known` are the values of the project, the page and its other views."""
    colors = [each for each in known if re.fullmatch("#.{6}", each)] + ["#ffffff", "#000000"]

    def pooled(color: str, error: float) -> str:
        nearest = min(colors, key=lambda each: color_step(each, color))
        # Compression tints white letters on a strong color, and so bright a color has little room for a hue.
        is_white = lossy and error > 2 * FILL_ERROR and (from_hex(color) @ WEIGHED)[0] > WHITE
        colors.append("#ffffff" if is_white else nearest if color_step(nearest, color) <= error else color)
        return colors[-1]

    painted = sorted((each for each in regions if each.fill), key=lambda each: -each.box.area)
    for region in painted:
        region.fill = pooled(region.fill or "", lossy * FILL_ERROR * (1 + (region.box.area < 100**2)))
    # The largest and longest texts are read best.
    for region in sorted(regions, key=lambda x: -(x.font_size or 0) * len(x.text or "") ** 0.3):
        if region.color and region.font_size:
            is_exact = not lossy and (region.font_matches is None or region.font_size > 24)
            error, read = (
                TEXT_ERROR * (16 / region.font_size) ** 0.5 * (1 if lossy else 0.5) * (not is_exact),
                region.color,
            )
            region.color = pooled(read, error)
            for run in (run for line in (region.typesetting.lines if region.typesetting else ()) for run in line.runs):
                run.color = region.color if run.color == read else pooled(run.color, error)
    for dot in (x.typesetting.bullet for x in regions if x.typesetting and x.typesetting.bullet):
        dot.color = pooled(dot.color, 2 * TEXT_ERROR)
    for region in (each for each in regions if each.border_color):
        region.border_color = pooled(region.border_color or "", lossy * TEXT_ERROR)
    if lossy:
        _pool_radii([x for x in regions if x.radius and not x.corners and not is_pill(x)], known)
    # A phone's narrow margins show too little of a shadow to overrule the first view's.
    shadows = [each for each in known if " " in each]
    reach, shadows = (1.2 if shadows else 0.35), shadows + [each.shadow for each in painted if each.shadow]
    for region in painted:
        if shadow := region.shadow:
            alike = [each for each in shadows if _unlikeness(each, shadow) <= reach]
            first = [each for each in alike if each in known]
            region.shadow = min(first, key=partial(_unlikeness, other=shadow)) if first else alike[0]


def values_in(spec: Spec) -> list[str]:
    """Its colors, shadows and radii."""
    values = ((x.fill, x.color, x.border_color, x.shadow, x.radius and f"{x.radius:g}px") for x in spec.regions)
    return [spec.background, *dict.fromkeys(value for each in values for value in each if value)]


def is_pill(region: SpecRegion) -> bool:
    return 2 * (region.radius or 0) >= min(region.box.width, region.box.height) - 1


def _pool_radii(regions: Sequence[SpecRegion], known: Sequence[str]) -> None:
    """A radius is read to within a pixel."""
    own = {float(each[:-2]) for each in known if re.fullmatch(r"[\d.]+px", each)}
    waiting = Counter(each.radius or 0 for each in regions)
    while waiting:
        middle = max(waiting, key=lambda x: (sum(waiting[x + step] for step in (-1, 0, 1)), waiting[x]))
        alike = {radius: waiting.pop(radius) for radius in list(waiting) if abs(radius - middle) <= 1}

        def cost(value: float) -> float:
            misfit = sum(count * abs(radius - value) for radius, count in alike.items()) / sum(alike.values())  # noqa: B023
            return (
                misfit
                - 1.2 * (value in own)
                - 0.4 * (value % 2 == 0 or value % 5 == 0)
                - 0.7 * (value > 16 and not value % 4)
            )

        value = min((middle, middle - 1, middle + 1), key=cost)
        for region in (each for each in regions if each.radius in alike):
            region.radius = value


def _unlikeness(one: str, other: str) -> float:
    """Of two shadows: the largest share by which offset, blur or opacity differ."""
    ours, theirs = (np.array([*re.findall(r"(-?\d+)px", x)[:3], int(x[7:9], 16)], float) for x in (one, other))
    return float((np.abs(ours - theirs) / (np.abs(ours) + 8)).max())


def type_value(region: SpecRegion, line_height: float | None = None) -> str:
    leading = f"/{line_height:g}px" if line_height else ""
    tracking = f", letter-spacing {region.letter_spacing:g}px" if region.letter_spacing else ""
    face = f"{'italic ' * bool(region.italic)}{region.font_weight} {region.font_size:g}px{leading}"
    return f"{face} {region.font_family}{tracking}"


def style_of(region: SpecRegion) -> tuple[object, ...]:
    return region.font_family, region.font_size, region.font_weight, region.italic


def named_tokens(specs: Sequence[Spec], spaces: Sequence[float], variables: dict[str, str]) -> DesignTokens:
    """Under the project's names, or else by their roles."""
    regions, page = [region for spec in specs for region in spec.regions], specs[0].background
    fills, inks = Counter[str](), Counter[str]()
    for region in regions:
        fills.update({region.fill: round(region.box.area)} if region.fill else {})
        for run in (run for line in (region.typesetting.lines if region.typesetting else ()) for run in line.runs):
            inks[run.color] += len(run.text)
    actions = [each.fill for each in regions if each.kind == "control" and each.fill and _chroma(each.fill) > 25]
    roles = [("canvas", page)] * page.startswith("#") + [("primary", each) for each in actions[:1]]
    # A color is named for its use on the page itself: white is a card's fill before it is a button's label.
    bare = [
        x for x in regions if x.color and x.kind == "text" and not any(y.fill and holds(y.box, x.box) for y in regions)
    ]
    uses = [("ink", x) for x, _ in inks.most_common() if any(each.color == x for each in bare)]
    uses += [("surface", x) for x, _ in fills.most_common()] + [("ink", x) for x, _ in inks.most_common()]
    roles += [("accent" if _chroma(color) > 35 else role, color) for role, color in uses]
    roles += [("border", each.border_color) for each in regions if each.border_color]
    radii = sorted({each.radius for each in regions if each.radius and not is_pill(each)})
    shadows = list(dict.fromkeys(each.shadow for each in regions if each.shadow))
    return DesignTokens(
        colors=_named([(f"color-{role}", color) for role, color in roles], variables),
        type={name: type_value(each, each.line_height) for name, each in type_styles(regions).items()},
        spacing=sorted(each for each, count in Counter(filter(None, spaces)).most_common(MOST_SPACES) if count > 1),
        radii=_named([(f"radius-{each:g}".replace(".", "-"), f"{each:g}px") for each in radii], variables),
        shadows=_named([("shadow", each) for each in shadows], {}),
    )


def type_styles(regions: Sequence[SpecRegion]) -> dict[str, SpecRegion]:
    """By name, from the largest, a typical text of each."""
    styles: dict[tuple[object, ...], list[SpecRegion]] = {}
    for region in (each for each in regions if each.font_size):
        styles.setdefault(style_of(region), []).append(region)
    ranked = sorted(styles.values(), key=lambda users: (-(users[0].font_size or 0), -(users[0].font_weight or 0)))
    body = max(ranked, key=lambda users: sum(len(each.text or "") for each in users), default=[])
    names = _named([(_role(users, body), str(place)) for place, users in enumerate(ranked)], {})
    return {
        name: max(ranked[int(at)], key=lambda x: (bool(x.line_height), len(x.text or ""))) for name, at in names.items()
    }


def _role(users: Sequence[SpecRegion], body: Sequence[SpecRegion]) -> str:
    size, usual = users[0].font_size or 0, body[0].font_size or 0
    if users is body or all(each.kind == "control" for each in users):
        return "body" if users is body else "button"
    return "heading" if size > 1.15 * usual else "small" if size < usual else "label"


def _chroma(color: str) -> float:
    return float(np.hypot(*to_lab(from_hex(color))[0, 1:]))


def _named(roles: Sequence[tuple[str, str]], variables: dict[str, str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for role, value in roles:
        if value not in named.values():
            own = (name for name, each in variables.items() if each == value)
            free = (role + f"-{number}" * (number > 1) for number in range(1, len(roles) + len(variables) + 2))
            named[next(own, None) or next(x for x in free if x not in named and x not in variables)] = value
    return named
