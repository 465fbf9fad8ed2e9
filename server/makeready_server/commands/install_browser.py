"""makeready install-browser"""

import typer


def install_browser() -> None:
    """Find a browser, or install Chromium."""
    from makeready.browser.locate import ensure_browser

    typer.echo(f"Browser: {ensure_browser(typer.echo)}")
