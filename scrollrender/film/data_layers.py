"""Telling layers of game data, such as collisions, from layers of art.

Hiding real ground is worse than showing markers, so a doubtful layer counts as art.
"""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from scrollrender.film.marker_looks import TileLook, look_of
from scrollrender.levels.model import Layer, Level, Light, ObjectLayer, TileLayer
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.palettes import distinct

_COLLISION_WORDS = (
    "coll?ision|coll?isi[oó]ne?|colis[aã]o|kollision(en)?|collide|collider|collid[ae]ble|coll"
    "|solid|blocked|blocker|blocking|obstacle|obstruction|impassable|unwalkable|physics|hitbox(es)?"
)
_OTHER_WORDS = (
    "nav|navigation|pathfinding|walkable|walkability|passable|passability|trigger|meta|logic|data"
    "|debug|marker|spawn|spawner|event|zone|region|warp|nodraw|norender|invisible|editor"
)
# Words are also run together, as in "navmesh" and "iscollision".
_WORD = "(is|has|no)?({})s?(layer|map|tile|mask|mesh|grid|data|zone|area|box|point|only)?s?"
_COLLISION = re.compile(_WORD.format(_COLLISION_WORDS))
_DATA = re.compile(_WORD.format(f"{_COLLISION_WORDS}|{_OTHER_WORDS}"))
_GROUND = re.compile(_WORD.format("wall|ground|platform|terrain"))  # Of a layer known to be data.
_WORD_BREAK = re.compile(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

MOST_MARKER_TILES = 64


class DataLayer(NamedTuple):
    layer: Layer
    is_collision: bool  # Its cells say what is solid.


def data_layers(level: Level) -> list[DataLayer]:
    """Return the level's layers of game data, hidden ones included, from back to front."""
    found: set[Layer] = set()
    for layers in by_member(level.layers):
        found.update(_data_among(layers))
    return [DataLayer(one, _is_collision(one)) for one in level.layers if one in found]


def by_member(layers: Sequence[Layer]) -> list[list[Layer]]:
    """Split a world's layers by the level that they come from."""
    members: dict[int | None, list[Layer]] = {}
    for layer in layers:
        members.setdefault(layer.style.member, []).append(layer)
    return list(members.values())


def is_scenery(layer: Layer) -> bool:
    """Say whether a layer draws tiles or a picture. A few sprites alone do not make a level."""
    draws = isinstance(layer, TileLayer) and bool(layer.tiles) and layer.style.tint.opacity > 0
    return draws and layer.kind != "background"


def names_data(text: str) -> bool:
    return _has_word(text, _DATA)


@lru_cache(maxsize=4096)
def _has_word(text: str, pattern: re.Pattern[str]) -> bool:
    words = [word.lower() for word in _WORD_BREAK.split(text) if word]
    pairs = map(str.__add__, words, words[1:])  # As in "no_draw".
    return any(map(pattern.fullmatch, [*words, *pairs]))


def _descriptions(layer: Layer) -> tuple[str, ...]:
    style = layer.style
    groups = style.groups if style.member is None else style.groups[1:]  # Not the level's name.
    return (style.name, *groups, *style.labels)


def _is_collision(layer: Layer) -> bool:
    texts = _descriptions(layer)
    return any(_has_word(text, pattern) for text in texts for pattern in (_COLLISION, _GROUND))


class _Art:
    """What the visible art of a level is made of. Each part is worked out when first needed."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers

    @cached_property
    def tilesets(self) -> set[str]:
        return {name for one in self.layers if isinstance(one, TileLayer) for name in one.tilesets}

    @cached_property
    def colours(self) -> set[int]:
        pictures = {picture for layer in self.layers for picture in layer.pictures()}
        colours = (colour for one in pictures for colour in distinct(one.colours()).tolist())
        return {colour & RGB_BITS for colour in colours if colour > RGB_BITS}


def _data_among(layers: Sequence[Layer]) -> list[Layer]:
    """Return the data layers of one level."""
    grids: list[Layer] = [
        one for one in layers if isinstance(one, TileLayer) and one.shows_values and one.tiles
    ]
    named = [one for one in layers if one not in grids and any(map(names_data, _descriptions(one)))]
    simple = {layer: looks for layer in named if (looks := _simple_looks(layer)) is not None}
    doubtful = {*simple, *grids}
    art = _Art([one for one in layers if one.style.visible and one not in doubtful])
    found = [layer for layer, looks in simple.items() if _are_markers(layer, looks, art)]
    data = {*found, *grids}
    others = [one for one in layers if one.style.visible and one not in data]
    if any(map(is_scenery, others)):
        return [*found, *grids]
    return [one for one in (*found, *grids) if not one.style.visible]  # The rest are the level.


def _simple_looks(layer: Layer) -> list[TileLook] | None:
    """Return the looks of the layer's visible pictures, or None if any may well be art."""
    if isinstance(layer, ObjectLayer):
        is_lively = any(isinstance(one, Light) or one.durations_ms for one in layer.objects)
    else:
        is_lively = any(tile.durations_ms for tile in layer.tiles)
    pictures = set(layer.pictures())
    if is_lively or not 0 < len(pictures) <= MOST_MARKER_TILES:
        return None
    looks = []
    for picture in pictures:
        if look := look_of(picture, layer.style.tint):
            if not look.is_simple:
                return None
            looks.append(look)
    return looks


def _are_markers(layer: Layer, looks: Sequence[TileLook], art: _Art) -> bool:
    """Say whether at least half of these simple tiles stand out, as markers are meant to."""
    if isinstance(layer, TileLayer) and art.tilesets.isdisjoint(layer.tilesets):
        standing_out = [
            one.is_translucent or one.is_pure or (one.is_loud and one.is_flat) for one in looks
        ]
    else:  # Tiles from among the art need stronger signs.
        standing_out = [
            ((one.is_translucent and one.is_loud) or (one.is_pure and one.is_flat))
            and one.colour not in art.colours
            for one in looks
        ]
    return 2 * sum(standing_out) >= len(looks)
