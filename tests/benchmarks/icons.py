"""Name icons that the browser drew at 16 to 32 px beside labels, and count those of other sets that get a name.

uv run python -m tests.benchmarks.icons [--tuning]

Every set's names are parted in two by a hash. The thresholds were chosen on the half and the other sets that
`--tuning` uses. An icon counts as named if the set and the name are the ones that were drawn.
"""

import argparse
import json
import pickle
import random
import zlib
from collections import defaultdict
from functools import cache

import anyio

from catalogs.icons import Drawing, drawings_of, stroked
from catalogs.packages import contents, declared, fetch
from makeready.browser.pool import BrowserPool
from makeready.comp.reading import read_lines
from makeready.icons.index import Icon
from makeready.icons.marks import marks_in
from makeready.icons.naming import name_marks
from makeready.models.geometry import Box
from tests.benchmarks.corpus import CACHE
from tests.benchmarks.specimens import MANNERS, SCHEMES, WORDS, drawn

STRANGERS = {
    True: ["@iconify-json/bi@1.2.7", "@iconify-json/ri@1.2.10", "@iconify-json/iconoir@1.2.11"],
    False: [
        "@iconify-json/carbon@1.2.29",
        "@iconify-json/fa6-solid@1.2.4",
        "@iconify-json/ion@1.2.7",
        "@iconify-json/octicon@1.2.36",
        "@iconify-json/mingcute@1.2.8",
    ],
}
# The sheet has several pages' worth of icons, which are named page by page.
PAGES, EACH, COLUMN, ROW = 5, 12, 280, 70
# The sheets with only other sets' icons, and those with a third of them among ours.
FOREIGN, MIXED = range(8, 16), range(16, 20)


@cache
def styles_of(package, tuning):
    fetch([package])
    found = defaultdict(list)
    if package in declared("icons.txt"):
        for each in drawings_of(package):
            if zlib.crc32(each.icon.name.encode()) % 2 == tuning:
                found[each.icon.style].append(each)
    else:
        listing = json.loads(contents(package, "icons.json".__eq__)["icons.json"])
        for name, each in listing["icons"].items():
            width, height = (each.get(side, listing.get(side, 16)) for side in ("width", "height"))
            svg = f'<svg viewBox="0 0 {width} {height}">{each["body"]}</svg>'
            found[""].append(Drawing(Icon(listing["prefix"], name, "", None), svg))
    return found


def page_of(chance, package, tuning):
    styles = styles_of(package, tuning)
    (style,) = chance.choices(list(styles), [len(each) for each in styles.values()])
    chosen = chance.sample(styles[style], EACH)
    return [stroked(each, 1.5) for each in chosen] if chosen[0].icon.stroke == 2 and chance.random() < 0.3 else chosen


async def sheet(browser, seed, packages, tuning):
    kept = CACHE / "icons" / f"{seed}-{tuning}.pickle"
    if not kept.exists():
        chance, manner = random.Random(seed), list(MANNERS)[seed % len(MANNERS)]
        ground, ink = chance.choice(SCHEMES)
        parts, pages = [f"<body style='background:{ground};color:{ink};font:15px sans-serif'>"], []
        for column in range(PAGES):
            pages.append([])
            drawings = page_of(chance, packages[column % len(packages)], tuning)
            if seed in MIXED:
                drawings[-4:] = page_of(chance, chance.choice(STRANGERS[tuning]), tuning)[:4]
            for row, each in enumerate(drawings):
                size = chance.choice([16, 16, 18, 20, 20, 24, 24, 28, 32])
                box = Box(x=30 + column * COLUMN, y=30 + row * ROW, width=size, height=size)
                svg = each.svg.replace("<svg", f"<svg width={size} height={size}", 1)
                place = f"position:absolute;left:{box.x}px;top:{box.y}px;display:flex;align-items:center;gap:10px"
                parts.append(f"<div style='{place}'>{svg}{chance.choice(WORDS).title()}</div>")
                pages[-1].append((each.icon, box))
        pixels, ratio = await drawn(browser, "".join(parts), manner)
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps((pixels, ratio, manner, read_lines(pixels, ratio), pages)))
    return pickle.loads(kept.read_bytes())


async def sightings(tuning):
    """Each drawn icon with its square, the seed of its sheet, and the icon that was named there, if any."""
    browser, found = BrowserPool(), []
    for seed in range(MIXED.stop):
        packages = STRANGERS[tuning] if seed in FOREIGN else declared("icons.txt")
        pixels, ratio, _, lines, pages = await sheet(browser, seed, packages, tuning)
        marks = marks_in(pixels, ratio, lines)
        for page in pages:
            column = Box.around(box for _, box in page).grown(20)
            named = [x for x in name_marks([x for x in marks if column.overlap(x.box)], ratio) if x.icon]
            found += [
                (icon, box, seed, next((x.icon for x in named if box.overlap(x.box)), None)) for icon, box in page
            ]
    await browser.close()
    return found


def main(tuning):
    indexed, tally = {"lucide", "heroicons", "tabler", "phosphor", "material-symbols"}, defaultdict(list)
    for icon, box, seed, named in anyio.run(sightings, tuning):
        if icon.set not in indexed:
            for group in ("all", icon.set, "among ours" if seed in MIXED else "by themselves"):
                tally[f"strangers given a name, {group}"].append(bool(named))
            continue
        is_right = bool(named) and (named.set, named.name) == (icon.set, icon.name)
        for group in ("all", icon.set, list(MANNERS)[seed % len(MANNERS)]):
            tally[f"named first, {group}"].append(is_right)
        tally["given another name"].append(bool(named) and not is_right)
        if is_right:
            tally["of those named, right size"].append(named.size == box.width)
            tally["of those named, right stroke"].append(named.stroke == icon.stroke)
    for name, outcomes in sorted(tally.items()):
        print(f"{name:42} {sum(outcomes)}/{len(outcomes)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    main(parser.parse_args().tuning)
