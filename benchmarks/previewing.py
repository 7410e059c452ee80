"""How soon the preview's server has the frame after a seek, an edit and a saved level."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from harness import SCROLLRENDER, heading, target, timed
from levels import DUSK, SAMPLES

PLAYING_WIDTH = 960


class Page:
    """Asks what the page asks."""

    def __init__(self, process: subprocess.Popen) -> None:
        address = urlsplit(process.stdout.readline().strip())
        self._status = Path(f"/proc/{process.pid}/statm")
        self._connection = HTTPConnection(address.netloc)
        self._headers = {"X-Token": address.query.removeprefix("token=")}

    def ask(self, name: str, **body: object) -> bytes:
        method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        self._connection.request(method, f"/api/{name}", data, self._headers)
        return self._connection.getresponse().read()

    def seek(self, number: int, widest: int = 1920) -> None:
        self.ask(f"frame?n={number}&widest={widest}")

    def edit(self, distance: int) -> None:
        text, digest, *_ = json.loads(self.ask("pulse"))["script"].values()
        typed = f"set music ../theme.ogg\nstart 0,76\nright {distance} in 4s ease in-out\n"
        self.ask("script", text=typed, seen=text, digest=digest)
        self.ask("state")
        self.seek(120)

    def save(self, level: Path) -> None:
        before = self.ask("pulse")
        level.write_text(level.read_text() + "\n")
        while self.ask("pulse") == before:
            time.sleep(0.01)
        self.seek(120)

    def megabytes(self) -> float:
        return int(self._status.read_text().split()[1]) * 4096 / 1e6


@contextmanager
def _previewing(level: Path) -> Iterator[Page]:
    command = [*SCROLLRENDER, "preview", level, "--preset", "trailer", "--no-open"]
    with subprocess.Popen(
        command,
        env=os.environ | {"XDG_STATE_HOME": str(level.parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            yield Page(process)
        finally:
            process.terminate()


def _median_ms(work: Callable[[int], None], values: range) -> float:
    return 1000 * statistics.median(timed(lambda one=one: work(one)).seconds for one in values)


def preview(_level: Path, folder: Path) -> None:
    heading("The preview of the parallax sample, with --preset trailer")
    level = shutil.copytree(SAMPLES, folder / "previewed") / DUSK.relative_to(SAMPLES)
    with _previewing(level) as page:
        page.edit(900)
        target(
            "ms for a seek", _median_ms(lambda n: page.seek(n % 240), range(0, 2000, 97)), most=100
        )
        playing = timed(lambda: [page.seek(n, PLAYING_WIDTH) for n in range(0, 240, 2)])
        target("frames a second", 120 / playing.seconds, least=30)
        target("ms for a saved level", _median_ms(lambda _: page.save(level), range(5)), most=1000)
        target("ms for an edit", _median_ms(page.edit, range(800, 820)), most=300)
        if Path("/proc").is_dir():
            before = page.megabytes()
            for distance in range(600, 800):
                page.edit(distance)
            target(
                "memory after 200 more edits, against before", page.megabytes() / before, most=1.1
            )
