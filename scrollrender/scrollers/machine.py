"""One emulated Amiga, scrolling one block map."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scrollrender.amiga import copper
from scrollrender.amiga.blitter import BLITTER, LOG_FIELDS
from scrollrender.amiga.display import scan_frame
from scrollrender.amiga.memory import chip_ram, cleared
from scrollrender.pixels.arrays import Bytes, Records, Words
from scrollrender.pixels.geometry import BLOCK
from scrollrender.pixels.planar import MaskedPicture
from scrollrender.scrollers.bitmap import refresh
from scrollrender.scrollers.bobs import Bobs
from scrollrender.scrollers.context import STATE, WRITE_FIELDS, Screen, ScrollContext, Scroller
from scrollrender.scrollers.screen import copper_list_for, write_copper_list

# This gap follows the bitmap, where the last line's fetch may read on.
GAP_BYTES = 32


class Machine:
    """An emulated Amiga whose chip RAM holds the bitmap, then the block sheet, then the BOBs.

    `block_map` includes the guard column and row, so that x, y is the view's true position in what
    follows them. Its entries index `context.shown`, which starts as the identity unless given.
    """

    def __init__(
        self,
        scroller: Scroller,
        screen: Screen,
        block_map: NDArray[np.int32],
        sheet: Words,
        *,
        shown: NDArray[np.int32] | None = None,
        bob_pictures: Sequence[MaskedPicture] = (),
        most_bobs: int = 0,
        logged_blits: int = 0,
    ) -> None:
        self.scroller = scroller
        self.dimensions = dimensions = scroller.dimensions(screen)
        state = cleared(STATE)
        state.sheet_at = sheet_at = dimensions.bitmap_bytes + GAP_BYTES
        self.bobs = Bobs(bob_pictures, most_bobs, dimensions, sheet_at + sheet.nbytes)
        chip = chip_ram(self.bobs.end)
        chip[sheet_at // 2 :][: sheet.size] = sheet.ravel()
        self.bobs.load(chip)
        self.context = ScrollContext(
            dimensions=dimensions,
            state=state,
            chip=chip,
            blitter=cleared(BLITTER),
            blit_log=np.zeros((logged_blits, len(LOG_FIELDS)), np.int64),
            # Each write is followed by a blit of its own, so this log never fills first.
            write_log=np.zeros((logged_blits, len(WRITE_FIELDS)), np.int64),
            block_map=block_map,
            shown=np.arange(len(sheet) // BLOCK, dtype=np.int32) if shown is None else shown,
            held=np.zeros((dimensions.rows + 2, dimensions.columns + 2), np.int32),
            saved_words=np.zeros(dimensions.depth, np.uint16),
        )
        self.copper_list = copper_list_for(dimensions)
        # This frame's bus slots, beside the blitter's own totals.
        self.plane_slots = self.scroll_clocks = self.animation_clocks = 0
        self.scroll_blits = self.animation_blits = 0
        self._registers = np.zeros(copper.REGISTER_COUNT, np.int64)
        self._backdrop = np.zeros(dimensions.height, np.uint32)

    def move(self, x: int, y: int, *, cut: bool) -> None:
        """Begin a frame: clear the counters, take the BOBs out, and scroll or refill."""
        blitter = self.context.blitter
        blitter["blits"] = blitter["clocks"] = self.context.state["cpu_writes"] = 0
        self.bobs.erase(self.context)
        clocks, blits = blitter["clocks"], blitter["blits"]
        if cut:
            self.scroller.start(self.context, x, y)
        else:
            self.scroller.scroll(self.context, x, y)
        self.scroll_clocks, self.scroll_blits = blitter["clocks"] - clocks, blitter["blits"] - blits

    def animate(self) -> None:
        """Bring the picture in line with `context.shown`."""
        blitter = self.context.blitter
        clocks, blits = blitter["clocks"], blitter["blits"]
        refresh(self.context)
        self.animation_clocks = blitter["clocks"] - clocks
        self.animation_blits = blitter["blits"] - blits

    def draw_bobs(self, visible: Records) -> None:
        self.bobs.draw(self.context, visible)

    def display(self, lanes: Bytes) -> None:
        """Write the copper list, and scan one frame into `lanes`."""
        write_copper_list(self.dimensions, self.context.state, self.copper_list)
        self.plane_slots = scan_frame(
            self.context.chip,
            self.copper_list,
            self._registers,
            lanes,
            lanes.view(np.int64),
            self._backdrop,
        )
