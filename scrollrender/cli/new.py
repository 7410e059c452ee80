"""The new command."""

import os
from pathlib import Path

import click

from scrollrender.cli.console import Subcommand, say
from scrollrender.cli.options import FOLDER, quiet_option
from scrollrender.files.staging import Staging
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.messages.shell import command_line

STARTER = Path(__file__).parent.parent / "starter"


@click.command(cls=Subcommand, short_help="Write a starter level, with a hero and a script.")
@click.argument("folder", metavar="DIR", type=FOLDER)
@quiet_option
def new(folder: Path) -> None:
    """Write a starter level for Tiled into DIR, with its art, a hero and a script.

    \b
    Example:
      scrollrender new first
    """
    files = sorted(STARTER.iterdir())
    # A starter is there to be edited, so no file is claimed, not even an earlier starter.
    if taken := [file.name for file in files if os.path.lexists(folder / file.name)]:
        raise ScrollRenderError(
            f"{folder}: already holds {', '.join(taken)}. Choose another folder."
        )
    with Staging() as staging, writing(folder):
        temporary = staging.folder(folder)
        for file in files:
            (temporary / file.name).write_bytes(file.read_bytes())
    say(f"Wrote {', '.join(file.name for file in files)} in {folder}. Next:")
    words = ["render", folder / "level.tmx"]
    say("  " + command_line(["scrollrender", *words]))
