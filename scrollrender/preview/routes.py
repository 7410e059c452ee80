"""What the page can ask of the server."""

import asyncio
import json
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from scrollrender.film.model import Film
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.wording import byte_size
from scrollrender.output.formats import FORMATS
from scrollrender.preview.desks import Desk, Desks
from scrollrender.preview.document import ChangedElsewhere, read_saved
from scrollrender.preview.download import Download, DownloadRequest
from scrollrender.preview.drafts import Draft
from scrollrender.preview.editing import MapPoint, with_move, with_stop_moved, with_walk
from scrollrender.preview.job import refuse_other_level
from scrollrender.preview.listening import sound_wav
from scrollrender.preview.picking import picks
from scrollrender.preview.switches import check_switched, with_layer_switched
from scrollrender.script.beside import WHOLE_WORLD
from scrollrender.settings.presets import PRESETS, usual_ending

Answer = TypeVar("Answer")

MOVING_FORMATS = [name for name, one in FORMATS.items() if one.moves]
POINT_FIELDS: dict[str, Callable[[Any], Any]] = {"x": round, "y": round, "place": str}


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
    """Each request is about the level that its `pick` names, and by default the first."""

    def __init__(self, desks: Desks, download_folder: Path) -> None:
        self._desks, self._download_folder = desks, download_folder
        self._renderer = ThreadPoolExecutor(1)
        self._download: Download | None = None
        self._stopping = asyncio.Lock()  # Two threads must not wait for one worker.

    def app(self) -> Starlette:
        reads = (self.start, self.levels, self.pulse, self.state, self.saved)
        media = (self.frame, self.map, self.sound, self.download)
        edits = (self.script, self.save, self.revert, self.add, self.drag, self.switch)
        routes = [
            *(Route(f"/api/{one.__name__}", one) for one in (*reads, *media)),
            *(
                Route(f"/api/{one.__name__}", one, methods=["POST"])
                for one in (*edits, self.export, self.cancel)
            ),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return Starlette(routes=routes, exception_handlers={ScrollRenderError: self._refusal})

    async def in_turn(self, work: Callable[..., Answer], *arguments: object) -> Answer:
        """Run `work` in the sessions' one thread, after the calls that are already waiting."""
        return await asyncio.get_running_loop().run_in_executor(self._renderer, work, *arguments)

    def close(self) -> None:
        if self._download:
            self._download.stop()
        self._renderer.shutdown(wait=False, cancel_futures=True)

    async def start(self, request: Request) -> Response:
        job = self._desk(request).job
        return _json(
            {
                "name": job.file.name,
                "pick": job.pick,
                "script_name": job.script_file.name,
                "presets": [_preset(name) for name in PRESETS],
                "formats": [
                    {"name": name, "holds_alpha": FORMATS[name].holds_alpha}
                    for name in MOVING_FORMATS
                ],
            }
        )

    async def levels(self, _request: Request) -> Response:
        names = await asyncio.to_thread(picks, self._desks.first)
        return _json(
            [{"pick": one, "label": "Whole world" if one == WHOLE_WORLD else one} for one in names]
        )

    async def pulse(self, request: Request) -> Response:
        """Answer the page's regular question of what has changed. Every edit answers so too."""
        job, edited, session = self._desk(request)
        script, download = edited.current(), self._download
        return _json(
            {
                "script": script._asdict(),
                "version": session.state.get("version") if session.text == script.text else None,
                "export": download and download.status_beside(job, script, session.art_version),
            }
        )

    async def state(self, request: Request) -> Response:
        desk = self._desk(request)
        return _json(await self.in_turn(desk.session.show, desk.script.current().text))

    async def saved(self, request: Request) -> Response:
        return _json(read_saved(self._desk(request).job.script_file)._asdict())

    async def frame(self, request: Request) -> Response:
        asked, session = await _fields(request, n=int, widest=int), self._desk(request).session
        viewed = await self.in_turn(session.frame, asked["n"], asked["widest"])
        facts = viewed._asdict()
        frame = facts.pop("frame")
        rows, columns = frame.pixels.shape
        facts |= {"columns": columns, "rows": rows, "scale": frame.scale, "size": frame.size}
        return Response(
            frame.pixels.tobytes(),
            headers={"X-Frame": json.dumps(facts)},
            media_type="application/octet-stream",
        )

    async def map(self, request: Request) -> Response:
        asked, session = await _fields(request, shot=int), self._desk(request).session
        return Response(await self.in_turn(session.map_png, asked["shot"]), media_type="image/png")

    async def sound(self, request: Request) -> Response:
        session = self._desk(request).session
        film = await self.in_turn(lambda: session.film)
        return Response(await asyncio.to_thread(sound_wav, film), media_type="audio/wav")

    async def script(self, request: Request) -> Response:
        asked = await _fields(request, text=str, seen=str, digest=str)
        self._desk(request).script.edit(asked["text"], Draft(asked["seen"], asked["digest"]))
        return await self.pulse(request)

    async def save(self, request: Request) -> Response:
        asked, desk = await _fields(request, text=str, digest=str), self._desk(request)
        refuse_other_level(desk.job, asked["text"])
        desk.script.save(asked["text"], asked["digest"])
        return await self.pulse(request)

    async def revert(self, request: Request) -> Response:
        self._desk(request).script.revert()
        return await self.pulse(request)

    async def add(self, request: Request) -> Response:
        asked = await _fields(request, text=str, shot=int, actor=str, **POINT_FIELDS)
        text, actor, point = asked["text"], asked["actor"], _point(asked)

        def change(film: Film) -> str:
            shot = _shot_in(film, asked)
            return (
                with_walk(text, shot, actor, point) if actor else with_move(text, film, shot, point)
            )

        return await self._rewrite(request, text, change)

    async def drag(self, request: Request) -> Response:
        asked = await _fields(request, text=str, line=int, column=int, **POINT_FIELDS)
        text, line, column = asked["text"], asked["line"], asked["column"]
        return await self._rewrite(
            request, text, lambda _: with_stop_moved(text, line, column, _point(asked))
        )

    async def switch(self, request: Request) -> Response:
        asked = await _fields(request, text=str, shot=int, layer=str, is_on=bool)
        text, layer, is_on = asked["text"], asked["layer"], asked["is_on"]
        return await self._rewrite(
            request,
            text,
            lambda film: with_layer_switched(text, film, _shot_in(film, asked), layer, is_on=is_on),
            lambda film: check_switched(film, _shot_in(film, asked), layer, is_on=is_on),
        )

    async def export(self, request: Request) -> Response:
        """Start rendering the film that the page's Export panel asks for."""
        asked = await _fields(request, text=str, preset=str, format=str)
        text, preset, ending = asked["text"], asked["preset"], asked["format"]
        if ending not in MOVING_FORMATS or preset not in ("", *PRESETS):
            raise UsageError("there is no such preset or format.")
        job, _, session = self._desk(request)
        refuse_other_level(job, text)
        await self.cancel(request)
        file = self._download_folder / f"{job.name}.{ending}"
        self._download = Download(DownloadRequest(job, text, session.art_version, preset, file))
        return await self.pulse(request)

    async def cancel(self, request: Request) -> Response:
        async with self._stopping:
            if self._download:
                await asyncio.to_thread(self._download.stop)
        return await self.pulse(request)

    async def download(self, _request: Request) -> Response:
        if not (self._download and self._download.status()["state"] == "done"):
            raise UsageError("no export is finished.")
        return FileResponse(self._download.file, filename=self._download.file.name)

    def _desk(self, request: Request) -> Desk:
        return self._desks.desk(request.query_params.get("pick", ""))

    async def _rewrite(
        self,
        request: Request,
        text: str,
        change: Callable[[Film], str],
        check: Callable[[Film], None] = lambda _: None,
    ) -> Response:
        """Make a change from the map to the text that the tab shows, and keep it as the draft."""
        desk = self._desk(request)
        digest = desk.script.current().digest
        changed = await self.in_turn(desk.session.rewrite, text, change, check)
        desk.script.edit(changed, Draft(text, digest))
        return await self.pulse(request)

    async def _refusal(self, _request: Request, error: Exception) -> Response:
        return _json({"error": str(error)}, 409 if isinstance(error, ChangedElsewhere) else 400)


def _point(asked: Mapping[str, Any]) -> MapPoint:
    return MapPoint(asked["x"], asked["y"], asked["place"])


def _shot_in(film: Film, asked: Mapping[str, Any]) -> int:
    return min(max(asked["shot"], 0), len(film.shots) - 1)


def _preset(name: str) -> dict[str, str]:
    preset = PRESETS[name]
    facts = ["{}×{}".format(*preset["size"]), f"{preset['fps']} fps"]
    if "max_size" in preset:
        facts.append(f"up to {byte_size(preset['max_size'])}")
    return {"name": name, "label": f"{name}: {', '.join(facts)}", "format": usual_ending(name)}
