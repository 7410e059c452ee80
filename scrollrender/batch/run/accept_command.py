"""The command that accepts one level's change."""

from pathlib import Path

from scrollrender.batch.plan import Plan
from scrollrender.messages.shell import command_line, flag_words


def accepting_command(plan: Plan, file: Path, level: str | None) -> str:
    """Return the command, with all of the batch's settings, as the baseline records them."""
    words: list[object] = [
        "scrollrender",
        "batch",
        f"./{file}" if str(file).startswith("-") else file,
    ]
    words += ["--baseline", plan.baseline, "--update", "--out", plan.out]
    if plan.formats != ("mp4",):
        words += ["--format", ",".join(plan.formats)]
    if plan.script is not None:
        words += ["-p" if isinstance(plan.script, Path) else "-e", plan.script]
    return command_line([*words, *flag_words(plan.flags | {"level": level})])
