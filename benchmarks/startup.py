"""Start-up, frames from Python, and how time and memory grow."""

import sys
from collections import deque
from importlib.util import find_spec
from pathlib import Path

import peers
from harness import PEERS, SCROLLRENDER, Usage, figure, heading, race, run, target, timed
from levels import DUSK, four_layers, long_level
from video import FRAMES, TRAILER_FLAGS, TRAILER_PATH, first_and_next, ours, steady

TRIVIAL_KERNEL = """
import numba, numpy

@numba.njit(cache=True)
def total(numbers):
    return numbers.sum()

total(numpy.zeros(3))
"""


def start(level: Path, folder: Path) -> None:
    heading("Start-up")
    (folder / "trivial.py").write_text(TRIVIAL_KERNEL)

    def one_frame() -> Usage:
        # Replacing a picture would first search the other benchmarks' levels for its users.
        (folder / "one.png").unlink(missing_ok=True)
        return run([*SCROLLRENDER, "frame", level, "-e", "", "-o", folder / "one.png"])

    usages = race(
        {
            "importing numba and loading one trivial kernel": lambda: run(
                [sys.executable, folder / "trivial.py"]
            ),
            "one PNG frame": one_frame,
            "--help": lambda: run([*SCROLLRENDER, "--help"]),
        },
        rounds=7,
    )
    trivial, still, help_text = (usage.seconds for usage in usages.values())
    for name, usage in usages.items():
        figure(name, f"{usage.seconds:6.2f} s")
    target("seconds that a frame takes beyond that", still - trivial, most=0.25)
    target("seconds for --help", help_text, most=0.2)
    for name, job in (
        ("the level", [level, "-e", steady(3)]),
        ("the trailer", [DUSK, "-e", TRAILER_PATH, *TRAILER_FLAGS]),
        ("the parallax sample, with BOBs", [DUSK]),
    ):
        first, later = (contestant().seconds for contestant in first_and_next(job, folder).values())
        target(f"seconds for a first MP4 of {name}", first, most=15)
        target("seconds beyond the next one", first - later, most=3.5)


def python_frames(level: Path, _folder: Path) -> None:
    heading("RGB frames from Python")
    names = ["scrollrender"] + ["pyscroll"] * all(map(find_spec, ["pygame", "pyscroll", "pytmx"]))

    def drain(name):
        frames = getattr(peers, f"{name}_frames")(str(level), FRAMES, 3)
        return timed(lambda: deque(frames, maxlen=0))

    drawing = race({name: lambda name=name: drain(name) for name in names}, rounds=5)
    whole = race(
        {
            name: lambda name=name: run([*PEERS, f"{name}_frames", level, FRAMES, 3])
            for name in names
        }
    )
    for name in names:
        rate = FRAMES / drawing[name].seconds
        figure(name, f"{rate:6,.0f} frames a second; {whole[name].seconds:.2f} s as a process")
    if "pyscroll" in names:
        target(
            "times as fast as pyscroll's draw and read-back",
            drawing["pyscroll"].seconds / drawing["scrollrender"].seconds,
            least=2,
        )
        figure(
            "the same for whole processes, start-up included",
            f"{whole['pyscroll'].seconds / whole['scrollrender'].seconds:.2f}",
        )


def growth(_level: Path, folder: Path) -> None:
    heading("Ten times the level width and frame count, to MP4")
    small, large = (
        ours(long_level(folder, 1000 * times), steady(3, FRAMES * times), folder / "long.mp4")()
        for times in (1, 10)
    )
    for name, usage in (("1,000 blocks and frames", small), ("10,000", large)):
        figure(name, f"{usage.seconds:6.2f} s {usage.megabytes:5.0f} MB")
    target("times the time", large.seconds / small.seconds, most=11)
    target("times the memory", large.megabytes / small.megabytes, most=1.25)
    target("megabytes", large.megabytes, most=400)


def bake(_level: Path, folder: Path) -> None:
    heading("Baking all of a 1000×1000-cell map of four layers")
    level = four_layers(folder, 1000)
    still = [*SCROLLRENDER, "frame", level, "-o", folder / "one.png", "-e"]
    usages = race(
        {"one view": lambda: run([*still, ""]), "all": lambda: run([*still, "tour speed 320"])},
        rounds=2,
    )
    figure("loading it, and one view", f"{usages['one view'].seconds:6.2f} s")
    figure("loading it, and baking every cell", f"{usages['all'].seconds:6.2f} s")
    target("megabytes", usages["all"].megabytes, most=500)
