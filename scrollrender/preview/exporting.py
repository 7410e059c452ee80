"""An export, in a process of its own so that it can be cancelled and the player keeps its pace."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.encode.films import Frames, encode_film
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices
from scrollrender.messages.shell import command_line, flag_words
from scrollrender.messages.wording import ending
from scrollrender.output.formats import parse_outputs
from scrollrender.pixels.frame import Frame
from scrollrender.preview.job import PreviewJob
from scrollrender.script.beside import is_film


class ExportRequest(NamedTuple):
    job: PreviewJob  # With the chosen preset among its flags.
    text: str
    file: Path


def equal_command(job: PreviewJob, text: str, name: str, *, is_saved: bool) -> str:
    """A film's command reads the file, so it is equal only once that is saved."""
    script: list[object] = ["-p", job.script_file] if is_saved else ["-e", text.strip()]
    words = ["scrollrender", "render", job.file, *([] if is_film(job.file) else script)]
    return command_line([*words, *flag_words(job.flags), "-o", name])


class Export:
    def __init__(self, request: ExportRequest, command: str) -> None:
        self.file = request.file
        self._status: dict[str, Any] = {"state": "running", "done": 0, "frames": 0, "notices": []}
        self._status |= {
            "name": request.file.name,
            "command": command,
            "error": None,
            "bytes": None,
        }
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(request, far_end), daemon=True)
        self._process.start()
        far_end.close()

    def status(self) -> dict[str, Any]:
        try:
            while self._status["state"] == "running" and self._pipe.poll():
                self._status |= self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            how = ending(self._process.exitcode or 0)
            self._status |= {"state": "failed", "error": f"the export {how}."}
        return self._status

    def stop(self) -> None:
        """Cancels it, if it still runs."""
        if self.status()["state"] == "running":
            self._status["state"] = "cancelled"
        self._process.terminate()
        self._process.join(10)
        self._process.kill()
        self._pipe.close()


def _run(request: ExportRequest, pipe: Connection) -> None:
    # Ctrl-C is the server's to hear. Its stop must unwind, so that ffmpeg ends too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    def watch(frames: Frames, count: int) -> Iterator[tuple[int, Frame]]:
        for done, pair in enumerate(frames):
            if done % max(count // 100, 1) == 0:
                pipe.send({"done": done, "frames": count})
            yield pair
        pipe.send({"done": count, "frames": count})

    job, text, file = request
    with suppress(OSError), collected_notices() as notices:  # Nobody listens if the server is gone.
        try:
            encode_film(job.open(job.sources(text)), parse_outputs([file]), watcher=watch)
            result = {"state": "done", "bytes": file.stat().st_size}
        except ScrollRenderError as error:
            result = {"state": "failed", "error": str(error).replace(str(file), file.name)}
        pipe.send(result | {"notices": [one.replace(str(file), file.name) for one in notices]})
