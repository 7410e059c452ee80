"""The film that the page's Export panel offers for download.

A worker renders it, so that it can be cancelled and the player keeps its pace.
"""

from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.encode.films import encode_films
from scrollrender.encode.fitting.footage import Frames
from scrollrender.encode.jobs import open_jobs
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices
from scrollrender.messages.shell import command_line, flag_words
from scrollrender.output.formats import parse_outputs
from scrollrender.pixels.frame import Frame
from scrollrender.preview.job import PreviewJob
from scrollrender.script.beside import is_film
from scrollrender.workers.process import (
    Worker,
    WorkerDied,
    ready_workers,
    stop_workers,
    unwinding_on_stop,
)


class DownloadRequest(NamedTuple):
    job: PreviewJob  # Its flags include the chosen preset.
    text: str
    file: Path


def equal_command(job: PreviewJob, text: str, name: str, *, is_saved: bool) -> str:
    """Return the `render` command that makes the same file.

    The command for a film reads the film's file, so it is equal only once that is saved.
    """
    script: list[object] = ["-p", job.script_file] if is_saved else ["-e", text.strip()]
    words = ["scrollrender", "render", job.file, *([] if is_film(job.file) else script)]
    return command_line([*words, *flag_words(job.flags), "-o", name])


class Download:
    """A film that is being rendered into `file`, or that has been."""

    def __init__(self, request: DownloadRequest, command: str) -> None:
        self.file = request.file
        self._status: dict[str, Any] = {
            "state": "running",
            "done": 0,
            "frames": 0,
            "notices": [],
            "name": request.file.name,
            "command": command,
            "error": None,
            "bytes": None,
        }
        self._worker = Worker(_render, request)

    def status(self) -> dict[str, Any]:
        """Return the latest progress, as the page shows it."""
        try:
            while self._status["state"] == "running" and ready_workers([self._worker], timeout=0):
                self._status |= self._worker.receive()
        except WorkerDied as death:
            self._status |= {"state": "failed", "error": f"the export {death.how}."}
        return self._status

    def stop(self) -> None:
        """Stop the worker. A download that is not finished counts as cancelled."""
        if self.status()["state"] == "running":
            self._status["state"] = "cancelled"
        stop_workers([self._worker])


def _render(pipe: Connection, request: DownloadRequest) -> None:
    """In a worker, render the film, and send each change of its status."""

    def watch(frames: Frames, count: int) -> Iterator[tuple[int, Frame]]:
        for done, pair in enumerate(frames):
            if done % max(count // 100, 1) == 0:
                pipe.send({"done": done, "frames": count})
            yield pair
        pipe.send({"done": count, "frames": count})

    job, text, file = request
    with unwinding_on_stop(), collected_notices() as notices:  # A stop must end ffmpeg too.
        try:
            jobs = open_jobs(
                parse_outputs([file]), lambda kind: job.open(job.sources(text), output_format=kind)
            )
            encode_films(jobs, watcher=watch)
            result = {"state": "done", "bytes": file.stat().st_size}
        except ScrollRenderError as error:
            result = {"state": "failed", "error": str(error).replace(str(file), file.name)}
        pipe.send(result | {"notices": [one.replace(str(file), file.name) for one in notices]})
