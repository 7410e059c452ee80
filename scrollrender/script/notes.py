"""What running a script tells about the script itself, beside the timeline that it makes."""

from collections.abc import Sequence
from typing import NamedTuple

from scrollrender.pixels.geometry import Point
from scrollrender.script.overlay_request import OverlayRequest
from scrollrender.script.tokens import Token


class Expansion(NamedTuple):
    """The plain commands that one which chooses its own path stands for."""

    word: Token
    lines: Sequence[str]
    in_front: bool = False  # They go before the command at `word`, not in its place.


class CommandRun(NamedTuple):
    word: Token
    frames: range  # Those that it added.
    camera: Point  # Where it left the camera.


class ScriptNotes(NamedTuple):
    expansions: Sequence[Expansion] = ()
    overlay_requests: Sequence[OverlayRequest] = ()
    command_runs: Sequence[CommandRun] = ()  # Of the first few thousand commands.
