"""500 mixed calls to one server: memory should stay flat, and a page should always score the same.

uv run python -m tests.benchmarks.soak [CALLS]
"""

import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import anyio

from makeready import Engine
from makeready_server.example import FAULTS, VIEWPORT, write_example
from tests.benchmarks.corpus import serve
from tests.benchmarks.meter import descendants, megabytes, metered_server
from tests.support.clients import call
from tests.support.pictures import picture_of

BUILD = {"target": "build/index.html", "viewport": str(VIEWPORT)}
# Each with the fields of its result that must never vary. None marks a call that is meant to fail.
MIX = [
    ("comp_diff", {"comp": "comp.png", **BUILD}, ("overall", "patch_css")),
    ("apply_changes", {}, ("diff",)),
    ("comp_diff", {"comp": "comp.png", "target": "build.png"}, ("overall",)),
    ("extract_brand", {"url": "design/index.html", "viewports": [str(VIEWPORT)]}, ("colors",)),
    ("verify_target", BUILD, ("score",)),
    ("inspect_evidence", {"name": "verify/latest/report", "field": "score"}, ("value",)),
    ("perception_step", {"goal": "a large heading and a nav bar", "restart": True, **BUILD}, ("aggregate",)),
    ("spec_grid", {"comp": "comp.png", "session": "spec"}, ("spec",)),
    ("comp_diff", {"comp": "absent.png", **BUILD}, None),
    ("verify_target", {**BUILD, "target": "build/index.html", "steps": ["click >>>"]}, None),
]
STRETCHES = 5


async def write_pages(folder):
    async with Engine(folder) as engine:
        for name, picture, faults in (("design", "comp.png", ()), ("build", "build.png", FAULTS[:2])):
            write_example(folder / name, faults)
            with serve(folder / name) as origin:
                (await picture_of(engine, f"{origin}/index.html", size=VIEWPORT)).save(folder / picture)


def footprint(server):
    helpers = descendants(server)
    files = len(list(Path(f"/proc/{server}/fd").iterdir()))
    return megabytes(server), sum(map(megabytes, helpers)), len(helpers), files


async def main(count):
    answers, samples = defaultdict(list), []
    with tempfile.TemporaryDirectory() as folder:
        await write_pages(Path(folder))
        async with metered_server(folder) as (client, server):
            for place, (tool, arguments, fields) in islice(cycle(enumerate(MIX)), count):
                if fields is None:
                    assert (await client.call_tool(tool, arguments)).is_error
                else:
                    result = await call(client, tool, **arguments)
                    answers[place, tool].append(repr([result[field] for field in fields]))
                if tool == "spec_grid":
                    samples.append(footprint(server))
    step = len(samples) // STRETCHES
    for first in range(0, step * STRETCHES, step):
        figures = map(median, zip(*samples[first : first + step], strict=True))
        line = "server {:.0f} MB, browser and driver {:.0f} MB in {:.0f} processes, {:.0f} open files".format(*figures)
        print(f"to call {(first + step) * len(MIX):4}: {line}")
    print("; ".join(f"{tool} {len(set(seen))} distinct of {len(seen)}" for (_, tool), seen in answers.items()))


if __name__ == "__main__":
    anyio.run(main, int(sys.argv[1]) if sys.argv[1:] else 500)
