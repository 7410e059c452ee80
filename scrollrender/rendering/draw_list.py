"""Everything that a shot may draw, back to front, and what each thing moves with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.display import lanes_for
from scrollrender.bake.clocks import STILL, Clocks
from scrollrender.bake.colouring import Colouring
from scrollrender.bake.cycles import Playing
from scrollrender.bake.groups import LayerGroup, Stacked
from scrollrender.bake.playfield import Playfield
from scrollrender.compose.culling import ITEM, NONE
from scrollrender.compose.surfaces import (
    GROUP,
    ONE,
    PLAIN,
    PLAYFIELD,
    TEXTURED,
    Shape,
    SurfaceList,
    SurfaceTable,
)
from scrollrender.levels.model import LevelObject, Light, ObjectLayer, Parallax
from scrollrender.pixels.arrays import Floats, Ints, Records
from scrollrender.pixels.blend_modes import faded_blend
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.palettes import Recolour
from scrollrender.rendering.cycling import CyclingTexels
from scrollrender.rendering.objects import add_light, add_sprite
from scrollrender.shot.model import Shot
from scrollrender.shot.sight import Sights, fetch_sizes

SCREEN_CARRIER = 0


class Carrier(NamedTuple):
    """What items move with: a layer's speed, and an object's own journey."""

    parallax: Parallax | None  # None is the screen itself.
    moving_object: LevelObject | None = None
    fetched: bool = False  # A playfield's carrier counts from where its machine stands.


@dataclass(frozen=True, eq=False)
class DrawList:
    """A shot's items, in this order: the background, the sky, the layers and the tint."""

    surfaces: SurfaceTable
    items: Records
    carriers: Sequence[Carrier]
    lanes: Sequence[range]  # For each playfield, where DMA puts its indices.
    playfield_surfaces: Sequence[int]
    tint_texel: int
    sky_texels: range  # One texel for each line.
    cycling: Sequence[CyclingTexels]
    # Items are drawn by rank, then by y. In a layer drawn by y, a carrier's journey adds to it.
    ranks: Ints
    ys: Floats
    y_carriers: Ints

    def order(self, offsets: Floats) -> Ints:
        """Return the items' numbers back to front, given how far each carrier has travelled."""
        return np.lexsort((self.ys + offsets[self.y_carriers, 1], self.ranks))


def make_draw_list(
    shot: Shot,
    sights: Sights,
    stack: Sequence[Stacked],
    playfields: Mapping[LayerGroup, Playfield],
    colouring: Colouring,
    clocks: Clocks,
) -> DrawList:
    lister = _Lister(shot, clocks)
    surfaces, backdrop = lister.surfaces, colouring.backdrop
    fetched = screen = Rect(0, 0, *fetch_sizes(shot, sights).max(axis=0).tolist())
    if shot.framing.smooth:  # The screen has a fraction too, against the layers.
        screen = Rect(-GROUP, 0, fetched.right + 2, fetched.bottom + 2)
    # The background replaces what a pixel held. A plain surface would make a clear one black.
    background = surfaces.swatch(backdrop.background)._replace(opaque=True)
    source = TEXTURED if shot.has_alpha else PLAIN
    lister.add(surfaces.add(source, Shape(screen._replace(top=-1)), background))
    sky_texels = range(0)
    if lines := len(backdrop.sky):
        area = shot.level.bounds if shot.stitched else screen
        sky = surfaces.swatch(np.resize(backdrop.sky, (max(area.height, lines), 1)))
        surface = surfaces.add(TEXTURED, Shape(area, v=(0, 0, ONE)), sky)
        lister.add(surface, Carrier(Parallax() if shot.stitched else None))
        sky_texels = range(sky.start, sky.start + max(area.height, lines))
    for stacked in stack:
        if isinstance(stacked, ObjectLayer):
            lister.add_objects(stacked, colouring.recolours[stacked], colouring.playing[stacked])
        else:
            lister.add_playfield(playfields[stacked], fetched)
    tint = surfaces.swatch(np.array([WHITE], np.uint32), "multiply")
    lister.add(surfaces.add(PLAIN, Shape(screen), tint))
    return lister.finished(tint.start, sky_texels)


class _SortKey(NamedTuple):
    rank: int
    y: float = 0.0
    carrier: int = SCREEN_CARRIER


class _Lister:
    """Collects a draw list's items, back to front."""

    def __init__(self, shot: Shot, clocks: Clocks) -> None:
        self.surfaces = SurfaceList()
        self._shot, self._clocks = shot, clocks
        # Each actor has a column of its own among the phases, after those of the clocks.
        self._actors: dict[LevelObject, int] = {
            one.sprite: number for number, one in enumerate(shot.timeline.actors, len(clocks))
        }
        self._carriers = {Carrier(None): SCREEN_CARRIER}
        self._items: list[tuple[int, ...]] = []
        self._sort_keys: list[_SortKey] = []
        self._cycling: list[CyclingTexels] = []
        self._lanes: list[range] = []
        self._playfield_surfaces: list[int] = []
        self._bobs: Mapping[LevelObject, int] = {}  # The BOBs of the latest playfield.

    def _enlist(self, carrier: Carrier) -> int:
        """Return a carrier's number, and give it one if it is new."""
        return self._carriers.setdefault(carrier, len(self._carriers))

    def add(
        self,
        surface: int,
        carrier: Carrier | None = None,
        key: _SortKey | None = None,
        *,
        clock: int = STILL,
        playfield: int = NONE,
        bob: int = NONE,
    ) -> None:
        self._sort_keys.append(key or _SortKey(len(self._items)))
        self._items.append((surface, clock, self._enlist(carrier or Carrier(None)), playfield, bob))

    def _add_parts(self, surfaces: Sequence[int], carrier: Carrier, key: _SortKey | None) -> None:
        """Add the polygons of one light. They share a sort key, and so keep their order."""
        if surfaces:
            number = self._enlist(carrier)
            self._sort_keys += [key or _SortKey(len(self._items))] * len(surfaces)
            self._items += [(surface, STILL, number, NONE, NONE) for surface in surfaces]

    def add_playfield(self, playfield: Playfield, area: Rect) -> None:
        first = self._lanes[-1].stop if self._lanes else 0
        lanes = range(first, first + lanes_for(playfield.depth))
        # A BOB's colours are in the palette too, so `colours` covers all that can be fetched.
        palette, blend = faded_blend(playfield.palette, playfield.blend, playfield.fade)
        swatch = self.surfaces.swatch(palette, blend, playfield.colours)
        for one in playfield.ranges:
            entries = np.arange(one.length)
            texels = swatch.start + one.low + entries
            self._cycling.append(CyclingTexels(one, palette[one.entries], blend, texels, entries))
        surface = self.surfaces.add(PLAYFIELD, Shape(area), swatch, lanes)
        self.add(surface, Carrier(playfield.parallax, fetched=True), playfield=len(self._lanes))
        self._lanes.append(lanes)
        self._playfield_surfaces.append(surface)
        self._bobs = playfield.bobs

    def add_objects(self, layer: ObjectLayer, recolour: Recolour, playing: Playing) -> None:
        style = layer.style
        rank = len(self._items)
        moving = self._shot.timeline.moving_objects
        subject = f"{self._shot.file}: layer {style.name!r}"
        for level_object in layer.objects:
            carrier = Carrier(style.parallax, level_object if level_object in moving else None)
            y_carrier = self._enlist(carrier) if carrier.moving_object else SCREEN_CARRIER
            key = _SortKey(rank, level_object.y, y_carrier) if layer.sorted_by_y else None
            if isinstance(level_object, Light):
                self._add_parts(
                    add_light(self.surfaces, level_object, style, subject), carrier, key
                )
                continue
            self.add(
                add_sprite(
                    self.surfaces, self._cycling, level_object, style, recolour, playing, subject
                ),
                carrier,
                key,
                clock=self._actors.get(level_object)
                or self._clocks.clock_for(level_object.durations_ms),
                playfield=len(self._lanes) - 1 if level_object in self._bobs else NONE,
                bob=self._bobs.get(level_object, NONE),
            )

    def finished(self, tint_texel: int, sky_texels: range) -> DrawList:
        return DrawList(
            surfaces=self.surfaces.table(),
            items=np.array(self._items, ITEM),
            carriers=list(self._carriers),
            lanes=self._lanes,
            playfield_surfaces=self._playfield_surfaces,
            tint_texel=tint_texel,
            sky_texels=sky_texels,
            cycling=self._cycling,
            ranks=np.array([key.rank for key in self._sort_keys]),
            ys=np.array([key.y for key in self._sort_keys]),
            y_carriers=np.array([key.carrier for key in self._sort_keys]),
        )
