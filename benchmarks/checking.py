"""Checking levels against a baseline, and comparing large ones."""

import shutil
from functools import partial
from pathlib import Path

from harness import SCROLLRENDER, figure, heading, race, release_environment, run, target
from levels import four_layers, small_levels


def check(_level: Path, folder: Path) -> None:
    levels = small_levels(folder / "checked", 100)[0].parent
    versions = {"now": {}, "the release": release_environment(folder)}

    def checked(version: str, *more: str, fresh: bool = False):
        out = folder / f"check {version}"
        if fresh:
            shutil.rmtree(out, ignore_errors=True)
        options = ["--out", out, "--format", "png", "--baseline", folder / f"looks {version}"]
        return run([*SCROLLRENDER, "batch", levels, *options, *more], env=versions[version])

    for version in versions:
        checked(version, "--update")
    for title, fresh in (("with the last run's outputs", False), ("in an empty folder", True)):
        heading(f"Checking 100 unchanged levels, {title}")
        best = race({name: partial(checked, name, fresh=fresh) for name in versions})
        for name, usage in best.items():
            figure(name, f"{usage.seconds:6.2f} s")
        target("against the release", best["now"].seconds / best["the release"].seconds, most=1)


def compare(_level: Path, folder: Path) -> None:
    heading("Comparing a level of four layers with a copy that is saved again")
    contestants = {}
    for side in (316, 1000):
        (own := folder / f"compared {side}").mkdir()
        old = four_layers(own, side)
        (new := old.with_name("again.tmx")).write_bytes(old.read_bytes() + b"\n")
        contestants[f"{side}×{side} cells"] = partial(run, [*SCROLLRENDER, "diff", old, new])
    best = race(contestants)
    for name, usage in best.items():
        figure(name, f"{usage.seconds:6.2f} s  {usage.megabytes:5.0f} MB")
    small, large = best.values()
    target("the time for ten times the cells", large.seconds / small.seconds, most=10)
