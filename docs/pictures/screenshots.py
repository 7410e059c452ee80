"""Takes the manual's screenshots: screenshots.py tiled LEVEL OUT | preview LEVEL OUT FRAME."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time

from PIL import ImageGrab
from playwright.sync_api import sync_playwright

# Where these are in Tiled 1.8, on a screen of 1280x600.
CLOSE_PROJECT, PLACES_LAYER = ("251", "31"), ("1090", "145")


def tiled(level: str, out: str) -> None:
    """Needs an X display of its own, such as xvfb-run gives."""
    with tempfile.TemporaryDirectory() as home:
        fresh = os.environ | {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        with subprocess.Popen(["tiled", level], env=fresh, stderr=subprocess.DEVNULL) as editor:
            try:
                find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "level.tmx"]
                fill = ["windowmove", "0", "0", "windowsize", "100%", "100%"]
                subprocess.run([*find, *fill], check=True, timeout=60)
                for x, y in (CLOSE_PROJECT, PLACES_LAYER):
                    time.sleep(2)  # Nothing tells when it has drawn itself again.
                    subprocess.run(["xdotool", "mousemove", x, y, "click", "1"], check=True)
                subprocess.run(["xdotool", "key", "ctrl+slash"], check=True)  # Fit Map in View.
                time.sleep(2)
                ImageGrab.grab().save(out)
            finally:
                editor.terminate()


def preview(level: str, out: str, frame: str) -> None:
    command = [sys.executable, "-m", "scrollrender", "preview", level, "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            address = next(url[0] for line in server.stdout if (url := re.search(r"http\S+", line)))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": 920})
                page.goto(address)
                page.wait_for_selector("#picture:visible")
                for key in ["Home", *["ArrowRight"] * int(frame)]:
                    page.keyboard.press(key)
                page.wait_for_timeout(2000)
                page.screenshot(path=out)
        finally:
            server.terminate()


if __name__ == "__main__":
    {"tiled": tiled, "preview": preview}[sys.argv[1]](*sys.argv[2:])
