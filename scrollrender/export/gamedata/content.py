"""The parts of a shot that go into a game's data, checked against the machine's memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.chipsets import CHIPSETS, PAL, Chipset, Model
from scrollrender.bake.groups import LayerGroup, Stacked, distinct_names, stack_layers
from scrollrender.bake.omissions import omissions, without_drift, without_objects
from scrollrender.bake.playfield import Playfield
from scrollrender.bake.rules import Purpose, hardware_objections
from scrollrender.export.gamedata.numbering import NumberedBlocks, number_blocks
from scrollrender.export.gamedata.registers import RegisterColours, assign_registers
from scrollrender.export.gamedata.sky import sky_list
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Words
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.geometry import BLOCK, Point, Size
from scrollrender.pixels.planar import depth_for, to_chunky, to_planar
from scrollrender.rendering.baked_shot import BakedShot, bake_shot
from scrollrender.shot.framing import camera_reach
from scrollrender.shot.model import Shot
from scrollrender.shot.sight import fetch_corners, sights_from

MOST_IN_A_WORD = 0xFFFF
SHEET_COLUMNS = 20


class GameLayer(NamedTuple):
    """A playfield, as its files hold it."""

    name: str
    blocks: NumberedBlocks
    planes: Words  # Shaped (blocks, rows, planes).
    colours: RegisterColours
    speed: Point
    start: tuple[int, int]  # The map's pixel in the view's corner, with the camera at top left.

    @property
    def depth(self) -> int:
        return int(self.planes.shape[2])

    @property
    def sheet_rows(self) -> int:
        return BLOCK * -(-len(self.planes) // SHEET_COLUMNS)

    @property
    def sheet_bytes(self) -> int:
        return 2 * SHEET_COLUMNS * self.depth * self.sheet_rows


class GameData(NamedTuple):
    name: str
    model: Model
    size: Size
    view: Size
    layers: Sequence[GameLayer]  # Back to front.
    sky: bytes  # A copper list, or nothing.

    @property
    def chipset(self) -> Chipset:
        return CHIPSETS[self.model.chipset]


def game_data(shot: Shot, model: Model, overlay_count: int = 0) -> GameData:
    shot = shot.with_settings(chipset=model.chipset, scroller="auto", layout="interleaved", fetch=1)
    chipset = CHIPSETS[model.chipset]
    exported = without_drift(shot)
    stack = stack_layers(exported.layers, keep_translucent_apart=False, objects_on_top=True)
    _refuse_layers(exported, stack, chipset)
    baked = bake_shot(without_objects(exported), Purpose.GAME)
    layers = [_layer(baked, playfield, chipset) for playfield in baked.playfields]
    sky = sky_list(baked.colouring.backdrop.sky, chipset, is_dual=len(layers) > 1)
    data = GameData(shot.level.name, model, shot.level.size, shot.view, layers, sky)
    _refuse_sizes(data, shot.file)
    _mention_omissions(shot, stack, overlay_count)
    return data


def _layer(baked: BakedShot, playfield: Playfield, chipset: Chipset) -> GameLayer:
    shot = baked.shot
    blocks = number_blocks(playfield, baked.clocks, shot.file)
    colours = assign_registers(baked, playfield, chipset)
    depth = depth_for(len(colours.palette))
    rows = playfield.sheet.reshape(-1, BLOCK, playfield.depth)[blocks.sources]
    chunky = to_chunky(rows.reshape(-1, playfield.depth, 1).astype(">u2").view(np.uint8))
    planes = to_planar(colours.indices.astype(np.uint8)[chunky], depth)
    top_left = np.array(camera_reach(shot.level.bounds, shot.framing)[:1])
    (corner,) = fetch_corners(shot, sights_from(shot, top_left, np.ones(1)), playfield.parallax)
    x, y = (corner - playfield.origin).tolist()
    return GameLayer(
        name=playfield.name,
        blocks=blocks,
        planes=planes.reshape(-1, BLOCK, depth),
        colours=colours,
        speed=playfield.parallax.factor,
        start=(x, y),
    )


def _refuse_layers(shot: Shot, stack: Sequence[Stacked], chipset: Chipset) -> None:
    groups = [one for one in stack if isinstance(one, LayerGroup)]
    if not groups:
        raise ScrollRenderError(
            f"{shot.file}: no tile or image layer is shown, so there is no map."
        )
    objections = hardware_objections(shot, groups, chipset, PAL)
    if objections and len(groups) > 2:
        named = zip(distinct_names(groups), groups[:8], strict=False)
        speeds = [f"{name!r} at {one.style.parallax.factor[0]:g}" for name, one in named]
        if len(groups) > len(speeds):
            speeds.append("...")
        objections.append(f"from the back, they are {', '.join(speeds)}.")
    if objections:
        raise ScrollRenderError("\n".join(f"{shot.file}: {why}" for why in objections))


def _refuse_sizes(data: GameData, file: object) -> None:
    layers, (width, height) = data.layers, data.view
    # XYLimited needs two blocks more each way, and a word for each column of the map.
    screen = 2 * (-(-width // BLOCK) + 2) * BLOCK * (-(-height // BLOCK) + 2)
    blocks = sum(one.sheet_bytes for one in layers)
    maps = sum(one.blocks.cells.nbytes for one in layers)
    display = len(data.sky) + sum(
        screen * one.depth + 2 * one.blocks.cells.shape[1] for one in layers
    )
    count, total = sum(len(one.planes) for one in layers), blocks + maps + display
    if (excess := total - data.model.chip_bytes) > 0:
        if blocks > max(maps, excess):
            remedy = (
                f"Cut about {-(-excess * count // blocks):,} distinct blocks, or use fewer colours"
            )
        else:
            remedy = "Split the level, or drop layers with --hide-layer"
        raise ScrollRenderError(
            f"{file}: the data needs {total:,} bytes, and an {data.model.name} has "
            f"{data.model.chip_bytes:,}: {blocks:,} for {counted(count, 'block')}, {maps:,} for "
            f"the map and {display:,} for the screen. {remedy}."
        )
    if (side := max(max(one.blocks.cells.shape) for one in layers)) > MOST_IN_A_WORD:
        raise ScrollRenderError(
            f"{file}: the map has {side:,} cells a side, and its file allows {MOST_IN_A_WORD:,}. "
            "Split the level."
        )


def _mention_omissions(shot: Shot, stack: Sequence[Stacked], overlay_count: int) -> None:
    left_out = omissions(stack, overlay_count)
    if any(any(layer.style.parallax.drift) for layer in shot.layers):
        left_out.append("autoscroll")
    if (shot.timeline.tint != WHITE).any():
        left_out.append("the script's fades and tints")
    if left_out:
        notice(
            f"{shot.file}: the data holds tile and image layers only. "
            f"Left out: {', '.join(left_out)}."
        )
