"""A finished picture, in true colours or indexed."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.geometry import Size


class Frame(NamedTuple):
    """A picture of colours, or of bytes that index a palette. Outputs enlarge it."""

    pixels: NDArray[Any]
    palette: Colours | None = None
    scale: int = 1  # Each pixel is shown as a square with this side.
    size: Size | None = None  # The enlarged picture is cropped to this size.
    has_alpha: bool = False  # Otherwise it is opaque. Colours are never premultiplied.

    def colours(self) -> Colours:
        if self.palette is None:
            return self.pixels
        colours = np.empty(self.pixels.shape, np.uint32)
        _look_up(self.pixels.ravel(), self.palette, colours.ravel())
        return colours

    def rgb(self) -> Bytes:
        """Return the colours as a new array shaped (rows, columns, 3)."""
        pixels = self.pixels.ravel()
        if spare := -len(pixels) % 4:
            pixels = np.pad(pixels, (0, spare))
        packed = np.empty(len(pixels) // 4 * 3, np.uint32)
        if self.palette is None:
            _pack_colours(pixels, packed)
        else:
            _pack_indices(pixels, self.palette & np.uint32(RGB_BITS), packed)
        return packed.view(np.uint8)[: 3 * self.pixels.size].reshape(*self.pixels.shape, 3)

    def rgba(self) -> Bytes:
        """Return the colours as a new array shaped (rows, columns, 4)."""
        return self.colours().copy()[..., np.newaxis].view(np.uint8)

    def enlarged(self, times: int = 1) -> "Frame":
        """Return the frame with its scale and crop applied, and enlarged `times` more."""
        scale, pixels = self.scale * times, self.pixels
        if scale > 1:
            pixels = pixels.repeat(scale, axis=1).repeat(scale, axis=0)
        if self.size:
            width, height = self.size
            pixels = pixels[: height * times, : width * times]
        return Frame(pixels, self.palette, has_alpha=self.has_alpha)


@kernel
def _look_up(indices: Bytes, palette: Colours, colours: Colours) -> None:
    for i in range(len(indices)):
        colours[i] = palette[indices[i]]


@subroutine
def _pack_four(a: int, b: int, c: int, d: int, packed: Colours, group: int) -> None:
    """Write four 24-bit pixels as three longwords."""
    packed[3 * group] = (a | b << 24) & 0xFFFFFFFF
    packed[3 * group + 1] = (b >> 8 | c << 16) & 0xFFFFFFFF
    packed[3 * group + 2] = c >> 16 | d << 8


@kernel
def _pack_colours(colours: Colours, packed: Colours) -> None:
    for i in range(len(colours) >> 2):
        a, b = wide(colours[4 * i]) & RGB_BITS, wide(colours[4 * i + 1]) & RGB_BITS
        c, d = wide(colours[4 * i + 2]) & RGB_BITS, wide(colours[4 * i + 3]) & RGB_BITS
        _pack_four(a, b, c, d, packed, i)


@kernel
def _pack_indices(indices: Bytes, palette: Colours, packed: Colours) -> None:
    for i in range(len(indices) >> 2):
        a, b = wide(palette[indices[4 * i]]), wide(palette[indices[4 * i + 1]])
        c, d = wide(palette[indices[4 * i + 2]]), wide(palette[indices[4 * i + 3]])
        _pack_four(a, b, c, d, packed, i)
