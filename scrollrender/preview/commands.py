"""The `render` commands that make the same file as the page's export."""

from typing import NamedTuple

from scrollrender.messages.shell import command_line, flag_words
from scrollrender.preview.job import PreviewJob
from scrollrender.preview.script_lines import parsed, quoted
from scrollrender.script.beside import is_film
from scrollrender.script.text import script_path


class EqualCommands(NamedTuple):
    once_saved: str
    unsaved: str | None  # It holds the script's text. A film can only be given as a file.


def equal_commands(job: PreviewJob, text: str, output: str) -> EqualCommands:
    def command(*script: object) -> str:
        flags = flag_words(job.flags)
        return command_line(["scrollrender", "render", job.file, *script, *flags, "-o", output])

    if is_film(job.file):
        return EqualCommands(command(), None)
    typed = _as_typed_here(job, text)
    return EqualCommands(command("-p", job.script_file), typed and command("-e", typed))


def _as_typed_here(job: PreviewJob, text: str) -> str | None:
    """Return the text with its files named from the current folder, as -e takes them."""
    script = parsed(text)
    files = (file for command in script.every_command() for file in command.files())
    lines = list(script.lines)
    for word in sorted([*script.setting_files, *files], key=lambda one: -one.column):
        name = script_path(job.script_file.parent, word.text).as_posix()
        if not (spelt := quoted(name)):
            return None
        if name != word.text:
            line, start = lines[word.line - 1], word.column - 1
            lines[word.line - 1] = line[:start] + spelt + line[start + word.width :]
    return "\n".join(lines).strip() or None
