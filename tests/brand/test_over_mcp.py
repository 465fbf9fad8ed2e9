"""The three tools and the resources, through a real client."""

import base64
import json
from pathlib import Path

import pytest
from mcp import MCPError

from tests.support.brands import VIEWPORT, write_site
from tests.support.clients import call, stdio_client

pytestmark = pytest.mark.anyio


async def test_extract_verify_apply_and_inspect(workspace):
    write_site(workspace)
    async with stdio_client(workspace) as client:
        reply = await client.call_tool("extract_brand", {"url": "index.html", "viewports": [VIEWPORT]})
        assert reply.structured_content["colors"]["primary"] == "#0f766e"
        assert "primary #0f766e" in reply.content[0].text and reply.content[1].type == "image"

        write_site(workspace, ("styles.css", "--primary: #0f766e", "--primary: #be123c"))
        reply = await client.call_tool("verify_target", {"target": "pricing.html", "profile": "new-page"})
        text = reply.content[0].text
        assert "--brand-color-primary" in text and "styles.css:3" in text and "apply_changes" in text
        assert max(len(text), len(json.dumps(reply.structured_content))) < 6000
        assert (await call(client, "apply_changes", write=True))["status"] == "written"
        assert "--primary: #0f766e;" in (workspace / "styles.css").read_text()

        gate = await call(client, "inspect_evidence", name="verify/1/report", field="failed_gates.0.name")
        assert gate["value"] == "primary-color"
        shown = await client.call_tool("inspect_evidence", {"name": "brand/sheet"})
        assert shown.content[1].type == "image"

        listed = {each.name: each for each in (await client.list_resources()).resources}
        assert not [name for name in listed if "changes" in name or "lock" in name]
        (sheet,) = (await client.read_resource(listed["default/brand/sheet.png"].uri)).contents
        stored = Path(shown.structured_content["files"]["picture"]).read_bytes()
        assert (sheet.mime_type, base64.b64decode(sheet.blob)) == ("image/png", stored)
        (report,) = (await client.read_resource("makeready://default/verify/latest/report")).contents
        assert json.loads(report.text)["checks"]["color"]["details"]["parts"]
        assert len((await client.list_resource_templates()).resource_templates) == 1
        for uri in ("makeready://default/..%2F..%2Fstyles.css", "makeready://default/changes/offer.json", "other://x"):
            with pytest.raises(MCPError):
                await client.read_resource(uri)
