"""Scaled yuv420p in BT.709's limited range, written directly."""

import numpy as np

from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size

_KR, _KB = 0.2126, 0.0722
_LUMA = np.array([_KR, 1 - _KR - _KB, _KB])
# The rows give Y, Cb and Cr, in 16.16 fixed point.
_MATRIX = np.round(
    np.array(
        [
            219 * _LUMA,
            112 * (np.eye(3)[2] - _LUMA) / (1 - _KB),
            112 * (np.eye(3)[0] - _LUMA) / (1 - _KR),
        ]
    )
    * (65536 / 255)
).astype(np.int32)
# Luma rounds up from an eighth. ffmpeg's usual way back to RGB truncates, and so plays video about
# a level too dark; this splits the difference between it and exact decoders.
_OFFSETS = (np.array([16 + 7 / 8, 128.5, 128.5]) * 65536).astype(np.int32)


class YuvConverter:
    """Odd sizes are padded by one pixel, never resampled. The buffer is reused."""

    def __init__(self, size: Size) -> None:
        width, height = (side + side % 2 for side in size)
        self.size = width, height
        self._buffer = np.empty(width * height * 3 // 2, np.uint8)
        self._luma = self._buffer[: width * height].reshape(height, width)
        self._chroma = self._buffer[width * height :].reshape(2, height // 2, width // 2)
        self._entries: bytes | None = None
        self._yuv_palette: Colours | None = None

    def convert(self, frame: Frame) -> Bytes:
        if frame.palette is None:
            yuv = _converted(frame.pixels)
        else:
            if (entries := frame.palette.tobytes()) != self._entries:  # It may change in place.
                self._entries, self._yuv_palette = entries, _converted(frame.palette)
            yuv = Frame(frame.pixels, self._yuv_palette).colours()
        scale = frame.scale
        if scale == 1 and yuv.shape == self._luma.shape:
            _subsample(yuv, self._luma, self._chroma)
            return self._buffer
        _enlarge(yuv, 0, scale, self._luma)
        if scale % 2 == 0:
            for plane in (0, 1):
                _enlarge(yuv, 8 + 8 * plane, scale // 2, self._chroma[plane])
        else:
            _average_chroma(yuv, scale, self._chroma)
        return self._buffer


def unenlarged_planes(frame: Frame, size: Size) -> Bytes:
    """Return yuv444p with a pixel for each of the frame's own, cropped to this size."""
    width, height = size
    pixels = frame.pixels[:height, :width]
    if frame.palette is None:
        yuv = _converted(np.ascontiguousarray(pixels))
    else:
        yuv = Frame(pixels, _converted(frame.palette)).colours()
    planes = np.empty((3, height, width), np.uint8)
    for number, plane in enumerate(planes):
        _enlarge(yuv, 8 * number, 1, plane)
    return planes


def _converted(colours: Colours) -> Colours:
    yuv = np.empty_like(colours)
    _to_yuv(colours.ravel(), yuv.ravel())
    return yuv


@subroutine
def _component(colour: int, row: int) -> int:
    total = wide(_OFFSETS[row])
    for part in range(3):
        total += wide(_MATRIX[row, part]) * (wide(colour) >> 8 * part & 255)
    return wide(np.uint32(total) >> np.uint32(16))  # In 32 bits, twice as many go at once.


@kernel
def _to_yuv(colours: Colours, yuv: Colours) -> None:
    """Y, Cb and Cr take the bytes of red, green and blue."""
    for i in range(len(colours)):
        colour, packed = colours[i], 0
        for row in range(3):
            packed |= _component(colour, row) << 8 * row
        yuv[i] = packed


@kernel
def _enlarge(yuv: Colours, shift: int, scale: int, plane: Bytes) -> None:
    """Spread one byte of each pixel over a square. The result is cropped, or its edge repeated."""
    for y in range(len(plane)):
        line = plane[y]
        if y % scale or y // scale >= len(yuv):
            above = plane[y - 1]
            for x in range(len(line)):
                line[x] = above[x]
            continue
        source = yuv[y // scale]
        whole = min(len(source), len(line) // scale)
        if scale == 1:  # With a known stride, these two loops take many pixels at once.
            for x in range(whole):
                line[x] = source[x] >> shift & 255
        elif scale == 2:
            for x in range(whole):
                line[2 * x] = line[2 * x + 1] = source[x] >> shift & 255
        else:
            for copy in range(scale):
                for x in range(whole):
                    line[np.uint64(x * scale + copy)] = source[x] >> shift & 255
        for x in range(whole * scale, len(line)):
            line[x] = source[min(whole, len(source) - 1)] >> shift & 255


@kernel
def _subsample(yuv: Colours, luma: Bytes, chroma: Bytes) -> None:
    """Fill the planes from a frame that is not enlarged, and has an even size."""
    for y in range(len(luma)):
        source, line = yuv[y], luma[y]
        for x in range(len(line)):
            line[x] = source[x] & 255
    for y in range(chroma.shape[1]):
        upper, lower, blue, red = yuv[2 * y], yuv[2 * y + 1], chroma[0, y], chroma[1, y]
        for x in range(len(blue)):
            a, b, c, d = upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]
            blue[x] = (a >> 8 & 255) + (b >> 8 & 255) + (c >> 8 & 255) + (d >> 8 & 255) + 2 >> 2
            red[x] = (a >> 16) + (b >> 16) + (c >> 16) + (d >> 16) + 2 >> 2


@kernel
def _average_chroma(yuv: Colours, scale: int, chroma: Bytes) -> None:
    rows, columns = yuv.shape
    for y in range(chroma.shape[1]):
        upper, lower = yuv[2 * y // scale], yuv[min((2 * y + 1) // scale, rows - 1)]
        for x in range(chroma.shape[2]):
            left, right = 2 * x // scale, min((2 * x + 1) // scale, columns - 1)
            for plane in range(2):
                shift, total = 8 + 8 * plane, 2
                for pixel in (upper[left], upper[right], lower[left], lower[right]):
                    total += wide(pixel) >> shift & 255
                chroma[plane, y, x] = total >> 2
