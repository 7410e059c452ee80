"""The parts of a shot that go on the disk: one playfield, its tinted colours, and the path."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from scrollrender.amiga.chipsets import CHIPSETS, PAL
from scrollrender.amiga.display import FIRST_LINE, chunky_lanes
from scrollrender.bake.clocks import Clocks
from scrollrender.bake.colouring import Backdrop, fit_palette
from scrollrender.bake.groups import LayerGroup, Stacked, stack_layers
from scrollrender.bake.omissions import omissions, without_objects
from scrollrender.bake.playfield import Playfield
from scrollrender.bake.rules import Purpose, refuse_objections
from scrollrender.compose.compositor import Compositor
from scrollrender.compose.culling import DRAWN
from scrollrender.compose.surfaces import ONE, PLAIN, TEXTURED, Shape, SurfaceList
from scrollrender.film.layers import without_parallax
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.model import Parallax
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Colours, Flags, Ints
from scrollrender.pixels.colours import OPAQUE, WHITE
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.palettes import ColourUsage, Palette, nearest
from scrollrender.pixels.planar import depth_for, to_chunky, to_planar
from scrollrender.pixels.rgba import has_partial_alpha, over, to_rgb12
from scrollrender.pixels.veils import veiled_entries
from scrollrender.rendering.baked_shot import bake_shot
from scrollrender.settings.limits import VIEW_SIDE
from scrollrender.shot.model import Shot

SCREEN, FPS = PAL.screen, PAL.fps
OCS = CHIPSETS["ocs"]
# The player needs these settings, whatever the script says.
DISK_SETTINGS = {"view": SCREEN, "size": SCREEN, "scale": 1, "fps": FPS, "chipset": "ocs"}


class DiskContent(NamedTuple):
    playfield: Playfield
    clocks: Clocks
    reach: Rect  # The range of the positions, with both ends included.
    positions: Ints  # Each frame's camera position in the playfield's map.
    cuts: Flags
    tints: Ints  # For each frame, its row of `colours`. Row 0 is unlit.
    colours: Ints  # As $0RGB: the palette, then the sky's bands.
    sky_lines: Ints  # The line on which each band begins.


def flattened(shot: Shot) -> Shot:
    """Return the shot as the player scrolls it: no parallax, no objects, and a screen or larger."""
    left, top, *_ = bounds = shot.level.bounds
    bounds = Rect.union([bounds, Rect.at(left, top, *SCREEN)])  # The background pads a small level.
    return replace(
        shot,
        level=replace(shot.level, bounds=bounds),
        layers=without_parallax(without_objects(shot).layers),
        timeline=replace(shot.timeline, journeys={}),
    ).with_settings(scroller="auto", layout="interleaved", fetch=1)


def disk_content(shot: Shot, overlay_count: int = 0) -> DiskContent:
    stack = stack_layers(shot.layers, keep_translucent_apart=False, objects_on_top=True)
    if not any(isinstance(one, LayerGroup) for one in stack):
        raise ScrollRenderError(
            f"{shot.file}: no tile or image layer is shown, so nothing scrolls."
        )
    _mention_omissions(shot, stack, overlay_count)
    flat = flattened(shot)
    left, top, *_ = bounds = flat.level.bounds
    baked = bake_shot(flat, Purpose.GAME)
    refuse_objections(flat, baked.stack)
    (playfield,), (backdrop, _, palette, *_) = baked.playfields, baked.colouring
    assert palette is not None  # A chipset has one.
    playfield = _within_five_planes(playfield, Palette(palette), backdrop, shot.file)

    lines = np.flatnonzero(np.diff(backdrop.sky, prepend=0))
    shown = np.concatenate([playfield.palette | np.uint32(OPAQUE), backdrop.sky[lines]])
    lighting = np.column_stack([shot.timeline.tint, shot.timeline.veil])
    lights, light_of_frame = np.unique(lighting, axis=0, return_inverse=True)
    rows: dict[bytes, int] = {}
    lit = [to_rgb12(shown), *_lit_colours(shown, palette, lights)]
    numbers = np.array([rows.setdefault(colours.tobytes(), len(rows)) for colours in lit])
    x, y = playfield.origin
    positions = shot.timeline.camera - playfield.origin
    leaps = np.abs(np.diff(positions, axis=0, prepend=positions[:1])).max(axis=1) > VIEW_SIDE.most
    return DiskContent(
        playfield=playfield,
        clocks=baked.clocks,
        reach=Rect(left, top, bounds.right - SCREEN[0], bounds.bottom - SCREEN[1]).moved(-x, -y),
        positions=positions,
        cuts=shot.timeline.cuts | leaps,
        tints=numbers[1:][light_of_frame.ravel()],
        colours=np.array([np.frombuffer(row, np.int64) for row in rows]),
        sky_lines=FIRST_LINE + lines,
    )


def mention_overruled(file: Path, written: Mapping[str, Any]) -> None:
    """Give a notice if a script's own settings ask for a screen that the disk cannot have."""
    for name in ("view", "fps"):
        if written.get(name, DISK_SETTINGS[name]) != DISK_SETTINGS[name]:
            screen = "{}×{}".format(*SCREEN)
            notice(f"{file}: the disk is PAL, {screen} at {FPS} fps, so 'set {name}' is ignored.")


def _mention_omissions(shot: Shot, stack: Sequence[Stacked], overlay_count: int) -> None:
    if left_out := omissions(stack, overlay_count):
        listed = ", ".join(left_out)
        notice(f"{shot.file}: the disk shows tile and image layers only. Left out: {listed}.")
    if any(one.style.parallax != Parallax() for one in stack if isinstance(one, LayerGroup)):
        notice(f"{shot.file}: the disk has one playfield, so parallax is flattened.")


def _within_five_planes(
    playfield: Playfield, fitted: Palette, backdrop: Backdrop, file: Path
) -> Playfield:
    """Fit the playfield to OCS's colours, with none translucent and colour 0 kept for any sky."""
    palette, has_sky = playfield.palette, bool(len(backdrop.sky))
    is_clear = (palette >> 24 < 128) & has_sky
    if (
        playfield.depth <= OCS.planes
        and not has_partial_alpha(palette)
        and (is_clear[0] or not has_sky)
    ):
        return playfield
    solid = fitted.recolour(
        palette | np.uint32(OPAQUE) if has_sky else over(palette, int(backdrop.background[0]))
    )
    most = OCS.colours(1) - has_sky
    if has_partial_alpha(palette):
        notice(f"{file}: on the disk, what is translucent becomes solid or clear.")
    ranges, is_still = _ranges_within(most, playfield.ranges, ~is_clear, file)
    most -= sum(one.length for one in ranges)
    usage = ColourUsage(solid[is_still], np.ones(is_still.sum(), np.int64))
    kept = fit_palette(usage, most, OCS, f"{file}, beside the sky's colour").entries
    indices = np.zeros(len(palette), np.int64)
    if len(kept):
        indices = np.where(is_clear, 0, nearest(solid, kept) + has_sky)
    entries = np.concatenate([np.zeros(int(has_sky), np.uint32), kept])
    for number, one in enumerate(ranges):
        ranges[number] = one.moved_to(len(entries))
        indices[one.entries] = len(entries) + np.arange(one.length)
        entries = np.append(entries, solid[one.entries])
    chunky = to_chunky(playfield.sheet.astype(">u2").view(np.uint8))
    sheet = to_planar(indices[chunky], depth_for(len(entries)))
    return replace(playfield, sheet=sheet, palette=entries, colours=entries, ranges=ranges)


def _ranges_within(
    room: int, ranges: Sequence[ColourRange], shows: Flags, file: Path
) -> tuple[list[ColourRange], Flags]:
    """Return the ranges whose colours all get a register, and which entries do not cycle."""
    kept, is_still = [], shows.copy()
    for one in (one for one in ranges if shows[one.low]):
        others_remain = is_still.sum() > one.length
        if one.length + others_remain > room:
            notice(f"{file}: the disk has no room for a range of {one.length} colours to cycle.")
            continue
        kept.append(one)
        is_still[one.entries] = False
        room -= one.length
    return kept, is_still


def _lit_colours(colours: Colours, palette: Colours, lights: Colours) -> Iterator[Ints]:
    """Yield the colours under each tint and veil. The compositor shades them as it does a film."""
    surfaces, area = SurfaceList(), Shape(Rect(0, 0, len(colours), 1), u=(0, ONE, 0))
    surfaces.add(TEXTURED, area, surfaces.swatch(colours[np.newaxis]))
    light = surfaces.swatch(np.array([WHITE], np.uint32), "multiply")
    surfaces.add(PLAIN, area, light)
    compositor = Compositor(surfaces.table(), chunky_lanes(0, 1, 1), (len(colours), 1), palette)
    for tint, veil in lights.tolist():
        compositor.scenery.texels[light.start] = tint
        darkened = compositor.compose(np.array([(0, 0, 0), (1, 0, 0)], DRAWN))[0]
        yield to_rgb12(palette[veiled_entries(palette, veil)[darkened]])
