"""Objects and lights as surfaces for the span buffer."""

from collections.abc import Iterator, Sequence

import numpy as np

from scrollrender.bake.atlas import cycles_of, tinted
from scrollrender.bake.cycles import Playing
from scrollrender.bake.sprites import sprite_tint
from scrollrender.compose.fans import fan_triangles
from scrollrender.compose.shapes import parallelogram, shaded_outline
from scrollrender.compose.surfaces import PLAIN, TEXTURED, SurfaceList
from scrollrender.levels.model import Light, Sprite, Style, Tint
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.blend_modes import faded_blend
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Rect, round_half_up
from scrollrender.pixels.palettes import Recolour
from scrollrender.rendering.cycling import CyclingTexels
from scrollrender.settings.limits import OBJECT_SIDE


def add_sprite(
    surfaces: SurfaceList,
    cycling: list[CyclingTexels],
    sprite: Sprite,
    style: Style,
    recolour: Recolour,
    playing: Playing,
    subject: object,
) -> int:
    """Add a surface for each animation frame, and return the number of the first."""
    first, tint = surfaces.count, sprite_tint(sprite, style)
    fade = style.fade * sprite.opacity if style.blend == "add" else 1.0
    for quad in sprite.frames:
        picture, (x, y), across, down = quad.moved(*style.offset)
        _check_size(Rect.around(quad.corners()), subject)
        origin = (round_half_up(x), round_half_up(y)) if quad.is_plain() else (x, y)
        key = (picture, tint, recolour, style.blend, fade)
        if key not in surfaces.shared:
            colours = recolour(tinted(picture, tint))
            surfaces.shared[key] = surfaces.swatch(*faded_blend(colours, style.blend, fade))
            cycling += (
                one._replace(
                    colours=faded_blend(one.colours, style.blend, fade)[0],
                    blend=surfaces.shared[key].blend,
                    texels=one.texels + surfaces.shared[key].start,
                )
                for one in _cycling_pixels(picture, tint, playing)
            )
        surfaces.add(
            TEXTURED,
            parallelogram((picture.width, picture.height), origin, across, down),
            surfaces.shared[key],
        )
    return first


def _cycling_pixels(picture: Picture, tint: Tint, playing: Playing) -> Iterator[CyclingTexels]:
    for one, cycle in cycles_of(picture, tint).items():
        if cycle in playing:
            texels = np.flatnonzero(one.holds(picture.pixels) & (picture.colours() >> 24 != 0))
            entries = picture.pixels.ravel()[texels].astype(np.int64) - one.low
            yield CyclingTexels(one, playing[cycle], "normal", texels, entries)


def add_light(surfaces: SurfaceList, light: Light, style: Style, subject: object) -> Sequence[int]:
    """Add the light's polygons, and return their numbers."""
    source, *outline = (
        (x + style.offset[0], y + style.offset[1]) for x, y in (light.source, *light.outline)
    )
    _check_size(Rect.around(outline), subject)
    colour = tinted(Picture.solid(light.colour | OPAQUE, 1, 1), style.tint._replace(opacity=1.0))
    swatch = surfaces.swatch(colour, light.blend)
    strongest = 255 * light.strength * style.tint.opacity
    weakest = strongest * (1 - light.falloff)
    if light.radial:
        return surfaces.add_plain(fan_triangles(source, outline, strongest, weakest), swatch)
    shapes = shaded_outline(source, outline, strongest, weakest)
    return [surfaces.add(PLAIN, shape, swatch) for shape in shapes]


def _check_size(box: Rect, subject: object) -> None:
    OBJECT_SIDE.check(max(box.width, box.height), subject)
