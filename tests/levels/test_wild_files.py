"""Files that are rare, but that editors really write."""

import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, load_level
from scrollrender.levels.images import Images, decode_image
from scrollrender.levels.sources import Sources
from scrollrender.pixels.rgba import channels

from support import aseprite as ase
from support import ldtk, tiled
from support.pictures import solid, whole


def keyed_png(depth, key, *others):
    """One row, which starts with the key."""
    bits = "".join(f"{sample:0{depth}b}" for pixel in (key, *others) for sample in pixel)
    bits += "0" * (-len(bits) % 8)
    chunks = {
        b"IHDR": struct.pack(">2I2B3x", 1 + len(others), 1, depth, 0 if len(key) == 1 else 2),
        b"tRNS": struct.pack(f">{len(key)}H", *key),
        b"IDAT": zlib.compress(b"\0" + int(bits, 2).to_bytes(len(bits) // 8)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
        for kind, body in chunks.items()
    )


@pytest.mark.parametrize(
    ("depth", "key", "other", "shown"),
    [
        (1, [0], [1], [255] * 3),
        (1, [1], [0], [0] * 3),
        (2, [1], [2], [170] * 3),
        (4, [7], [3], [51] * 3),
        (8, [7], [8], [8] * 3),
        (16, [0x1234], [0x1235], [0x12] * 3),
        (8, [1, 2, 3], [1, 2, 4], [1, 2, 4]),
        (16, [0x101, 0x202, 0x304], [0x101, 0x202, 0x305], [1, 2, 3]),
    ],
)
def test_only_a_pngs_key_is_transparent(depth, key, other, shown):
    clear, opaque = channels(decode_image(keyed_png(depth, key, other), "a").colours())[0]
    assert clear[3] == 0
    assert opaque.tolist() == [*shown, 255]


def test_ldtk_lays_aseprite_frames_out_in_a_square():
    first, *later = ([ase.cel(0, solid(16, 16, red, 0, 0))] for red in (10, 20, 30, 40, 50))
    ase.write("a.ase", (16, 16), ase.layer("a"), *first, later=later)
    tiles = ldtk.tile(0, 0, 2), ldtk.tile(16, 0, 0, src=[16, 16])
    levels = (
        ldtk.level("Tiles", (32, 16), ldtk.tile_layer(*tiles)),
        ldtk.level("Back", (48, 32), bgRelPath="a.ase", bgPos="Unscaled", bgPivotY=0),
    )
    ldtk.write_project("a.ldtk", *levels, sheet="a.ase")
    assert whole(load_level("a.ldtk"))[0, ::16, 0].tolist() == [30, 50]
    back = whole(load_level("a.ldtk", level="Back"))
    assert back[::16, ::16, 0].tolist() == [[10, 20, 30], [40, 50, 0]]


@pytest.mark.parametrize(("z", "red"), [(3, 20), (4, 20), (5, 10)])
def test_a_z_index_counts_the_layers_of_a_hidden_group(z, red):
    group = ase.layer("off", is_group=True, flags=ase.HIDDEN)
    inside = (ase.layer(name, depth=1) for name in "xyz")
    cels = ase.cel(0, solid(1, 1, 10, 0, 0), z=z), ase.cel(5, solid(1, 1, 20, 0, 0))
    file = ase.write("a.ase", (1, 1), ase.layer("a"), group, *inside, ase.layer("b"), *cels)
    assert channels(Images(Sources()).read(file, "test").colours())[0, 0, 0] == red


def test_a_world_may_skip_a_missing_map():
    picture = tiled.plain_level()
    maps = [{"fileName": "level.tmx"}, {"fileName": "gone.tmx", "x": 900}]
    Path("a.world").write_text(json.dumps({"maps": maps}))
    with pytest.raises(ScrollRenderError, match=r"gone\.tmx.*--missing skip"):
        load_level("a.world")
    world = load_level("a.world", missing="skip")
    assert np.array_equal(whole(world), picture)
    assert "gone.tmx" in world.notices[0]


def test_an_ldtk_world_may_leave_a_gap_for_a_missing_level():
    gone = ldtk.level("Gone", (32, 16), layerInstances=None, externalRelPath="gone.ldtkl")
    ldtk.write_project("a.ldtk", gone, ldtk.level("Red", (16, 16), __bgColor="#ff0000"))
    with pytest.raises(ScrollRenderError, match=r"gone\.ldtkl.*--missing skip"):
        load_level("a.ldtk", world=True)
    world = load_level("a.ldtk", world=True, missing="skip")
    assert whole(world)[0, ::16, 0].tolist() == [0, 0, 255]
