"""Which sheets, rules and attributes style an element, and where each stands in the text that was served."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any, Self

from playwright.async_api import Error

from makeready.browser.page import LivePage
from makeready.browser.script import Handle, page_script
from makeready.css.properties import is_custom

Position = tuple[int, int]
"""Line and UTF-16 column, from 0."""


@dataclass(eq=False)
class Sheet:
    url: str
    """Empty for a style element or a constructed sheet."""
    text: str
    first_line: int
    map_url: str
    constructed: bool
    owner: dict[str, str] | None
    """The attributes of its link or style element. None if it was imported or constructed."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def offset(self, position: Position) -> int:
        line, column = position
        start = self._line_starts[line]
        units = self.text[start : start + column].encode("utf-16-le", "surrogatepass")[: 2 * column]
        return start + len(units.decode("utf-16-le", "surrogatepass"))


@dataclass(frozen=True)
class ServedDeclaration:
    name: str
    value: str
    important: bool
    position: Position | None


@dataclass(frozen=True)
class ServedRule:
    sheet: Sheet
    selectors: list[str]
    """Outermost first: more than one for a nested rule."""
    conditions: list[str]
    """Its media and container queries."""
    declarations: list[ServedDeclaration]
    body: Position | None
    inherited: bool


@page_script("source/element")
async def _find_element(page: LivePage, element: int) -> Handle:
    """By its place in a snapshot's `markup`."""


@dataclass
class Provenance:
    """Has a DevTools session of its own, since sheets are announced only to one that has just enabled CSS.

    The session is left open: closing one resets the page's emulated color scheme.
    """

    page: LivePage
    _inspector: LivePage
    _document: int = 0
    _headers: dict[str, dict[str, Any]] = field(default_factory=dict)
    _sheets: dict[str, Sheet] = field(default_factory=dict)
    _matched: dict[int, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    async def of(cls, page: LivePage) -> Self:
        session = await page.page.context.new_cdp_session(page.page)
        self = cls(page, LivePage(page.page, session, page.target, page.capture))
        session.on("CSS.styleSheetAdded", self._announced)
        self._document = (await self._inspector.send("DOM.getDocument", depth=0))["root"]["nodeId"]
        await self._inspector.send("CSS.enable")
        return self

    def _announced(self, event: dict[str, Any]) -> None:
        self._headers[event["header"]["styleSheetId"]] = event["header"]

    async def sheets(self) -> list[Sheet]:
        """Those of the document's link and style elements, in its order."""
        owners = {header["ownerNode"]: key for key, header in self._headers.items() if "ownerNode" in header}
        pushed = await self._inspector.send("DOM.pushNodesByBackendIdsToFrontend", backendNodeIds=list(owners))
        keys = dict(zip(pushed["nodeIds"], owners.values(), strict=True))
        ordered = await self._inspector.send("DOM.querySelectorAll", nodeId=self._document, selector="link, style")
        return await asyncio.gather(*(self._sheet(keys[node]) for node in ordered["nodeIds"] if node in keys))

    async def script_maps(self) -> dict[str, str]:
        """The source map that each script names, by the script's URL."""
        maps: dict[str, str] = {}

        def parsed(event: dict[str, Any]) -> None:
            maps[event["url"]] = event.get("sourceMapURL", "")

        self._inspector.cdp.on("Debugger.scriptParsed", parsed)
        await self._inspector.send("Debugger.setSkipAllPauses", skip=True)
        await self._inspector.send("Debugger.enable")
        await self._inspector.send("Debugger.disable")
        return maps

    async def rules(self, element: int, pseudo: str) -> list[ServedRule]:
        """Strongest first, leaving `!important` aside: those of an element, then its ancestors'."""
        handle = await _find_element(self.page, element)
        node = (await self.page.send("DOM.describeNode", objectId=handle))["node"]["backendNodeId"]
        if node not in self._matched:
            try:
                pushed = await self._inspector.send("DOM.pushNodesByBackendIdsToFrontend", backendNodeIds=[node])
                self._matched[node] = await self._inspector.send(
                    "CSS.getMatchedStylesForNode", nodeId=pushed["nodeIds"][0]
                )
            except Error:
                return []  # The page has replaced the element since.
        return [
            _served(rule, await self._sheet(rule["styleSheetId"]), inherited)
            for rule, inherited in _strongest_first(self._matched[node], pseudo)
            if rule["origin"] == "regular" and rule.get("styleSheetId") in self._headers
        ]

    async def _sheet(self, key: str) -> Sheet:
        if key not in self._sheets:
            header, owner, text = self._headers[key], None, ""
            try:
                text = (await self._inspector.send("CSS.getStyleSheetText", styleSheetId=key))["text"]
                if "ownerNode" in header:
                    node = await self._inspector.send("DOM.describeNode", backendNodeId=header["ownerNode"])
                    pairs = node["node"].get("attributes", [])
                    owner = dict(zip(pairs[::2], pairs[1::2], strict=True))
            except Error:
                pass  # The page has removed the sheet since.
            linked = not (header["isInline"] or header["isConstructed"] or header.get("hasSourceURL"))
            self._sheets[key] = Sheet(
                url=header["sourceURL"] if linked and (owner is None or "href" in owner) else "",
                text=text,
                first_line=int(header["startLine"]),
                map_url=header.get("sourceMapURL", ""),
                constructed=header["isConstructed"],
                owner=owner,
            )
        return self._sheets[key]


def _strongest_first(matched: dict[str, Any], pseudo: str) -> Iterator[tuple[dict[str, Any], bool]]:
    parts = [each["matches"] for each in matched.get("pseudoElements", []) if each["pseudoType"] == pseudo.lstrip(":")]
    own = [[match for part in parts for match in part]] if pseudo else []
    levels = [*own, matched["matchedCSSRules"], *(each["matchedCSSRules"] for each in matched.get("inherited", []))]
    for depth, matches in enumerate(levels):
        for match in reversed(matches):
            yield match["rule"], depth > 0


def _served(rule: dict[str, Any], sheet: Sheet, inherited: bool) -> ServedRule:
    listed = rule["style"]["cssProperties"]
    # Those without a range repeat the written ones as longhands, unless a script made the rule.
    written = [each for each in listed if "range" in each] or listed
    declarations = [
        ServedDeclaration(
            each["name"] if is_custom(each["name"]) else each["name"].lower(),
            each["value"].removesuffix("!important").strip(),
            each.get("important", False),
            _start(each),
        )
        for each in written
        if each.get("parsedOk", True) and not each.get("disabled")
    ]
    # Declarations in a nested at-rule are listed under their parent's selector once more.
    selectors = [
        each for each, _ in groupby([*reversed(rule.get("nestingSelectors", [])), rule["selectorList"]["text"]])
    ]
    kinds = {"media": "@media", "containerQueries": "@container"}
    conditions = [f"{name} {each['text']}" for kind, name in kinds.items() for each in rule.get(kind, [])]
    return ServedRule(
        sheet, [each for each in selectors if each], conditions, declarations, _start(rule["style"]), inherited
    )


def _start(part: dict[str, Any]) -> Position | None:
    return (part["range"]["startLine"], part["range"]["startColumn"]) if "range" in part else None
