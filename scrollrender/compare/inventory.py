"""Listing all that some layers can draw, by content, so that two levels' lists can be compared.

Each 16×16 block gets hashes of the tiles and objects that reach into it, in their order. Where
two levels have the same hashes, they show the same pixels at every moment, and nothing is drawn.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.atlas import cycles_of, tinted
from scrollrender.bake.fragments import TileFragments, signatures
from scrollrender.bake.sprites import sprite_tint
from scrollrender.levels.arrangements import Repeated, Tiling, anchors_reaching
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.model import (
    AnchoredTiles,
    Light,
    ObjectLayer,
    Sprite,
    Style,
    Tile,
    TileLayer,
    Tint,
)
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.arrays import Flags, Ints
from scrollrender.pixels.geometry import Point, Rect, round_half_up
from scrollrender.pixels.rgba import has_partial_alpha

Hashes = NDArray[np.uint64]


class Depth(NamedTuple):
    """A layer's position in the stack of the layers that share its speed."""

    run: int  # How often layers of other speeds have come between them.
    playfield: int  # Translucent pixels are rounded once for each playfield.


class Texture(NamedTuple):
    """A tinted picture, as far as it can be seen."""

    digest: int
    is_empty: bool
    is_translucent: bool
    ranges: tuple[ColourRange, ...]  # Its ranges of cycling colours, each counted from entry 0.


class Drawable(NamedTuple):
    """A tile, a tile object or a light."""

    box: Rect  # The box around all of its frames, measured from its anchor.
    look: int  # A hash of its pixels in every frame.
    durations_ms: tuple[int, ...] = ()
    ranges: tuple[ColourRange, ...] = ()
    geometry: int = 0  # A hash of its exact corners, which two saves may round differently.
    is_plain: bool = True  # One drawing for each frame shows all that it can ever do.

    def moments_ms(self) -> Iterator[int]:
        """Yield a time at which each of its frames shows, and each step of its cycles."""
        yield from accumulate(self.durations_ms[:-1])
        for one in self.ranges:
            yield from (
                one.period_ms * (2 * step + 1) // (2 * one.length) for step in range(one.length)
            )


class BlockHashes(NamedTuple):
    """What lies in each block of a window, row by row."""

    look: Hashes
    timing: Hashes
    geometry: Hashes


class Inventory:
    """The tiles and objects of some layers, numbered so that `bake.fragments.cut` can take them."""

    def __init__(self, layers: Sequence[tuple[TileLayer | ObjectLayer, Depth]]) -> None:
        self.drawables: list[Drawable | None] = []  # None stands for what has no visible pixel.
        self._layers: list[tuple[TileLayer | ObjectLayer, int]] = []
        self._texture = cache(_texture)
        for layer, depth in layers:
            self._layers.append((layer, len(self.drawables)))
            self.drawables += self._drawables_in(layer, depth)
        self._runs = list(self._joined_runs())
        nothing = Drawable(Rect(0, 0, 0, 0), 0)
        listed = [one or nothing for one in self.drawables]
        boxes = np.array([one.box for one in listed], np.int64).reshape(-1, 4)
        self.least, self.most = boxes[:, :2], boxes[:, 2:]
        self.is_plain: Flags = np.array([one.is_plain for one in listed], bool)
        self.timings: Ints = np.array([_timing(one) for one in listed], np.int64)
        self._is_visible = np.array([one is not None for one in self.drawables], bool)
        self._looks = np.array([one.look for one in listed], np.int64)
        self._geometries = np.array([one.geometry for one in listed], np.int64)

    def _joined_runs(self) -> Iterator[range | tuple[TileLayer, int]]:
        """Yield each tile layer with its first number, and the numbers of the objects between."""
        start = 0
        for layer, first in self._layers:
            if isinstance(layer, TileLayer) and layer.tiles:
                if start < first:
                    yield range(start, first)
                yield layer, first
                start = first + len(layer.tiles)
        yield range(start, len(self.drawables))

    def touching(self, area: Rect) -> AnchoredTiles:
        """Return at least what reaches into `area`, back to front."""
        found = [np.zeros((3, 0), np.int64)]
        for run in self._runs:
            if isinstance(run, range):
                numbers = np.arange(run.start, run.stop)
                found.append(np.stack([numbers * 0, numbers * 0, numbers]))
            else:
                layer, first = run
                dx, dy = map(round_half_up, layer.style.offset)
                own = slice(first, first + len(layer.tiles))
                reach = Rect(
                    *self.least[own].min(axis=0).tolist(), *self.most[own].max(axis=0).tolist()
                )
                x, y, tile = layer.arrangement.within(anchors_reaching(area, reach).moved(-dx, -dy))
                found.append(np.stack([x + dx, y + dy, tile + first]))
        anchored = np.concatenate(found, axis=1)
        return AnchoredTiles(*anchored[:, self._is_visible[anchored[2]]])

    def hashes(self, fragments: TileFragments, block_count: int) -> BlockHashes:
        number = fragments.tile
        # Editors anchor a tile at different corners, so what counts is where its box lies.
        boxed = fragments._replace(
            x=fragments.x + self.least[number, 0], y=fragments.y + self.least[number, 1]
        )
        return BlockHashes(
            *(
                signatures(boxed._replace(tile=facts[number]), block_count)
                if facts.any()
                else np.zeros(block_count, np.uint64)
                for facts in (self._looks, self.timings, self._geometries)
            )
        )

    def extents(self, bounds: Rect, visible: Rect) -> Iterator[Rect]:
        """Yield boxes around all that is drawn in `visible`. Of a repeat, a stretch will do."""
        for layer, first in self._layers:
            count = len(layer.objects if isinstance(layer, ObjectLayer) else layer.tiles)
            boxes = [one.box for one in self.drawables[first : first + count] if one]
            if isinstance(layer, TileLayer) and boxes:
                anchors = layer.arrangement.extent()
                reach = Rect.union(boxes)
                covered = Rect(*np.add(anchors, reach).tolist())
                boxes = [covered.moved(*map(round_half_up, layer.style.offset))]
                if isinstance(repeat := layer.arrangement, Tiling | Repeated):
                    # The copies next to the first one show a change of the step.
                    steps = product(
                        {-repeat.step_x, 0, repeat.step_x}, {-repeat.step_y, 0, repeat.step_y}
                    )
                    stretch = _stretch(boxes[0], repeat, bounds.within(visible), visible)
                    boxes = [stretch, *(boxes[0].moved(*step) for step in steps)]
            yield from (box.within(visible) for box in boxes if box.overlaps(visible))

    def _drawables_in(self, layer: TileLayer | ObjectLayer, depth: Depth) -> list[Drawable | None]:
        style = layer.style
        if isinstance(layer, TileLayer):
            repeats = isinstance(layer.arrangement, Tiling | Repeated) and layer.arrangement.repeats
            return [self._tile(tile, style, depth, repeats) for tile in layer.tiles]
        objects = (
            sorted(layer.objects, key=lambda one: one.y) if layer.sorted_by_y else layer.objects
        )
        return [
            _light(one, style, depth) if isinstance(one, Light) else self._sprite(one, style, depth)
            for one in objects
        ]

    def _tile(self, tile: Tile, style: Style, depth: Depth, repeats: bool) -> Drawable | None:
        boxes = [Rect.at(x, y, picture.width, picture.height) for picture, x, y in tile.frames]
        box = Rect.union(boxes)
        frames = [
            (self._texture(stamp.picture, style.tint), (stamp.x - box.left, stamp.y - box.top))
            for stamp in tile.frames
        ]
        drawable = _animated(box, frames, tile.durations_ms, style.blend, style.fade, depth)
        # Only a stretch of a repeat is looked at, and its other copies meet other neighbours.
        return drawable._replace(is_plain=False) if drawable and repeats else drawable

    def _sprite(self, sprite: Sprite, style: Style, depth: Depth) -> Drawable | None:
        quads = [_as_drawn(quad.moved(*style.offset)) for quad in sprite.frames]
        box = _around([corner for quad in quads for corner in quad.corners()])
        tint = sprite_tint(sprite, style)
        fade = style.fade * sprite.opacity
        frames = [(self._texture(quad.picture, tint), _rough(quad.corners())) for quad in quads]
        drawable = _animated(box, frames, sprite.durations_ms, style.blend, fade, depth)
        return drawable and drawable._replace(geometry=_exact([one.corners() for one in quads]))


def _animated(
    box: Rect,
    frames: Sequence[tuple[Texture, object]],
    durations_ms: Sequence[int],
    blend: str,
    fade: float,
    depth: Depth,
) -> Drawable | None:
    """Describe something of one frame or several, each a texture and its position."""
    textures = [texture for texture, _ in frames]
    if all(texture.is_empty for texture in textures):
        return None
    # Equal frames in a row are one longer frame.
    timed = zip(frames, durations_ms if len(durations_ms) > 1 else [1] * len(frames), strict=True)
    runs = [(frame, sum(ms for _, ms in run)) for frame, run in groupby(timed, lambda one: one[0])]
    mixes = blend != "normal" or any(texture.is_translucent for texture in textures)
    ranges = tuple(one for texture in textures for one in texture.ranges)
    mixing = (blend, round(fade, 9) if blend == "add" else None, depth.playfield) if mixes else None
    return Drawable(
        box=box,
        look=_hash([(texture.digest, at) for (texture, at), _ in runs], mixing, depth.run),
        durations_ms=tuple(int(ms) for _, ms in runs) if len(runs) > 1 else (),
        ranges=ranges,
        is_plain=not (mixes or ranges or depth.run),
    )


def _light(light: Light, style: Style, depth: Depth) -> Drawable:
    dx, dy = style.offset
    points = [(x + dx, y + dy) for x, y in (light.source, *light.outline)]
    amounts = [light.strength, light.falloff, *style.tint]
    look = _hash(
        _rough(points), light.radial, int(light.colour), light.blend, _exact(amounts), depth
    )
    return Drawable(_around(points), look, geometry=_exact(points), is_plain=False)


def _texture(picture: Picture, tint: Tint) -> Texture:
    colours = np.ascontiguousarray(tinted(picture, tint))
    cycles = cycles_of(picture, tint)
    hashed = hashlib.sha256(colours.data)
    for entries, cycle in cycles.items():
        steps = np.where(
            entries.holds(picture.pixels), picture.pixels.astype(int) - entries.low, -1
        )
        hashed.update(steps.tobytes() + repr(cycle.colours).encode())
    return Texture(
        digest=_hash(colours.shape, hashed.digest()),
        is_empty=not colours.any(),
        is_translucent=has_partial_alpha(colours),
        ranges=tuple(cycle.motion for cycle in cycles.values()),
    )


def _timing(drawable: Drawable) -> int:
    """Hash the times at which the drawable changes. One that stands still gives 0."""
    timing = (drawable.durations_ms, drawable.ranges)
    return _hash(timing) if any(timing) else 0


def _stretch(first_copy: Rect, tiling: Tiling | Repeated, bounds: Rect, visible: Rect) -> Rect:
    """Lay a repeating picture's box across the level, along each axis that it repeats on."""
    along = bounds if min(bounds.width, bounds.height) > 0 else visible
    if tiling.step_x:
        first_copy = first_copy._replace(
            left=along.left - tiling.step_x, right=along.right + tiling.step_x
        )
    if tiling.step_y:
        first_copy = first_copy._replace(
            top=along.top - tiling.step_y, bottom=along.bottom + tiling.step_y
        )
    return first_copy


def _as_drawn(quad: Quad) -> Quad:
    """Move an object that is neither scaled nor turned to a whole pixel, as the renderer does."""
    x, y = quad.origin
    return quad._replace(origin=(round_half_up(x), round_half_up(y))) if quad.is_plain() else quad


def _around(points: Sequence[Point]) -> Rect:
    """Return a box with a margin, whose edges do not depend on the points' last digits."""
    left, top, right, bottom = Rect.around(_rough(points))
    return Rect(left - 1, top - 1, right + 1, bottom + 1)


def _rough(points: Sequence[Point]) -> tuple[Point, ...]:
    # Halves are common, so the rounding turns at a fraction that no editor writes.
    return tuple((round_half_up(x + 0.0137), round_half_up(y + 0.0137)) for x, y in points)


def _exact(numbers: object) -> int:
    return _hash((np.array(numbers, np.float64) + 0.0).tobytes())  # Adding 0 turns -0.0 into 0.0.


def _hash(*facts: object) -> int:
    return int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:8], signed=True)
