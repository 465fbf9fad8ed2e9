"""The review page as an MCP App. Replies are the same with it and without: the app fetches what it shows."""

from urllib.parse import unquote

from mcp import types
from mcp.server.apps import APP_MIME_TYPE
from mcp.server.lowlevel.helper_types import ReadResourceContents

from makeready.errors import MakereadyError
from makeready.store.session import Session
from makeready.store.workspace import Workspace

APP_URI = "ui://makeready/review"
APP_META = {"ui": {"prefersBorder": True, "permissions": {"clipboardWrite": {}}}}
APP = types.Resource(
    uri=APP_URI,
    name="review",
    description="The review page, for clients that show MCP Apps.",
    mime_type=APP_MIME_TYPE,
    _meta=APP_META,
)
TOOL_META = {"ui": {"resourceUri": APP_URI}}


def read_app(workspace: Workspace, uri: str, most_bytes: int) -> ReadResourceContents:
    """`APP_URI` is the app, and `APP_URI/<session>` what it shows of a session."""
    # Here, because they bring in the engine, and a client is waiting for the server to start.
    from makeready.calls.review import gather
    from makeready.report.html import app_body, app_shell

    if uri == APP_URI:
        return ReadResourceContents(app_shell(), APP_MIME_TYPE, APP_META)
    if not uri.startswith(f"{APP_URI}/"):
        raise MakereadyError(f"{uri[:100]!r} is no resource here. The review app is {APP_URI}.")
    session = Session(workspace, unquote(uri.removeprefix(f"{APP_URI}/")))
    return ReadResourceContents(app_body(gather(session), most_bytes), "text/html")
