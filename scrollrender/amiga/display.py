"""Bitplane DMA and the display window (Hardware Reference Manual, chapter 3), in low resolution.

The picture comes out as colour indices, eight planes to a lane of bytes. Not modelled: hires, HAM,
half-brite, sprites, quarter-pixel delays and dual playfields, which the span buffer replaces.
"""

import numpy as np

from scrollrender.amiga import copper
from scrollrender.amiga.copper import run_copper
from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.arrays import Bytes, Colours, Ints, Words

# The usual window's corner. DIWSTRT and DIWSTOP hold line << 16 | horizontal position.
FIRST_LINE, FIRST_POSITION = 0x29, 0x81
# A fetch from here delivers its first pixel exactly at the window's left edge.
UNSCROLLED_DDFSTRT = 0x38
# From there, this many pixels are fetched before the hardware stops: DDFSTOP $D8 and one unit.
FETCHABLE_PX = 336
# How far left overscan can start: any more is in the horizontal blank, or before DDFSTRT $18.
OVERSCAN_PX = 32
TOP_LINE, END_LINE = 26, 313  # The lines that PAL does not blank.
# DIWSTOP's missing high bits are implied, so a window cannot end before these.
LEAST_STOP_LINE, LEAST_STOP_POSITION = 0x80, 0x100


def chunky_lanes(lanes: int, width: int, height: int) -> Bytes:
    """Return a buffer for `scan_frame`, whose lines hold whole longwords of each plane."""
    return np.zeros((lanes, height, -(-width // 32) * 32), np.uint8)


def lanes_for(depth: int) -> int:
    return -(-depth // 8)


@subroutine
def encode_delay(delay_px: int) -> int:
    """Return the BPLCON1 value that delays all planes alike."""
    return (delay_px & 15) * 0x11 | (delay_px >> 4) * 0x4400


@subroutine
def window_corner(width: int, height: int, fetch_px: int) -> tuple[int, int]:
    """Return the position and line, nearest the usual ones, at which a view can be shown.

    The window moves sideways by whole fetches, which keeps the meaning of BPLCON1's delay.
    """
    excess = -(-width // fetch_px) - FETCHABLE_PX // fetch_px
    earlier = min(max(excess, 0), OVERSCAN_PX // fetch_px)
    later = max(-((FIRST_POSITION + width - LEAST_STOP_POSITION) // fetch_px), 0)
    later = min(later, (0xFF - FIRST_POSITION) // fetch_px)  # DIWSTRT has only a byte for it.
    line = max(min(FIRST_LINE, END_LINE - height), TOP_LINE, LEAST_STOP_LINE - height)
    return FIRST_POSITION + (later - earlier) * fetch_px, line


@subroutine
def _fetch_line(
    chip: Words, pointer: int, fetched: int, hidden_px: int, bit: int, line: Bytes
) -> None:
    """Shift one plane's `fetched` words past the window's edge, into one byte of every eight."""
    wired, start = len(chip) - 1, pointer >> 1
    index, shift = hidden_px >> 4, 16 - (hidden_px & 15)
    window = wide(chip[(start + index) & wired]) if 0 <= index < fetched else 0
    at, address, words = 7 - bit, (start + index + 1) & wired, len(line) >> 4
    # Nearly always, the words are all fetched and lie in a row.
    plain = min(words, fetched - index - 1, wired - address) >> 1 if index >= -1 else 0
    for pair in range(plain):
        first, second = chip[np.uint64(address + 2 * pair)], chip[np.uint64(address + 2 * pair + 1)]
        window = window << 32 | wide(first) << 16 | wide(second)
        for byte in range(4):
            line[np.uint64(at + 32 * pair + 8 * byte)] = window >> shift >> 24 - 8 * byte & 255
    for word in range(2 * max(plain, 0), words):
        window <<= 16
        if 0 <= index + word + 1 < fetched:
            window |= wide(chip[np.uint64((address + word) & wired)])
        for byte in range(2):
            line[np.uint64(at + 16 * word + 8 * byte)] = window >> shift >> 8 - 8 * byte & 255


@subroutine
def _planar_to_chunky(line: Ints, planes: int) -> None:
    """Mirror each wide word, turning its eight planes of eight pixels into eight indices."""
    in_use = -1 << 8 * (8 - planes) if planes else 0
    for at in range(len(line)):
        bits = line[at] & in_use
        swapped = (bits ^ bits >> 36) & 0x000000000F0F0F0F
        bits ^= swapped | swapped << 36
        swapped = (bits ^ bits >> 18) & 0x0000333300003333
        bits ^= swapped | swapped << 18
        swapped = (bits ^ bits >> 9) & 0x0055005500550055
        line[at] = bits ^ (swapped | swapped << 9)


@kernel
def scan_frame(
    chip: Words,
    copper_list: Ints,
    registers: Ints,
    lanes: Bytes,
    wide_lanes: Ints,
    backdrop: Colours,
) -> int:
    """Run the copper and the DMA down one frame, and return the bus slots that planes took.

    `lanes` is from `chunky_lanes`, and `wide_lanes` is the same viewed as 64-bit words. `backdrop`
    gets each line's COLOR00.
    """
    at = run_copper(copper_list, wide(0), wide(0), registers)
    top, left = registers[copper.DIWSTRT] >> 16, registers[copper.DIWSTRT] & 0xFFFF
    slots = 0
    for y in range(min((registers[copper.DIWSTOP] >> 16) - top, len(backdrop))):
        at = run_copper(copper_list, at, top + y, registers)
        backdrop[y] = registers[copper.COLOR00]
        fmode, bplcon1 = registers[copper.FMODE], registers[copper.BPLCON1]
        unit_words = 1 << ((fmode & 1) + (fmode >> 1 & 1))
        fetch_clocks = registers[copper.DDFSTOP] - registers[copper.DDFSTRT]
        units = -(-fetch_clocks // (8 * unit_words)) + 1
        fetched = units * unit_words
        depth = min(registers[copper.BPLCON0] >> 12, 8 * len(lanes))
        for plane in range(depth):
            field = bplcon1 >> 4 * (plane & 1)
            delay_px = field & 15 | (field >> 10 & 3) << 4
            hidden_px = left - (2 * registers[copper.DDFSTRT] + 17 + delay_px)
            # A wide fetch ignores the pointer's low bits.
            pointer = registers[copper.BPLPT + plane] & -2 * unit_words
            _fetch_line(chip, pointer, fetched, hidden_px, plane & 7, lanes[plane >> 3, y])
            modulo = registers[copper.BPL1MOD + (plane & 1)]
            registers[copper.BPLPT + plane] += 2 * fetched + modulo
        slots += units * depth
        for lane in range(len(lanes)):
            _planar_to_chunky(wide_lanes[lane, y], min(max(depth - 8 * lane, 0), 8))
    return slots
