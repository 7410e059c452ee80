import re

import click
import pytest

from scrollrender.cli import main
from scrollrender.cli.help import HEADINGS
from scrollrender.settings.options import SETTINGS

from support.commands import run


def groups(command):
    """The long flags under each heading."""
    sections = re.findall(r"^(\w.*):\n((?:  .*\n)+)", run(f"{command} --help").stdout, re.M)
    return {
        heading: re.findall(r"^  (?:-\w, )?(--?[\w-]+)", rows, re.M) for heading, rows in sections
    }


@pytest.mark.parametrize("command", main.commands)
def test_help_shows_every_flag_once_and_long_lists_in_groups(command):
    shown = groups(command)
    options = [one for one in main.commands[command].params if isinstance(one, click.Option)]
    flags = [flag for group in shown.values() for flag in group]
    assert sorted(flags) == sorted(["--help", *(option.opts[-1] for option in options)])
    assert max(map(len, shown.values())) <= 12
    assert next(iter(shown)) == ("Everyday options" if len(flags) > 5 else "Options")


def test_render_starts_with_what_a_first_video_needs():
    shown = groups("render")
    assert shown["Everyday options"][:3] == ["--output", "--preset", "--script"]
    assert {"--fetch", "--trace"} <= set(shown["The emulated Amiga"])


def test_every_setting_has_a_heading():
    assert SETTINGS.keys() <= HEADINGS.keys()


@pytest.mark.parametrize("command", [main, *main.commands.values()], ids=lambda one: one.name)
def test_examples_are_not_wrapped_in_a_narrow_terminal(command):
    examples = re.findall(r"scrollrender \w.*", command.help)
    shown = command.get_help(click.Context(command, terminal_width=30))
    assert examples
    assert set(examples) <= {line.strip() for line in shown.splitlines()}
