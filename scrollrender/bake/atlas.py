"""The tiles of the layers in one playfield, tinted and packed into flat arrays."""

from collections.abc import Sequence

import numpy as np

from scrollrender.bake.clocks import Clocks
from scrollrender.bake.cycles import CodedCycle, Cycle, shown_ranges
from scrollrender.levels.arrangements import anchors_reaching
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.model import NO_TINT, AnchoredTiles, TileLayer, Tint
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.arrays import Colours, record_type
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Rect, round_half_up
from scrollrender.pixels.rgba import channels, from_channels, has_partial_alpha

TintedPicture = tuple[Picture, Tint]

# A stamp whose pixels begin at `start` in the atlas.
PACKED_STAMP = record_type("start left top width height")


def tinted(picture: Picture, tint: Tint) -> Colours:
    """Return the picture's tinted colours.

    Fully transparent pixels become zero, so that pictures that look equal have equal bytes.
    """
    colours = picture.pixels if picture.palette is None else picture.palette
    if tint != NO_TINT:
        table = (np.arange(256)[:, np.newaxis] * tint + 0.5).clip(max=255).astype(np.uint8)
        colours = from_channels(table[channels(colours), np.arange(4)])
    colours = np.where(colours >> 24 != 0, colours, np.uint32(0))
    return colours if picture.palette is None else colours.take(picture.pixels)


def cycles_of(picture: Picture, tint: Tint) -> dict[ColourRange, Cycle]:
    """Return the colour cycles that show in a tinted picture.

    A transparent entry's pixels stay clear, but its colour goes round with the others.
    """
    if picture.palette is None or not picture.ranges:
        return {}
    solid = picture.palette | picture.palette.max() & np.uint32(OPAQUE)
    colours = tinted(Picture(solid), tint)
    return {
        one: Cycle(tuple(colours[one.entries].tolist()), one.moved_to(0))
        for one in shown_ranges([picture])
        if colours[one.low]
    }


def shared_palette(pictures: Sequence[TintedPicture]) -> Colours | None:
    """Return the palette that all these pictures index, if drawing them mixes no new colours."""
    if any(tint != NO_TINT for _, tint in pictures):
        return None
    if len({picture.ranges for picture, _ in pictures}) > 1:
        return None
    palettes = list({id(picture.palette): picture.palette for picture, _ in pictures}.values())
    if not palettes or (first := palettes[0]) is None or has_partial_alpha(first):
        return None
    if all(other is not None and np.array_equal(first, other) for other in palettes):
        return first
    return None


class Atlas:
    """Tiles are numbered across all the layers. Each has a stamp for each animation frame.

    Where all pictures index one palette, pixels hold OPAQUE | index in place of a colour. That
    keeps apart palette entries that look alike. Otherwise a cycling pixel holds a code with no
    alpha, which indexes `coded_colours`.
    """

    def __init__(
        self, layers: Sequence[TileLayer], clocks: Clocks, extras: Sequence[TintedPicture]
    ) -> None:
        self.layers = layers
        tiles = [(tile, layer.style.tint) for layer in layers for tile in layer.tiles]
        pictures = [(stamp.picture, tint) for tile, tint in tiles for stamp in tile.frames]
        self.palette = shared_palette([*pictures, *extras])
        if self.palette is not None:
            codes = np.arange(len(self.palette), dtype=np.uint32) | np.uint32(OPAQUE)
            self._index_codes = np.where(self.palette >> 24 != 0, codes, np.uint32(0))
        self._cycles_of = {
            one: cycles_of(*one) for one in dict.fromkeys([*pictures, *extras]) if one[0].ranges
        }
        self.cycles: list[CodedCycle] = []
        self.coded_colours = self._give_codes()
        self.mixed_cycles = False  # Painting has frozen some cycling pixel.

        starts: dict[TintedPicture, int] = {}
        size = 0
        for picture, tint in dict.fromkeys(pictures):
            starts[picture, tint] = size
            size += picture.pixels.size
        self.pixels = np.empty(size, np.uint32)
        for (picture, tint), start in starts.items():
            self.pixels[start : start + picture.pixels.size] = self.encode(picture, tint).ravel()
        self.stamps = np.array(
            [
                (starts[picture, tint], x, y, picture.width, picture.height)
                for tile, tint in tiles
                for picture, x, y in tile.frames
            ],
            PACKED_STAMP,
        )
        self.first_stamp = np.cumsum([0, *(len(tile.frames) for tile, _ in tiles)])[:-1]
        self.clock = np.array([clocks.clock_for(tile.durations_ms) for tile, _ in tiles], np.int64)
        # `least` and `most` bound what each tile covers around its anchor, in any frame.
        corners = np.column_stack([self.stamps["left"], self.stamps["top"]])
        sizes = np.column_stack([self.stamps["width"], self.stamps["height"]])
        self.least = np.minimum.reduceat(corners, self.first_stamp)
        self.most = np.maximum.reduceat(corners + sizes, self.first_stamp)
        self._first_tile = np.cumsum([0, *(len(layer.tiles) for layer in layers)]).tolist()
        self._reach = [
            Rect(
                *self.least[first:end].min(axis=0).tolist(),
                *self.most[first:end].max(axis=0).tolist(),
            )
            for first, end in zip(self._first_tile, self._first_tile[1:], strict=False)
        ]

    def _give_codes(self) -> Colours:
        """Give each cycle its codes, and return the colour that each code stands for."""
        colours = [0]
        self._first_codes: dict[Cycle, int] = {}
        found = dict.fromkeys(pair for own in self._cycles_of.values() for pair in own.items())
        for entries, cycle in found:
            if self.palette is not None:
                self.cycles.append(CodedCycle(cycle, OPAQUE | entries.low))
            elif cycle not in self._first_codes:
                self._first_codes[cycle] = len(colours)
                self.cycles.append(CodedCycle(cycle, len(colours)))
                colours += cycle.colours
        return np.array(colours, np.uint32)

    def encode(self, picture: Picture, tint: Tint) -> Colours:
        """Return a picture's pixels as the atlas holds them: as colours, indices or codes."""
        if self.palette is None:
            if picture.palette is None or not picture.ranges:
                return tinted(picture, tint)
            table = tinted(Picture(picture.palette), tint)
            for one, cycle in self._cycles_of[picture, tint].items():
                own = self._first_codes[cycle] + np.arange(one.length)
                table[one.entries] = np.where(table[one.entries] != 0, own, 0)
            return table[picture.pixels]
        return self._index_codes.take(picture.pixels)

    def touching(self, area: Rect) -> AnchoredTiles:
        """Return at least the tiles that reach into `area`, back to front."""
        found = []
        for layer, first_tile, reach in zip(
            self.layers, self._first_tile, self._reach, strict=False
        ):
            dx, dy = map(round_half_up, layer.style.offset)
            anchors = anchors_reaching(area, reach)
            x, y, tile = layer.arrangement.within(anchors.moved(-dx, -dy))
            found.append((x + dx, y + dy, tile + first_tile))
        return AnchoredTiles(*(np.concatenate(column) for column in zip(*found, strict=True)))
