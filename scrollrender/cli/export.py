"""The export command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.amiga.chipsets import MODELS, PAL
from scrollrender.cli.console import announce_compiling, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import mention_other_levels
from scrollrender.cli.options import (
    FILE,
    chosen_script,
    level_argument,
    script_options,
    setting_options,
)
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import byte_size, counted
from scrollrender.settings.options import Topic

if TYPE_CHECKING:
    from scrollrender.film.model import Film


@click.command(
    cls=GroupedHelp,
    everyday="-o --out --machine -e -p --level",
    short_help="Write a bootable Amiga disk, or a level's blocks and map.",
)
@level_argument
@click.option(
    "-o", "--output", "disk", type=FILE, metavar="FILE.adf", help="Write a disk that boots an A500."
)
@click.option(
    "--out",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the blocks, map and palette into this folder.",
)
@click.option(
    "--machine",
    type=click.Choice(list(MODELS), case_sensitive=False),
    default="a500",
    show_default=True,
    help="The Amiga that the folder's data is for.",
)
@script_options
@setting_options(Topic.LEVEL, Topic.LEVEL_NAME, Topic.BACKDROP)
def export(
    file: Path,
    disk: Path | None,
    folder: Path | None,
    machine: str,
    path: Path | None,
    text: str | None,
    **flags: Any,
) -> None:
    """Put LEVEL on a disk that boots an Amiga and scrolls it, or write its data for your game.

    The disk follows the path, and then the joystick takes over.

    \b
    Examples:
      scrollrender export level.tmx -o demo.adf
      scrollrender export level.tmx --machine a1200 --out data
    """
    if (disk is None) == (folder is None):
        raise click.UsageError("give either -o FILE.adf for a disk, or --out DIR for the data.")
    if disk and disk.suffix.lower() != ".adf":
        raise click.BadParameter(
            "a disk's name ends in .adf. For a folder of data, use --out.", param_hint="-o"
        )
    if folder and folder.suffix.lower() == ".adf":
        raise click.BadParameter("this names a folder. For a disk, use -o.", param_hint="--out")
    if disk and machine != "a500":
        raise click.UsageError("the disk is made for an A500. Leave out --machine.")
    script = chosen_script(path, text)
    from scrollrender.export.disk.content import DISK_SETTINGS
    from scrollrender.film.opening import open_film

    needed = DISK_SETTINGS if disk else {"chipset": MODELS[machine].chipset}
    film = open_film(file, script, flags | needed, standard=PAL)
    mention_other_levels(film)
    if film.shots[0].notes.sound_requests:
        notice(f"{film.file}: an export has no sound, so the script's sounds are left out.")
    announce_compiling()
    if disk:
        _write_disk(film, disk)
    elif folder:
        _write_data(film, machine, folder)


def _write_disk(film: "Film", disk: Path) -> None:
    from scrollrender.export.disk.content import disk_content, flattened, mention_overruled
    from scrollrender.export.disk.floppy import disk_image
    from scrollrender.export.disk.game import game_image
    from scrollrender.files.overwriting import refuse_to_overwrite
    from scrollrender.files.staging import write_file
    from scrollrender.workbench.verdict import mention_late_frames

    refuse_to_overwrite(film.file, film.files, [disk])
    mention_overruled(film.file, film.script.settings)
    content = disk_content(film.shot(), len(film.overlays))
    game = game_image(content, film.file)
    write_file(disk, disk_image(game, film.file))
    mention_late_frames(flattened(film.shot()))
    say(
        f"Wrote {disk} ({counted(len(content.cuts), 'frame')}, "
        f"{counted(content.playfield.depth, 'plane')}, "
        f"{byte_size(len(game.data) + game.blank_bytes)} of chip RAM)"
    )


def _write_data(film: "Film", machine: str, folder: Path) -> None:
    from scrollrender.export.gamedata.folder import export_data

    files = export_data(film, machine, folder)
    say(f"Wrote {', '.join(file.name for file in files)} in {folder}")
