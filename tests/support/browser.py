"""A real browser that stays offline and starts few processes."""

import shutil
from contextlib import contextmanager

import pytest

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
OFFLINE = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
LEAN = "--disable-software-rasterizer --disable-site-isolation-trials"
FEATURES_OFF = (
    # Each window would start processes for an address bar that nobody sees, and one in reserve.
    "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIReloadButton InitialWebUI "
    "PreloadTopChromeWebUI SpareRendererForSitePerProcess RenderDocument "
    # This list replaces Playwright's own, which keeps the browser steady and offline with these.
    "AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose PaintHolding "
    "HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter OptimizationHints "
    "NetworkTimeServiceQuerying AimEnabled PreconnectToSearch"
)

needs_browser = pytest.mark.skipif(not BROWSER, reason="no browser is installed")


@contextmanager
def launched_browser():
    from playwright.sync_api import sync_playwright

    features = ",".join(FEATURES_OFF.split())
    arguments = [*OFFLINE.split(), *LEAN.split(), f"--disable-features={features}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=arguments)
