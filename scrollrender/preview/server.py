"""Serving the preview on this computer alone, until Ctrl-C."""

import asyncio
import os
import secrets
import socket
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.document import read_saved
from scrollrender.preview.guard import guarded
from scrollrender.preview.job import PreviewJob, starting_text
from scrollrender.preview.routes import PreviewRoutes
from scrollrender.preview.watching import file_versions, watch_files

LOOPBACK = "127.0.0.1"


def serve_preview(job: PreviewJob, port: int, on_ready: Callable[[str], object]) -> None:
    """Serve the page, and pass its address to `on_ready`. Port 0 means any free port."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise ScrollRenderError(
            f"port {port} is busy, or not allowed ({os.strerror(error.errno or 0)}). "
            "Choose another with --port, or leave that out for any free one."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, tempfile.TemporaryDirectory(prefix="scrollrender-") as folder:
        text = read_saved(job.script_file).text
        text = starting_text(job) if text is None else text
        with closing(PreviewRoutes(job, text, Path(folder))) as routes, suppress(KeyboardInterrupt):
            routes.session.show(text)
            with suppress(ScrollRenderError):  # This compiles the kernels before the page opens.
                routes.session.frame(0, 1)
            token, port = secrets.token_urlsafe(16), listener.getsockname()[1]
            config = uvicorn.Config(
                guarded(routes.app(), port, token),
                lifespan="off",
                ws="none",
                log_level="warning",
                timeout_graceful_shutdown=2,
            )
            # The versions are noted before the address is given out, so that no edit is missed.
            seen = file_versions(routes.session.files)
            on_ready(f"http://{LOOPBACK}:{port}/?token={token}")
            asyncio.run(_run(uvicorn.Server(config), listener, routes, seen))


async def _run(
    server: uvicorn.Server, listener: socket.socket, routes: PreviewRoutes, seen: dict[Path, object]
) -> None:
    session = routes.session
    watcher = asyncio.create_task(
        watch_files(seen, lambda: session.files, lambda: routes.in_turn(session.reload))
    )
    try:
        await server.serve([listener])
    finally:
        watcher.cancel()
