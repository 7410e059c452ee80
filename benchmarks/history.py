"""How long a time-lapse of many commits takes, and whether its memory grows with them."""

import json
import subprocess
from pathlib import Path

import numpy as np
from harness import SCROLLRENDER, figure, heading, run, target
from PIL import Image

COMMITS, FEW = 200, 20
COLUMNS, ROWS, TILES = 120, 30, 16


def growing_level(home: Path) -> Path:
    """Make a repository in which each commit paints a patch of one level."""
    rng = np.random.default_rng(3)
    git = ["git", "-C", str(home), "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run([*git, "init", "-q"], check=True)
    art = rng.integers(0, 4, (4, 4 * TILES, 3), np.uint8).repeat(4, 0).repeat(4, 1) * 80
    Image.fromarray(art).save(home / "tiles.png")
    cells, file = np.zeros((ROWS, COLUMNS), int), home / "level.tmj"
    grid, size = {"tilewidth": 16, "tileheight": 16}, {"width": COLUMNS, "height": ROWS}
    tilesets = [{"firstgid": 1, "name": "set", "image": "tiles.png", **grid}]
    for number in range(COMMITS):
        row, column = rng.integers(0, (ROWS - 4, COLUMNS - 8))
        cells[row : row + 4, column : column + 8] = rng.integers(1, TILES + 1, (4, 8))
        layer = {"type": "tilelayer", "name": "ground", "data": cells.ravel().tolist(), **size}
        level = {"type": "map", "orientation": "orthogonal", **grid, **size}
        file.write_text(json.dumps(level | {"tilesets": tilesets, "layers": [layer]}))
        subprocess.run([*git, "add", "-A"], check=True)
        subprocess.run([*git, "commit", "-q", "-m", f"Paint patch {number}"], check=True)
    return file


def history(_level: Path, folder: Path) -> None:
    heading(f"A time-lapse of {COMMITS} commits of a level of {COLUMNS}×{ROWS} cells")
    (home := folder / "history").mkdir()
    command = [*SCROLLRENDER, "history", growing_level(home), "-o", folder / "history.mp4"]
    few, many = run([*command, "--since", f"HEAD~{FEW - 1}"]), run(command)
    target("Seconds", many.seconds, most=60)
    figure("Peak memory, MB", f"{many.megabytes:.0f}")
    target(f"Memory, as a multiple of {FEW} commits'", many.megabytes / few.megabytes, most=1.15)
