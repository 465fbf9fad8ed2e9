"""makeready doctor"""

import tempfile
from collections.abc import Callable
from pathlib import Path

import anyio
import typer

from makeready.errors import MakereadyError
from makeready.store.workspace import Workspace
from makeready_server.commands.options import EXIT_ERROR, BrowserEndpointOption, WorkspaceOption

SAMPLE = "Proof sheet 2468"


def doctor(workspace: WorkspaceOption = None, browser_endpoint: BrowserEndpointOption = None) -> None:
    """Check the workspace, the browser, fonts and OCR. Exits with 1 if one fails."""
    checks: dict[str, Callable[[], str]] = {
        "workspace": lambda: _workspace(workspace),
        "browser": lambda: anyio.run(_browser, browser_endpoint),
        "fonts": _fonts,
        "ocr": _ocr,
    }
    has_failed = False
    for name, check in checks.items():
        try:
            typer.echo(f"ok      {name}: {check()}")
        except (MakereadyError, OSError, ImportError) as error:
            typer.echo(f"FAILED  {name}: {error}")
            has_failed = True
    if has_failed:
        raise typer.Exit(EXIT_ERROR)


def _workspace(folder: Path | None) -> str:
    from makeready.store.evidence import session_names
    from makeready.store.files import unwritable
    from makeready.store.session import state_path

    workspace = Workspace(folder)
    state = state_path(workspace)
    place = state if state.exists() else workspace.root
    try:
        tempfile.TemporaryFile(dir=place).close()
    except OSError as error:
        raise unwritable(place, error) from error
    return f"{workspace.root} is writable; sessions: {', '.join(session_names(workspace)) or 'none yet'}"


async def _browser(endpoint: str | None) -> str:
    from makeready.engine import Engine
    from makeready.models.base import CaptureArguments
    from makeready.models.geometry import Viewport

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "index.html").write_text(f"<!doctype html><h1>{SAMPLE}</h1>")
        async with (
            Engine(folder, browser_endpoint=endpoint) as engine,
            engine.render("index.html", Viewport(400, 100), CaptureArguments()) as page,
        ):
            pixels, about = await page.screenshot(), await page.send("Browser.getVersion")
    if pixels.min() == pixels.max():
        raise MakereadyError(f"{about['product']} draws no text. Install fonts where it runs.")
    sandbox = {True: ", in its sandbox", False: ", with no sandbox", None: ""}[engine.browser.is_sandboxed]
    return f"{about['product']} renders a page{sandbox}"


def _fonts() -> str:
    from makeready.comp.fonts import system_families

    if not (families := system_families()):
        raise MakereadyError(
            "The system has no Latin font. Install some (on Debian: apt-get install fonts-liberation)."
        )
    return f"{len(families)} system families, such as {', '.join(families[:3])}"


def _ocr() -> str:
    import numpy as np
    from PIL import Image, ImageDraw

    from makeready.comp.ocr import read_characters

    sample = Image.new("RGB", (400, 100), "white")
    ImageDraw.Draw(sample).text((20, 30), SAMPLE, fill="black", font_size=32)
    read = "".join(each.text for line in read_characters(np.asarray(sample), 1) for each in line.characters)
    if read != SAMPLE.replace(" ", ""):
        raise MakereadyError(f"It read {read!r} for {SAMPLE!r}. Reinstall rapidocr and onnxruntime.")
    return "reads a sample line correctly"
