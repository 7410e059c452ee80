"""Importing this loads what commands and workers need, for the fork server to hand on."""

import gc
import tempfile
from pathlib import Path

import imageio.v3  # noqa: F401

import scrollrender
import scrollrender.batch.run.steps
import scrollrender.batch.worker.checking
import scrollrender.batch.worker.old_picture
import scrollrender.batch.worker.work
import scrollrender.cli
import scrollrender.preview.server
import scrollrender.wayfinding.from_above
import scrollrender.workbench.verdict

from support.pictures import DUSK, LAGOON

# Each forked worker would otherwise import the readers and load these kernels again.
for level in (LAGOON, DUSK):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("a.gif", "f%d.png", "a.mp4")]
        scrollrender.render(level, outputs, "right 2", view="32x16")
gc.freeze()
