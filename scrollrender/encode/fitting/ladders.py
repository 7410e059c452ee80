"""What an output may give up to get smaller, the least missed first."""

from collections.abc import Set
from fractions import Fraction
from operator import ge
from typing import NamedTuple

from scrollrender.output.sink import OutputSpec
from scrollrender.output.soundtrack import SOUND_CODECS
from scrollrender.output.video import QUANTISERS
from scrollrender.pixels.geometry import Size

SLOWEST_FPS = 5
FEWEST_COLOURS = 8
GENTLE_COLOUR_SHARES = (0.9, 0.8, 0.7, 0.6, 0.5)
MUSIC_SHARE = 1 / 4  # Music gets this much of an allowance that the picture could fill.


class Cadence(NamedTuple):
    """A lower frame rate that keeps the duration."""

    length: int
    fps: Fraction


class Rung(NamedTuple):
    """All that is given up at one step of a ladder. None leaves a thing as it is."""

    scale: Fraction | None = None  # Output pixels to one of the level's.
    cadence: Cadence | None = None
    colours: int | None = None
    quantiser: int | None = None
    length: int | None = None  # The frames of a showcase that is cut shorter.


class Concession(NamedTuple):
    least_fps: int | None = None
    colours: int | None = None
    scale: Fraction | None = None


# These follow the whole scales, which lose none of the art. A scale under 1 blurs it, so is late.
CONCESSIONS = (
    Concession(least_fps=25),
    Concession(colours=256),
    Concession(least_fps=16),
    Concession(colours=128),
    Concession(least_fps=12),
    Concession(colours=64),
    Concession(least_fps=10),
    Concession(colours=32),
    Concession(least_fps=8),
    Concession(scale=Fraction(2, 3)),
    Concession(scale=Fraction(1, 2)),
    Concession(least_fps=6),
    Concession(colours=16),
    Concession(least_fps=SLOWEST_FPS),
    Concession(scale=Fraction(1, 3)),
    Concession(scale=Fraction(1, 4)),
    Concession(colours=FEWEST_COLOURS),
)


def size_at(spec: OutputSpec, scale: Fraction) -> Size:
    width, height = (max(round(side * scale / spec.stream.scale), 1) for side in spec.size)
    return width, height


def video_ladder(spec: OutputSpec) -> list[Rung]:
    return [Rung(quantiser=quantiser) for quantiser in QUANTISERS[spec.output.format.name]]


def music_kbit_s(spec: OutputSpec, picture_bytes: int, allowance: int) -> int:
    """Return the music's bit rate: its share of the allowance, or all that the picture leaves."""
    codec = SOUND_CODECS[spec.output.format.name]
    room = max(allowance * MUSIC_SHARE, 0.8 * allowance - picture_bytes)
    kbit_s = int(room / 125 / spec.stream.duration_s) // 4 * 4
    return min(max(kbit_s, codec.least_kbit_s), codec.usual_kbit_s)


def animation_ladder(
    spec: OutputSpec, given: Set[str], colour_count: int, least_size: Size, *, is_near_miss: bool
) -> list[Rung]:
    """List an animation's rungs. `given` names the settings that must stay."""

    def allows(scale: Fraction) -> bool:
        return not given & {"size", "scale"} and all(map(ge, size_at(spec, scale), least_size))

    cadences = [] if "fps" in given else _cadences(spec)
    # Where the alternative is true colour, a palette saves much even if it loses none.
    gains_by_palette = not (spec.stream.one_palette or spec.output.format.name == "gif")
    scales = list(filter(allows, map(Fraction, range(spec.stream.scale - 1, 0, -1))))
    rungs = [Rung()]
    if is_near_miss or not scales:
        rungs += _gentle_rungs(spec, cadences, colour_count, gains_by_palette)
    rungs += map(Rung, scales)  # A whole scale saves so much that gentle losses are taken back.
    for least_fps, colours, scale in CONCESSIONS:
        rung = rungs[-1]
        # A cadence that keeps the duration exactly may fall just short of a round rate.
        if least_fps and (fast_enough := [one for one in cadences if one.fps >= 0.97 * least_fps]):
            rung = rung._replace(cadence=fast_enough[-1])
        if colours and (gains_by_palette if colours == 256 else colours < colour_count):
            rung = rung._replace(colours=min(rung.colours or colours, colours))
        if scale and allows(scale):
            # Averaging makes new colours, which would cost more than the smaller size saves.
            rung = rung._replace(scale=scale, colours=min(rung.colours or 32, 32))
        if rung != rungs[-1]:
            rungs.append(rung)
    return rungs[1:]


def _gentle_rungs(
    spec: OutputSpec, cadences: list[Cadence], colour_count: int, gains_by_palette: bool
) -> list[Rung]:
    """List the small losses that make up for a near miss: similar colours, or some frames."""
    counts = {round(min(colour_count, 256) * share) for share in GENTLE_COLOUR_SHARES}
    rungs = [Rung(colours=256)] if gains_by_palette else []
    rungs += [Rung(colours=one) for one in sorted(counts, reverse=True) if one >= FEWEST_COLOURS]
    # A lower rate saves as much as those colours did, so they come back for it.
    colours = 256 if gains_by_palette else None
    near = [one for one in cadences if one.fps > spec.stream.fps / 2]
    return rungs + [Rung(cadence=one, colours=colours) for one in near]


def _cadences(spec: OutputSpec) -> list[Cadence]:
    """List the lower rates, the fastest first.

    Every second frame, every third and so on keep motion steady. Before those come the rates of
    a delay that is a few hundredths longer, which lose fewer frames.
    """
    stream, cadences = spec.stream, []
    delay = round(100 / stream.fps)
    near = [Fraction(100, longer) for longer in range(delay + 1, delay + 4)]
    rates = [fps for fps in near if stream.fps / 2 < fps < stream.fps and fps >= SLOWEST_FPS]
    rates += [stream.fps / step for step in range(2, stream.fps // SLOWEST_FPS + 1)]
    for fps in rates:
        if not 2 <= (length := round(stream.duration_s * fps)) < stream.length:
            continue
        if spec.output.format.name != "gif":
            cadences.append(Cadence(length, length / stream.duration_s))
            continue
        # Delays are whole hundredths, and all alike only if the duration nearly divides by them.
        error_s = abs(length / fps - stream.duration_s)
        if (100 / fps).denominator == 1 and error_s <= max(stream.duration_s, Fraction(1)) / 50:
            cadences.append(Cadence(length, fps))
    return cadences
