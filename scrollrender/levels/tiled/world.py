"""Tiled's .world files, whose maps have listed positions or numbers in their names."""

import re
from collections.abc import Iterator
from pathlib import Path

from scrollrender.levels.images import Images
from scrollrender.levels.model import Level
from scrollrender.levels.nodes import LARGEST, Node, parse_json
from scrollrender.levels.sources import Sources
from scrollrender.levels.tiled.maps import open_map
from scrollrender.levels.tiled.picture_files import MAP_SUFFIXES, PictureFiles
from scrollrender.levels.worlds import join_levels


def read_world(file: Path, images: Images, world: bool = True) -> Level:
    """Read a .world file. It is always drawn as a world, so `world` has no effect."""
    document = parse_json(images.sources.read(file), file)
    members, pictures = [], PictureFiles(images, open_map)
    for entry, map_file, x, y in _entries(document, images.sources):
        if map_file.suffix.lower() == ".world":
            raise entry.error(
                "a world cannot refer to itself or to another world", "List maps only."
            )
        if not images.skips_level(map_file, entry):
            members.append((open_map(map_file, pictures, entry), x, y))
    if not members:
        raise document.error(
            "the world has no maps that exist", "Add one, or check its paths and patterns."
        )
    return join_levels(file.stem, file, members, None)


def _entries(world: Node, sources: Sources) -> Iterator[tuple[Node, Path, int, int]]:
    for entry in world.children("maps"):
        yield entry, entry.reference("fileName"), entry.integer("x", 0), entry.integer("y", 0)
    for pattern in world.children("patterns"):
        remedy = "It needs two groups, which capture the numbers for x and y."
        try:
            expression = re.compile(pattern.text("regexp"))
        except (re.error, OverflowError, RecursionError) as error:
            raise pattern.error(f"the regexp is broken ({error})", remedy) from error
        for name in sources.names_in(world.file.parent):
            # A loose pattern also matches a map's backups and pictures.
            if (match := expression.search(name)) and name.lower().endswith(MAP_SUFFIXES):
                try:
                    x, y = (
                        int(number) * pattern.integer(f"multiplier{axis}", 1)
                        + pattern.integer(f"offset{axis}", 0)
                        for axis, number in zip("XY", match.groups(), strict=True)
                    )
                except (TypeError, ValueError) as error:
                    raise pattern.error(
                        f"the regexp finds no position in {name}", remedy
                    ) from error
                if max(abs(x), abs(y)) >= LARGEST:
                    raise pattern.error(f"{name} lands too far from 0,0", "Check the multipliers.")
                yield pattern, world.file.with_name(name), x, y
