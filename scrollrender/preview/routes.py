"""What the page can ask of the server. docs/preview.md lists it."""

import asyncio
import json
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.output.formats import FORMATS
from scrollrender.preview.document import ChangedElsewhere, read_saved, save_script
from scrollrender.preview.download import Download, DownloadRequest, equal_command
from scrollrender.preview.editing import centre_words, name_words, with_move, with_stop_moved
from scrollrender.preview.job import PreviewJob
from scrollrender.preview.session import Session
from scrollrender.script.beside import is_film
from scrollrender.settings.options import PRESETS

Answer = TypeVar("Answer")

MOVING_FORMATS = [name for name, one in FORMATS.items() if one.moves]


def _json(value: object, status: int = 200) -> Response:
    """Return a JSON response in ASCII, since a file's name may not be valid Unicode."""
    return Response(json.dumps(value), status, media_type="application/json")


async def _fields(request: Request, **kinds: Callable[[Any], Any]) -> dict[str, Any]:
    try:
        given = await request.json() if request.method == "POST" else request.query_params
        return {name: kind(given[name]) for name, kind in kinds.items()}
    except (ValueError, TypeError, KeyError, OverflowError, ClientDisconnect) as error:
        raise UsageError(f"this request needs {', '.join(kinds)}.") from error


class PreviewRoutes:
    def __init__(self, job: PreviewJob, text: str, download_folder: Path) -> None:
        self._job, self._text, self._download_folder = job, text, download_folder
        self.session = Session(job, text)
        self._renderer = ThreadPoolExecutor(1)
        self._download: Download | None = None
        self._stopping = asyncio.Lock()  # Two threads must not wait for one worker.

    def app(self) -> Starlette:
        reads = (
            self.start,
            self.state,
            self.pulse,
            self.saved,
            self.frame,
            self.map,
            self.download,
        )
        writes = (self.script, self.add, self.drag, self.save, self.cancel)
        routes = [
            *(Route(f"/api/{one.__name__}", one) for one in reads),
            *(Route(f"/api/{one.__name__}", one, methods=["POST"]) for one in writes),
            Route("/api/export", self.start_download, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return Starlette(routes=routes, exception_handlers={ScrollRenderError: self._refusal})

    async def in_turn(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """Run `work` in the session's one thread, after the calls that are already waiting."""
        return await asyncio.get_running_loop().run_in_executor(self._renderer, work, *arguments)

    def close(self) -> None:
        if self._download:
            self._download.stop()
        self._renderer.shutdown(wait=False, cancel_futures=True)

    async def _refusal(self, _request: Request, error: Exception) -> Response:
        return _json({"error": str(error)}, 409 if isinstance(error, ChangedElsewhere) else 400)

    async def start(self, _request: Request) -> Response:
        job, saved = self._job, read_saved(self._job.script_file)
        return _json(
            {
                "name": job.file.name,
                "script_name": job.script_file.name,
                "is_film": is_film(job.file),
                "id": os.path.realpath(job.script_file),
                "text": self._text if saved.text is None else saved.text,
                "digest": saved.digest,
                "presets": list(PRESETS),
                "formats": MOVING_FORMATS,
            }
        )

    async def state(self, _request: Request) -> Response:
        return _json(await self.in_turn(lambda: self.session.state))

    async def pulse(self, _request: Request) -> Response:
        """Answer the page's regular question of what has changed."""
        digest, unreadable = None, None
        try:
            digest = read_saved(self._job.script_file).digest
        except ScrollRenderError as error:
            unreadable = f"{error} Until then, the preview does not write to that file."
        return _json(
            {
                "version": self.session.state.get("version"),
                "digest": digest,
                "unreadable": unreadable,
                "export": self._download and self._download.status(),
            }
        )

    async def saved(self, _request: Request) -> Response:
        return _json(read_saved(self._job.script_file)._asdict())

    async def frame(self, request: Request) -> Response:
        asked = await _fields(request, n=int, widest=int)
        frame, shot, view = await self.in_turn(self.session.frame, asked["n"], asked["widest"])
        rows, columns = frame.pixels.shape
        facts = {"columns": columns, "rows": rows, "scale": frame.scale, "size": frame.size}
        header = json.dumps(facts | {"shot": shot, "view": view})
        return Response(
            frame.pixels.tobytes(),
            headers={"X-Frame": header},
            media_type="application/octet-stream",
        )

    async def map(self, request: Request) -> Response:
        asked = await _fields(request, shot=int)
        return Response(
            await self.in_turn(self.session.map_png, asked["shot"]), media_type="image/png"
        )

    async def script(self, request: Request) -> Response:
        asked = await _fields(request, text=str)
        return _json(await self.in_turn(self.session.show, asked["text"]))

    async def add(self, request: Request) -> Response:
        asked = await _fields(request, text=str, shot=int, x=_coordinate, y=_coordinate, place=str)
        return _json({"text": with_move(asked["text"], max(asked["shot"], 0), _target(asked))})

    async def drag(self, request: Request) -> Response:
        asked = await _fields(
            request, text=str, line=int, column=int, x=_coordinate, y=_coordinate, place=str
        )
        return _json(
            {"text": with_stop_moved(asked["text"], asked["line"], asked["column"], _target(asked))}
        )

    async def save(self, request: Request) -> Response:
        asked = await _fields(request, text=str, digest=str)
        return _json(save_script(self._job.script_file, asked["text"], asked["digest"])._asdict())

    async def start_download(self, request: Request) -> Response:
        """Start rendering the film that the page's Export panel asks for."""
        asked = await _fields(request, text=str, preset=str, format=str)
        text, preset, ending = asked["text"], asked["preset"], asked["format"]
        if ending not in MOVING_FORMATS or preset not in ("", *PRESETS):
            raise UsageError("there is no such preset or format.")
        await self.cancel(request)
        job = self._job
        if preset:
            job = job._replace(flags={**job.flags, "preset": preset})
        name = f"{job.file.stem}.{ending}"
        is_saved = False
        with suppress(ScrollRenderError):  # The page's text can be exported without its file.
            is_saved = read_saved(job.script_file).text == text
        command = equal_command(job, text, name, is_saved=is_saved)
        self._download = Download(DownloadRequest(job, text, self._download_folder / name), command)
        return _json(self._download.status())

    async def cancel(self, _request: Request) -> Response:
        async with self._stopping:
            if self._download:
                await asyncio.to_thread(self._download.stop)
        return _json(self._download and self._download.status())

    async def download(self, _request: Request) -> Response:
        if not (self._download and self._download.status()["state"] == "done"):
            raise UsageError("no export is finished.")
        return FileResponse(self._download.file, filename=self._download.file.name)


def _coordinate(value: Any) -> int:
    return round(float(value))


def _target(asked: Mapping[str, Any]) -> str:
    return (asked["place"] and name_words(asked["place"])) or centre_words(asked["x"], asked["y"])
