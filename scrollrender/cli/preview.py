"""The preview command."""

import threading
from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import announce_compiling, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.options import FILE, FRAME_TOPICS, level_argument, setting_options
from scrollrender.settings.options import Topic


@click.command(
    cls=GroupedHelp,
    everyday="--preset -p --level --port --no-open",
    short_help="Watch and edit a script in the browser.",
)
@level_argument
@click.option(
    "-p",
    "--path",
    type=FILE,
    metavar="FILE",
    help="The script to edit.  [default: LEVEL's .scroll file]",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=0,
    help="The port to listen on.  [default: the last one, or any free one]",
)
@click.option("--no-open", is_flag=True, help="Print the address, but open no browser.")
@setting_options(*FRAME_TOPICS, Topic.ENCODING)
def preview(file: Path, path: Path | None, port: int, no_open: bool, **flags: Any) -> None:
    """Play LEVEL or a film in the browser, beside its map and its script.

    The picture follows every edit, also those saved in Tiled, LDtk, Godot or Aseprite.
    A .scroll file that does not exist yet starts a new film. Ctrl-C ends the preview.

    \b
    Examples:
      scrollrender preview level.tmx --preset trailer
      scrollrender preview trailer.scroll --port 8000 --no-open
    """
    import webbrowser

    from scrollrender.preview.picking import preview_job

    job = preview_job(file, path, flags)  # A slip is refused before the server is loaded.

    from scrollrender.encode.warming import share_compiling
    from scrollrender.preview.server import serve_preview

    def announce(address: str) -> None:
        click.echo(address)
        say("The preview is at that address. Ctrl-C ends it.")
        if not no_open:  # A browser for the terminal would wait to be closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    share_compiling([])
    announce_compiling()
    serve_preview(job, port, announce)
