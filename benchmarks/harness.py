"""Timing whole processes, judging figures against targets, and decoding what was encoded."""

import math
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import imageio_ffmpeg
import numpy as np

FFMPEG = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y"]
SCROLLRENDER = [sys.executable, "-P", "-m", "scrollrender"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]
STOPWATCH = [sys.executable, str(Path(__file__).with_name("stopwatch.py"))]
ROUNDS = 3
RELEASE = "9909256"
# Bytecode is kept, as it is for any installed package.
ENVIRONMENT = os.environ | {"QT_QPA_PLATFORM": "offscreen", "PYTHONDONTWRITEBYTECODE": ""}

Command = Sequence[object]


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.
    own_cpu_s: float = 0
    # Those of ffmpeg, or of a batch's workers. Only Linux tells them apart.
    children_cpu_s: float = 0


def run(*commands: Command, env: dict[str, str] | None = None) -> Usage:
    """One after the other, with standard output discarded."""
    usages = []
    for command in commands:
        done = subprocess.run(
            [*STOPWATCH, *map(str, command)],
            capture_output=True,
            text=True,
            env=ENVIRONMENT | (env or {}),
        )
        if done.returncode:
            raise SystemExit(f"{command} failed:\n{done.stderr}")
        usages.append(Usage(*map(float, done.stdout.split())))
    seconds, megabytes, own, children = zip(*usages, strict=True)
    return Usage(sum(seconds), max(megabytes), sum(own), sum(children))


def release_environment(folder: Path) -> dict[str, str]:
    """Unpack the last release from git, and return the environment in which `run` uses it."""
    home, archive = folder / "release", folder / "release.zip"
    if not home.exists():
        clone = Path(__file__).parent.parent
        subprocess.run(
            ["git", "-C", clone, "archive", "-o", archive, RELEASE, "scrollrender"], check=True
        )
        shutil.unpack_archive(archive, home)
    return {"PYTHONPATH": str(home)}


def race(contestants: dict[str, Callable[[], Usage]], rounds: int = ROUNDS) -> dict[str, Usage]:
    """Each one's best run. They take turns, so that a busy spell slows all alike."""
    runs = [{name: contestant() for name, contestant in contestants.items()} for _ in range(rounds)]
    return {name: min(one[name] for one in runs) for name in contestants}


def timed(work: Callable[[], object]) -> Usage:
    started = time.perf_counter()
    work()
    return Usage(time.perf_counter() - started, 0)


def heading(text: str) -> None:
    print(f"\n## {text}\n", flush=True)


def figure(label: str, text: str) -> None:
    print(f"  {label:<58}{text}", flush=True)


def judged(value: float, least: float, most: float) -> tuple[str, str]:
    """Return the verdict and the bound, in words."""
    bound = f"at least {least:g}" if least > -math.inf else f"at most {most:g}"
    return "met" if least <= value <= most else "MISSED", bound


def target(label: str, value: float, *, least: float = -math.inf, most: float = math.inf) -> None:
    verdict, bound = judged(value, least, most)
    figure(label, f"{value:<9.2f} {verdict} ({bound})")


def decoded(video: Path, width: int, height: int) -> Iterator[np.ndarray]:
    command = [*FFMPEG, "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while data := process.stdout.read(width * height * 3):
            yield np.frombuffer(data, np.uint8).reshape(height, width, 3)


def psnr(video: Path, originals: Iterable[np.ndarray], size: tuple[int, int], scale: int) -> float:
    """In RGB, over every tenth frame."""
    errors = []
    pairs = zip(decoded(video, size[0] * scale, size[1] * scale), originals, strict=True)
    for number, (got, original) in enumerate(pairs):
        if number % 10 == 0:
            difference = got.astype(np.float32) - original.repeat(scale, 0).repeat(scale, 1)
            errors.append(np.mean(difference**2))
    return 10 * math.log10(255**2 / max(np.mean(errors), 1e-9))
