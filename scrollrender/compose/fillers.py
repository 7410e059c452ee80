"""The translucent fillers, which lay a run of pixels over those behind it."""

from scrollrender.compose.surfaces import ALPHA, BRIGHT, BURNING, SHADED, TABLED
from scrollrender.compose.tables import ADDING, ALPHA_SHADES, LIT, SCALING, Tables
from scrollrender.kernels.compiling import subroutine, wide
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import OPAQUE

PIXEL_BITS = 2 * LIT - 1  # In palette shading, a pixel is an index, or LIT | $0RGB.


@subroutine
def _scaled(value: int) -> int:
    """Return value / 255, rounded."""
    return (value + 128) * 257 >> 16


@subroutine
def _blend(modes: Bytes, filler: int, front: int, back: int) -> int:
    if filler == BURNING:
        if back == 255:
            return 255
        return max(255 - (255 - back) * 255 // front, 0) if front else 0
    return wide(modes[filler - TABLED, front, back])


@subroutine
def fill_exact(modes: Bytes, filler: int, run: Colours, behind: Colours) -> None:
    for i in range(len(run)):
        source, target = wide(run[i]), wide(behind[i])
        alpha, colour = source >> 24, OPAQUE
        for shift in range(0, 24, 8):
            front, back = source >> shift & 255, target >> shift & 255
            if filler == BRIGHT:
                result = min(back + _scaled(front * alpha), 255)
            else:
                if filler == SHADED:
                    front = _scaled(front * back)
                elif filler != ALPHA:
                    front = _blend(modes, filler, front, back)
                result = _scaled(front * alpha + back * (255 - alpha))
            colour |= result << shift
        behind[i] = colour


@subroutine
def fill_over_clear(modes: Bytes, filler: int, run: Colours, behind: Colours) -> None:
    """Blend a run over pixels that may be transparent, as in W3C Compositing and Blending.

    The blend acts on the share of a pixel that is covered. On the rest, the run shows as it is.
    """
    for i in range(len(run)):
        source, covered = wide(run[i]), wide(behind[i]) >> 24
        if source >> 24 == 0:
            continue
        fill_exact(modes, filler, run[i : i + 1], behind[i : i + 1])
        blended, blended_share = wide(behind[i]), 255 * covered
        source_share = (source >> 24) * (255 - covered)
        total = blended_share + source_share
        colour = (total + 127) // 255 << 24
        for shift in range(0, 24, 8):
            mixed = (blended >> shift & 255) * blended_share + (
                source >> shift & 255
            ) * source_share
            colour |= (mixed + total // 2) // total << shift
        behind[i] = colour


@subroutine
def _light_level(source: int, filler: int) -> int:
    """Return the $0RGB by which a shaded pixel scales, or that a bright one adds."""
    alpha, level = source >> 24, 0
    for shift in range(0, 24, 8):
        part = source >> shift & 255
        part = _scaled(part * alpha) if filler == BRIGHT else 255 - _scaled((255 - part) * alpha)
        level = level << 4 | (part + 8) // 17
    return level


@subroutine
def fill_palette(tables: Tables, modes: Bytes, filler: int, run: Colours, behind: Colours) -> None:
    """Blend a run by tables. An ALPHA run holds palette indices, and others true colours."""
    kind, neutral = (ADDING, 0) if filler == BRIGHT else (SCALING, 0xFFF)
    for i in range(len(run)):
        source, pixel = wide(run[i]), wide(behind[i]) & PIXEL_BITS
        shade = _scaled((source >> 24) * (ALPHA_SHADES - 1))
        if filler in (SHADED, BRIGHT):
            level = _light_level(source, filler)
            if level != neutral:
                if pixel >= LIT:  # This happens only where lights overlap.
                    pixel = wide(tables.entry[pixel])
                red = wide(tables.red[kind, level >> 8, pixel])
                behind[i] = LIT | red << 8 | wide(tables.green_blue[kind, level & 255, pixel])
        elif shade:
            colour = LIT
            for part in range(3):
                back = tables.rgb12[pixel] >> 8 - 4 * part & 15
                if filler == ALPHA:
                    front = tables.rgb12[source & 255] >> 8 - 4 * part & 15
                else:
                    front = (_blend(modes, filler, source >> 8 * part & 255, back * 17) + 8) // 17
                colour |= wide(tables.alpha[shade, front, back]) << 8 - 4 * part
            behind[i] = colour
