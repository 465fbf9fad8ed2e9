"""A page that is open in the browser: run our scripts in it, restyle it, photograph it."""

import base64
import json
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, Literal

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
PROBE_SECONDS = 1.5
HUGE_SHEET_BYTES = 3 * 10**6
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
        self.served: dict[str, str] = {}
        """SHA-256 by name, of the workspace's files that we gave it."""
        self.withheld: dict[str, str] = {}
        """By name, why it did not get a file that it asked for."""
        self.hidden_banners: list[Box] = []
        self.first_bytes: Callable[[str, int], Awaitable[bytes | None]] | None = None
        """Asks for the start of a file again, with the page's cookies."""
        self.has_chosen_faces = False
        """Its faces were picked for its comp from all that are at hand, so no other is worth trying."""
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
        raise await self.unresponsive()

    async def state(self) -> Literal["idle", "scripting", "busy"]:
        """Busy is with styles, layout or paint. DevTools interrupts a script to give metrics, but not those."""

        async def answers(method: str) -> bool:
            with anyio.move_on_after(PROBE_SECONDS):
                await self.cdp.send(method)
                return True
            return False

        if not await answers("Performance.getMetrics"):
            return "busy"
        return "idle" if await answers("Page.getFrameTree") else "scripting"

    async def unresponsive(self) -> MakereadyError:
        # Over a huge stylesheet, the script that runs so long is ours.
        is_stuck = await self.state() == "scripting" and not self._huge_sheet()
        why = "Look for a script that never returns" if is_stuck else self.why_busy()
        return MakereadyError(f"{self.target.label} stopped responding. {why}.")

    def why_busy(self) -> str:
        if huge := self._huge_sheet():
            return f"The browser is busy with {huge}: remove its unused rules, or measure a production build"
        return "The browser is busy with its styles or layout, or the machine is overloaded: call again"

    def _huge_sheet(self) -> str | None:
        for url, response in self.events.responses.items():
            size = response.headers.get("content-length", "")
            if response.request.resource_type == "stylesheet" and size.isdecimal() and int(size) > HUGE_SHEET_BYTES:
                return f"the {int(size) / 10**6:.0f} MB stylesheet {quoted(self.target.shown(url), 120)}"
        return None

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

    async def screenshot(self, area: Box | None = None, factor: float = 1) -> Pixels:
        """The viewport, or `area` of the document times `factor`. Past the fold nothing is stretched or stitched."""
        return await anyio.to_thread.run_sync(decode_own, await self.png(area, factor))

    async def png(self, area: Box | None = None, factor: float = 1) -> bytes:
        """The file that `screenshot` decodes."""
        options: dict[str, Any] = {"format": "png", "optimizeForSpeed": True}
        if not area and self.viewport.width in self._scrollbars:
            view = (await self.send("Page.getLayoutMetrics"))["cssLayoutViewport"]
            size = {"width": self.viewport.width, "height": self.viewport.height}
            options["clip"] = {"x": view["pageX"], "y": view["pageY"], **size, "scale": 1}
        if area:
            options["clip"] = await self.clip(area, factor)
            options["captureBeyondViewport"] = area.bottom > self.viewport.height
        return base64.b64decode((await self.send("Page.captureScreenshot", **options))["data"])

    async def document_height(self) -> int:
        return int((await self.send("Page.getLayoutMetrics"))["cssContentSize"]["height"])

    async def clip(self, area: Box, scale: float = 1) -> dict[str, float]:
        """DevTools counts from the left end of what overflows, which on a right-to-left page is left of x = 0."""
        metrics = await self.send("Page.getLayoutMetrics")
        overflow = round(metrics["cssLayoutViewport"]["pageX"] - metrics["cssVisualViewport"]["pageX"])
        return {**area.moved(overflow, 0).model_dump(), "scale": scale}


def _call(module: str, request: Mapping[str, object]) -> str:
    return f"await modules[{module!r}].default({json.dumps(request, default=to_jsonable_python)})"


def _closed_roots(tree: dict[str, Any]) -> Iterator[int]:
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if node.get("shadowRootType") == "closed":
            yield node["backendNodeId"]
        waiting += [*node.get("children", ()), *node.get("shadowRoots", ())]
