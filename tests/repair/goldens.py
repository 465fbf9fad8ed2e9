"""Whole reports, as last approved. `RECORD_GOLDENS=1 uv run pytest tests/repair` writes them anew, for review."""

import json
import os
import re
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "fixtures" / "goldens"
FIELDS = {
    "differences": {"__all__": {"number", "kind", "selector", "comp", "page", "displaced", "repairs", "instruction"}},
    "repairs": {"__all__": {"number", "selector", "property", "current", "proposed", "source"}},
    "patch_css": True,
    "elements": True,
    "elements_after": True,
    "next": True,
}
# Where things stand depends on the machine's fonts.
PLACES = re.compile(r"\d+[x,]\d+")


def assert_golden(name, result):
    report = json.dumps(result.model_dump(include=FIELDS, exclude_none=True), indent=1, ensure_ascii=False)
    report, file = PLACES.sub("#", report) + "\n", FOLDER / f"{re.sub(r'[^a-z]+', '-', name).strip('-')}.json"
    if os.environ.get("RECORD_GOLDENS"):
        file.write_text(report, encoding="utf-8")
    assert report == file.read_text(encoding="utf-8")
