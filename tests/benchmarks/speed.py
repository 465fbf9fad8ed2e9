"""Warm calls over stdio, side by side with impeccable's native comp-diff and a bare Playwright load and screenshot.

uv run python -m tests.benchmarks.speed [--seed N] [SITE ...]
"""

import argparse
import asyncio
import os
import sys
import tempfile
from itertools import product
from pathlib import Path
from statistics import median

import anyio
from playwright.async_api import async_playwright

from makeready import Engine
from makeready.browser.launch import FLAGS
from makeready.browser.locate import ensure_browser
from tests.benchmarks.corpus import Site, load_sites, serve
from tests.benchmarks.meter import megabytes, metered_server, timed
from tests.benchmarks.seeding import SIZE, picture, seeded_faults, spoiled_files
from tests.support.clients import MAKEREADY, call, stdio_client

PEER = Site("impeccable", "@impeccable/cli-linux-x64@0.1.18", "package/bin", [])
PEER_OFFLINE = {"DO_NOT_TRACK": "1", "IMPECCABLE_NO_TELEMETRY": "1", "IMPECCABLE_NO_UPDATE_CHECK": "1"}
SDK_ONLY = [sys.executable, "-c", "from mcp.server.mcpserver import MCPServer; MCPServer('bare').run()"]
VIEWPORT = "{}x{}".format(*SIZE)
REPEATS = 3
REST_SECONDS = 0.5
RATIOS = [("images", "peer"), *product(("verify", "extract", "repairs"), ("bare", "lean"))]


async def peer_diff(workspace, comp, build):
    program = PEER.folder() / "impeccable"
    program.chmod(0o755)
    command = [program, "comp-diff", "--comp", comp, "--build", build, "--out-dir", "peer", "--json"]
    await anyio.run_process(command, cwd=workspace, env=os.environ | PEER_OFFLINE)


async def bare_load(browser, url):
    page = await browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
    await page.goto(url)
    await page.screenshot()
    await page.close()


async def rested(job):
    """The server opens its next tab after it has answered. That must not be charged to the next job."""
    await anyio.sleep(REST_SECONDS)
    return await timed(job())


async def site_seconds(client, engine, browsers, site, seed):
    """The median of each job's repeats, after a round that warms the caches."""
    workspace, fault = engine.workspace.root, (await seeded_faults(engine, site, seed))[:1]
    comp, build = f"{site.name}.png", f"{site.name}-build.png"
    (await picture(engine, site)).save(workspace / comp)
    (await picture(engine, site, fault)).save(workspace / build)
    with serve(site.folder()) as whole, serve(site.folder(), spoiled_files(site, fault)) as spoiled:
        url, target = (f"{origin}/{site.pages[0]}" for origin in (whole, spoiled))
        shared = {"session": site.name, "viewport": VIEWPORT}
        jobs = {
            "peer": lambda: peer_diff(workspace, comp, build),
            "images": lambda: call(client, "comp_diff", comp=comp, target=build, **shared),
            "bare": lambda: bare_load(browsers[0], url),
            "lean": lambda: bare_load(browsers[1], url),
            "extract": lambda: call(client, "extract_brand", url=url, session=site.name, viewports=[VIEWPORT]),
            "verify": lambda: call(client, "verify_target", target=target, **shared),
            "repairs": lambda: call(client, "comp_diff", comp=comp, target=target, **shared),
        }
        rounds = [{name: await rested(job) for name, job in jobs.items()} for _ in range(1 + REPEATS)]
    seconds = {name: median(each[name][0] for each in rounds[1:]) for name in jobs}
    took = "  ".join(f"{name} {value:.2f} s" for name, value in seconds.items())
    print(f"{site.name:12} {took}  ({len(rounds[-1]['repairs'][1]['repairs'])} repairs)", flush=True)
    return seconds


async def start_up(workspace):
    async def until_listed(program):
        start = anyio.current_time()
        async with stdio_client(workspace, program=program) as client:
            await client.list_tools()
            return anyio.current_time() - start

    pairs = [(await until_listed(MAKEREADY), await until_listed(SDK_ONLY)) for _ in range(7)]
    ours, bare = map(median, zip(*pairs, strict=True))
    return f"start-up {ours:.2f} s, {ours / bare - 1:+.0%} on the SDK alone"


async def memory(engine, site, seed):
    """The peak includes reading the comp and searching for a repair. Small calls meanwhile show a blocked loop."""
    (await picture(engine, site, scale=2)).save(engine.workspace.root / "comp@2x.png")
    fault = (await seeded_faults(engine, site, seed))[:1]
    async with metered_server(engine.workspace.root) as (client, process):
        idle = megabytes(process)
        with serve(site.folder(), spoiled_files(site, fault)) as origin:
            await call(client, "inspect_evidence")
            heavy = asyncio.create_task(
                call(client, "comp_diff", comp="comp@2x.png", target=f"{origin}/{site.pages[0]}")
            )
            waits = []
            while not heavy.done():
                waits.append((await timed(call(client, "inspect_evidence")))[0])
                await anyio.sleep(0.1)
            await heavy
        peak = megabytes(process, "VmHWM")
        return f"idle {idle:.0f} MB, peak at 2880x1800 {peak:.0f} MB, other calls waited up to {max(waits):.2f} s"


async def main(options):
    sites = [site for site in load_sites() if not options.sites or site.name in options.sites]
    with tempfile.TemporaryDirectory() as folder:
        async with Engine(folder) as engine, stdio_client(folder) as client, async_playwright() as playwright:
            # Chromium as Playwright starts it, and with our flags, under which a new window costs far less.
            program, offline = ensure_browser(print), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
            browsers = [
                await playwright.chromium.launch(executable_path=program, args=[offline, *x]) for x in ((), FLAGS)
            ]
            rows = [await site_seconds(client, engine, browsers, site, options.seed) for site in sites]
            for browser in browsers:
                await browser.close()
            print(await start_up(Path(folder)))
            print(await memory(engine, sites[0], options.seed))
    print("; ".join(f"{job} / {floor} {median(row[job] / row[floor] for row in rows):.2f}" for job, floor in RATIOS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    anyio.run(main, parser.parse_args())
