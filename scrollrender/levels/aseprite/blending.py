"""Aseprite's blend modes, in its own 8-bit arithmetic. Arrays end in an axis of channels."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Colours, Floats
from scrollrender.pixels.rgba import channels, from_channels

Channels = NDArray[Any]
Mix = Callable[[Channels, Channels], Channels]  # A blend mode, given the RGB behind and in front.


def times(one: Any, other: Any) -> Any:
    """Multiply two values in which 255 stands for 1."""
    product = one * other + 128
    return (product + (product >> 8)) >> 8


def _divide(back: Channels, front: Channels) -> Channels:
    quotient = (back * 255 + front // 2) // np.maximum(front, 1)
    return np.where(back == 0, 0, np.where(back >= front, 255, quotient))


def _screen(back: Channels, front: Channels) -> Channels:
    return back + front - times(back, front)


def _hard_light(back: Channels, front: Channels) -> Channels:
    return np.where(front < 128, times(back, 2 * front), _screen(back, 2 * front - 255))


def _soft_light(back: Channels, front: Channels) -> Channels:
    base, light = back / 255, 2 * (front / 255) - 1
    bright = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    change = np.where(light <= 0, light * base * (1 - base), light * (bright - base))
    return ((base + change) * 255 + 0.5).astype(np.int32)


def _luminosity(rgb: Floats) -> Floats:
    return 0.3 * rgb[..., :1] + 0.59 * rgb[..., 1:2] + 0.11 * rgb[..., 2:]


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom == 0, 1, bottom)


def _saturated_as(rgb: Floats, model: Floats) -> Floats:
    above_least = rgb - rgb.min(-1, keepdims=True)
    return _ratio(above_least * np.ptp(model, -1, keepdims=True), np.ptp(rgb, -1, keepdims=True))


def _lit_as(rgb: Floats, model: Floats) -> Channels:
    """Give `rgb` the luminosity of `model`. Both run to 1, and the result runs to 255."""
    rgb = rgb + (_luminosity(model) - _luminosity(rgb))
    grey, least, most = _luminosity(rgb), rgb.min(-1, keepdims=True), rgb.max(-1, keepdims=True)
    rgb = np.where(least < 0, grey + _ratio((rgb - grey) * grey, grey - least), rgb)
    rgb = np.where(most > 1, grey + _ratio((rgb - grey) * (1 - grey), most - grey), rgb)
    return (255 * rgb).astype(np.int32).clip(0, 255)


_MODES_BY_NAME: dict[str, Mix | None] = {
    "normal": None,
    "multiply": times,
    "screen": _screen,
    "overlay": lambda back, front: _hard_light(front, back),
    "darken": np.minimum,
    "lighten": np.maximum,
    "colour dodge": lambda back, front: _divide(back, 255 - front),
    "colour burn": lambda back, front: 255 - _divide(255 - back, front),
    "hard light": _hard_light,
    "soft light": _soft_light,
    "difference": lambda back, front: np.abs(back - front),
    "exclusion": lambda back, front: back + front - 2 * times(back, front),
    "hue": lambda back, front: _lit_as(_saturated_as(front / 255, back / 255), back / 255),
    "saturation": lambda back, front: _lit_as(_saturated_as(back / 255, front / 255), back / 255),
    "colour": lambda back, front: _lit_as(front / 255, back / 255),
    "luminosity": lambda back, front: _lit_as(back / 255, front / 255),
    "addition": lambda back, front: np.minimum(back + front, 255),
    "subtract": lambda back, front: np.maximum(back - front, 0),
    "divide": _divide,
}
MODES = tuple(_MODES_BY_NAME.values())  # The blend modes, by their number in a file.


def _towards(start: Channels, end: Channels, share: Channels) -> Channels:
    return start + times(end - start, share)


def blended(back: Colours, front: Colours, opacity: int, mix: Mix | None) -> Colours:
    behind, before = channels(back).astype(np.int32), channels(front).astype(np.int32)
    back_rgb, back_alpha = behind[..., :3], behind[..., 3:]
    front_alpha = times(before[..., 3:], opacity)
    alpha = _screen(back_alpha, front_alpha)

    def laid_over(rgb: Channels) -> Channels:
        change = (rgb - back_rgb) * front_alpha
        return back_rgb + np.sign(change) * (np.abs(change) // np.maximum(alpha, 1))

    rgb = laid_over(before[..., :3])
    if mix:  # A mode counts only as far as there is something behind to mix with.
        mixed = laid_over(mix(back_rgb, before[..., :3]))
        rgb = _towards(_towards(rgb, mixed, back_alpha), mixed, times(back_alpha, front_alpha))
    return from_channels(np.concatenate([rgb, alpha], -1))


def premixed(back: Colours, front: Colours, opacity: int, mix: Mix) -> Colours:
    """Return colours that look in the normal mode as `front` does in the mode `mix`."""
    behind, before = channels(back).astype(np.int32), channels(front).astype(np.int32)
    mixed = mix(behind[..., :3], before[..., :3])
    back_alpha, front_alpha = behind[..., 3:], times(before[..., 3:], opacity)
    share = _screen(back_alpha, times(back_alpha, front_alpha))
    before[..., :3] = _towards(before[..., :3], mixed, share)
    return from_channels(before)
