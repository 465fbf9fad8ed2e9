"""makeready install-browser"""

import typer


def install_browser() -> None:
    """Find a Chrome, Chromium or Edge, and install Chromium if there is none."""
    from makeready.browser.locate import ensure_browser

    typer.echo(f"Browser: {ensure_browser(typer.echo)}")
