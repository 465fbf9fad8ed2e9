"""The HTTP transports: who may reach them, and how they listen."""

import hmac
import ipaddress
import os
import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from makeready.errors import MakereadyError
from makeready_server.app import MakereadyServer

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
SHORTEST_TOKEN = 16
_HOST = r"([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?"
MAKE_A_TOKEN = (
    f"Set MAKEREADY_TOKEN to {SHORTEST_TOKEN} or more ASCII characters, such as `openssl rand -hex 32` gives."
)


@dataclass(frozen=True)
class Access:
    security: TransportSecuritySettings
    token: str = field(repr=False)


def access_for(host: str, other_hosts: Sequence[str], origins: Sequence[str]) -> Access:
    """Refuses to let other machines in without a token, whether directly or through a proxy."""
    token = os.environ.get("MAKEREADY_TOKEN", "").strip()
    if not token and (other_hosts or origins or not _is_loopback(host)):
        raise MakereadyError(f"Serving beyond loopback needs a bearer token. {MAKE_A_TOKEN}")
    if token and not re.fullmatch(rf"[!-~]{{{SHORTEST_TOKEN},}}", token):
        raise MakereadyError(f"The token is too short, or has spaces or accents. {MAKE_A_TOKEN}")
    if wrong := [each for each in other_hosts if not re.fullmatch(_HOST, each)]:
        raise MakereadyError(f"--allow-host {wrong[0]!r} is not a host name. Write it as in design.example.com.")
    if wrong := [each for each in origins if not re.fullmatch(rf"[\w+-]+://{_HOST}/?", each)]:
        raise MakereadyError(f"--allow-origin {wrong[0]!r} is not an origin. Write it as in https://app.example.com.")
    names = [*LOOPBACK_NAMES, url_host(host), *other_hosts]
    security = TransportSecuritySettings(
        allowed_hosts=[name + port for name in names for port in ("", ":*")],
        allowed_origins=[*(f"http://{name}:*" for name in LOOPBACK_NAMES), *(each.rstrip("/") for each in origins)],
    )
    return Access(security, token)


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise MakereadyError(
            f"Port {port} of {host} is in use or not allowed ({error.strerror}). Choose another --port or --host."
        ) from error


async def serve_http(server: MakereadyServer, transport: str, listener: socket.socket, access: Access) -> None:
    make_app = server.sse_app if transport == "sse" else server.streamable_http_app
    app: ASGIApp = make_app(transport_security=access.security)
    config = uvicorn.Config(_behind_token(app, access.token) if access.token else app, log_level="warning", ws="none")
    await uvicorn.Server(config).serve([listener])


def _behind_token(app: ASGIApp, token: str) -> ASGIApp:
    """Not the SDK's own check, which is for OAuth and needs an issuer."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _bears(scope, token):
            await app(scope, receive, send)
        else:
            message = "Send the server's MAKEREADY_TOKEN in the header `Authorization: Bearer TOKEN`."
            await PlainTextResponse(message, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)

    return guarded


def _bears(scope: Scope, token: str) -> bool:
    scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token.encode())
