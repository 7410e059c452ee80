"""What a showcase gives up to fit a cover's size. Run this file to try another level."""

import tempfile
from pathlib import Path

import click
from harness import SCROLLRENDER, figure, heading, run, target
from levels import SAMPLES
from PIL import Image, ImageSequence

LAGOON = SAMPLES / "lagoon" / "lagoon.tmx"


def cover(level: Path, folder: Path) -> None:
    heading(f"The showcase of {level.name} as a GIF of 630×500, in 3 MB")
    file = folder / "cover.gif"
    command = [*SCROLLRENDER, "render", level, "-e", "showcase", "--preset", "gif"]
    command += ["--size", "630x500", "-o", file, "--max-size"]
    whole = run([*command, "none"])
    figure("with no limit", f"{whole.seconds:6.2f} s {file.stat().st_size / 1e6:6.1f} MB")
    fitted = run([*command, "3MB"])
    with Image.open(file) as image:
        delays_ms = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    figure("time to fit, against no limit", f"{fitted.seconds / whole.seconds:.2f}")
    target("MB", file.stat().st_size / 1e6, most=3)
    target("the loop's seconds", sum(delays_ms) / 1000, least=1.98)
    target("frames a second", 1000 / min(delays_ms), least=15)


def fitting(_level: Path, folder: Path) -> None:
    cover(LAGOON, folder)


@click.command(help=__doc__)
@click.option("--level", type=click.Path(exists=True, path_type=Path), default=LAGOON)
def main(level: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        cover(level, Path(name))


if __name__ == "__main__":
    main()
