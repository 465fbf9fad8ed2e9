"""What every call works with: a workspace and a warm browser."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import ParamSpec, Self, TypeVar

import anyio

from makeready.browser.capture import RenderOptions, open_page
from makeready.browser.page import LivePage
from makeready.browser.pool import BrowserPool
from makeready.browser.target import parse_target
from makeready.models.base import CaptureArguments
from makeready.models.geometry import Viewport
from makeready.store.workspace import Workspace

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


async def off_loop(work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
    """Run pixel work, OCR or file writes in a thread, so that the server keeps answering."""
    return await anyio.to_thread.run_sync(partial(work, *args, **kwargs))


def ahead(work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Awaitable[Answer]:
    """Like `off_loop`, but under way at once, beside whatever is done before its answer is awaited."""
    running = asyncio.get_running_loop().run_in_executor(None, partial(work, *args, **kwargs))
    # Its error is of no interest if another has ended the call first.
    running.add_done_callback(lambda done: done.cancelled() or done.exception())
    return running


class Engine:
    """Use as `async with Engine(folder) as engine`. The browser starts on first need and closes on exit."""

    def __init__(
        self,
        workspace: str | Path | None = None,
        *,
        allow: Iterable[str | Path] = (),
        browser_endpoint: str | None = None,
        max_captures: int | None = None,
        only_hosts: Iterable[str] = (),
    ) -> None:
        self.workspace = Workspace(workspace, allow)
        self.browser = BrowserPool(browser_endpoint, max_captures, only_hosts)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.browser.close()

    @asynccontextmanager
    async def render(
        self, target: str, viewport: Viewport, capture: CaptureArguments, *, scale: float = 1, beside: bool = False
    ) -> AsyncIterator[LivePage]:
        """`target`, loaded and settled in a throwaway context. Its motion runs until `still` is taken.

        It is never drawn below 1x, where borders swell and type is laid out otherwise: reduce its picture instead.
        """
        state = self.workspace.input_file(capture.storage_state, "storage_state") if capture.storage_state else None
        options = RenderOptions(viewport, capture, max(1, scale), state, beside)
        async with open_page(self.browser, parse_target(target, self.workspace), options) as page:
            yield page
