"""One batch against a render call for each level."""

from pathlib import Path

from harness import SCROLLRENDER, figure, heading, run, target
from levels import small_levels

TOUR = ("-e", "tour")


def batch(_level: Path, folder: Path) -> None:
    levels = small_levels(folder / "small", 100)
    for kind, what, call in (
        ("mp4", "a tour of 25 frames", ["render", *TOUR]),
        ("gif", "a tour of 25 frames", ["render", *TOUR]),
        ("png", "a poster", ["frame", "--whole"]),
    ):
        heading(f"100 small levels to {kind.upper()}, each {what}")
        # Each call has a new file, since replacing a picture first searches for levels that use it.
        files = {level: folder / f"{level.stem}.{kind}" for level in levels[::10]}
        singly = run(*([*SCROLLRENDER, *call, level, "-o", file] for level, file in files.items()))
        singly = singly._replace(seconds=10 * singly.seconds)
        command = [
            *SCROLLRENDER,
            "batch",
            folder / "small",
            "--out",
            folder / kind,
            "--format",
            kind,
            *(TOUR if kind != "png" else ()),
        ]
        first, again = run(command), run(command)
        for name, usage in (
            ("a call each, judged by every tenth", singly),
            ("one batch", first),
            ("the batch again", again),
        ):
            figure(name, f"{usage.seconds:6.2f} s")
        target("times as fast as a call each", singly.seconds / first.seconds, least=10)
        target("the rerun's time, against the first run's", again.seconds / first.seconds, most=0.1)
