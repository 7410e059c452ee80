"""Small levels that use most of each format, and seeded ways to damage their files."""

import json
import random
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import scrollrender

from support import amiga, aseprite, godot, ldtk, tiled
from support.pictures import noise, save

SCRIPT = """set view 24x20; set fps 25; set sky #123 #f80; set shading palette
start 4,2; move hero along route speed 4; fade in 2f; track hero for 80ms
repeat 2; right 5 speed 2.5; down 3 in 2f ease out; end
to "hero" in 2f; jump 0,0; tint #4060ff in 1f; follow route speed 30; tour in 4f
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="320" height="32" viewBox="0 0 160 16">
<g opacity="0.5"><rect id="a" x="2" width="90" height="9" fill="red"/><use href="#a" y="5"/></g>
<circle cx="20" cy="8" r="7" stroke="blue" stroke-width="2"/></svg>
"""
NUMBERS = "0 -1 1 2 7 0.5 -0.5 1e-9 255 4097 65536 1e6 2147483648 4294967295 -4e9 1e30 NaN"
WORDS = 'null true [] {} [[]] [1] "" "x" "." "é" "\\u0000" "\\ud800" {"x":1}'
VALUE = re.compile(rb'-?\d+(?:\.\d+)?|"[^"\n]*"|\[[^\[\]{}]*\]|[a-z]+')


def _tiled(name, **more):
    sheet = tiled.sheet_tileset(
        tiles=[tiled.animation(1, (0, 40), (2, 80))], tileoffset={"x": 1, "y": 2}, holes=0.2
    )
    collection = tiled.tileset(None, firstgid=9, tiles=[{"id": 0, "image": "tiles.png", "x": 4}])
    cells = tiled.random_cells(3, 3, most=9, flags=tiled.ACROSS | tiled.DIAGONAL)
    packed = {"data": tiled.packed(cells), "encoding": "base64", "compression": "zlib"}
    ground = tiled.tile_layer(cells)
    if more.get("infinite"):
        ground["chunks"] = [tiled.chunk(-3, 0, cells)]
        del ground["data"]
    box = {"x": 8, "y": 24, "width": 16, "height": 16}
    objects = tiled.object_layer(
        {"name": "hero", "gid": 2, "rotation": 0, **box},
        {"gid": 3, "rotation": 30, "opacity": 0.5, **box},
        {"template": "thing.tx", "x": 20, "y": 20},
        {"name": "route", "x": 8, "y": 24, "polyline": tiled.points((0, 0), (20, 5))},
        {"type": "light", "ellipse": True, "properties": tiled.properties(strength=0.4), **box},
        {"type": "shadow", "x": 0, "y": 0, "polygon": tiled.points((0, 0), (20, 5), (3, 30))},
    )
    far = {"type": "imagelayer", "image": "tiles.png", "repeatx": True, "parallaxx": 0.5}
    glass = tiled.tile_layer(cells, opacity=0.5, mode="screen") | packed
    group = {"type": "group", "offsetx": 3, "tintcolor": "#ff8080", "layers": [glass]}
    tiled.write("thing.tx", {"tilesets": [sheet], "object": {"gid": 1}}, "template")
    layers = far, ground, objects, group
    tiled.write(name, tiled.tiled_map((3, 3), [sheet, collection], *layers, **more))


def _ldtk(name):
    patrol = {"__identifier": "way", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 1}]}
    level = ldtk.level(
        "One",
        (48, 32),
        ldtk.entity_layer(ldtk.entity("hero", 8, 8, 1, width=24, fieldInstances=[patrol])),
        ldtk.tile_layer(ldtk.tile(0, 0, 1, a=0.5), ldtk.tile(9, 3, 2, f=1), __pxTotalOffsetX=2),
        ldtk.layer("Walls", ldtk.VALUES, "IntGrid", intGridCsv=[1, 0, 5, 1], __cWid=2, __cHei=2),
        bgRelPath="tiles.png",
        __bgPos={"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [0, 0, 24, 16]},
        worldX=5,
    )
    thing = {"tileRenderMode": "NineSlice", "nineSliceBorders": [2, 2, 2, 2], "tileOpacity": 1}
    ldtk.write_project(name, level, tiles={"parallaxFactorX": 0.5}, thing=thing)


def _aseprite(name):
    aseprite.write(
        name,
        (24, 16),
        aseprite.tileset(noise(4, 12, colours=2, holes=0.2), 3),
        aseprite.layer("ground", tileset=0),
        aseprite.layer("group", is_group=True, opacity=200),
        aseprite.layer("glow", depth=1, mode=12),
        aseprite.layer("shade", mode=1),
        aseprite.tilemap(0, [[1, 2 | aseprite.DIAGONAL], [0, 1 | aseprite.ACROSS]], x=-1),
        aseprite.cel(2, noise(3, 2), z=1, is_packed=False),
        aseprite.linked_cel(3, frame=1),
        flags=3,
        later=[[aseprite.cel(3, noise(2, 2))]],
    )


def _godot():
    godot.project()
    picture, frames = godot.texture("tiles.png"), {"0:0/animation_frame_1/duration": 0.1}
    keyed = {"0:0/animation_frame_0/duration": 0.1, **frames, "1:0/0/texture_origin": (1, 2)}
    keyed |= {"1:0/size_in_atlas": (1, 2), "1:0/0/z_index": 1, "1:0/0/y_sort_origin": 3}
    sources = godot.atlas("tiles.png", 2, keyed, margins=(1, 0)), godot.scene_source("prop.tscn")
    tiles = godot.tile_set_of(*sources, tile_shape=1, tile_layout=5)
    tiles = godot.resource_file("set.tres", tiles)
    part = godot.resource("AtlasTexture", atlas=picture, region=(1, 1, 8, 8), margin=(1, 1, 2, 2))
    run = {"name": "run", "speed": 9, "frames": [{"duration": 1, "texture": part}] * 2}
    poses = godot.resource("SpriteFrames", animations=[run])
    moves = godot.animation(
        0.2,
        godot.track("Art:position", {0: (0, 0), 0.1: (4, 2)}),
        godot.track("Art:frame", {0: 0, 0.1: 1}, update=1),
        godot.track("Art:modulate:a", {0: 1, 0.1: 0.5}),
    )
    godot.scene(
        "prop.tscn",
        godot.node("Prop", rotation=0.5, scale=(1, 2)),
        godot.sprite("Art", "tiles.png", hframes=4, region_enabled=True, region_rect=(0, 0, 32, 8)),
        godot.node("Run", "AnimatedSprite2D", sprite_frames=poses, autoplay="run", speed_scale=2),
        godot.player(moves, speed_scale=1),
    )
    cells = (0, 0, 0), (1, 0, 1), godot.cell(0, 1, alternative=1, source=1)
    box = {"texture": picture, "offset_right": 20, "offset_bottom": 9}
    godot.scene(
        "level.tscn",
        godot.node("Level", y_sort_enabled=True),
        godot.node(
            "Far", "Parallax2D", repeat_size=(30, 0), autoscroll=(9, 0), scroll_scale=(0, 1)
        ),
        godot.node(
            "Far/Map", "TileMap", tile_set=tiles, layer_0__tile_data=godot.cell_words((0, 0))
        ),
        godot.node("Far/Sky", "TextureRect", stretch_mode=6, expand_mode=1, **box),
        godot.tile_layer("Map", tiles, *cells, y_sort_enabled=True, modulate=(1, 0.5, 1, 1)),
        godot.instance("Prop", "prop.tscn", position=(9, 9), z_index=1),
        godot.node("Prop/Art", None, material=godot.resource("CanvasItemMaterial", blend_mode=1)),
        godot.node("Sign", "NinePatchRect", index=0, patch_margin_left=2, **box),
        godot.node("Hill", "Polygon2D", texture=part, polygon=godot.points((0, 0), (9, 1), (2, 9))),
        godot.node("Camera", "Camera2D", limit_left=-8, limit_right=60),
    )
    tile = {"0/texture": picture, "0/region": (0, 0, 32, 16), "0/tile_mode": 2}
    old = {"tile_set": godot.resource("TileSet", tile | {"0/autotile/tile_size": (8, 8)})}
    old |= {"format": 1, "tile_data": godot.old_cell_words((0, 0, 0), (2, 1, 0, 1, 1))}
    godot.scene(
        "old.tscn",
        godot.node("Map", "TileMap", mode=1, cell_size=(16, 8), cell_y_sort=True, **old),
        godot.node("Sky", "ParallaxBackground"),
        godot.node("Sky/Far", "ParallaxLayer", motion_scale=(0.5, 1), motion_mirroring=(40, 0)),
        godot.node("Sky/Far/Art", "Sprite", texture=picture),
        version=2,
    )


def write_corpus():
    """For each file to damage: the level, script and settings that read it."""
    _tiled("map.tmx")
    _tiled("map.tmj", orientation="isometric")
    _tiled("hex.tmj", orientation="hexagonal", hexsidelength=8, staggeraxis="x", infinite=True)
    _ldtk("game.ldtk")
    maps = [{"fileName": "map.tmx", "x": 0, "y": 0}]
    patterns = [{"regexp": r"part(\d)_(\d)", "multiplierX": 48, "offsetY": 5}]
    _tiled("part1_0.tmx")
    Path("all.world").write_text(json.dumps({"maps": maps, "patterns": patterns}))
    Path("path.scroll").write_text(SCRIPT)
    indices, palette, _ = amiga.raw_level(4, 2)
    Path("blocks.iff").write_bytes(amiga.ilbm(indices, palette, 4, compressed=True, masking=2))
    Path("blocks.bm").write_bytes(amiga.ace_bitmap(indices, 4, is_interleaved=True))
    Path("blocks.plt").write_bytes(b"\0\0\x10" + amiga.rgb12_words(palette))
    save("blocks.png", noise(320, 32))
    _aseprite("town.aseprite")
    blocks = aseprite.layer("blocks"), aseprite.cel(0, indices.astype("u1"))
    aseprite.write(
        "blocks.ase", indices.shape[::-1], aseprite.palette(noise(16, 1)[0]), *blocks, depth=8
    )
    _godot()
    Path("blocks.svg").write_text(SVG)

    path, scripted = "right 9 speed 5; down 3", ("map.tmx", Path("path.scroll"), {})
    return {
        **dict.fromkeys(("map.tmx", "thing.tx", "path.scroll"), scripted),
        **{name: (name, path, {}) for name in ("map.tmj", "hex.tmj", "game.ldtk", "all.world")},
        **{
            f"blocks.{kind}": ("map.raw", path, {"tiles": f"blocks.{kind}"})
            for kind in ("raw", "iff", "bm", "png", "ase", "svg")
        },
        **dict.fromkeys(
            ("level.tscn", "prop.tscn", "set.tres", "project.godot"), ("level.tscn", path, {})
        ),
        "old.tscn": ("old.tscn", path, {}),
        "town.aseprite": ("town.aseprite", path, {}),
        "blocks.plt": ("map.raw", path, {"tiles": "blocks.bm"}),
        "map.raw": ("map.raw", path, {"tiles": "blocks.raw"}),
    }


def damaged(data, seed):
    rng, is_text = random.Random(seed), data.isascii()
    for _ in range(rng.choice([1, 1, 2, 3])):
        values = list(VALUE.finditer(data)) if is_text else []
        if values and rng.random() < 0.9:
            value = rng.choice(values)
            start, end = value.span()
            choices = rng.choice([NUMBERS, NUMBERS, WORDS]).encode().split()
            new = rng.choice([*choices, rng.choice(values)[0], rng.choice(values)[0]])
            if data.startswith(b"<") and value[0].startswith(b'"'):
                new = b'"%s"' % new.strip(b'"')
        else:
            start = rng.randrange(min(len(data), rng.choice([12, 60, len(data)])) + 1)
            end = start + rng.choice([1, 1, 1, 2, 9, len(data)])
            new = rng.choice([b"", b"\0", b"\1", b"\xff", b"\xff\xff", rng.randbytes(1)])
        data = data[:start] + new + data[end:]
    return data


def play(level, script, settings):
    return list(islice(scrollrender.frames(level, script, **settings), 30))


def renders_or_refuses(name, job, seed):
    """Whether it rendered. Any error but the product's own gets through."""
    file = Path(name)
    clean = file.read_bytes()
    file.write_bytes(damaged(clean, seed))
    try:
        with suppress(scrollrender.ScrollRenderError):
            return bool(play(*job))
        return False
    finally:
        file.write_bytes(clean)
