"""A result as an MCP reply: text, structured content and pictures."""

import base64
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent

from makeready.models.base import Result
from makeready_server.tool import Tool

MOST_PICTURES = 2
# Two of these, in base64, leave room for the rest within the 1 MiB that clients accept.
PICTURE_BYTES = 330_000


def structured(result: Result) -> dict[str, Any]:
    fields: dict[str, Any] = _transportable(result.model_dump(exclude_none=True))
    return fields


def _transportable(value: Any) -> Any:
    """A lone surrogate or a NaN would break the transport. Whole numbers lose their `.0`, for brevity."""
    if isinstance(value, dict):
        return {_transportable(key): _transportable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_transportable(each) for each in value]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, float):
        return 0 if not math.isfinite(value) else int(value) if value.is_integer() else round(value, 4)
    return value


def reply(tool: Tool[Any, Any], result: Result, *, with_structure: bool) -> CallToolResult:
    content: list[ContentBlock] = [TextContent(type="text", text=_transportable(tool.as_text(result)))]
    with ThreadPoolExecutor(MOST_PICTURES) as pool:
        content += pool.map(picture, map(Path, tool.pictures(result)[:MOST_PICTURES]))
    if with_structure:
        return CallToolResult(content=content, structured_content=structured(result))
    return CallToolResult(content=content)


def refusal(message: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=_transportable(message))], is_error=True)


def picture(path: Path) -> ImageContent:
    from makeready.imaging.arrays import scaled
    from makeready.imaging.codec import decode_own, encode_jpeg, png_size
    from makeready.imaging.drawing import LONGEST_SIDE, fitted_for_reply

    content, kind = path.read_bytes(), "image/png"
    if len(content) > PICTURE_BYTES or not (size := png_size(content)) or max(size) > LONGEST_SIDE:
        pixels = fitted_for_reply(decode_own(content))
        kind, content = "image/jpeg", encode_jpeg(pixels, 85)
        while len(content) > PICTURE_BYTES:
            content = encode_jpeg(pixels, 70)
            pixels = scaled(pixels, 0.85)
    return ImageContent(type="image", data=base64.b64encode(content).decode(), mime_type=kind)
