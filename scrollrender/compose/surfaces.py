"""Surfaces: everything that can lie on the screen, in one record.

A surface is a box, cut by up to four edges, over which texture position and intensity vary
linearly. A linear value is (at the box's corner, step across, step down) in fixed point, and a
pixel is inside while no edge's value is negative. Whole numbers make every machine agree.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Colours, Records
from scrollrender.pixels.geometry import Rect

FRACTION_BITS = 24
ONE = 1 << FRACTION_BITS
GROUP = 32  # Pixels of a row that are judged together.

# Where pixels come from.
PLAIN, TEXTURED, PLAYFIELD = range(3)
# What the pixels do to those behind them. A mixed surface has to be looked at to tell. A keyed
# one is a playfield that is opaque but for index 0, so its indices tell.
SOLID, TRANSLUCENT, MIXED, KEYED = range(4)
# How a translucent pixel is combined. Numbers from TABLED on index a table of the other modes.
ALPHA, SHADED, BRIGHT, BURNING, TABLED = range(5)
FILLERS = {"normal": ALPHA, "multiply": SHADED, "add": BRIGHT, "color-burn": BURNING}

Linear = tuple[int, int, int]
FLAT: Linear = (0, 0, 0)
FULL: Linear = (255 * ONE, 0, 0)


class Shape(NamedTuple):
    box: Rect
    edges: Sequence[Linear] = ()
    u: Linear = FLAT
    v: Linear = FLAT
    intensity: Linear = FULL  # A plain surface's alpha.


_NUMBERS = "left top width height source coverage filler texels pitch lane edge_count first_group"
SURFACE = np.dtype(
    (
        np.record,
        [(name, np.int64) for name in _NUMBERS.split()]
        + [(name, np.int64, (3,)) for name in ("u", "v", "intensity")]
        + [("edges", np.int64, (4, 3))],
    )
)
Surfaces = Records


class Swatch(NamedTuple):
    """A run of the texel array: a texture, a playfield's palette or one colour."""

    start: int
    pitch: int
    opaque: bool
    keyed: bool
    blend: str


class TexelRun(NamedTuple):
    colours: Colours
    blend: str


class SurfaceTable(NamedTuple):
    rows: Surfaces
    texel_runs: tuple[TexelRun, ...]  # End to end, they are the texel array.
    tabled_modes: tuple[str, ...]


class SurfaceList:
    """Gathers surfaces, and the one array of texels that all of them read."""

    def __init__(self) -> None:
        self.count = 0
        self._rows: dict[int, tuple[object, ...]] = {}  # Single surfaces, by number.
        self._blocks: dict[int, Surfaces] = {}  # Runs of surfaces, by their first number.
        self.tabled_modes: list[str] = []
        self.texel_runs: list[TexelRun] = []
        self.shared: dict[Hashable, Swatch] = {}  # Callers keep swatches here to reuse them.
        self._texel_count = self._group_count = 0

    def swatch(
        self, colours: Colours, blend: str = "normal", used: Colours | None = None
    ) -> Swatch:
        shown = colours if used is None else used
        alphas = colours.ravel() >> 24
        swatch = Swatch(
            start=self._texel_count,
            pitch=colours.shape[-1],
            opaque=bool((shown >> 24 == 255).all()),
            keyed=bool(alphas[0] == 0 and (alphas[1:] == 255).all()),
            blend=blend,
        )
        self.texel_runs.append(TexelRun(colours.ravel(), blend))
        self._texel_count += colours.size
        return swatch

    def add(self, source: int, shape: Shape, swatch: Swatch, lanes: range = range(0)) -> int:
        """Add a surface and return its number. A playfield's indices are in the chunky `lanes`."""
        filler = self._filler_for(swatch.blend)
        if source == PLAIN or swatch.opaque:
            solid = filler == ALPHA and shape.intensity == FULL
            coverage = SOLID if solid else TRANSLUCENT
        else:
            coverage = KEYED if swatch.keyed and len(lanes) == 1 and filler == ALPHA else MIXED
        box, edges = shape.box, [*shape.edges, *[FLAT] * (4 - len(shape.edges))]
        pitch = len(lanes) if source == PLAYFIELD else swatch.pitch
        self._rows[self.count] = (
            *(box.left, box.top, box.width, box.height, source, coverage, filler),
            *(swatch.start, pitch, lanes.start, len(shape.edges), self._group_count),
            *(shape.u, shape.v, shape.intensity, edges),
        )
        self._group_count += -(-box.width // GROUP) * box.height
        self.count += 1
        return self.count - 1

    def add_plain(self, block: Surfaces, swatch: Swatch) -> range:
        """Complete and keep plain surfaces that have only their shapes. Return their numbers."""
        filler = self._filler_for(swatch.blend)
        is_solid = (block["intensity"] == FULL).all(axis=1) & (filler == ALPHA)
        block["source"], block["filler"] = PLAIN, filler
        block["coverage"] = np.where(is_solid, SOLID, TRANSLUCENT)
        block["texels"], block["pitch"] = swatch.start, swatch.pitch
        groups = -(-block["width"] // GROUP) * block["height"]
        block["first_group"] = self._group_count + groups.cumsum() - groups
        self._group_count += int(groups.sum())
        self._blocks[self.count] = block
        self.count += len(block)
        return range(self.count - len(block), self.count)

    def _filler_for(self, blend: str) -> int:
        if blend in FILLERS:
            return FILLERS[blend]
        if blend not in self.tabled_modes:
            self.tabled_modes.append(blend)
        return TABLED + self.tabled_modes.index(blend)

    def table(self) -> SurfaceTable:
        rows = np.empty(self.count, SURFACE)
        rows[list(self._rows)] = np.array(list(self._rows.values()), SURFACE)
        for first, block in self._blocks.items():
            rows[first : first + len(block)] = block
        return SurfaceTable(rows, tuple(self.texel_runs), tuple(self.tabled_modes))
