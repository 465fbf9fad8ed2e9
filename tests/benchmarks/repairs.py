"""Spoil a real site's CSS, show comp_diff only the original's picture, and count what it undoes.

uv run python -m tests.benchmarks.repairs [--seed N] [--structure] [SITE ...]
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import anyio

from makeready import CompDiffRequest, Engine, comp_diff
from tests.benchmarks.corpus import load_sites, serve
from tests.benchmarks.seeding import SIZE, STRUCTURAL_KINDS, picture, seeded_faults, spoiled_files
from tests.support.pictures import wrong_pixels

COMPS = ("comp.png", "comp@2x.png", "comp.jpg")
WIDER = (1700, 900)
NOISE_PIXELS = 50


async def measure(engine, site, comp, faults):
    with serve(site.folder(), spoiled_files(site, faults)) as origin:
        request = CompDiffRequest(comp=comp, target=f"{origin}/{site.pages[0]}", viewport="1440x900")
        return await comp_diff(engine, request)


async def run_site(engine, site, seed, tally):
    root, design = engine.workspace.root, await picture(engine, site)
    design.save(root / "comp.png")
    design.save(root / "comp.jpg", quality=85)
    (await picture(engine, site, scale=2)).save(root / "comp@2x.png")
    faults = await seeded_faults(engine, site, seed)
    cases = [(COMPS[(seed + place) % 3], [fault]) for place, fault in enumerate(faults)]
    for comp, chosen in [*cases, (COMPS[0], faults[:3])]:
        result = await measure(engine, site, comp, chosen)
        before, after = [
            wrong_pixels(design, await picture(engine, site, chosen, css=css)) for css in ("", result.patch_css)
        ]
        name = "one fault" if len(chosen) == 1 else "three faults"
        tally[f"{name} noticed"].append(bool(result.differences))
        tally[f"{name} undone"].append(after <= before / 10)
        tally["no worse"].append(after <= before)
        seeded = "; ".join(f"{fault.selector[:30]} {fault.kind} {fault.value}" for fault in chosen)
        print(
            f"{site.name:12} {comp:12} {before:7} -> {after:7} px, {len(result.repairs)} repairs  {seeded}", flush=True
        )
    for comp in COMPS:
        result = await measure(engine, site, comp, [])
        tally["unchanged and quiet"].append(not result.differences)


async def run_structure(engine, site, seed, tally):
    """A keyword's imitation fits at one width, so each patch is also judged at a width that the comp did not show."""
    designs = {size: await picture(engine, site, size=size) for size in (SIZE, WIDER)}
    designs[SIZE].save(engine.workspace.root / COMPS[0])
    for fault in await seeded_faults(engine, site, seed, STRUCTURAL_KINDS):
        result = await measure(engine, site, COMPS[0], [fault])
        wrong = [
            [wrong_pixels(design, await picture(engine, site, [fault], size, css=x)) for x in ("", result.patch_css)]
            for size, design in designs.items()
        ]
        tally["noticed"].append(bool(result.differences))
        tally["undone at both widths"].append(all(after <= max(before / 10, NOISE_PIXELS) for before, after in wrong))
        tally["no worse"].append(wrong[0][1] <= wrong[0][0])
        print(f"{site.name:12} {wrong} px  {fault.selector[:30]} {fault.kind} {fault.value}", flush=True)


async def main(options):
    tally = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        async with Engine(Path(folder)) as engine:
            for site in load_sites():
                if not options.sites or site.name in options.sites:
                    await (run_structure if options.structure else run_site)(engine, site, options.seed, tally)
    print("; ".join(f"{name} {sum(outcomes)}/{len(outcomes)}" for name, outcomes in tally.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--structure", action="store_true", help="wrong keywords and lost declarations")
    anyio.run(main, parser.parse_args())
