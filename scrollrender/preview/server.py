"""Serving the preview on this computer alone, until Ctrl-C."""

import asyncio
import logging
import socket
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from pathlib import Path

import uvicorn

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.preview.address import listening
from scrollrender.preview.desks import Desks
from scrollrender.preview.document import read_saved
from scrollrender.preview.drafts import Standing
from scrollrender.preview.guard import guarded
from scrollrender.preview.job import PreviewJob
from scrollrender.preview.keeping import kept_file
from scrollrender.preview.routes import PreviewRoutes
from scrollrender.preview.watching import file_versions, watch_files
from scrollrender.workers.stopping import on_stop


class _QuietlyEndingServer(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave the signals to `on_stop`. uvicorn would raise each of them again at its end."""
        return nullcontext()

    def end(self) -> None:
        self.should_exit = True
        # A request that is cut short now is no fault, but would be logged with a traceback.
        logging.getLogger("uvicorn.error").disabled = True


def serve_preview(job: PreviewJob, port: int, on_ready: Callable[[str], object]) -> None:
    """Serve the page, and pass its address to `on_ready`. With port 0, the server chooses."""
    read_saved(job.script_file)  # A script that cannot be read is refused at once.
    desks = Desks(job)
    with (
        listening(port, kept_file("address", job.file, job.script_file)) as (listener, address),
        tempfile.TemporaryDirectory(prefix="scrollrender-") as folder,
        closing(PreviewRoutes(desks, Path(folder))) as routes,
    ):
        desk = desks.desk("")
        if desk.script.current().standing in (Standing.UNSAVED, Standing.CHANGED):
            notice(f"{job.script_file}: the page shows the text that was left unsaved last time.")
        with suppress(ScrollRenderError):  # This compiles the kernels before the page opens.
            desk.session.frame(0, 1)
        server = _QuietlyEndingServer(
            uvicorn.Config(
                guarded(routes.app(), *address),
                lifespan="off",
                ws="none",
                log_level="warning",
                timeout_graceful_shutdown=2,
            )
        )
        # From here on a stop only asks the server to end, however often it comes.
        on_stop(server.end)
        # The versions are noted before the address is given out, so that no edit is missed.
        seen = file_versions(desks.files())
        on_ready(address.url)
        asyncio.run(_run(server, listener, routes, desks, seen))


async def _run(
    server: uvicorn.Server,
    listener: socket.socket,
    routes: PreviewRoutes,
    desks: Desks,
    seen: dict[Path, object],
) -> None:
    watcher = asyncio.create_task(
        watch_files(seen, desks.files, lambda: routes.in_turn(desks.reload))
    )
    try:
        await server.serve([listener])
    finally:
        watcher.cancel()
