"""The level that every reader produces: layers of pictures, and named places."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.costume import Outfit
from scrollrender.levels.pictures import Picture, Quad, Stamp
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.omissions import LayerNotice
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import BLOCK, Point, Rect, Size


class Tint(NamedTuple):
    """The factors by which a layer's channels are multiplied."""

    red: float = 1.0
    green: float = 1.0
    blue: float = 1.0
    opacity: float = 1.0


NO_TINT = Tint()

BLEND_MODES = (
    "normal",
    "add",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
)


class Parallax(NamedTuple):
    """A layer shifts by (1 - factor) * (view centre - origin) + drift * seconds."""

    factor: Point = (1.0, 1.0)
    origin: Point = (0.0, 0.0)
    follows_corner: bool = False  # The view's top-left corner counts in place of its centre.
    drift: Point = (0.0, 0.0)

    def origin_for(self, view: Point) -> Point:
        """Return the centre that a view of this size has when the layer is not shifted."""
        x, y = self.origin
        return (x + view[0] / 2, y + view[1] / 2) if self.follows_corner else (x, y)

    @classmethod
    def of(cls, factor: Point, origin: Point) -> "Parallax":
        """Make a parallax with no origin where none has effect, so equal speeds compare equal."""
        x = origin[0] if factor[0] != 1 else 0.0
        y = origin[1] if factor[1] != 1 else 0.0
        return cls(factor, (x, y))


class Style(NamedTuple):
    """How a layer is drawn, with the groups around it already counted in."""

    name: str = ""
    groups: tuple[str, ...] = ()
    visible: bool = True
    offset: Point = (0.0, 0.0)
    tint: Tint = NO_TINT
    parallax: Parallax = Parallax()
    blend: str = "normal"
    fade: float = 1.0  # The part of `tint.opacity` that `add` applies after clipping.
    labels: tuple[str, ...] = ()  # What its class and its properties call it.
    member: int | None = None  # In a world, the number of its level, which is its first group.


Outline = tuple[Point, ...]  # A closed polygon. Two points are a line.


class Collision(NamedTuple):
    """What a level's author says of how a tile or a sprite blocks. By default, that is nothing."""

    outlines: tuple[Outline, ...] = ()  # They count from where its pictures do, flips included.
    is_solid: bool | None = None  # What a property says.
    is_floor: bool = False  # It can be walked on whatever is under it, as a bridge can.
    is_physics: bool = False  # The game is known to collide with it, so no script need say so.


class ValueGrid(NamedTuple):
    """The numbers that a layer holds for the game, from the layer's corner. 0 is an empty cell."""

    cells: NDArray[np.int32]
    side: int
    names: Mapping[int, str]  # Every value that is defined. A name may be empty.


class Tile(NamedTuple):
    """What a cell shows, relative to the cell's anchor: one stamp, or an animation."""

    frames: tuple[Stamp, ...]
    durations_ms: tuple[int, ...] = ()
    collision: Collision = Collision()


class AnchoredTiles(NamedTuple):
    """Anchors and tile numbers, in drawing order."""

    x: Ints
    y: Ints
    tile: Ints


class Arrangement(Protocol):
    """The positions of a layer's tiles."""

    def within(self, area: Rect) -> AnchoredTiles:
        """Return the tiles whose anchor is in `area`, and perhaps some others."""

    def extent(self) -> Rect:
        """Return the least and greatest anchors, both included. A repeat counts only once."""

    def landmarks(self, most: int) -> AnchoredTiles:
        """Return up to `most` tiles, spread among those that do not repeat a neighbour."""


class Fault(NamedTuple):
    """Art that a layer needs and was read without. It matters only if the layer is shown."""

    message: str  # The whole error, with its remedy.
    absence: str | None = (
        None  # Which art does not exist, with no full stop. None if it is damaged.
    )

    @classmethod
    def missing(cls, problem: str, remedy: str) -> "Fault":
        """Make the fault for art that does not exist, which `--missing skip` can leave out."""
        return cls(f"{problem}. {remedy}", problem)


class FaultyArt(ScrollRenderError):
    """Art cannot be read. A reader catches this error, and keeps the fault with its layer."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


class Marker(NamedTuple):
    """A shape or text that only the editor shows. Its points leave out the layer's offset."""

    points: tuple[Point, ...]  # One for a point. For a text, the corners of its box.
    closed: bool = True
    name: str = ""
    colour: int | None = None
    text: str = ""


@dataclass(frozen=True, eq=False)
class _Styled:
    style: Style

    @property
    def name(self) -> str:
        return self.style.name

    @property
    def visible(self) -> bool:
        return self.style.visible


@dataclass(frozen=True, eq=False)
class TileLayer(_Styled):
    """A layer of tiles. An image layer is a tile layer with one tile."""

    tiles: list[Tile]
    arrangement: Arrangement
    kind: str = "tiles"
    notices: tuple[LayerNotice, ...] = ()
    faults: tuple[Fault, ...] = ()
    unscaled: "Layer | None" = None  # What a whole picture shows in its place, if that differs.
    cropping_notices: tuple[str, ...] = ()  # Notices to give if the bounds are the map's.
    tilesets: frozenset[str] = frozenset()  # A name for each tileset that its tiles come from.
    shows_values: bool = False  # Its tiles are the editor's colours for a grid of numbers.
    values: ValueGrid | None = None  # That grid, which is kept even if rules draw art for it.

    def pictures(self) -> Iterator[Picture]:
        return (stamp.picture for tile in self.tiles for stamp in tile.frames)


@dataclass(frozen=True, eq=False)
class Sprite:
    y: float  # The position by which objects are sorted for drawing.
    frames: tuple[Quad, ...]
    durations_ms: tuple[int, ...] = ()
    opacity: float = 1.0
    collision: Collision = field(default_factory=Collision)


@dataclass(frozen=True, eq=False)
class Light:
    """A shape that brightens or darkens what is behind it, most strongly at `source`."""

    y: float
    outline: tuple[Point, ...]
    source: Point
    radial: bool  # Whether it fades all around the source, rather than in one direction.
    colour: int
    strength: float
    falloff: float  # The share of the strength that is lost at the far edge.
    blend: str


LevelObject = Sprite | Light


@dataclass(frozen=True, eq=False)
class ObjectLayer(_Styled):
    objects: list[LevelObject]
    sorted_by_y: bool = False
    kind: str = "objects"
    notices: tuple[LayerNotice, ...] = ()
    faults: tuple[Fault, ...] = ()
    markers: tuple[Marker, ...] = ()
    marker_notices: tuple[LayerNotice, ...] = ()  # Notices to give if the markers are not drawn.
    unscaled: "ObjectLayer | None" = None  # The layer at full size, if parallax scales it.
    cropping_notices: tuple[str, ...] = ()  # Notices to give if the bounds are the map's.

    def sprites(self) -> Iterator[Sprite]:
        return (level_object for level_object in self.objects if isinstance(level_object, Sprite))

    def pictures(self) -> Iterator[Picture]:
        return (quad.picture for sprite in self.sprites() for quad in sprite.frames)


Layer = TileLayer | ObjectLayer


class Place(NamedTuple):
    """A point, area or route that a script can name. Coordinates include the layer's offset."""

    name: str
    anchor: Point  # The position that the editor shows.
    outline: tuple[Point, ...]
    aliases: tuple[str, ...] = ()  # Its class or id, tried when no name matches.
    is_route: bool = False
    parallax: Parallax = Parallax()
    level_object: LevelObject | None = None
    unscaled: "Place | None" = None  # The same place in its layer's `unscaled`.
    outfit: Callable[[], Outfit] | None = None  # It makes the object's art as an actor, with clips.
    attached: tuple[LevelObject, ...] = ()  # What else the outfit shows, such as a shadow.

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.outline, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


@dataclass(frozen=True, eq=False, repr=False)
class Level:
    """A loaded level. Only `name`, `size`, `layers` and `places` are public."""

    name: str
    file: Path
    bounds: Rect
    layers: Sequence[Layer]  # Back to front.
    places: Sequence[Place] = ()
    background: int | None = None
    notices: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()
    tile_size: Size = (BLOCK, BLOCK)  # The editor's grid.
    default_bounds: str = "map"  # The reader's choice, for when the `bounds` setting is not given.
    viewport: Size | None = None  # The size of the game's own screen, if the level says.
    editor_layer_names: tuple[str, ...] = ()  # They include layers and groups that are empty.
    bodies: Sequence[ObjectLayer] = ()  # Shapes that the game collides with. They are never drawn.

    @property
    def size(self) -> Size:
        """The level's width and height in pixels."""
        return self.bounds.width, self.bounds.height

    def __repr__(self) -> str:
        return f"<Level {self.name!r} {self.bounds.width}x{self.bounds.height}>"
