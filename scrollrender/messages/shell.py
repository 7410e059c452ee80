"""Commands that people can paste into their shell."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping


def command_line(words: Iterable[object]) -> str:
    """Join the words into a command, quoted for this system's shell."""
    return " ".join(map(_quote_for_cmd if os.name == "nt" else shlex.quote, map(str, words)))


def _quote_for_cmd(word: str) -> str:
    """Quote a word for cmd.exe. `subprocess.list2cmdline` would leave `&` and `^` unquoted."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    # Backslashes before a quote are halved when read. A doubled quote keeps cmd.exe inside them.
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def flag_words(settings: Mapping[str, object]) -> Iterator[object]:
    """Yield the command-line words that give these settings."""
    for name, value in settings.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        elif value is not None:
            for one in value if isinstance(value, tuple) else [value]:
                yield from (f"--{flag}", one)
