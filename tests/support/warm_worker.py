"""Importing this loads what a batch's worker needs, for the fork server to hand on."""

import scrollrender
import scrollrender.batch.worker.work

from support.pictures import LAGOON

next(scrollrender.frames(LAGOON, "wait 1f", view="32x16"))
