"""Small Godot projects: scenes, resources, tile sets and cells, as the editor writes them.

    godot.project()
    floor = godot.tile_layer("Floor", godot.tile_set("tiles.png", 3), (0, 0, 1), (1, 0, 2))
    godot.scene("level.tscn", godot.node("Level"), floor, godot.sprite("Hero", "hero.png"))

A tuple is a Vector2, Rect2 or Color by its length and key; `call` writes any other. In a keyword,
`__` stands for `/`. Resources are declared in each file that uses them.
"""

import base64
import json
import struct
from dataclasses import dataclass
from pathlib import Path

ACROSS, DOWN, TRANSPOSED = 0x1000, 0x2000, 0x4000
OLD_ACROSS, OLD_DOWN, OLD_TRANSPOSED = 1 << 29, 1 << 30, 1 << 31


class Raw(str):
    """Text that goes into the file as it is."""


@dataclass(frozen=True)
class External:
    path: str
    kind: str
    uid: str | None = None


@dataclass(frozen=True, eq=False)
class Resource:
    kind: str
    properties: dict


@dataclass(frozen=True)
class Node:
    path: str
    header: dict
    properties: dict


def call(name, *numbers):
    return Raw(f"{name}({', '.join(map(str, numbers))})")


def points(*pairs):
    return call("PackedVector2Array", *(number for pair in pairs for number in pair))


def texture(path, uid=None):
    return External(f"res://{path}", "Texture2D", uid)


def packed_scene(path, uid=None):
    return External(f"res://{path}", "PackedScene", uid)


def resource(kind, /, keyed=(), **properties):
    """`keyed` holds the properties whose names are no Python names."""
    return Resource(kind, dict(keyed) | properties)


def node(path, kind="Node2D", /, index=None, **properties):
    """`path` starts below the root, as in "Props/Tree". With no kind, the node is an override."""
    return Node(path, {"type": kind, "index": None if index is None else str(index)}, properties)


def instance(path, file, /, uid=None, **properties):
    return Node(path, {"instance": packed_scene(file, uid)}, properties)


def sprite(path, picture, /, **properties):
    """A Sprite2D whose top left is at its position, unless `centered` is given."""
    return node(path, "Sprite2D", **{"texture": texture(picture), "centered": False} | properties)


def atlas(picture, columns, keyed=(), /, size=16, **properties):
    """A source whose top row has `columns` tiles."""
    tiles = {f"{column}:0/0": 0 for column in range(columns)}
    own = {"texture": texture(picture), "texture_region_size": call("Vector2i", size, size)}
    return resource("TileSetAtlasSource", own | tiles | dict(keyed), **properties)


def scene_source(*files):
    """A source whose scenes are the alternatives 1, 2 and so on."""
    scenes = {f"scenes/{at}/scene": packed_scene(file) for at, file in enumerate(files, 1)}
    return resource("TileSetScenesCollectionSource", scenes)


def tile_set_of(*sources, size=16, **properties):
    numbered = {f"sources/{at}": source for at, source in enumerate(sources)}
    own = {"tile_size": call("Vector2i", size, size)}
    return resource("TileSet", own | numbered, **properties)


def tile_set(picture, columns, keyed=(), /, size=16, **properties):
    """A tile set with one atlas, to which `keyed` adds."""
    return tile_set_of(atlas(picture, columns, keyed, size=size), size=size, **properties)


def cell(x, y, column=0, row=0, alternative=0, source=0):
    return x, y, column, row, alternative, source


def _cell_bytes(cells):
    whole = (cell(*one) for one in cells)
    return b"".join(
        struct.pack("<hhHHHH", x, y, source, column, row, alternative)
        for x, y, column, row, alternative, source in whole
    )


def cell_data(*cells):
    """A TileMapLayer's cells. Each is a `cell`, or the start of one, as (x, y, column)."""
    text = base64.b64encode(b"\0\0" + _cell_bytes(cells)).decode()
    return Raw(f'PackedByteArray("{text}")')


def cell_words(*cells):
    """The cells of one layer of a TileMap of Godot 4."""
    words = struct.iter_unpack("<i", _cell_bytes(cells))
    return call("PackedInt32Array", *(word for (word,) in words))


def old_cell_words(*cells):
    """The cells of Godot 3, each (x, y, tile with its flags, subtile x, subtile y)."""
    data = b"".join(struct.pack("<hhIhh", *(*one, 0, 0)[:5]) for one in cells)
    return call("PoolIntArray", *(word for (word,) in struct.iter_unpack("<i", data)))


def tile_layer(path, tiles, /, *cells, **properties):
    return node(path, "TileMapLayer", tile_map_data=cell_data(*cells), tile_set=tiles, **properties)


def track(path, keys, update=0):
    """`keys` has a value for each time in seconds. With `update` 1, values do not blend."""
    times = call("PackedFloat32Array", *keys)
    own = {"times": times, "update": update, "values": list(keys.values())}
    return {"type": "value", "path": Raw(f'NodePath("{path}")'), "keys": own}


def animation(length, *tracks, loop_mode=1, **properties):
    keyed = {f"tracks/{at}/{key}": one[key] for at, one in enumerate(tracks) for key in one}
    return resource("Animation", keyed, length=length, loop_mode=loop_mode, **properties)


def player(played, path="Animator", **properties):
    """An AnimationPlayer that starts this animation with the scene."""
    libraries = {"": resource("AnimationLibrary", _data={"go": played})}
    return node(path, "AnimationPlayer", **{"libraries": libraries, "autoplay": "go"} | properties)


class _Writer:
    """Writes values, and declares the resources that they name."""

    def __init__(self, version):
        self.version, self.names, self.externals, self.internals = version, {}, [], []

    def value(self, value, key=""):
        if isinstance(value, Raw):
            return value
        if isinstance(value, External | Resource):
            return self.names.get(value) or self._declared(value)
        if isinstance(value, tuple):
            is_colour = "color" in key or "modulate" in key
            return call("Color" if is_colour else {2: "Vector2", 4: "Rect2"}[len(value)], *value)
        if isinstance(value, list):
            return f"[{', '.join(self.value(one, key) for one in value)}]"
        if isinstance(value, dict):
            pairs = (f'"{name}": {self.value(one, name)}' for name, one in value.items())
            return "{\n" + ",\n".join(pairs) + "\n}"
        return json.dumps(value, ensure_ascii=False)

    def section(self, tag, header, properties=()):
        words = [f" {key}={self.value(one)}" for key, one in header.items() if one is not None]
        lines = [
            f"{key.replace('__', '/')} = {self.value(one, key)}\n"
            for key, one in dict(properties).items()
        ]
        return f"[{tag}{''.join(words)}]\n{''.join(lines)}"

    def _declared(self, one):
        number = len(self.names) + 1
        name = number if self.version == 2 else f"{number}_id"
        if isinstance(one, External):
            self.names[one] = f"ExtResource({self.value(name)})"
            header = {"type": one.kind, "uid": one.uid, "path": one.path, "id": name}
            self.externals.append(self.section("ext_resource", header))
        else:
            self.names[one] = f"SubResource({self.value(name)})"
            text = self.section("sub_resource", {"type": one.kind, "id": name}, one.properties)
            self.internals.append(text)
        return self.names[one]

    def save(self, name, opening, body):
        return _write(name, "\n".join([opening, *self.externals, *self.internals, *body]))


def _write(name, text):
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def scene(name, root, *nodes, version=3, uid=None):
    """Write a scene. `version` is its format, which is 2 in Godot 3."""
    writer = _Writer(version)
    body = [writer.section("node", {"name": root.path, **root.header}, root.properties)]
    for one in nodes:
        parent, _, own = one.path.rpartition("/")
        header = {"name": own, "parent": parent or ".", **one.header}
        body.append(writer.section("node", header, one.properties))
    return writer.save(name, writer.section("gd_scene", {"format": version, "uid": uid}), body)


def resource_file(name, content, version=3, uid=None):
    """Write a resource to a file of its own, and return what refers to it."""
    writer = _Writer(version)
    body = [writer.section("resource", {}, content.properties)]
    header = {"type": content.kind, "format": version, "uid": uid}
    writer.save(name, writer.section("gd_resource", header), body)
    return External(f"res://{name}", content.kind, uid)


def project(folder=".", viewport=(320, 180), clear=(0, 0, 0, 1), version=5, more=""):
    """Write project.godot. `version` is 4 in Godot 3, and `more` is text to add."""
    side, defaults = ("viewport_", "defaults/") if version == 5 else ("", "")
    text = f"""config_version={version}

[display]
window/size/{side}width={viewport[0]}
window/size/{side}height={viewport[1]}

[rendering]
environment/{defaults}default_clear_color={call("Color", *clear)}
{more}"""
    return _write(Path(folder, "project.godot"), text)
