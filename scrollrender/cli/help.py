"""A command's --help: its everyday flags first, and the others under headings."""

from typing import Any

import click

from scrollrender.cli.console import Subcommand
from scrollrender.settings.options import SETTINGS, Topic

EVERYDAY, AMIGA, OTHER = "Everyday options", "The emulated Amiga", "Other options"
TOPICS = {
    "Picture and camera": (Topic.PICTURE, Topic.CAMERA, Topic.WHOLE),
    "Video and sound": (Topic.ENCODING, Topic.CLIP),
    "What the level shows": (Topic.LEVEL, Topic.LEVEL_NAME),
    "Actors": (Topic.ACTORS,),
    "Colours": (Topic.BACKDROP, Topic.SHADING),
    AMIGA: (Topic.MACHINE, Topic.XRAY),
}
# Each parameter's heading. The hardware flags and --trace are not settings, so have no topic.
HEADINGS = {
    name: heading
    for heading, topics in TOPICS.items()
    for name, setting in SETTINGS.items()
    if setting.topic in topics
} | dict.fromkeys(("machine", "standard", "buffers", "trace"), AMIGA)
# Longer flags get a line of their own. click's usual 30 leaves little room for the words.
WIDEST_FLAG = 24


class GroupedHelp(Subcommand):
    """A command with grouped help. `everyday` lists the flags to show first, as "-o --preset"."""

    def __init__(self, *args: Any, everyday: str, **options: Any) -> None:
        super().__init__(*args, **options)
        by_flag = {flag: option for option in self.params for flag in option.opts}
        self.everyday = [by_flag[flag] for flag in everyday.split()]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {EVERYDAY: self.everyday}
        groups |= {heading: [] for heading in (*TOPICS, OTHER)}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and option not in self.everyday:
                groups[HEADINGS.get(str(option.name), OTHER)].append(option)
        for heading, options in groups.items():
            if rows := [row for option in options if (row := option.get_help_record(ctx))]:
                with formatter.section(heading):
                    # Padding makes every group's words start in the same column.
                    rows = [(flags.ljust(WIDEST_FLAG), words) for flags, words in rows]
                    formatter.write_dl(rows, col_max=WIDEST_FLAG)
