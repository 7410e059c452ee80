"""What the info command says about a sprite."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import table
from scrollrender.levels.aseprite.chunks import ASEPRITE_SUFFIXES, has_tilemap_layers
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted

if TYPE_CHECKING:
    from scrollrender.levels.costume import Costume

SPRITE_SUFFIXES = (*ASEPRITE_SUFFIXES, ".png", ".apng", ".gif", ".webp", ".tres")


def sprite_facts(file: Path) -> dict[str, Any] | None:
    """Return a sprite's size and clips, or None if the file is a level or a plain picture."""
    if file.suffix.lower() not in SPRITE_SUFFIXES and not _is_character_scene(file):
        return None
    from scrollrender.levels.costume_files import read_costume
    from scrollrender.levels.images import Images
    from scrollrender.levels.nodes import require_content

    sources = Sources()
    require_content(sources.read(file), file)
    if file.suffix.lower() in ASEPRITE_SUFFIXES and has_tilemap_layers(file, sources):
        return None
    costume = read_costume(file, Images(sources))
    if len(costume.pictures) == 1 and not costume.clips:
        return None
    for text in dict.fromkeys(sources.notices):
        notice(text)
    return _facts(file.stem, costume)


def _is_character_scene(file: Path) -> bool:
    if file.suffix.lower() != ".tscn":
        return False
    from scrollrender.levels.godot.costume_files import is_one_figure
    from scrollrender.levels.images import Images

    try:
        return is_one_figure(file, Images(Sources()))
    except ScrollRenderError:  # Reading it as a level reports this, unless an option mends it.
        return False


def _facts(name: str, costume: "Costume") -> dict[str, Any]:
    return {
        "name": name,
        "width": costume.pictures[0].width,
        "height": costume.pictures[0].height,
        "frames": len(costume.pictures),
        "durations_ms": costume.durations_ms,
        "clips": [
            {
                "name": clip_name,
                "frames": clip.frames,
                "durations_ms": clip.durations_ms,
                "rounds": clip.rounds,
            }
            for clip_name, clip in costume.clips.items()
        ],
    }


def describe_sprite(facts: dict[str, Any]) -> None:
    size, count = "{width}x{height}".format(**facts), counted(facts["frames"], "frame")
    click.echo(f"{facts['name']}: a sprite of {size} pixels, {count}")
    clips = [
        (
            clip["name"],
            _as_ranges(clip["frames"]),
            f"{sum(clip['durations_ms']):,} ms",
            counted(clip["rounds"], "time") if clip["rounds"] else "endlessly",
        )
        for clip in facts["clips"]
    ]
    if clips:
        click.echo("\n" + table([("Clip", "Frames", "Length", "Plays"), *clips]))
    else:
        click.echo(
            f"It names no clips, so all its frames play, in {sum(facts['durations_ms']):,} ms."
        )


def _as_ranges(frames: tuple[int, ...]) -> str:
    """Write frames as the `clip` command takes them, such as 0-3,2,1."""
    runs: list[list[int]] = []
    for frame in frames:
        if runs and runs[-1][-1] == frame - 1:
            runs[-1].append(frame)
        else:
            runs.append([frame])
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
