"""The info command."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import print_exactly, table
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import mention_other_levels, other_levels
from scrollrender.cli.layer_table import HEADINGS, layer_rows
from scrollrender.cli.options import (
    FILE,
    chosen_script,
    json_option,
    path_option,
    setting_options,
)
from scrollrender.cli.sprite_info import describe_sprite, sprite_facts
from scrollrender.levels.names import telling_order
from scrollrender.messages.wording import counted
from scrollrender.output.formats import MP4
from scrollrender.settings.options import Topic

if TYPE_CHECKING:
    from scrollrender.film.model import Film

MOST_PLACES = 40
PRINT_SCRIPT = "\0"  # The value of a bare --script. No command line can hold it.
PATH_SETTINGS = (
    "preset",
    "size",
    "motion",
    "view",
    "scale",
    "fps",
    "loop",
    "level",
    "world",
    "bounds",
    "data_layers",
    "solid",
    "gravity",
    "reach",
    "show_layer",
    "hide_layer",
    "parallax",
)


@click.command(
    cls=GroupedHelp,
    everyday="--script --json --preset -e -p --level",
    short_help="Show a level's size, layers, colours, places and path length.",
)
@click.argument("file", metavar="LEVEL", type=FILE, required=False)
@path_option
@click.option("-e", "text", metavar="SCRIPT", help="The script itself, such as 'right 640'.")
@click.option(
    "--script",
    "script_word",
    is_flag=False,
    flag_value=PRINT_SCRIPT,
    metavar="[SCRIPT]",
    help="Alone, print the path as plain commands, to be edited. With a value, the same as -e.",
)
@json_option
@setting_options(
    Topic.CAMERA, Topic.PICTURE, Topic.CLIP, Topic.LEVEL, Topic.LEVEL_NAME, Topic.ACTORS
)
def info(
    file: Path | None,
    path: Path | None,
    text: str | None,
    script_word: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Show LEVEL's size, layers, colours and named places, and its path's length.

    Given a sprite instead, list its clips.

    \b
    Examples:
      scrollrender info level.tmx
      scrollrender info level.tmx --script
      scrollrender info game.ldtk --level Cave --json
      scrollrender info hero.aseprite
    """
    if file is None and script_word not in (None, PRINT_SCRIPT):  # As in: info --script LEVEL
        file, script_word = Path(str(script_word)), PRINT_SCRIPT
    if file is None:
        raise click.UsageError("Missing argument 'LEVEL'.")
    script = chosen_script(path, text if script_word in (None, PRINT_SCRIPT) else script_word)
    if path is None and text is None and script_word is None and (sprite := sprite_facts(file)):
        if as_json:
            click.echo(json.dumps(sprite, indent=2))
        else:
            describe_sprite(sprite)
        return
    from scrollrender.film.defaults import Use
    from scrollrender.film.opening import open_film
    from scrollrender.film.summary import summarise

    film = open_film(file, script, flags, use=Use.POSTING, output_format=MP4)
    if script_word == PRINT_SCRIPT:
        print_exactly(_script_with_flags(film, flags))
        return
    mention_other_levels(film)
    facts = summarise(film) | {"levels": other_levels(film)}
    if as_json:
        click.echo(json.dumps(facts, indent=2))
    else:
        _describe(facts)


def _script_with_flags(film: "Film", flags: dict[str, Any]) -> str:
    """Return a script that gives the same path without the flags, which become `set` lines."""
    if film.script.is_default:
        flags = flags | {"preset": film.settings.preset}
    values = {name: flags[name] for name in PATH_SETTINGS if flags[name] is not None}
    sets = [
        f"set {name.replace('_', '-')} {_script_word(one)}"
        for name, value in values.items()
        for one in (value if isinstance(value, tuple) else [value])
    ]
    if film.script.shots:  # After a shot, a `set` would be that shot's.
        return "\n".join([*sets, film.plain_script()])
    # The last `set` wins, as a flag does.
    parts = [film.plain_script(), *sets] if film.script.settings else [*sets, film.plain_script()]
    return "\n".join(parts)


def _script_word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    text = str(value)
    if re.fullmatch(r"[\w./-]+", text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'


def _describe(facts: dict[str, Any]) -> None:
    origin = " from {},{}".format(*facts["origin"]) if any(facts["origin"]) else ""
    click.echo(
        f"{facts['name']}: {facts['width']}x{facts['height']} pixels{origin}, "
        f"{counted(facts['colours'], 'colour')}"
    )
    click.echo(
        "Path: {frames:,} frames, {seconds:g} s at {fps:g} fps, view {view[0]}x{view[1]}".format(
            **facts["path"]
        )
    )
    if picture := facts["picture"]:
        click.echo("Picture: {size[0]}x{size[1]} at scale {scale}".format(**picture))
    if facts["levels"]:
        click.echo(f"Levels: {', '.join(facts['levels'])}")
    if len(facts["shots"]) > 1:
        shots = [
            (one["name"], one["first_frame"], one["frames"], one["dissolve"], one["scale"] or "")
            for one in facts["shots"]
        ]
        click.echo("\n" + table([("Shot", "From frame", "Frames", "Overlap", "Scale"), *shots]))
        click.echo(f"\nThe first shot's level, {facts['name']}:")
    rows, unlisted = layer_rows(facts["layers"])
    click.echo("\n" + table([HEADINGS, *rows]))
    if unlisted:
        click.echo(f"and {unlisted:,} more, which --json lists")
    listed = facts["places"]
    order = telling_order([(place["name"], place["aliases"]) for place in listed])
    if places := [
        (
            place["name"],
            place["kind"],
            "{:.0f},{:.0f}".format(*place["centre"]),
            " ".join(place["aliases"]),
        )
        for place in (listed[number] for number in sorted(order[:MOST_PLACES]))
    ]:
        click.echo("\n" + table([("Place", "Kind", "Centre", "Also"), *places]))
    if len(listed) > MOST_PLACES:
        click.echo(f"and {len(listed) - MOST_PLACES:,} more, which --json lists")
