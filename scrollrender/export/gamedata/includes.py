"""The data's sizes, as include files for C and for assembler."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scrollrender.export.gamedata.content import SHEET_COLUMNS, GameData, GameLayer
from scrollrender.export.gamedata.formats import SHEET_WIDTH, ace_columns
from scrollrender.pixels.geometry import BLOCK

SIGNATURE = "Written by scrollrender export"
FULL_SPEED = 1 << 16


class IncludeSection(NamedTuple):
    comments: Sequence[str]
    values: dict[str, int]


def include_sections(data: GameData, file_names: Iterable[str]) -> list[IncludeSection]:
    values = {
        "WIDTH": data.size[0],
        "HEIGHT": data.size[1],
        "VIEW_WIDTH": data.view[0],
        "VIEW_HEIGHT": data.view[1],
        "BLOCK_SIZE": BLOCK,
        "COLOUR_BITS": data.chipset.colour_bits,
        "PLAYFIELDS": len(data.layers),
        "SKY_BYTES": len(data.sky),
    }
    comments = [
        f"{SIGNATURE} for an {data.model.name}. Keep your own lines in another file.",
        f"Files: {' '.join(file_names)}",
        f"Level: {_quoted(data.name)}",
    ]
    sections = [IncludeSection(comments, _prefixed("LEVEL", values))]
    for number, layer in enumerate(data.layers, 1):
        values = _prefixed("LEVEL" if number == 1 else f"LEVEL{number}", _layer_values(layer))
        sections.append(IncludeSection([f"Playfield {number}: {_quoted(layer.name)}"], values))
    return sections


def c_header(sections: Sequence[IncludeSection]) -> bytes:
    lines = []
    for comments, values in sections:
        lines += [f"/* {comment} */" for comment in comments]
        for name, value in values.items():
            lines.append(f"#define {name:<28} {f'({value})' if value < 0 else value}")
        lines.append("")
    guard = "SCROLLRENDER_LEVEL_H"
    return "\n".join([f"#ifndef {guard}", f"#define {guard}", "", *lines, "#endif", ""]).encode()


def assembler_include(sections: Sequence[IncludeSection]) -> bytes:
    lines = []
    for comments, values in sections:
        lines += [f"* {comment}" for comment in comments]
        lines += [*(f"{name:<28} EQU {value}" for name, value in values.items()), ""]
    return "\n".join(lines).encode()


def listed_files(header: str) -> list[str]:
    """Return the files that a C header lists, or none if an export did not write it."""
    lines = header.splitlines()
    if not any(line.startswith(f"/* {SIGNATURE}") for line in lines):
        return []
    return next((line.split()[2:-1] for line in lines if line.startswith("/* Files: ")), [])


def _layer_values(layer: GameLayer) -> dict[str, int]:
    blocks = layer.blocks
    values = {
        "MAP_COLUMNS": blocks.cells.shape[1],
        "MAP_ROWS": blocks.cells.shape[0],
        "CELL_BYTES": blocks.cells.itemsize,
        "DEPTH": layer.depth,
        "COLOURS": len(layer.colours.palette),
        "FIRST_REGISTER": layer.colours.first_register,
        "SEE_THROUGH": int(layer.colours.is_see_through),
        "BLOCKS": len(layer.planes),
        "SHEET_COLUMNS": SHEET_COLUMNS,
        "SHEET_WIDTH": SHEET_WIDTH,
        "SHEET_HEIGHT": layer.sheet_rows,
        "SHEET_BYTES": layer.sheet_bytes,
        "BM_COLUMNS": ace_columns(layer),
        "FIRST_ANIMATED": blocks.first_animated,
        "ANIMATED": len(blocks.animations),
        "START_X": layer.start[0],
        "START_Y": layer.start[1],
        "SPEED_X": round(FULL_SPEED * layer.speed[0]),
        "SPEED_Y": round(FULL_SPEED * layer.speed[1]),
        "CYCLES": len(layer.colours.ranges),
    }
    for number, one in enumerate(layer.colours.ranges, 1):
        own = {"LOW": one.low, "HIGH": one.high, "RATE": one.rate, "REVERSE": int(one.reverse)}
        values |= _prefixed(f"CYCLE{number}", own)
    return values


def _prefixed(prefix: str, values: dict[str, int]) -> dict[str, int]:
    return {f"{prefix}_{name}": value for name, value in values.items()}


def _quoted(name: str) -> str:
    """Return the name as one short line of ASCII, which can neither open nor close a comment."""
    return json.dumps(name[:40]).replace("*", r"\u002a").replace("\x7f", r"\u007f")
