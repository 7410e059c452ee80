"""Several levels laid out as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from statistics import mode

from scrollrender.levels.arrangements import flat_layer
from scrollrender.levels.model import Layer, Level, ObjectLayer, Parallax, Place, Style
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import LEVEL_SIDE

Member = tuple[Level, int, int]  # A level, and the position of its 0,0 in the world.


def join_levels(name: str, file: Path, members: Sequence[Member], background: int | None) -> Level:
    areas = [level.bounds.moved(x, y) for level, x, y in members]
    bounds = Rect.union(areas)
    LEVEL_SIDE.check(max(bounds.width, bounds.height), file)
    ranked = [entry for n, member in enumerate(members) for entry in _ranked_layers(n, *member)]
    if not any(one.overlaps(other) for one, other in combinations(areas, 2)):
        # Side by side, levels may interleave: their tile layers then share playfields.
        ranked.sort(key=lambda entry: entry[0])

    places = [place for member in members for place in _moved_places(*member)]
    places += [
        Place(level.name, area.corner, (area.corner, area.far_corner))
        for (level, _, _), area in zip(members, areas, strict=True)
    ]
    notices = [text for level, _, _ in members for text in level.notices]
    if any(layer.style.parallax != Parallax() for level, _, _ in members for layer in level.layers):
        notices.append(f"{file}: parallax is off in a world. Render one level to see it.")
    layers = [layer for _, layer in ranked]
    tile_size = mode(level.tile_size for level, _, _ in members)
    names = (name for level, _, _ in members for name in (level.name, *level.editor_layer_names))
    return Level(
        name,
        file,
        bounds,
        layers,
        places,
        background,
        tuple(notices),
        tile_size=tile_size,
        editor_layer_names=tuple(dict.fromkeys(names)),
    )


def _ranked_layers(member: int, level: Level, x: int, y: int) -> Iterator[tuple[int, Layer]]:
    """Yield each moved layer with a rank, which rises where tiles and objects alternate."""
    layers = level.layers
    if level.background is not None:
        layers = [flat_layer(Style(), level.background, level.bounds), *layers]
    rank = 0
    for layer in layers:
        is_object_rank = rank % 2 == 1
        if isinstance(layer, ObjectLayer) != is_object_rank:
            rank += 1
        offset = (layer.style.offset[0] + x, layer.style.offset[1] + y)
        groups = (level.name, *layer.style.groups)
        style = layer.style._replace(
            groups=groups, offset=offset, parallax=Parallax(), member=member
        )
        yield rank, replace(layer, style=style)


def _moved_places(level: Level, x: int, y: int) -> Iterator[Place]:
    for place in level.places:
        anchor, *outline = ((px + x, py + y) for px, py in (place.anchor, *place.outline))
        yield place._replace(anchor=anchor, outline=tuple(outline), parallax=Parallax())
