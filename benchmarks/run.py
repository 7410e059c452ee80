"""Run these benchmarks, or by default the targets. Compare figures within one run only."""

import platform
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import animations
import batching
import bitrates
import camera
import checking
import click
import crowds
import fitting
import godot
import harness
import history
import previewing
import spans
import startup
import targets
import video
import ways_from_above
import ways_from_side
from levels import DUSK, long_level

from scrollrender.kernels.cores import usable_cores

SECTIONS = {"targets": targets.section(*targets.ROWS)}
SECTIONS |= {
    section.__name__: section
    for section in (
        bitrates.bitrates,
        bitrates.opaque,
        video.mp4,
        animations.gif_sizes,
        video.floor,
        video.scenes,
        fitting.fitting,
        camera.camera,
        ways_from_above.ways_from_above,
        crowds.crowds,
        previewing.preview,
        startup.python_frames,
        startup.start,
        targets.first_runs,
        startup.growth,
        startup.bake,
        godot.godot,
        spans.spans,
        spans.wide_writes,
        batching.batch,
        checking.check,
        checking.only_changed,
        checking.compare,
        history.history,
        ways_from_side.ways_from_side,
    )
}
ROWS = {row.__name__: targets.section(row) for row in targets.ROWS}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(["all", *SECTIONS, *ROWS]))
@click.option(
    "--level",
    type=click.Path(exists=True, path_type=Path),
    help="A TMX map of 1000×16 cells.  [default: a generated one]",
)
def main(sections: tuple[str, ...], level: Path | None) -> None:
    print(f"Python {platform.python_version()} on {usable_cores()} {platform.machine()} cores")
    present = {name: shutil.which(name) for name in ("tmxrasterizer", "gifsicle")}
    present |= {name: find_spec(name) for name in ("pygame", "pyscroll", "pytmx")}
    for name in (name for name, found in present.items() if not found):
        print(f"Not installed, so left out: {name}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        level = level or long_level(folder, 1000)
        for warming in (level, DUSK):
            outputs = ["-o", folder / "warm.mp4", "-o", folder / "warm.gif", "-o", "-"]
            harness.run([*harness.SCROLLRENDER, "render", warming, "-e", "right 2", *outputs])
        for section in SECTIONS if "all" in sections else sections or ["targets"]:
            (SECTIONS | ROWS)[section](level, folder)


if __name__ == "__main__":
    main()
