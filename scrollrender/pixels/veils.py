"""Turning a fade to black into a fade to a colour.

A veil is the fade's colour, multiplied by how far the fade has gone. Adding it to a picture that
has been darkened that far gives the mixture of the two.
"""

import numpy as np

from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import BLACK, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.palettes import nearest
from scrollrender.pixels.rgba import channels, from_channels


def veiled(frame: Frame, veil: int, *, keeps_palette: bool) -> Frame:
    """Add the veil to a darkened frame. With `keeps_palette`, an indexed one gains no colours."""
    if veil == BLACK:
        return frame
    if frame.has_alpha:
        return frame._replace(pixels=_added_straight(frame.colours(), veil), palette=None)
    if frame.palette is None:
        return frame._replace(pixels=_added(frame.pixels, veil))
    if keeps_palette:
        entries = veiled_entries(frame.palette, veil).astype(frame.pixels.dtype)
        return frame._replace(pixels=entries[frame.pixels])
    return frame._replace(palette=_added(frame.palette, veil))


def veiled_entries(palette: Colours, veil: int) -> Ints:
    """Return, for each entry of the palette, the entry that it is nearest to under the veil."""
    return np.arange(len(palette)) if veil == BLACK else nearest(_added(palette, veil), palette)


def mixed_veil(old: int, new: int, share: float) -> int:
    before, after = np.array([unpack(old), unpack(new)])
    return int(from_channels(before + (after - before) * share + 0.5))


def _added(colours: Colours, veil: int) -> Colours:
    red, green, blue, _ = unpack(veil)
    # Whole rows are far quicker for NumPy than four channels at a time.
    amounts = np.tile(np.array([red, green, blue, 0], np.uint8), colours.shape[-1])
    parts = np.ascontiguousarray(colours).view(np.uint8)
    return (np.minimum(parts, 255 - amounts) + amounts).view(np.uint32)


def _added_straight(colours: Colours, veil: int) -> Colours:
    """Add the veil to colours that are not premultiplied. Their alpha already includes it."""
    parts = channels(colours).astype(np.float32)
    alpha = parts[..., 3:]
    parts[..., :3] += np.array(unpack(veil)[:3], np.float32) * 255 / np.maximum(alpha, 1)
    return np.where(colours >> 24, from_channels(np.minimum(parts + 0.5, 255)), np.uint32(0))
