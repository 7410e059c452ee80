"""Drawing a whole frame through the span buffer, a slab of scanlines at a time."""

import numpy as np

from scrollrender.compose.backmost import backmost_playfields, merge_line, show_merged
from scrollrender.compose.fillers import PIXEL_BITS, fill_exact, fill_over_clear, fill_palette
from scrollrender.compose.spans import END, POOL_FULL, SLAB_LINES, SpanBuffer, clear, insert
from scrollrender.compose.surfaces import SOLID, SurfaceTable
from scrollrender.compose.tables import Tables, mode_tables, shading_tables
from scrollrender.compose.texels import Scenery, read_run
from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Bytes, Colours, Ints, Records
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.palettes import nearest


class Compositor:
    """Draws frames in true colours or, given a palette, as indices shaded by tables."""

    def __init__(
        self,
        surfaces: SurfaceTable,
        lanes: Bytes,
        view: Size,
        palette: Colours | None = None,
        *,
        has_alpha: bool = False,
    ) -> None:
        self._has_alpha = has_alpha or None  # By its type, an opaque kernel leaves that branch out.
        self.view, self.palette = view, palette
        runs = [self.as_texels(colours, blend) for colours, blend in surfaces.texel_runs]
        self.scenery = Scenery(surfaces.rows, np.concatenate(runs), lanes)
        self.modes = mode_tables(surfaces.tabled_modes)
        self.tables = None if palette is None else shading_tables(palette)
        self.buffer = SpanBuffer.for_width(view[0])
        self.pixels_filled = np.zeros(2, np.int64)  # Running totals: opaque, then translucent.

    def as_texels(self, colours: Colours, blend: str) -> Colours:
        """Return colours as the fillers read them: as indices, where palette shading needs it."""
        if self.palette is None or blend != "normal":
            return colours
        return nearest(colours, self.palette).astype(np.uint32) | colours & np.uint32(OPAQUE)

    def compose(self, drawn: Records, size: Size | None = None) -> Colours | Bytes:
        """Draw a frame of `size`, which is at most the view.

        `drawn` must run back to front, from a background that covers the frame.
        """
        frame, y = np.empty((size or self.view)[::-1], np.uint32), 0
        while True:
            y = _compose(
                self.scenery,
                self.modes,
                self.tables,
                self._has_alpha,
                drawn,
                self.buffer,
                frame,
                y,
                self.pixels_filled,
            )
            if y == len(frame):
                return frame if self.tables is None else self.tables.entry.take(frame & PIXEL_BITS)
            self.buffer = self.buffer.grown()


@kernel
def _compose(
    scenery: Scenery,
    modes: Bytes,
    tables: Tables | None,
    has_alpha: bool | None,
    drawn: Records,
    buffer: SpanBuffer,
    frame: Colours,
    first_line: int,
    pixels_filled: Ints,
) -> int:
    """Draw from `first_line` down. Return the line where the pool ran out, or the height."""
    height, width = frame.shape
    first_merged, end_merged = backmost_playfields(scenery, drawn)
    for top in range(first_line, height, SLAB_LINES):
        bottom, used = min(top + SLAB_LINES, height), wide(END + 1)
        clear(buffer, width)
        for number in range(len(drawn) - 1, -1, -1):
            if first_merged <= number < end_merged:
                continue
            used = insert(buffer, used, scenery, drawn, number, (top, bottom), width)
            if used == POOL_FULL:
                return top
        for y in range(top, bottom):
            pixels, following = frame[y], buffer.heads[y - top]
            if end_merged:
                merge_line(scenery, drawn[first_merged:end_merged], y, buffer.merged[:width])
            while following != END:
                span = buffer.pool[np.uint64(following)]
                following, x, length = wide(span.next), wide(span.x), wide(span.length)
                quad, flags = drawn[np.uint64(span.surface)], wide(span["flags"])
                surface = scenery.surfaces[np.uint64(quad.surface)]
                column, row = x - quad.x, y - quad.y
                run, at = (pixels, x) if flags == SOLID else (buffer.scratch, 0)
                read_run(scenery, surface, column, row, length, run, at)
                pixels_filled[np.uint64(flags)] += length
                if span.surface < first_merged:
                    show_merged(scenery.texels, buffer.merged, x, length, pixels)
                if flags == SOLID:
                    continue
                if has_alpha is not None:  # numba compiles only the branch that the types lead to.
                    fill_over_clear(modes, surface.filler, run[:length], pixels[x:])
                elif tables is None:
                    fill_exact(modes, surface.filler, run[:length], pixels[x:])
                else:
                    fill_palette(tables, modes, surface.filler, run[:length], pixels[x:])
    return height
