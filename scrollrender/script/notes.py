"""Facts about a script that come from running it, apart from its timeline."""

from collections.abc import Sequence
from typing import NamedTuple

from scrollrender.pixels.geometry import Point
from scrollrender.script.overlay_request import OverlayRequest
from scrollrender.script.tokens import Token


class Expansion(NamedTuple):
    """The plain commands that a command such as `showcase` stands for."""

    word: Token
    lines: Sequence[str]
    in_front: bool = False  # Whether the lines go before the command at `word`, or replace it.


class CommandRun(NamedTuple):
    word: Token
    frames: range  # The frames that the command added.
    camera: Point  # The camera's position after the command.


class ActionRun(NamedTuple):
    """What one command has an actor or an object do, while later commands run."""

    word: Token
    name: str
    frames: range  # They may reach past the shot's end.
    feet: Point | None  # Where a walk or a leap to a target ends.


class SoundRequest(NamedTuple):
    word: Token  # The file's name.
    frame: int


class ScriptNotes(NamedTuple):
    expansions: Sequence[Expansion] = ()
    overlay_requests: Sequence[OverlayRequest] = ()
    command_runs: Sequence[CommandRun] = ()  # See MOST_COMMAND_RUNS in director.py.
    sound_requests: Sequence[SoundRequest] = ()
    action_runs: Sequence[ActionRun] = ()
