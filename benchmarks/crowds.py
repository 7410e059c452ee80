"""What actors add to a render."""

from pathlib import Path

from harness import SCROLLRENDER, figure, heading, race, run, target
from levels import DUSK

PAN = "start 0,76; right 300 in 4s ease in-out"
ACTORS = 100


def _crowd() -> str:
    """All of them are in view and on the move for most of the pan."""
    lines = []
    for number in range(ACTORS):
        x, y = 20 + 14 * (number % 20), 130 + 25 * (number // 20)
        lines.append(f"actor a{number} '{DUSK.with_name('hero.png')}' grid 24x24 at {x},{y}")
        lines.append(f"walk a{number} to {x + 260 + number},{y} in 4s")
    return "; ".join(lines)


def crowds(_level: Path, folder: Path) -> None:
    heading(f"{ACTORS} actors in view, at 1920×1080 and 60 frames a second")
    command = [*SCROLLRENDER, "render", DUSK, "--preset", "trailer", "-o", folder / "crowd.mp4"]
    usages = race(
        {
            "none": lambda: run([*command, "-e", PAN]),
            "a crowd": lambda: run([*command, "-e", f"{_crowd()}; {PAN}"]),
        }
    )
    for name, usage in usages.items():
        figure(name, f"{usage.seconds:6.2f} s")
    target("time, against none", usages["a crowd"].seconds / usages["none"].seconds, most=1.25)
