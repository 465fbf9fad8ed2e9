"""A page that is open in the browser: run our scripts in it, restyle it, photograph it."""

import base64
import json
from collections.abc import Iterator, Mapping
from typing import Any

import anyio
from playwright.async_api import CDPSession, Page
from pydantic_core import to_jsonable_python

from makeready.browser.events import PageEvents
from makeready.browser.linker import needed_by, read_module
from makeready.browser.target import Target
from makeready.errors import MakereadyError
from makeready.imaging.arrays import Pixels
from makeready.imaging.codec import decode_own
from makeready.models.base import CaptureArguments, quoted
from makeready.models.geometry import Box, Viewport

ANSWER_SECONDS = 20
GUTTER = """@media ({narrower}px < width < {wider}px) {{
  html {{ scrollbar-gutter: stable !important; scrollbar-width: auto !important; scrollbar-color: auto !important }}
  html::-webkit-scrollbar, body::-webkit-scrollbar {{ width: {width}px !important }}
}}"""
# Where our world keeps its modules. No id or name in a page can stand for a symbol.
MODULES = '(globalThis[Symbol.for("makeready")] ??= {})'


class ScriptError(MakereadyError):
    """One of our scripts threw in the page, or the page navigated away under it."""


class LivePage:
    """Our scripts run in a world of their own, so that a page that redefines built-ins cannot mislead them."""

    def __init__(self, page: Page, cdp: CDPSession, target: Target, capture: CaptureArguments) -> None:
        self.page = page
        self.cdp = cdp
        self.target = target
        self.capture = capture
        self.events = PageEvents(page)
        self.viewport = Viewport(0, 0)
        self.scale = 1.0
        self.notes: list[str] = []
        self.hidden_banners: list[Box] = []
        self.world = 0
        self._scrollbars: dict[int, int] = {}
        self._linked: set[str] = set()

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    async def send(self, method: str, **parameters: Any) -> dict[str, Any]:
        """One DevTools command, bounded in time."""
        with anyio.move_on_after(ANSWER_SECONDS):
            answer: dict[str, Any] = await self.cdp.send(method, parameters)
            return answer
        raise self.unresponsive()

    def unresponsive(self) -> MakereadyError:
        return MakereadyError(f"{self.target.label} stopped responding. Look for a script that never returns.")

    async def enter_world(self) -> None:
        """Needed once for each document, before any script."""
        frame = (await self.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await self.send("Page.createIsolatedWorld", frameId=frame, worldName="makeready")
        self.world = world["executionContextId"]
        self._linked.clear()

    async def call_script(self, module: str, request: Mapping[str, object]) -> str:
        """What the module's default export answers, as JSON. `page_script` is the typed way to ask."""
        answer = await self._in_modules(module, f"modules['lib/answer'].asJson({_call(module, request)})")
        return str(answer["value"])

    async def script_handle(self, module: str, request: Mapping[str, object]) -> str:
        """The DevTools object id of what the module's default export answers."""
        return str((await self._in_modules(module, _call(module, request)))["objectId"])

    async def _in_modules(self, module: str, expression: str) -> dict[str, Any]:
        fresh = [each for each in ("lib/answer", *needed_by(module)) if each not in self._linked]
        definitions = "".join(read_module(each).definition for each in fresh)
        answer = await self.evaluate(f"(async (modules) => {{ {definitions} return {expression}; }})({MODULES})")
        self._linked.update(fresh)
        return answer

    async def evaluate(self, expression: str, *, own_world: bool = True) -> dict[str, Any]:
        """The DevTools RemoteObject for `expression`."""
        place = {"contextId": self.world} if own_world else {}
        answer = await self.send("Runtime.evaluate", expression=expression, awaitPromise=True, **place)
        if failure := answer.get("exceptionDetails"):
            reason = failure.get("exception", {}).get("description", failure["text"])
            raise ScriptError(f"Could not measure {self.target.label}: {quoted(reason, 300)}")
        result: dict[str, Any] = answer["result"]
        return result

    async def find_closed_shadow_roots(self) -> None:
        """Hand our scripts the roots that the page's own could not reach."""
        document = (await self.send("DOM.getDocument", depth=0))["root"]
        markup = await self.send("DOM.getOuterHTML", nodeId=document["nodeId"], includeShadowDOM=True)
        if 'shadowrootmode="closed"' not in markup["outerHTML"]:
            return
        await self._in_modules("lib/dom", "null")
        tree = (await self.send("DOM.getDocument", depth=-1, pierce=True))["root"]
        for root in _closed_roots(tree):
            node = await self.send("DOM.resolveNode", backendNodeId=root, executionContextId=self.world)
            register = f"function () {{ {MODULES}['lib/dom'].rememberRoot(this) }}"
            await self.send("Runtime.callFunctionOn", functionDeclaration=register, objectId=node["object"]["objectId"])

    async def resize(self, viewport: Viewport, scale: float | None = None) -> None:
        self.viewport, self.scale = viewport, scale or self.scale
        await self.send(
            "Emulation.setDeviceMetricsOverride",
            width=viewport.width + self._scrollbars.get(viewport.width, 0),
            height=viewport.height,
            screenWidth=viewport.width + self._scrollbars.get(viewport.width, 0),
            screenHeight=viewport.height,
            deviceScaleFactor=self.scale,
            mobile=False,
        )

    async def allow_for_scrollbar(self, width: int) -> None:
        """At the present width, lay the page out as beside a scrollbar, which media queries and `vw` count in."""
        if width:
            self._scrollbars = {self.viewport.width: width}
            window = self.viewport.width + width
            await self.set_css(GUTTER.format(narrower=window - 1, wider=window + 1, width=width), "scrollbar")
            await self.resize(self.viewport)

    async def set_css(self, css: str, layer: str = "patch") -> None:
        """Apply `css` as if appended last, in place of what `layer` held. A content security policy cannot stop it."""
        await self.call_script("capture/set_css", {"layer": layer, "css": css})

    async def screenshot(self, area: Box | None = None) -> Pixels:
        """The viewport, or `area` of the document. Past the fold nothing is stretched or stitched."""
        return await anyio.to_thread.run_sync(decode_own, await self.png(area))

    async def png(self, area: Box | None = None) -> bytes:
        """The file that `screenshot` decodes."""
        options: dict[str, Any] = {"format": "png", "optimizeForSpeed": True}
        if not area and self.viewport.width in self._scrollbars:
            view = (await self.send("Page.getLayoutMetrics"))["cssLayoutViewport"]
            size = {"width": self.viewport.width, "height": self.viewport.height}
            options["clip"] = {"x": view["pageX"], "y": view["pageY"], **size, "scale": 1}
        if area:
            options["clip"] = {**area.model_dump(), "scale": 1}
            options["captureBeyondViewport"] = area.bottom > self.viewport.height
        return base64.b64decode((await self.send("Page.captureScreenshot", **options))["data"])


def _call(module: str, request: Mapping[str, object]) -> str:
    return f"await modules[{module!r}].default({json.dumps(request, default=to_jsonable_python)})"


def _closed_roots(tree: dict[str, Any]) -> Iterator[int]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        waiting += [*node.get("children", ()), *node.get("shadowRoots", ())]
