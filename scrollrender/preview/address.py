"""The server's port and token. A restart takes the last ones, so that an open tab reconnects."""

import os
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.keeping import keep, read_kept

LOOPBACK = "127.0.0.1"
KEPT_SECONDS = 12 * 3600  # After so long without a server, a token is worth nothing.


class Address(NamedTuple):
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"


@contextmanager
def listening(port: int, memory: Path) -> Iterator[tuple[socket.socket, Address]]:
    """Listen on this port. Port 0 means the one noted in `memory`, or else any that is free."""
    last, listener = _remembered(memory), None
    if last and not port:
        with suppress(ScrollRenderError):
            listener = _listen(last.port)
    with listener or _listen(port) as listener:
        address = Address(listener.getsockname()[1], secrets.token_urlsafe(16))
        if last and last.port == address.port:
            address = last
        _remember(memory, address)
        try:
            yield listener, address
        finally:
            _remember(memory, address)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise ScrollRenderError(
            f"port {port} is busy, or not allowed ({os.strerror(error.errno or 0)}). "
            "Choose another with --port, or leave that out for any free one."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _remembered(memory: Path) -> Address | None:
    match read_kept(memory):
        case {"port": int(port), "token": str(token), "until": float(until)} if time.time() < until:
            return Address(port, token)
    return None


def _remember(memory: Path, address: Address) -> None:
    with suppress(ScrollRenderError):  # The next run then has a new address.
        keep(memory, address._asdict() | {"until": time.time() + KEPT_SECONDS})
