"""What smooth motion and zoom cost, against whole pixels."""

from pathlib import Path

from harness import SCROLLRENDER, figure, heading, race, run, target
from levels import DUSK

PATHS = {
    "whole pixels": "set motion pixel; start 0,76; right 900 in 4s ease in-out",
    "smooth": "start 0,76; right 900 in 4s ease in-out",
    "zooming in": "start 0,76; to 900,40 zoom 2 in 4s ease in-out",
    "zooming to fit": "start 0,76; zoom fit in 4s ease in-out",
}


def _trailer(level: Path, script: str, output: Path):
    command = [*SCROLLRENDER, "render", level, "--preset", "trailer", "-e", script, "-o", output]
    return lambda: run(command)


def camera(_level: Path, folder: Path) -> None:
    heading("MP4 of the parallax sample at 1920×1080, 60 frames a second")
    files = {name: folder / f"camera-{number}.mp4" for number, name in enumerate(PATHS)}
    usages = race({name: _trailer(DUSK, path, files[name]) for name, path in PATHS.items()})
    for name, usage in usages.items():
        figure(name, f"{usage.seconds:6.2f} s {files[name].stat().st_size / 1e6:6.1f} MB")
    whole, *others = usages
    for name, most in zip(others, (1.5, 3, 3), strict=True):
        target(f"{name}, against {whole}", usages[name].seconds / usages[whole].seconds, most=most)
