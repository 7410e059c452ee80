"""The terminal's output: notices, progress, and failures without tracebacks."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from scrollrender.cli.inert import InertStream, inert, unguarded
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.notices import log
from scrollrender.messages.shell import command_line
from scrollrender.workers.stopping import on_stop

Item = TypeVar("Item")

COMPILING = "A few seconds for compiling what this job needs. Later jobs like it start at once."
# The advice names double quotes, since Windows' cmd knows no others.
QUOTING = "Put double quotes around a name or a script that has spaces."


class Subcommand(click.Command):
    """A command that suggests quotes when it is given too many arguments."""

    allow_extra_args = True  # click then hands them back, instead of refusing them itself.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            noun = "argument" if len(extra) == 1 else "arguments"
            ctx.fail(f"Got unexpected extra {noun} ({' '.join(extra)}). {QUOTING}")
        return extra


class Commands(click.Group):
    """The top command, which turns every expected failure into a message and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # In the order that people meet them.

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if Path(args[0]).suffix and not ctx.resilient_parsing:
            example = command_line(["scrollrender", "render", args[0]])
            ctx.fail(f"a command comes before the file, as in: {example}")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # Windows gives pipes a narrow code page.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # A batch reads its own patterns, and click would turn those of --exclude into inputs.
        options["windows_expand_args"] = False
        with redirect_stdout(InertStream(sys.stdout)), redirect_stderr(InertStream(sys.stderr)):
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        _shorten_start_and_exit()
        on_stop(_stop)
        log.handlers, log.propagate = [_Console()], False
        try:
            return super().invoke(ctx)
        except ScrollRenderError as error:
            _fail(str(error), 2 if isinstance(error, UsageError) else 1)
        except MemoryError:
            _fail("out of memory. Try a shorter path, a smaller view or fewer layers.", 1)
        except OSError as error:
            if _is_closed_pipe(error):  # A reader such as `head` has read all that it wants.
                _exit(1)
            _fail(f"{error}. Check the file's permissions and the disk's room.", 1)
        except KeyboardInterrupt:
            _fail("interrupted. Unfinished outputs were discarded.", 1)


def _shorten_start_and_exit() -> None:
    # Nothing here multiplies large matrices, and OpenBLAS's threads slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Searching numba's many objects for garbage would take a third of a short run.
    gc.set_threshold(250_000)
    atexit.register(gc.freeze)


def _stop() -> None:
    """Unwind, so that ffmpeg is stopped and temporary files are removed."""
    on_stop(lambda: None)  # A second stop would break into that clean-up.
    raise KeyboardInterrupt


def _is_closed_pipe(error: OSError) -> bool:
    windows_word = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or windows_word


def _fail(message: str, status: int) -> NoReturn:
    show_labelled(click.style("Error: ", fg="red", bold=True), message)
    _exit(status)


def _exit(status: int) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), unguarded(sys.stdout).fileno())
    sys.exit(status)


class _Console(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        label = click.style("Notice: ", fg="yellow") if record.levelno >= logging.WARNING else ""
        show_labelled(label, record.getMessage())


def show_labelled(label: str, text: str) -> None:
    """Write a line to stderr, over any progress bar. Only the label may hold colours."""
    erase = "\r\033[K" if sys.stderr.isatty() else ""
    click.echo(erase + label + inert(text), unguarded(sys.stderr))


def print_exactly(text: str) -> None:
    """Write text to stdout for a file or a program to read. A terminal still gets it inert."""
    click.echo(text, sys.stdout if sys.stdout.isatty() else unguarded(sys.stdout), color=True)


def is_quiet() -> bool:
    return not log.isEnabledFor(logging.INFO)


def set_quiet(quiet: bool) -> None:
    log.setLevel(logging.ERROR if quiet else logging.INFO)


def say(message: str) -> None:
    log.info(message)


@cache  # Each listener would say it again.
def announce_compiling() -> None:
    """Say so when kernels first compile."""
    from scrollrender.kernels.compiling import on_first_compile

    on_first_compile(lambda: say(COMPILING))


def progress(items: Iterable[Item], count: int) -> Iterator[Item]:
    """Yield the items, and show a progress bar if stderr is a terminal."""
    if count == 1 or is_quiet() or not sys.stderr.isatty():
        yield from items
        return
    with click.progressbar(
        items,
        count,
        "Rendering",
        show_pos=True,
        file=unguarded(sys.stderr),
        update_min_steps=max(count // 200, 1),
    ) as bar:
        yield from bar


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
