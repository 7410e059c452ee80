"""Reading a film's titles and images, and painting them over its frames."""

import math
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.levels.sources import Sources
from scrollrender.messages.notices import notice
from scrollrender.overlays.fonts import Font
from scrollrender.overlays.images import PackedImage, fit_image, image_frame_at, read_image
from scrollrender.overlays.lettering import can_be_shaped, lettering_for, needs_shaping
from scrollrender.overlays.titles import MARGIN, FittedTitle, Title, draw_title, fit_title
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE, RGB_BITS, WHITE, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.script.overlay_request import POSITIONS, Anchor, ImageFile, OverlayRequest
from scrollrender.shot.pace import Duration

FADE_SECONDS = Fraction(1, 5)
CHARACTERS_NAMED = 8
PERIOD = 256  # Overlays are looked up once for this many frames.


class Overlay(NamedTuple):
    frames: range
    anchor: Anchor
    content: Title | PackedImage
    where: str  # The start of any notice about this overlay.
    fade: Duration | None
    always: bool
    loop_ms: int | None = None  # The length of the loop that it lasts through, if there is one.


class _Look(NamedTuple):
    """All that an overlay's artwork depends on."""

    overlay: int
    image_frame: int
    level_scale: int


class _Artwork(NamedTuple):
    """An overlay's pixels, their enlargement, and their top left corner in the picture."""

    colours: Colours
    scale: int
    left: int
    top: int
    is_cut_out: bool  # Each pixel is either opaque or clear.


def make_overlay(request: OverlayRequest, font: Font, sources: Sources, where: str) -> Overlay:
    content: Title | PackedImage
    if isinstance(request.content, ImageFile):
        content = read_image(request.content, sources)
    else:
        text = unicodedata.normalize("NFC", request.content.text)
        content = Title(text, font, request.content.colour, request.content.size)
        _notice_font_shortfalls(content, where)
    anchor = POSITIONS[request.position]
    return Overlay(request.frames, anchor, content, where, request.fade, request.always)


class OverlayPainter:
    """Paints overlays on pictures of one size. Later overlays lie on top."""

    def __init__(self, overlays: Iterable[Overlay], size: Size, fps: Fraction) -> None:
        self._overlays = tuple(overlays)
        self._size = size
        self._fps = fps
        # Titles are fitted now, so that notices come before anything is encoded.
        self._fitted_titles = {
            index: _fit_with_notices(overlay.content, size, overlay.where)
            for index, overlay in enumerate(self._overlays)
            if isinstance(overlay.content, Title)
        }
        for overlay in self._overlays:
            if isinstance(overlay.content, PackedImage):
                _notice_reduced_size(overlay.content, size, overlay.where)
        _notice_overprinting(self._overlays, fps)
        self._on_screen: dict[_Look, _Artwork] = {}
        self._during = lru_cache(2)(self._list_during)

    def _list_during(self, period: int) -> list[tuple[int, Overlay]]:
        """List the overlays that show in one period of frames, with their numbers."""
        start, stop = period * PERIOD, (period + 1) * PERIOD
        return [
            (index, overlay)
            for index, overlay in enumerate(self._overlays)
            if overlay.frames.start < stop and start < overlay.frames.stop
        ]

    def paint(self, frame: Frame, number: int, tint: int, level_scale: int) -> Frame:
        """Return the frame with its overlays, faded to `tint` as the frame already is."""
        shown = [
            _Look(index, _image_frame(overlay, number, self._fps), level_scale)
            for index, overlay in self._during(number // PERIOD)
            if number in overlay.frames
        ]
        self._on_screen = artworks = {
            look: self._on_screen.get(look) or self._draw(look) for look in shown
        }
        if not shown:
            return frame
        grid = frame.scale
        for artwork in artworks.values():
            grid = math.gcd(grid, artwork.scale, artwork.left, artwork.top)
        pixels = _repeated(frame.colours(), frame.scale // grid)
        if pixels is frame.pixels:
            pixels = pixels.copy()
        for look, artwork in artworks.items():
            opacity = _opacity(self._overlays[look.overlay], number, self._fps)
            _blend(pixels, grid, artwork, tint, opacity, has_alpha=frame.has_alpha)
        return frame._replace(pixels=pixels, palette=None, scale=grid)

    def _draw(self, look: _Look) -> _Artwork:
        overlay = self._overlays[look.overlay]
        if isinstance(overlay.content, Title):
            fitted = self._fitted_titles[look.overlay]
            colours = draw_title(overlay.content, fitted.lines, overlay.anchor.across)
            scale = fitted.scale
        else:
            colours, scale = fit_image(
                overlay.content,
                look.image_frame,
                self._size,
                look.level_scale,
                in_corner=overlay.anchor.is_corner,
            )
        return _positioned(colours, scale, overlay.anchor, self._size)


def _notice_font_shortfalls(title: Title, where: str) -> None:
    if needs_shaping(title.text) and not can_be_shaped(title.font):
        notice(
            f"{where}: in the font {title.font.name}, letters run left to right and do not join. "
            "If this text needs more, choose a .ttf or .otf font with 'set font FILE'."
        )
    if missing := lettering_for(title.font, title.text).missing_characters():
        names = [f"{each!r} (U+{ord(each):04X})" for each in missing[:CHARACTERS_NAMED]]
        more = ", ..." if len(missing) > CHARACTERS_NAMED else ""
        notice(
            f"{where}: the font {title.font.name} has no {', '.join(names)}{more}. "
            "Choose a font that does with 'set font FILE'."
        )


def _notice_overprinting(overlays: Iterable[Overlay], fps: Fraction) -> None:
    """Mention the first title that is printed over another. One may fade into the next."""
    titles = [
        one._replace(frames=_opaque_frames(one, fps))
        for one in overlays
        if isinstance(one.content, Title) and one.content.text.strip() and one.frames
    ]
    lasting: dict[Anchor, Overlay] = {}  # At each place, the title so far that ends last.
    for title in sorted(titles, key=lambda one: one.frames.start):
        other = lasting.setdefault(title.anchor, title)
        if title.frames.start < other.frames.stop and title.content != other.content:
            notice(
                f"{title.where}: this title is on at the same place and time as another, so they "
                "overprint. Put a 'wait' between them, or move one, as with 'at top'."
            )
            return
        if title.frames.stop > other.frames.stop:
            lasting[title.anchor] = title


def _fit_with_notices(title: Title, size: Size, where: str) -> FittedTitle:
    fitted = fit_title(title, size)
    picture = f"a {size[0]}×{size[1]} picture"
    if fitted.is_cut_short:
        notice(
            f"{where}: the title does not fit {picture} at any size, and is cut short. "
            "Shorten it, or give a larger --size."
        )
    elif title.size and fitted.scale < title.size:
        notice(
            f"{where}: the title does not fit {picture} at size {title.size}, "
            f"and is drawn at size {fitted.scale}."
        )
    return fitted


def _notice_reduced_size(image: PackedImage, size: Size, where: str) -> None:
    room = min(size[0] // image.size[0], size[1] // image.size[1])
    if image.scale and image.scale > room:
        outcome = f"is drawn at size {room}" if room else "is shrunk"
        notice(
            f"{where}: the image does not fit a {size[0]}×{size[1]} picture at size "
            f"{image.scale}, and {outcome}."
        )


def _positioned(colours: Colours, scale: int, anchor: Anchor, size: Size) -> _Artwork:
    spare_across = max(size[0] - colours.shape[1] * scale, 0)
    spare_down = max(size[1] - colours.shape[0] * scale, 0)
    # The corner snaps to the overlay's own grid, so that frames can stay small, and to the
    # 2×2 grid of a video's colours.
    step = math.lcm(scale, 2)
    if step > min(size) * MARGIN / 2:  # So coarse a step would look off centre.
        step = 2

    def offset(share: float, spare: int, margin: float) -> int:
        margin = min(margin, spare / 2)
        position = share * spare + (1 - 2 * share) * margin
        return min(round(position / step), spare // step) * step

    left = offset(anchor.across, spare_across, min(size) * MARGIN)
    top = offset(anchor.down, spare_down, size[1] * MARGIN)
    is_cut_out = bool(((colours >= OPAQUE) | (colours <= RGB_BITS)).all())
    return _Artwork(colours, scale, left, top, is_cut_out)


def _image_frame(overlay: Overlay, number: int, fps: Fraction) -> int:
    """Return the frame of its own that an overlay shows. An animation starts as it appears."""
    if isinstance(overlay.content, Title):
        return 0
    time_ms = 1000 * (number - overlay.frames.start) // fps
    return image_frame_at(overlay.content, time_ms, overlay.loop_ms)


def _fade_frames(overlay: Overlay, fps: Fraction) -> int:
    """Return the length of each of an overlay's fades. They always leave its middle opaque."""
    if overlay.fade is None:
        return min(round(FADE_SECONDS * fps), len(overlay.frames) // 3)
    return min(overlay.fade.frames(fps), (len(overlay.frames) - 1) // 2)


def _opaque_frames(overlay: Overlay, fps: Fraction) -> range:
    fade = _fade_frames(overlay, fps)
    return range(overlay.frames.start + fade, overlay.frames.stop - fade)


def _opacity(overlay: Overlay, number: int, fps: Fraction) -> int:
    """Return an overlay's opacity, out of 255."""
    frames, steps = overlay.frames, _fade_frames(overlay, fps) + 1
    return 255 * min(number - frames.start + 1, frames.stop - number, steps) // steps


def _repeated(colours: Colours, times: int) -> Colours:
    return colours if times == 1 else colours.repeat(times, axis=1).repeat(times, axis=0)


def _blend(
    pixels: Colours, grid: int, artwork: _Artwork, tint: int, opacity: int, *, has_alpha: bool
) -> None:
    """Blend the artwork into `pixels`, each of which is `grid` output pixels wide."""
    colours = artwork.colours
    if (tint | OPAQUE, opacity) != (WHITE, 255):
        factors = np.array([*unpack(tint)[:3], opacity])[:, np.newaxis]
        table = ((factors * np.arange(256) + 127) // 255).ravel().tolist()
        colours = from_channels(np.asarray(Image.fromarray(channels(colours)).point(table)))
    colours = _repeated(colours, artwork.scale // grid)
    behind = pixels[artwork.top // grid :, artwork.left // grid :]
    behind = behind[: colours.shape[0], : colours.shape[1]]
    colours = colours[: behind.shape[0], : behind.shape[1]]
    if artwork.is_cut_out and opacity == 255:
        np.copyto(behind, colours, where=colours >= OPAQUE)
        return
    front = Image.fromarray(channels(colours))
    blended = Image.fromarray(channels(behind))
    if has_alpha:
        behind[:] = from_channels(np.asarray(Image.alpha_composite(blended, front)))
        return
    blended.paste(front, mask=front)
    np.bitwise_or(np.asarray(blended).view(np.uint32)[..., 0], np.uint32(OPAQUE), out=behind)
