"""Start a Chromium that asks for nothing but the page, or reach one that runs elsewhere."""

import json
import logging
from pathlib import Path

import anyio
from playwright.async_api import Browser, Error, Playwright

from makeready.browser.addresses import AddressPolicy
from makeready.browser.endpoint import Endpoint
from makeready.browser.locate import did_not_start, installed_browser, no_browser
from makeready.browser.target import LOCAL_HOST
from makeready.errors import MakereadyError
from makeready.system import is_root

CONNECT_SECONDS = 30
# A name of its own, so that an allowlist's host rules can let the browser reach the relay and no other local port.
RELAY_HOST = "relay.makeready.invalid"
# Browsers refuse port 1 before they open a socket.
NOWHERE = "http://localhost:1/"
# Each context is a window, and Chrome would start two renderers to preload that window's address bar.
_WINDOW_FEATURES = "PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats those that keep a capture quiet and exact.
_NOISY_FEATURES = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning,Translate,msForceBrowserSignIn"
)
FLAGS = (
    f"--disable-features={_WINDOW_FEATURES},{_NOISY_FEATURES}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
    # These services ignore the flags above. Autofill would describe each of the page's forms to its maker.
    f"--autofill-server-url={NOWHERE}",
    f"--component-updater=url-source={NOWHERE}",
    f"--gaia-url={NOWHERE}",
    f"--gcm-checkin-url={NOWHERE}",
    "--allow-insecure-localhost",
    # A mouse, as Playwright sets it, and animated images held on their first frame.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,"
    "imageAnimationPolicy=2",
)
# With popups allowed, a page that opens copies of itself outruns our closing them.
UNWANTED_FLAGS = ["--disable-popup-blocking"]
# As Chromium says it, and as Playwright rewords it. Containers and Ubuntu's AppArmor deny what the sandbox needs.
NO_SANDBOX_SIGNS = ("No usable sandbox", "sandboxing failed", "Failed to move to new namespace", "SUID sandbox helper")
CONNECT_MENDS = {
    "ECONNREFUSED": "nothing is listening there. Start it, or correct the port",
    "version mismatch": "it runs another version of Playwright. Run the one that `pip show playwright` names here",
    "Executable doesn't exist": "it has no Chromium. Run `playwright install chromium` there",
}
UNKNOWN_ENDPOINT = "check its address and key. ws:// means a Playwright server; for CDP, write http:// or cdp+ws://"
logger = logging.getLogger(__name__)


def flags_for(policy: AddressPolicy, relay_port: int | None = None) -> list[str]:
    # We answer for workspace pages ourselves, so whatever listens on port 80 must not hear of them.
    rules = [f"MAP {LOCAL_HOST} ~NOTFOUND", f"MAP {RELAY_HOST} 127.0.0.1", *policy.resolver_rules()]
    # Chromium itself keeps loopback off a proxy, so a dev server is reached directly.
    proxy = [f"--proxy-server=socks5://{RELAY_HOST}:{relay_port}"] if relay_port else []
    return [*FLAGS, f"--host-resolver-rules={', '.join(rules)}", *proxy]


async def launch(playwright: Playwright, flags: list[str]) -> tuple[Browser, bool]:
    """The browser, and whether it has its sandbox."""
    program = await anyio.to_thread.run_sync(installed_browser) or playwright.chromium.executable_path
    if not Path(program).exists():
        raise no_browser()

    async def start(sandbox: bool) -> tuple[Browser, bool]:
        return await playwright.chromium.launch(
            executable_path=program, args=flags, ignore_default_args=UNWANTED_FLAGS, chromium_sandbox=sandbox
        ), sandbox

    try:
        try:
            # Chromium refuses to sandbox itself as root.
            return await start(not is_root())
        except Error as error:
            if is_root() or not any(sign in error.message for sign in NO_SANDBOX_SIGNS):
                raise
        logger.warning("This system does not allow Chromium's sandbox, so pages are rendered without it.")
        return await start(False)
    except Error as error:
        raise did_not_start(program, error.message) from error


async def connect(playwright: Playwright, endpoint: Endpoint) -> Browser:
    # It reaches this machine through a proxy, whose address an allowlist's host rules would refuse.
    flags = flags_for(AddressPolicy())
    try:
        if endpoint.is_cdp:
            return await playwright.chromium.connect_over_cdp(endpoint.url, timeout=CONNECT_SECONDS * 1000)
        return await playwright.chromium.connect(
            endpoint.url,
            timeout=CONNECT_SECONDS * 1000,
            headers={"x-playwright-launch-options": json.dumps({"args": flags, "ignoreDefaultArgs": UNWANTED_FLAGS})},
            # So that localhost in a target is still this machine, with its dev server.
            expose_network="<loopback>",
        )
    except Error as error:
        # Playwright's message repeats the URL, whose path or query is often the key to the grid.
        mend = next((mend for sign, mend in CONNECT_MENDS.items() if sign in error.message), UNKNOWN_ENDPOINT)
        raise MakereadyError(f"Cannot use the browser at {endpoint.label}: {mend}.") from None
