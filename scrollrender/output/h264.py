"""Choosing x264's settings from what is known of the film.

No setting uses p4x4 partitions, which give more vectors than levels above 3 allow.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scrollrender.output.sink import StreamInfo

KEYFRAME_EVERY_S = 5
ZOOM_QP = 22  # Finer than this, resampled frames gain little.
MOST_ZONES = 100  # A command line has only so much room.
# No second holds more than the rate plus the buffer, which stay under 25 Mbit. The buffer is
# large enough for a sharp keyframe, from which a pan then copies. Larger video gets more of both.
USUAL_CAP = 16_000, 8_500  # The rate is in kbit/s, and the buffer in kbit.
ZOOMING_CAP = 20_000, 4_800  # A zoom needs a steady rate more than a sharp keyframe.
SMALL_BUFFER_KBIT = 25_000  # Under 1080p, a short burst such as a fade may keep its sharpness.
FULL_HD_PIXELS = 1920 * 1080
# Stating the usual flat matrix selects High profile. So would the 8×8 transform, but that blurs
# pixel art.
HIGH_PROFILE = f"cqm4={','.join(['16'] * 16)}"
ZOOMING_SHARE = 1 / 5  # A film with more resampled frames than this spends most bits on them.


class RateLimits(NamedTuple):
    """What a video that was encoded with no cap must keep to."""

    frames_a_second: int
    second_bytes: int
    frame_bytes: int


class X264Quality(NamedTuple):
    codec: str
    preset: str
    qp: int
    parameters: tuple[str, ...] = ()


# Scrolling pixel art repeats exactly, so once the motion is found, little else matters. Hence the
# fastest preset, with only the entropy coder turned back on. Hard edges between saturated colours
# lose most in chroma, which therefore gets the finer quantiser. The quantiser is fixed, so simple
# art comes out sharper than it need be, rather than smaller.
X264 = {
    "draft": X264Quality("libx264", "ultrafast", 28, ("cabac=1",)),
    "good": X264Quality("libx264", "ultrafast", 15, ("cabac=1", "chroma-qp-offset=-8")),
    "best": X264Quality("libx264", "medium", 9, ("psy=0", "chroma-qp-offset=-6")),
    "lossless": X264Quality("libx264rgb", "veryfast", 0),
}
# When each pixel fills whole transform blocks, a coarser quantiser loses next to nothing, though
# at 22 noisy art falls under 45 dB. Small partitions fit the strip that scrolls in.
TRANSFORM_SIDE = 4
GOOD_ON_THE_GRID = X264Quality(
    "libx264", "ultrafast", 21, ("cabac=1", "chroma-qp-offset=-12", "partitions=p8x8")
)
# Sliding layers leave new edges in every frame, and bits for their colour pay best.
GOOD_SLIDING = X264Quality(
    "libx264", "ultrafast", 17, ("cabac=1", "chroma-qp-offset=-9", "deadzone-inter=13")
)
# A zoom runs at the capped rate, where fine colour would starve the brightness.
# It needs the better preset's B-frames too. Only the zoom itself is deblocked.
GOOD_ZOOMING = X264Quality(
    "libx264", "superfast", 19, ("psy=0", "no-deblock=1", "chroma-qp-offset=-3", "weightp=0")
)


def _thrifty_x264(qp: int) -> X264Quality:
    """Slower presets do worse: deblocking and sub-pixel vectors spoil what repeats exactly."""
    parameters = ("cabac=1", "8x8dct=1", "partitions=p8x8,i4x4,i8x8", "chroma-qp-offset=-3")
    return X264Quality("libx264", "ultrafast", qp, parameters)


def _is_zooming(stream: StreamInfo) -> bool:
    return sum(map(len, stream.resampled)) > ZOOMING_SHARE * stream.length


def _good_x264(stream: StreamInfo) -> X264Quality:
    if _is_zooming(stream):
        return GOOD_ZOOMING
    if stream.is_on_grid and stream.scale % TRANSFORM_SIDE == 0:
        return GOOD_ON_THE_GRID
    return GOOD_SLIDING if stream.layers_slide else X264["good"]


def _zoom_zones(resampled: Sequence[range], qp: int) -> list[str]:
    """A zoom repeats nothing exactly, so a wide search finds little, and soft edges hide more."""
    longest = sorted(resampled, key=len)[-MOST_ZONES:]
    zone = f"q={qp},me=hex,merange=16,subme=2,deblock=1"
    return [f"{run.start},{run[-1]},{zone}" for run in longest]


def _cap(stream: StreamInfo) -> tuple[int, int]:
    """Return the rate in kbit/s and the buffer in kbit, for this size of picture."""
    area = math.prod(stream.size) / FULL_HD_PIXELS
    rate_kbit_s, buffer_kbit = ZOOMING_CAP if _is_zooming(stream) else USUAL_CAP
    times = max(area * stream.fps / 60, 1)
    room_kbit = SMALL_BUFFER_KBIT if area < 1 else buffer_kbit * max(times, area)
    return round(rate_kbit_s * times), round(room_kbit)


def _rate_cap(stream: StreamInfo) -> list[str]:
    """Return the parameters that hold the quantiser fixed, except where the rate is too high."""
    rate_kbit_s, buffer_kbit = _cap(stream)
    return [
        *("qcomp=1", "aq-mode=0", "mbtree=0", "vbv-init=1"),
        *(f"vbv-maxrate={rate_kbit_s}", f"vbv-bufsize={buffer_kbit}"),
    ]


def limits_without_cap(quality: str, stream: StreamInfo) -> RateLimits | None:
    """Return the limits that the cap would keep, if this video is likely to keep them anyway.

    The cap costs a sixth of x264's time and some sharpness, and a plain pan seldom needs it.
    Under 1080p it also chooses the level, so there it stays.
    """
    is_plain = not (stream.resampled or stream.changes_light or stream.is_crowded)
    if quality != "good" or not is_plain or math.prod(stream.size) < FULL_HD_PIXELS:
        return None
    rate_kbit_s, buffer_kbit = _cap(stream)
    return RateLimits(math.ceil(stream.fps), 125 * (rate_kbit_s + buffer_kbit), 125 * buffer_kbit)


def _search(stream: StreamInfo) -> list[str]:
    if stream.is_crowded:
        return ["me=hex", "merange=16"]
    # A search well past the fastest step pays in size. Where layers slide over one another, so
    # many blocks are searched that it costs too much time.
    fastest_px = stream.fastest_px
    reach = max(fastest_px, 64) if stream.layers_slide else max(4 * fastest_px, 128)
    search = ["me=umh", f"merange={min(reach, 256)}"]
    if stream.layers_slide:  # Small partitions give each layer's edge its own vector.
        search.append("partitions=p8x8")
    return search


def keyframe_interval(stream: StreamInfo) -> int:
    """Return the most frames from one keyframe to the next."""
    return max(int(KEYFRAME_EVERY_S * stream.fps), 1)


def mp4_options(
    quality: str, stream: StreamInfo, quantiser: int | None = None, *, is_capped: bool = True
) -> list[str]:
    chosen = _good_x264(stream) if quality == "good" else X264[quality]
    codec, preset, qp, own = _thrifty_x264(quantiser) if quantiser else chosen
    parameters, zones, control = [*own, *_search(stream)], [], "-qp"
    if stream.resampled and quality in ("draft", "good") and not quantiser:
        parameters.append("subme=1")
        if quality == "draft":  # Under -qp, this ratio lets a zone's quantiser be so coarse.
            parameters.append("pbratio=2")
        zones += _zoom_zones(stream.resampled, max(qp + 3, ZOOM_QP))
    if quality == "good":
        parameters.append(HIGH_PROFILE)
    # Small video on the grid is cheap, and a cap would only blur its first keyframe.
    is_small = stream.size[0] * stream.size[1] < FULL_HD_PIXELS
    is_cheap = is_small and chosen == GOOD_ON_THE_GRID and not stream.resampled
    if quality == "good" and is_capped and not is_cheap:
        control = "-crf"  # x264 ignores a cap under -qp.
        parameters += _rate_cap(stream)
        zones.append(f"0,0,q={max(qp - 3, 1)}")  # Under -crf, only later keyframes are made finer.
    if zones:
        parameters.append(f"zones={'/'.join(zones)}")
    return [
        *("-c:v", codec, "-preset", preset, control, str(qp)),
        *("-x264-params", ":".join(parameters)),
        *("-g", str(keyframe_interval(stream))),
        *("-movflags", "+faststart", "-f", "mp4"),
    ]
