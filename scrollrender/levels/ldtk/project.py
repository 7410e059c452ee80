"""One level of an LDtk project, or a whole world of them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mode

from scrollrender.levels.images import Images
from scrollrender.levels.ldtk.appearance import read_appearance
from scrollrender.levels.ldtk.background import read_background
from scrollrender.levels.ldtk.definitions import Definitions
from scrollrender.levels.ldtk.depths import seen_from_depth
from scrollrender.levels.ldtk.entities import read_entities
from scrollrender.levels.ldtk.index import ListedLevel, find_level, list_levels
from scrollrender.levels.ldtk.layers import read_tiles
from scrollrender.levels.ldtk.level_files import find_project
from scrollrender.levels.model import Layer, Level
from scrollrender.levels.nodes import Node, parse_json
from scrollrender.levels.worlds import Member, join_levels
from scrollrender.messages.wording import counted
from scrollrender.pixels.geometry import BLOCK, Rect, Size
from scrollrender.settings.limits import LEVEL_SIDE


def read_project(file: Path, images: Images, level: str | None, world: bool) -> Level:
    project = parse_json(images.sources.read(file), file)
    entries, defs = list_levels(project), Definitions(project, images)
    chosen = find_level(project, entries, level) if level else entries[0]
    if not world:
        return _read_level(chosen, defs, in_world=False)

    members = [entry for entry in entries if entry.world is chosen.world]
    world_name, depth = chosen.world.text("identifier", file.stem), _depth(chosen)
    joined = join_levels(
        world_name, file, _back_to_front(members, depth, defs), project.colour("bgColor")
    )
    notices = list(joined.notices)
    if len(members) < len(entries) and not level:
        notices.append(
            f"{file}: only the world {world_name!r} is drawn. Name another with --level."
        )
    if others := [entry.name for entry in members if _depth(entry) != depth]:
        notices.append(
            f"{file}: this is depth {depth} of the world, with {counted(len(others), 'level')} at "
            f"other depths faded or left out. Pick a depth by a level in it: --level {others[0]}."
        )
    return replace(joined, notices=tuple(notices))


def read_level_file(file: Path, images: Images, level: str | None, world: bool) -> Level:
    project, name = find_project(file, images.sources)
    return read_project(project, images, level or name, world)


def _depth(entry: ListedLevel) -> int:
    return entry.level.integer("worldDepth", 0)


def _back_to_front(entries: list[ListedLevel], depth: int, defs: Definitions) -> list[Member]:
    """Read a world's levels in drawing order. The editor puts greater depths behind."""
    members = zip(map(_depth, entries), _laid_out(entries, defs), strict=True)
    return [
        (seen_from_depth(level, own - depth), x, y)
        for own, (level, x, y) in sorted(members, key=lambda pair: -pair[0])
    ]


def _laid_out(entries: list[ListedLevel], defs: Definitions) -> Iterator[Member]:
    # Early versions of LDtk store no worldLayout and no positions, so their levels form a row.
    has_positions = any("worldX" in entry.level for entry in entries)
    world_layout = entries[0].world.text(
        "worldLayout", "Free" if has_positions else "LinearHorizontal"
    )
    along = 0
    for entry in entries:
        level = _read_level(entry, defs, in_world=True)
        if world_layout == "LinearHorizontal":
            yield level, along, 0
            along += level.bounds.width
        elif world_layout == "LinearVertical":
            yield level, 0, along
            along += level.bounds.height
        else:
            yield level, entry.level.integer("worldX", 0), entry.level.integer("worldY", 0)


def _read_level(entry: ListedLevel, defs: Definitions, *, in_world: bool) -> Level:
    node = entry.level
    if in_world:  # In a world, every message must name the level.
        node = replace(node, path=f"levels[{entry.name!r}]")
    if "layerInstances" not in node:
        file = node.reference("externalRelPath")
        if in_world and defs.images.skips_level(file, node):  # Its area stays, as a gap.
            gap = Rect(0, 0, node.integer("pxWid", least=1), node.integer("pxHei", least=1))
            return Level(entry.name, defs.project.file, gap, [])
        node = parse_json(defs.images.sources.read(file, node), file)
        if "layerInstances" not in node:
            raise entry.level.error(
                f"{file} holds no layers, or refers to itself or another file in turn"
            )
    size = node.integer("pxWid", least=1), node.integer("pxHei", least=1)
    LEVEL_SIDE.check(max(size), node)
    bounds = Rect(0, 0, *size)

    layers: list[Layer] = []
    places = []
    if node.text("bgRelPath", ""):
        layers.append(read_background(node, size, defs))
    for layer in reversed(node.children("layerInstances")):
        definition = defs.find("layers", layer, "layerDefUid")
        appearance = read_appearance(layer, definition, bounds, entry.name if in_world else None)
        if layer.text("__type") == "Entities":
            objects, named = read_entities(layer, appearance, defs)
            layers.append(objects)
            places += named
        else:
            layers.append(read_tiles(layer, definition, appearance, defs))
    file = defs.project.file
    background = node.colour("__bgColor") or defs.project.colour("bgColor")
    return Level(entry.name, file, bounds, layers, places, background, tile_size=_grid(node))


def _grid(level: Node) -> Size:
    """Return the commonest grid among the layers with art, or among all if none has art."""
    layers = level.children("layerInstances")
    with_art = [layer for layer in layers if "__tilesetDefUid" in layer]
    sides = [max(layer.integer("__gridSize", BLOCK), 1) for layer in with_art or layers]
    side = mode(sides or [BLOCK])
    return side, side
