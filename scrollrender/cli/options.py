"""The options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from scrollrender.amiga.chipsets import MODELS, STANDARDS
from scrollrender.cli.console import set_quiet
from scrollrender.settings.options import SETTINGS, Form, Setting, Topic
from scrollrender.settings.presets import PRESETS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

FILE = click.Path(path_type=Path, readable=False)
FOLDER = click.Path(path_type=Path, readable=False, file_okay=False)
# The topics of every command that draws a path's frames.
FRAME_TOPICS = (
    Topic.CAMERA,
    Topic.PICTURE,
    Topic.CLIP,
    Topic.LEVEL,
    Topic.LEVEL_NAME,
    Topic.ACTORS,
    Topic.BACKDROP,
    Topic.SHADING,
    Topic.MACHINE,
)


def _checked(_: click.Context, option: click.Parameter, value: Any) -> Any:
    try:
        if value not in (None, ()):
            SETTINGS[str(option.name)].parse(value)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    return None if value in ((), "") else value


def _setting_option(name: str, setting: Setting) -> Decorator:
    kind: dict[str, Any] = {
        "metavar": setting.placeholder,
        "multiple": setting.form.repeats,
    }
    if setting.choices:
        kind = {"type": click.Choice(setting.choices, case_sensitive=False)}
    elif setting.form is Form.SWITCH:
        kind = {"is_flag": True, "default": None}
    elif setting.form.names_files:
        kind["type"] = FILE
    flag = name.replace("_", "-")
    if any(preset.get(name) is True for preset in PRESETS.values()):
        flag += f"/--no-{flag}"
    return click.option(f"--{flag}", help=setting.help, callback=_checked, **kind)


def _stacked(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def setting_options(*topics: Topic) -> Decorator:
    """Add the flags of these topics, and -q. The command takes the settings as keywords."""
    chosen = (_setting_option(name, one) for name, one in SETTINGS.items() if one.topic in topics)
    return _stacked(*chosen, quiet_option)


def named_setting_options(*names: str) -> Decorator:
    """Add the flags of these settings, for a command that takes only part of their topics."""
    return _stacked(*(_setting_option(name, SETTINGS[name]) for name in names))


quiet_option = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    callback=lambda _context, _option, quiet: set_quiet(quiet),
    help="Print no progress or notices.",
)
level_argument = click.argument("file", metavar="LEVEL", type=FILE)
path_option = click.option(
    "-p",
    "--path",
    type=FILE,
    metavar="FILE",
    help="A script's file.  [default: LEVEL's .scroll file, else a path is chosen]",
)
script_options = _stacked(
    path_option,
    click.option(
        "-e",
        "--script",
        "text",
        metavar="SCRIPT",
        help="The script itself, such as 'right 640; wait 1s'.",
    ),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def hardware_options(*, default: str | None) -> Decorator:
    return _stacked(
        click.option(
            "--machine",
            type=click.Choice(list(MODELS), case_sensitive=False),
            default=default,
            show_default=True,
            help="The Amiga that the level must fit.",
        ),
        click.option(
            "--standard",
            type=click.Choice(list(STANDARDS), case_sensitive=False),
            default="pal",
            show_default=True,
            help="That Amiga's video standard.",
        ),
        click.option(
            "--buffers",
            type=click.IntRange(1, 3),
            metavar="1|2|3",
            default=1,
            help="How many screen buffers your game uses.  [default: 1]",
        ),
    )


def chosen_script(path: Path | None, text: str | None) -> Path | str | None:
    if path is not None and text is not None:
        raise click.UsageError("give -p or -e, not both.")
    if path is None:
        if text and os.path.isfile(text) and not (_is_script(text) or text.endswith(".scroll")):  # noqa: PTH113
            raise click.UsageError(f"-e takes the script itself, and {text!r} is a file. Use -p.")
        return text
    if not os.path.exists(path) and path.suffix.lower() != ".scroll" and _is_script(str(path)):  # noqa: PTH110
        raise click.UsageError(
            f"-p takes a file, and there is none called {str(path)[:40]!r}. "
            "To give the script itself, use -e."
        )
    return path


def _is_script(text: str) -> bool:
    """Tell whether the text starts with a command."""
    from scrollrender.script.grammar import GRAMMAR  # Imported late, to keep start-up short.

    words = text.replace(";", " ").lower().split()
    return bool(words) and words[0] in (*GRAMMAR, "set", "shot")
