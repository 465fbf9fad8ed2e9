"""Stored evidence as MCP resources: makeready://<session>/<name>, with the names of `inspect_evidence`."""

import base64
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

import anyio
from mcp import types
from mcp.server.lowlevel.helper_types import ReadResourceContents
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from makeready.errors import MakereadyError
from makeready.store.evidence import MEDIA_TYPES, PICTURE_TYPES, EvidenceStore, session_names
from makeready.store.session import Session
from makeready.store.workspace import Workspace
from makeready_server.replies import picture
from makeready_server.review_app import APP, read_app

SCHEME = "makeready://"
TEMPLATE = types.ResourceTemplate(
    uri_template=SCHEME + "{session}/{+name}",
    name="evidence",
    description='A stored brand, report, history, export or picture, such as "default/verify/latest/report".',
)
MOST_LISTED = 2000
# Clients refuse a result over 1 MiB, and both base64 and JSON's escapes lengthen a file.
LARGEST_BYTES = 700_000


def register(server: MCPServer[None], workspace: Callable[[], Workspace]) -> None:
    """The SDK's own resources are a fixed list with one media type each, so its three methods are replaced."""

    async def list_resources() -> list[types.Resource]:
        return [*await anyio.to_thread.run_sync(_list, workspace()), APP]

    async def list_resource_templates() -> list[types.ResourceTemplate]:
        return [TEMPLATE]

    async def read_resource(uri: Any, context: Any = None) -> list[ReadResourceContents]:
        try:
            return [await anyio.to_thread.run_sync(_read, workspace(), str(uri))]
        except (MakereadyError, OSError) as error:
            raise ResourceNotFoundError(str(error)) from error

    for method in (list_resources, list_resource_templates, read_resource):
        setattr(server, method.__name__, method)


def _list(workspace: Workspace) -> list[types.Resource]:
    resources = []
    for session in session_names(workspace):
        evidence = EvidenceStore(Session(workspace, session))
        for path in evidence.files():
            name = f"{session}/{evidence.name_of(path)}"
            resources.append(types.Resource(uri=SCHEME + quote(name), name=name, mime_type=MEDIA_TYPES[path.suffix]))
    return resources[:MOST_LISTED]


def _read(workspace: Workspace, uri: str) -> ReadResourceContents:
    if uri.startswith("ui://"):
        return read_app(workspace, uri, LARGEST_BYTES)
    if not uri.startswith(SCHEME):
        raise MakereadyError(f"{uri[:100]!r} is no resource here. They have the form {TEMPLATE.uri_template}.")
    session, _, name = unquote(uri.removeprefix(SCHEME)).partition("/")
    path = EvidenceStore(Session(workspace, session)).find(name)
    if path.is_dir():
        raise MakereadyError(f"{name[:100]!r} is a folder. resources/list names its files.")
    is_picture = path.suffix in PICTURE_TYPES
    if path.stat().st_size <= LARGEST_BYTES:
        content = path.read_bytes()
        return ReadResourceContents(
            content if is_picture else content.decode(errors="replace"), MEDIA_TYPES[path.suffix]
        )
    if not is_picture:
        raise MakereadyError(f"{name[:100]!r} is too large for one result. Read it in pages with inspect_evidence.")
    smaller = picture(path)
    return ReadResourceContents(base64.b64decode(smaller.data), smaller.mime_type)
