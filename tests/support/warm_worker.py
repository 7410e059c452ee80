"""Importing this loads what a batch's worker needs, for the fork server to hand on."""

import gc
import tempfile
from pathlib import Path

import scrollrender
import scrollrender.batch.worker.work

from support.pictures import DUSK, LAGOON

# Each forked worker would otherwise import the readers and load these kernels again.
for level in (LAGOON, DUSK):
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("a.gif", "f%d.png", "a.mp4")]
        scrollrender.render(level, outputs, "right 2", view="32x16")
gc.freeze()
