"""Tilesets, and how a global tile id with its flip bits becomes pictures."""

from bisect import bisect_right
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.nodes import RESAVE, Node
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.levels.tiled.documents import open_document
from scrollrender.levels.tiled.picture_files import Art, PictureFiles, errors_as_faults
from scrollrender.levels.tiled.properties import class_of, properties_of
from scrollrender.pixels.geometry import Point

FLIPPED_ACROSS, FLIPPED_DOWN = 1 << 31, 1 << 30
FLIPPED_DIAGONALLY = 1 << 29  # On a hexagonal map: turned by 60 degrees.
TURNED_120 = 1 << 28
ID_BITS = TURNED_120 - 1

PROPERTY_DELAY_MS = 10  # The unit of an animation-delay property.
FOREVER_MS = 1 << 40  # The editor stops an animation at a frame of no duration.

# Where an object's position lies within its picture.
ALIGNMENTS: dict[str, Point] = {
    (vertical + horizontal) or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


class Tileset:
    """A sheet or a collection. Pictures are read when first used."""

    def __init__(self, node: Node, files: PictureFiles) -> None:
        self.node, self._files = node, files
        offset = node.child("tileoffset")
        self.offset = offset.number("x", 0), offset.number("y", 0)
        self.fills_grid = node.choice("tilerendersize", ("tile", "grid"), "tile") == "grid"
        fill_mode = node.choice("fillmode", ("stretch", "preserve-aspect-fit"), "stretch")
        self.keeps_aspect = fill_mode != "stretch"
        alignment = node.choice("objectalignment", ("unspecified", *ALIGNMENTS), "unspecified")
        self.alignment = ALIGNMENTS.get(alignment)
        if isinstance(node.data.get("tiles"), dict):  # JSON before Tiled 1.2 keys them by id.
            by_id = node.child("tiles")
            self.tiles = {int(key): by_id.child(key) for key in by_id.data if key.isdecimal()}
        else:
            self.tiles = {tile.integer("id"): tile for tile in node.children("tiles")}
        self._art: dict[int, Art | None] = {}

    @property
    def identity(self) -> str:
        """A name that is the same for tilesets that are cut from one picture."""
        return str(self.node.data.get("image") or (self.node.file, self.node.data.get("firstgid")))

    @cached_property
    def _sheet(self) -> Art | None:
        return self._files.read(self.node)

    def art(self, tile_id: int) -> Art | None:
        """Return a tile's art, or None if there is no such tile. Bad art raises `FaultyArt`."""
        if tile_id not in self._art:
            if sheet := self._sheet:
                picture = self._from_sheet(sheet.picture, tile_id)
                self._art[tile_id] = Art(picture, sheet.faults) if picture else None
            else:
                self._art[tile_id] = self._collected(tile_id)
        return self._art[tile_id]

    def _from_sheet(self, sheet: Picture, tile_id: int) -> Picture | None:
        # As in the editor, the picture decides the grid: old files state none, others a stale one.
        width, height = (self.node.integer(key, least=1) for key in ("tilewidth", "tileheight"))
        margin, spacing = (self.node.integer(key, 0, least=0) for key in ("margin", "spacing"))
        xs = range(margin, sheet.width - width + 1, width + spacing)
        ys = range(margin, sheet.height - height + 1, height + spacing)
        if not 0 <= tile_id < len(xs) * len(ys):
            return None
        return sheet.crop(xs[tile_id % len(xs)], ys[tile_id // len(xs)], width, height)

    def _collected(self, tile_id: int) -> Art | None:
        tile = self.tiles.get(tile_id)
        if not tile or not (art := self._files.read(tile)):
            return None
        image = art.picture
        x, y = tile.integer("x", 0, least=0), tile.integer("y", 0, least=0)
        width = tile.integer("width", 0, least=0) or image.width
        height = tile.integer("height", 0, least=0) or image.height
        if x >= image.width or y >= image.height:
            raise tile.error(
                f"the tile's rectangle is outside its {image.width}×{image.height} picture"
            )
        return Art(image.crop(x, y, width, height), art.faults)

    def animation(self, tile_id: int) -> tuple[list[tuple[Picture, int]], list[Fault]]:
        """Return the frames that can be shown, and the faults of the others."""
        frames: list[tuple[Picture, int]] = []
        faults: list[Fault] = []
        for frame in self._frames(tile_id):
            shown = frame.integer("tileid")
            try:
                art = self.art(shown)
            except FaultyArt as error:
                faults.append(error.fault)
                continue
            if art:
                frames.append((art.picture, frame.integer("duration", 0, least=0) or FOREVER_MS))
                faults += art.faults
            else:
                problem = f"{frame}: the animation shows tile {shown}, which is missing"
                faults.append(Fault.missing(problem, RESAVE))
        return frames, faults

    def _frames(self, tile_id: int) -> list[Node]:
        # In a map that serves as a picture, the editor shows each tile itself.
        if self._files.is_painting or not (tile := self.tiles.get(tile_id)):
            return []
        return tile.children("animation") or _frames_in_properties(tile)


def _frames_in_properties(tile: Node) -> list[Node]:
    """Read an animation from a tile's properties, up to the first incomplete pair."""
    properties, frames = properties_of(tile), []
    for n in count():
        shown, delay = f"animation-frame{n}", f"animation-delay{n}"
        if shown not in properties or delay not in properties:
            break
        duration = max(_whole_number(properties[delay]), 0) * PROPERTY_DELAY_MS
        frame = {"tileid": _whole_number(properties[shown]), "duration": duration}
        frames.append(Node(tile.data | frame, tile.file, tile.path))
    return frames


def _whole_number(value: object) -> int:
    """Round a value to a whole number. As in the editor, any other text counts as 0."""
    try:
        return round(float(str(value)))
    except (ValueError, OverflowError):
        return 0


class TileUse(NamedTuple):
    """A tile as one global id shows it."""

    tileset: Tileset
    gid: int
    picture: Picture
    animation: list[tuple[Picture, int]]
    faults: tuple[Fault, ...]  # The faults of its picture and of its animation's frames.
    node: Node | None  # What the tileset says of this tile.

    @property
    def durations_ms(self) -> tuple[int, ...]:
        return tuple(duration for _, duration in self.animation)

    def quads(self, width: float, height: float, hexagonal: bool) -> tuple[Quad, ...]:
        """Return each frame, drawn in a box of this size whose top-left corner is 0,0."""
        pictures = [picture for picture, _ in self.animation] or [self.picture]
        return tuple(self._quad(picture, width, height, hexagonal) for picture in pictures)

    def _quad(self, picture: Picture, width: float, height: float, hexagonal: bool) -> Quad:
        scale_x, scale_y = width / picture.width, height / picture.height
        if self.tileset.keeps_aspect:
            scale_x = scale_y = min(scale_x, scale_y)
        centre_x = width / 2 + self.tileset.offset[0] * scale_x
        centre_y = height / 2 + self.tileset.offset[1] * scale_y
        sign_x = -1 if self.gid & FLIPPED_ACROSS else 1
        sign_y = -1 if self.gid & FLIPPED_DOWN else 1
        across, down = (sign_x * scale_x, 0.0), (0.0, sign_y * scale_y)
        degrees = 0
        if hexagonal:
            if self.gid & FLIPPED_DIAGONALLY:
                degrees += 60
            if self.gid & TURNED_120:
                degrees += 120
        elif self.gid & FLIPPED_DIAGONALLY:
            across, down = (0.0, sign_y * scale_x), (sign_x * scale_y, 0.0)
            # The swapped footprint still hangs from the bottom-left corner.
            centre_x, centre_y = centre_x + (height - width) / 2, centre_y + (height - width) / 2
        x = centre_x - (across[0] * picture.width + down[0] * picture.height) / 2
        y = centre_y - (across[1] * picture.width + down[1] * picture.height) / 2
        quad = Quad(picture, (x, y), across, down)
        return quad.turned(degrees, (centre_x, centre_y)) if degrees else quad


class TilesetFiles:
    """The external tilesets of a map. Each is opened once."""

    def __init__(self, pictures: PictureFiles) -> None:
        self.pictures, self.sources = pictures, pictures.images.sources
        self._opened: dict[Path, Tileset | Fault] = {}

    def open(self, entry: Node) -> Tileset:
        if "source" not in entry:
            return Tileset(entry, self.pictures)
        file = entry.reference("source")
        if file not in self._opened:
            try:
                with errors_as_faults():
                    self._opened[file] = self._external(file, entry)
            except FaultyArt as error:
                self._opened[file] = error.fault
        if isinstance(tileset := self._opened[file], Fault):
            raise FaultyArt(tileset)
        return tileset

    def _external(self, file: Path, entry: Node) -> Tileset:
        node = open_document(file, self.sources, entry)
        if "source" in node or node.text("type", "tileset") != "tileset":
            raise entry.error(
                f"{file} is not a tileset, or refers to itself or another file in turn",
                "Point the source at a .tsx or .tsj file that holds the tiles.",
            )
        return Tileset(node, self.pictures)


class TilesetList:
    """The tilesets of a map or a template, in which its global ids count."""

    def __init__(self, entries: list[Node], files: TilesetFiles) -> None:
        self._entries = sorted(entries, key=lambda entry: entry.integer("firstgid", 1, least=1))
        self._first_gids = [entry.integer("firstgid", 1) for entry in self._entries]
        self._files = files
        self._tilesets: dict[int, Tileset] = {}

    def find(self, gid: int) -> TileUse | None:
        """Return the tile, or None if it is in no tileset. Bad art raises `FaultyArt`."""
        index = bisect_right(self._first_gids, gid & ID_BITS) - 1
        if index < 0:
            return None
        with errors_as_faults():
            if index not in self._tilesets:
                self._tilesets[index] = self._files.open(self._entries[index])
            tileset, tile_id = self._tilesets[index], (gid & ID_BITS) - self._first_gids[index]
            if not (art := tileset.art(tile_id)):
                return None
            frames, faults = tileset.animation(tile_id)
        node = tileset.tiles.get(tile_id)
        return TileUse(tileset, gid, art.picture, frames, (*art.faults, *faults), node)

    def class_of(self, gid: int) -> str:
        """Return a tile's class, which is known even if its picture is faulty."""
        index = bisect_right(self._first_gids, gid & ID_BITS) - 1
        if not (tileset := self._tilesets.get(index)):
            return ""
        tile = tileset.tiles.get((gid & ID_BITS) - self._first_gids[index])
        return class_of(tile) if tile else ""


def missing_tile(gid: int, user: str) -> Fault:
    return Fault.missing(
        f"{user} tile {gid & ID_BITS}, which is outside every tileset",
        "Check that the sheet has not shrunk, or replace the tile in Tiled.",
    )
