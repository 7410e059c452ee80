"""Running a baked shot: every frame is scrolled, fetched and stacked."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product

import numpy as np

from scrollrender.pixels.alpha import shaded
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.veils import veiled
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.rendering.cues import FRAMES_AT_ONCE, Cue, cues_from
from scrollrender.rendering.draw_list import SCREEN_CARRIER
from scrollrender.rendering.slicing import Slicing, slice_axis, whole_scale
from scrollrender.rendering.stacker import OnScreen, Stacker
from scrollrender.rendering.stretching import Strip, averaged_mosaic, enlarged_mosaic
from scrollrender.shot.framing import picture_size
from scrollrender.shot.sight import fetch_sizes, shows_bars, sights_of

STRIP_ENTRIES = 1 << 21  # A mosaic is built in strips, to bound the memory of a wide zoom.
NEAR_FRAMES = 8  # Machines scroll to a frame that is this near, and else they refill.
SCREEN_STEP = math.sqrt(2)  # While zooming, machines are rebuilt at sizes this far apart.


class ShotRenderer:
    """Renders a shot's frames in any order. The next frame is cheapest, as machines only scroll."""

    def __init__(self, baked: BakedShot, logged_blits: int = 0) -> None:
        shot = baked.shot
        self._baked, self._logged_blits, self._framing = baked, logged_blits, shot.framing
        self._scale, self._size = shot.framing.scale, picture_size(shot.framing)
        self._has_bars, self._is_bare = shows_bars(shot), baked.is_bare
        self._has_alpha = shot.has_alpha
        self._largest = fetch_sizes(shot, sights_of(shot)).max(axis=0).tolist()
        self._cues_from = lru_cache(2)(partial(cues_from, baked))
        self._latest: int | None = None
        self.stacker = Stacker(baked, self._screen_for(self._cue(0)), logged_blits)

    def frame(self, number: int) -> Frame:
        return self.with_veil(self.darkened(number), int(self._baked.shot.timeline.veil[number]))

    def looks(self, number: int) -> object:
        """Return a value that is equal for two frames only if they are, apart from their veils."""
        cue, baked = self._cue(number), self._baked
        timeline, cycling = baked.shot.timeline, baked.draw_list.cycling
        return (
            [one.tobytes() for one in (cue.positions, cue.phases, cue.offsets)],
            (cue.corners, cue.zoom, cue.inset, cue.sight_size),
            (timeline.tint.item(number), timeline.brightness.item(number)),
            [baked.clocks.shift(one.motion, cue.time_ms) for one in cycling],
        )

    def with_veil(self, frame: Frame, veil: int) -> Frame:
        return veiled(frame, veil, keeps_palette=self._baked.colouring.palette is not None)

    def darkened(self, number: int) -> Frame:
        """Return the frame as it would be if its fade were to black."""
        frame = self._stacked(number)
        if not self._has_alpha:
            return frame
        timeline = self._baked.shot.timeline
        if (tint := int(timeline.tint[number])) != WHITE:
            colours = shaded(frame.colours(), tint, timeline.brightness[number])
            frame = frame._replace(pixels=colours, palette=None)
        return frame._replace(has_alpha=True)

    def _stacked(self, number: int) -> Frame:
        cue, on_screen = self._cue(number), self.fetch(number)
        if self._framing.smooth:
            return self._stretched(cue)
        stacker = self.stacker
        if on_screen is None or stacker.is_lone(on_screen):
            pixels, palette, *_ = stacker.lone_frame()
            pixels = pixels.copy()
        else:
            pixels, palette, *_ = stacker.stacked(on_screen.drawn, cue.tint, stacker.size)
        if not self._has_bars:
            return Frame(pixels, palette, self._scale, self._size)
        across, down = self._slicings(cue)
        mosaic = self._mosaic(
            cue, across, down, range(down.cells), lambda *_: Frame(pixels, palette)
        )
        return self._enlarged(mosaic, across, down)

    def fetch(self, number: int) -> OnScreen | None:
        """Run the machines, and return what is on the screen.

        Return None if motion is smooth, or if a bare playfield is the whole frame.
        """
        cue = self._cue(number)
        cut = self._latest is None or not self._can_scroll(*sorted((self._latest, number)))
        self._latest = number
        if self._framing.zooms and (size := self._screen_for(cue)) != self.stacker.size:
            del self.stacker  # Two wide stackers would double the memory.
            self.stacker = Stacker(self._baked, size, self._logged_blits)
            cut = True
        stacker = self.stacker
        on_screen = None
        if not (self._framing.smooth or (self._is_bare and cue.tint == WHITE)):
            on_screen = stacker.cull(cue, cue.positions, stacker.size)
        stacker.fetch(cue, cut, on_screen)
        return on_screen

    def _can_scroll(self, earlier: int, later: int) -> bool:
        """Say whether the machines can scroll between two frames. A cut may leave their axes."""
        cuts = self._baked.shot.timeline.cuts
        return 0 < later - earlier <= NEAR_FRAMES and not cuts[earlier + 1 : later + 1].any()

    def _cue(self, number: int) -> Cue:
        return self._cues_from(number - number % FRAMES_AT_ONCE)[number % FRAMES_AT_ONCE]

    def _screen_for(self, cue: Cue) -> Size:
        """Return the smallest of the stepped screen sizes that holds what this frame fetches."""
        width, height = (
            max(math.ceil(most / SCREEN_STEP ** int(math.log(most / needed, SCREEN_STEP))), needed)
            for needed, most in zip(cue.fetch_size, self._largest, strict=True)
        )
        return width, height

    def _slicings(self, cue: Cue) -> list[Slicing]:
        """Return the frame's slicing across, and its slicing down."""
        draw_list, scale = self._baked.draw_list, self._scale * cue.zoom
        edged = [number for number, carrier in enumerate(draw_list.carriers) if carrier.parallax]
        sky = [SCREEN_CARRIER] if draw_list.sky_texels and not self._is_bare else []
        margins = (
            np.subtract(self._size, np.multiply(self._framing.extent, self._scale)) / 2
        ).clip(0)
        return [
            slice_axis(
                cue.positions[:, axis],
                carriers,
                cue.sight_size[axis],
                margins[axis] + cue.inset[axis] * scale,
                scale,
            )
            for axis, carriers in enumerate((edged, edged + sky))
        ]

    def _stretched(self, cue: Cue) -> Frame:
        """Render a frame whose layers may stand at fractions of a pixel."""
        stacker = self.stacker
        across, down = self._slicings(cue)
        _, view_height = self._framing.extent
        _, level_height = self._baked.shot.level.size
        _, sight_height = cue.sight_size
        stacker.spread_sky(min(view_height, level_height) / sight_height)

        def stack(positions: Ints, size: Size) -> Frame:
            if not (self._is_bare and cue.tint == WHITE):
                return stacker.stacked(stacker.cull(cue, positions, size).drawn, cue.tint, size)
            x, y = positions[-1]
            width, height = size
            lone = stacker.lone_frame()
            return lone._replace(pixels=lone.pixels[y : y + height, x : x + width])

        if whole_scale(self._scale * cue.zoom):
            return self._enlarged(
                self._mosaic(cue, across, down, range(down.cells), stack), across, down
            )
        slices = len(down.positions)
        step = max(STRIP_ENTRIES // (len(across.edges) * slices), 1)
        runs = (range(top, min(top + step, down.cells)) for top in range(0, down.cells, step))
        strips = (
            Strip(cells.start * slices, self._mosaic(cue, across, down, cells, stack).colours())
            for cells in runs
        )
        return averaged_mosaic(
            strips,
            across.edges,
            down.edges,
            self._size,
            slices_across=len(across.positions),
            has_alpha=self._has_alpha,
        )

    def _enlarged(self, mosaic: Frame, across: Slicing, down: Slicing) -> Frame:
        return enlarged_mosaic(
            mosaic, across.edges, down.edges, self._size, slices_across=len(across.positions)
        )

    def _mosaic(
        self,
        cue: Cue,
        across: Slicing,
        down: Slicing,
        cells: range,
        stack: Callable[[Ints, Size], Frame],
    ) -> Frame:
        """Stack some rows of cells once for each slice, and lay them out within a border."""
        columns, rows = len(across.positions), len(down.positions)
        border = self.stacker.background(cue.tint) if self._has_bars else None
        mosaic = None
        for (row, ys), (column, xs) in product(
            enumerate(down.positions), enumerate(across.positions)
        ):
            part = stack(np.column_stack([xs, ys + cells.start]), (across.cells, len(cells)))
            if border and border.palette is not part.palette:
                border, part = Frame(border.colours()), Frame(part.colours())
            if mosaic is None:
                shape = len(cells) * rows + 2, across.cells * columns + 2
                pixels = np.empty(shape, part.pixels.dtype)
                pixels[[0, -1]] = pixels[:, [0, -1]] = border.pixels if border else 0
                mosaic = Frame(pixels, part.palette)
            left = 1 + column * across.cells
            mosaic.pixels[1 + row : -1 : rows, left : left + across.cells] = part.pixels
        assert mosaic  # There is always a slice.
        return mosaic
