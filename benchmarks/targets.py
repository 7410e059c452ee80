"""The table of speed targets. Each row is measured side by side with its peer."""

import math
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import video
from harness import (
    RELEASE,
    SCROLLRENDER,
    Usage,
    figure,
    heading,
    judged,
    race,
    release_environment,
    run,
    target,
)
from levels import DUSK, four_speeds, lit_level, small_levels

TRAILER = [DUSK, "-e", video.TRAILER_PATH, *video.TRAILER_FLAGS]


class Row(NamedTuple):
    work: str
    value: float
    unit: str
    least: float = -math.inf
    most: float = math.inf

    def __str__(self) -> str:
        verdict, bound = judged(self.value, self.least, self.most)
        return f"| {self.work} | {self.value:.2f}{self.unit} | {bound}{self.unit} | {verdict} |"


def _shown(usages: dict[str, Usage]) -> list[float]:
    """Print each contestant's times, and return their seconds."""
    for name, usage in usages.items():
        split = f"CPU {usage.own_cpu_s:5.2f} s, and {usage.children_cpu_s:5.2f} s in its children"
        figure(name, f"{usage.seconds:6.2f} s   {split}")
    return [usage.seconds for usage in usages.values()]


def trailer(_level: Path, folder: Path) -> Iterator[Row]:
    ours, peer = video.trailer_race(folder)
    _shown({"scrollrender": ours.usage, "ffmpeg, on ready frames": peer.usage})
    work = "4 s of dusk at 1080p60, against ffmpeg's defaults on ready-made frames"
    yield Row(work, peer.usage.seconds / ours.usage.seconds, "×", least=3)
    yield Row("Its size", ours.bytes / 1e6, " MB", most=4)
    yield Row("Its PSNR", ours.decibels, " dB", least=46)


def long_mp4(level: Path, folder: Path) -> Iterator[Row]:
    ours, *recipes = video.mp4_race(level, folder, video.steady(3), "3*n").values()
    for recipe in recipes:
        _shown({"scrollrender": ours.usage, video.RECIPE: recipe.usage})
        ratio = recipe.usage.seconds / ours.usage.seconds
        yield Row("The 1000-block level to MP4, against the recipe", ratio, "×", least=4)


def long_gif(level: Path, folder: Path) -> Iterator[Row]:
    ours, *recipes = video.gif_race(level, folder)
    for recipe in recipes:
        _shown({"scrollrender": ours, video.RECIPE: recipe})
        yield Row("The same to an exact GIF", recipe.seconds / ours.seconds, "×", least=3)


def wide_zoom(_level: Path, folder: Path) -> Iterator[Row]:
    level = four_speeds(folder, 250, 188)
    paths = {"zoom fit": "zoom fit in 1s", "a pan": "right 600 in 1s"}
    contestants = {
        name: video.ours(level, path, folder / "wide.mp4", "--preset", "trailer")
        for name, path in paths.items()
    }
    usages = race(contestants, rounds=2)
    zoom, pan = _shown(usages)
    target("the zoom's megabytes", usages["zoom fit"].megabytes, most=1000)
    work = "`zoom fit in 1s` on a 4000×3000 level of four speeds, against a pan as long"
    yield Row(work, zoom / pan, "×", most=2.5)


def _ten_times(noun: str, few: int, job: Callable[[int], Callable[[], Usage]]) -> Row:
    small, large = _shown(race({f"{n:,} {noun}": job(n) for n in (few, 10 * few)}, rounds=2))
    return Row(f"Ten times the {noun}, from {few:,}", large / small, "× the time", most=10)


def many_titles(_level: Path, folder: Path) -> Iterator[Row]:
    def titles(count: int) -> Callable[[], Usage]:
        script = folder / f"titles-{count}.scroll"
        script.write_text("".join(f'title "Number {n}" for 4f; wait 4f\n' for n in range(count)))
        command = [*SCROLLRENDER, "render", DUSK, "-p", script, "--view", "160x90", "-o", "-"]
        return lambda: run(command)

    yield _ten_times("titles", 500, titles)


def many_lights(_level: Path, folder: Path) -> Iterator[Row]:
    yield _ten_times("lights", 200, lambda n: video.ours(lit_level(folder, n), "tour in 4s", "-"))


def first_run(_level: Path, folder: Path) -> Iterator[Row]:
    first, later = _shown(race(video.first_and_next(TRAILER, folder)))
    work = "A first trailer, with no kernels compiled, against the next"
    yield Row(work, first / later, "×", most=2.3)


def first_runs(_level: Path, folder: Path) -> None:
    heading(f"A first trailer and the next, in turns with the release {RELEASE}")
    released = video.first_and_next(TRAILER, folder, release_environment(folder))
    theirs = {f"the release, {name}": contestant for name, contestant in released.items()}
    _shown(race(video.first_and_next(TRAILER, folder) | theirs))


def posters(_level: Path, folder: Path) -> Iterator[Row]:
    levels, out = small_levels(folder / "posters", 100), folder / "posters-out"

    def batch() -> Usage:
        shutil.rmtree(out, ignore_errors=True)
        return run([*SCROLLRENDER, "batch", levels[0].parent, "--out", out, "--format", "png"])

    if shutil.which("tmxrasterizer"):
        loop = 'out=$1; shift; for level; do tmxrasterizer --no-smoothing "$level" "$out"; done'
        looped = ["sh", "-ec", loop, "sh", folder / "one.png", *levels]
        ours, theirs = _shown(race({"one batch": batch, "tmxrasterizer": lambda: run(looped)}))
        work = "100 levels to PNG in one batch, against tmxrasterizer in a loop"
        yield Row(work, theirs / ours, "×", least=3)


ROWS = (trailer, long_mp4, long_gif, wide_zoom, many_titles, many_lights, first_run, posters)


def section(*measures: Callable[[Path, Path], Iterator[Row]]) -> Callable[[Path, Path], None]:
    """Return a section of the benchmark that measures these rows, and prints their table."""

    def measure_all(level: Path, folder: Path) -> None:
        rows = []
        for measure in measures:
            heading(measure.__name__)
            rows += measure(level, folder)
        heading("Targets")
        print("| Work | Now | Target | |", "|---|--:|--:|---|", *rows, sep="\n", flush=True)

    return measure_all
