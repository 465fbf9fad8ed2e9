"""Pages and stylesheets as people save them are cited at the same lines, and edited in their own form."""

import pytest
from mcp import Client
from PIL import Image

from makeready_server.app import MakereadyServer
from tests.support.clients import call

pytestmark = pytest.mark.anyio
PAGE = """<!doctype html><meta charset="utf-8"><title>Café</title>
<link rel="stylesheet" href="mon thème.css">
<style>
  /* déjà */ .b {{ height: 50px; background: {0} }}
</style>
<div class="été"></div><div class="b"></div>
"""
SHEET = """/* Thème d'été */
body {{ margin: 0 }}
.été {{
  height: 50px;
  background: {1};
}}
"""
FAULTY, MENDED = ("#0a7d33", "#ff0000"), ("#800080", "#000080")


@pytest.mark.parametrize(
    ("page_encoding", "sheet_encoding", "newline"),
    [("utf-8-sig", "utf-8", "\r\n"), ("utf-16", "utf-16", "\r\n")],
    ids=["an editor on Windows", "PowerShell"],
)
async def test_repairs_are_cited_and_written(engine, workspace, page_encoding, sheet_encoding, newline):
    def saved(colors):
        return {
            workspace / name: text.format(*colors).replace("\n", newline).encode(encoding)
            for name, text, encoding in (
                ("à propos.html", PAGE, page_encoding),
                ("mon thème.css", SHEET, sheet_encoding),
            )
        }

    for file, content in saved(FAULTY).items():
        file.write_bytes(content)
    comp = Image.new("RGB", (200, 150), "white")
    comp.paste("navy", (0, 0, 200, 50))
    comp.paste("purple", (0, 50, 200, 100))
    comp.save(workspace / "maquette (2).png")
    async with Client(MakereadyServer(lambda: engine)) as client:
        found = await call(client, "comp_diff", comp="maquette (2).png", target="à propos.html", viewport="200x150")
        places = {(each["source"]["file"], each["source"].get("line")) for each in found["repairs"]}
        assert places == {("à propos.html", 4), ("mon thème.css", 5)}
        written = await call(client, "apply_changes", write=True)
    assert "+  background: #000080;" in written["diff"]
    assert {file: file.read_bytes() for file in saved(MENDED)} == saved(MENDED)
