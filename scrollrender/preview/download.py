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
from scrollrender.output.formats import parse_outputs
from scrollrender.pixels.frame import Frame
from scrollrender.preview.commands import equal_commands
from scrollrender.preview.drafts import CurrentScript, Standing
from scrollrender.preview.job import PreviewJob
from scrollrender.workers.process import (
    Worker,
    WorkerDied,
    ready_workers,
    stop_workers,
    unwinding_on_stop,
)


class DownloadRequest(NamedTuple):
    job: PreviewJob
    text: str
    art_version: str
    preset: str  # It is empty for the film as it is shown.
    file: Path

    @property
    def job_with_preset(self) -> PreviewJob:
        preset = {"preset": self.preset} if self.preset else {}
        return self.job._replace(flags={**self.job.flags, **preset})


class Download:
    """A film that is being rendered into `file`, or that has been."""

    def __init__(self, request: DownloadRequest) -> None:
        self.file, self._request = request.file, request
        self._commands = equal_commands(request.job_with_preset, request.text, request.file.name)
        self._status: dict[str, Any] = {
            "state": "running",
            "done": 0,
            "frames": 0,
            "notices": [],
            "name": request.file.name,
            "preset": request.preset,
            "format": request.file.suffix[1:],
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

    def status_beside(
        self, job: PreviewJob, script: CurrentScript, art_version: str
    ) -> dict[str, Any]:
        """Return the progress, whether it is still of the film on show, and its command if so."""
        made = self._request
        is_current = (job, script.text, art_version) == (made.job, made.text, made.art_version)
        once_saved, unsaved = self._commands
        command = once_saved if script.standing is Standing.SAVED else unsaved
        return self.status() | {
            "is_current": is_current,
            "command": command if is_current else None,
        }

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

    job, text, file = request.job_with_preset, request.text, request.file
    with unwinding_on_stop(), collected_notices() as notices:  # A stop must end ffmpeg too.
        try:
            jobs = open_jobs(
                parse_outputs([file]), lambda kind: job.open(job.sources(text), output_format=kind)
            )
            (written,) = encode_films(jobs, watcher=watch)
            result: dict[str, Any] = {
                "state": "done",
                "bytes": file.stat().st_size,
                "frames": written.frames,  # An animation may have fewer than were drawn.
                "size": written.size,
            }
        except ScrollRenderError as error:
            result = {"state": "failed", "error": str(error).replace(str(file), file.name)}
        pipe.send(result | {"notices": [one.replace(str(file), file.name) for one in notices]})
