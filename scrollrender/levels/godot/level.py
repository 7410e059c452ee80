"""A Godot scene as a level."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from scrollrender.levels.backdrops import with_spread_backdrops
from scrollrender.levels.godot.animations import tracks_in
from scrollrender.levels.godot.bodies import static_bodies
from scrollrender.levels.godot.cells import MapCells
from scrollrender.levels.godot.controls import DRAWN_CONTROLS, SIDES, is_control
from scrollrender.levels.godot.layers import Layering
from scrollrender.levels.godot.ordering import Item, Ordering
from scrollrender.levels.godot.places import places_of
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.scenes import SceneNode, Scenes
from scrollrender.levels.godot.scroll_limits import meets_scroll_limit
from scrollrender.levels.godot.text import parse_sections
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.tile_maps import read_tile_maps
from scrollrender.levels.godot.unplayed import unplayed_nouns
from scrollrender.levels.images import Images
from scrollrender.levels.model import Level
from scrollrender.levels.visible_art import art_box
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import BLOCK, Rect, Size

NO_LIMIT = 1_000_000  # A camera's limit this far out is as good as none.
MOST_ZOOM = 64
# The noun for each kind of node that only the engine can draw, by the ending of its class.
UNDRAWN = {
    "Light2D": "light",
    "Particles2D": "particle emitter",
    "Label": "label",
    "Line2D": "line",
    "MeshInstance2D": "mesh",
    "Container": "container's layout",
}
INVISIBLE_CONTROLS = ("Control", "ReferenceRect", "SubViewportContainer", "ViewportContainer")


def read_scene(file: Path, images: Images) -> Level:
    if (
        file.suffix.lower() == ".scn"
    ):  # This says that it is binary, whether or not it has a project.
        parse_sections(images.sources.read(file), file)
    project = Project(file, images)
    scenes, textures = Scenes(project), Textures(project)
    root = scenes.tree(file)
    maps = read_tile_maps(root, scenes, textures)
    tracks = tracks_in(root, project)
    ordering = Ordering(maps, tracks, textures)
    strokes = ordering.strokes(root)
    layering = Layering(ordering.items, tracks, textures)
    layers = layering.layers(strokes)
    solids = sum(node.kind.endswith(("3D", "Spatial", "GridMap")) for node in root.walk())
    if solids and not layers:
        raise ScrollRenderError(f"{file}: this is a 3D scene. Give a 2D one.")
    project.omitted.update({"3D node": solids})
    project.omitted["AnimationTree"] += sum(
        node.kind == "AnimationTree" and node.flag("active", not project.is_godot_3)
        for node in root.walk()
    )
    project.omitted.update(filter(None, map(_undrawn_noun, ordering.items)))
    art = art_box([one for one in layers if one.visible]) or Rect(0, 0, *project.viewport)
    limited = _camera_limits(ordering.items, art)
    seen = _seen_size(ordering.items, project)
    project.omitted.update(unplayed_nouns(tracks, ordering.items, layering.drawn))
    project.omitted["limit of scrolling"] += sum(
        meets_scroll_limit(one, limited or art, seen, project.viewport)
        for one in ordering.items
        if one.node in layering.drawn
    )
    level = Level(
        file.stem,
        file,
        limited or art,
        layers,
        list(places_of(ordering.items, layering.sprites, tracks, textures)),
        project.clear_colour,
        _notices(file, project.omitted),
        tile_size=_tile_size(ordering.items, maps),
        default_bounds="map" if limited else "art",
        editor_layer_names=tuple(one.path[-1] for one in ordering.items if one.path),
        viewport=seen,
        bodies=list(static_bodies(ordering.items, tracks, project)),
    )
    return with_spread_backdrops(level)


def _undrawn_noun(item: Item) -> str | None:
    kind = item.node.kind
    if not item.stance.is_visible or kind in (*DRAWN_CONTROLS, *INVISIBLE_CONTROLS):
        return None
    nouns = (noun for ending, noun in UNDRAWN.items() if kind.endswith(ending))
    return next(nouns, "control" if is_control(item.node) else None)


def _notices(file: Path, omitted: Counter[str]) -> tuple[str, ...]:
    counts = [f"{noun} ({count:,})" for noun, count in omitted.most_common() if count]
    if not counts:
        return ()
    return (f"{file}: only the running game can show these: {', '.join(counts)}.",)


def _tile_size(items: Sequence[Item], maps: Mapping[SceneNode, Sequence[MapCells]]) -> Size:
    """Return the size that most cells have in the world, where their map may be scaled."""
    sizes = Counter[Size]()
    for item in items:
        for cells in maps.get(item.node, ()):
            sides = (cells.tile_size[0], 0), (0, cells.tile_size[1])
            width, height = (math.hypot(*item.stance.transform.step(one)) for one in sides)
            sizes[max(round(width), 1), max(round(height), 1)] += len(cells.kinds)
    return max(sizes, key=sizes.__getitem__, default=(BLOCK, BLOCK))


def _seen_size(items: Sequence[Item], project: Project) -> Size:
    """Return how much of the world the game's screen shows, at the zoom of the first camera."""
    cameras = (one.node for one in items if one.node.kind == "Camera2D")
    zooms = (one.point("zoom", (1.0, 1.0)) for one in cameras if one.flag("enabled", True))
    x, y = (min(max(abs(one), 1 / MOST_ZOOM), MOST_ZOOM) for one in next(zooms, (1.0, 1.0)))
    if project.is_godot_3:  # There, a greater zoom shows more.
        x, y = 1 / x, 1 / y
    width, height = project.viewport
    return max(round(width / x), 1), max(round(height / y), 1)


def _camera_limits(items: Sequence[Item], art: Rect) -> Rect | None:
    """Return the limits of the first camera that has any. The art gives those that it lacks."""
    for camera in (one.node for one in items if one.node.kind == "Camera2D"):
        limits = [camera.integer(f"limit_{side}", NO_LIMIT) for side in SIDES]
        is_on = camera.flag("enabled", True) and camera.flag("limit_enabled", True)
        if is_on and min(map(abs, limits)) < NO_LIMIT:
            pairs = zip(limits, art, strict=True)
            box = Rect(*(limit if abs(limit) < NO_LIMIT else edge for limit, edge in pairs))
            if min(box.width, box.height) > 0:
                return box
    return None
