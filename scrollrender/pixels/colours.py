"""Colours are 32-bit numbers whose bytes in memory are red, green, blue and alpha."""

import re

OPAQUE = 0xFF000000
RGB_BITS = 0x00FFFFFF
CLEAR = 0
BLACK = OPAQUE
WHITE = OPAQUE | RGB_BITS

HEX_COLOUR = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})", re.IGNORECASE)


def pack(red: int, green: int, blue: int, alpha: int = 255) -> int:
    return red | green << 8 | blue << 16 | alpha << 24


def unpack(colour: int) -> tuple[int, int, int, int]:
    return colour & 255, colour >> 8 & 255, colour >> 16 & 255, colour >> 24 & 255


def to_hex(colour: int) -> str:
    return "#" + bytes(unpack(colour)[:3]).hex()


def parse_colour(text: str) -> int:
    """Read #rrggbb, #rgb or a CSS name, as typed in a flag or a script."""
    if match := HEX_COLOUR.fullmatch(text):
        digits = match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1])
        return pack(*bytes.fromhex(digits))
    from PIL.ImageColor import colormap, getrgb  # Kept out of the command's start-up.

    if text.lower() not in colormap:
        raise ValueError(f"{text!r} is not a colour. Write it as #4060ff, #46f or navy.")
    return pack(*getrgb(text))
