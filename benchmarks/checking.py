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


def only_changed(_level: Path, folder: Path) -> None:
    heading("Reviewing 200 levels, of which one changed, in an empty folder")
    files = small_levels(folder / "reviewed", 200)
    levels = files[0].parent
    git = ["git", "-C", levels, "-c", "user.name=benchmark", "-c", "user.email=benchmark@invalid"]
    run([*git, "init"], [*git, "add", "."], [*git, "commit", "-m", "Add the levels"])
    shutil.copyfile(files[1], files[0])
    # The first run compiles the kernels that a comparison and a video need.
    run([*SCROLLRENDER, "batch", files[0], "--out", folder / "warm", "--against", "HEAD"])
    out = folder / "review"
    usage = run(
        [*SCROLLRENDER, "batch", levels, "--out", out, "--against", "HEAD", "--only-changed"]
    )
    target("videos made", len(list(out.glob("*.mp4"))), least=1, most=1)
    target("seconds", usage.seconds, most=15)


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
