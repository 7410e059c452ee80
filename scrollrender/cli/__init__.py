"""The commands. Each imports the heavy packages only once its arguments are known to be sound."""

import click

from scrollrender import __version__
from scrollrender.cli.batch import batch
from scrollrender.cli.budget import budget
from scrollrender.cli.console import Commands
from scrollrender.cli.diff import diff
from scrollrender.cli.export import export
from scrollrender.cli.frame import frame
from scrollrender.cli.history import history
from scrollrender.cli.info import info
from scrollrender.cli.new import new
from scrollrender.cli.preview import preview
from scrollrender.cli.render import render
from scrollrender.cli.report import report


@click.group(
    cls=Commands,
    commands=[render, frame, info, history, new, preview, batch, diff, report, export, budget],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="scrollrender", message="%(prog)s %(version)s")
def main() -> None:
    """Turn a Tiled, LDtk, Godot or Amiga level into a video, a GIF or a picture.

    \b
    Post a clip:
      scrollrender render level.tmx
    Make a trailer:
      scrollrender preview trailer.scroll
    Review a pull request:
      scrollrender batch levels --out videos --against main
    Build for the Amiga:
      scrollrender export level.tmx -o demo.adf
    Try a starter level:
      scrollrender new first
    """
