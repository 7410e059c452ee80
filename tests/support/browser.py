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
# A video's own controls are slow to build, and their spinner never rests. The other four settings
# give the browser a mouse, as the list of Playwright's that this one replaces does.
BLINK_SETTINGS = (
    "mediaControlsEnabled=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
)

needs_browser = pytest.mark.skipif(not BROWSER, reason="no browser is installed")


@contextmanager
def launched_browser():
    from playwright.sync_api import sync_playwright

    features = ",".join(FEATURES_OFF.split())
    arguments = f"{OFFLINE} {LEAN} --disable-features={features} --blink-settings={BLINK_SETTINGS}"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=arguments.split())
