"""What an output may give up to get smaller, the least missed first."""

from collections.abc import Set
from fractions import Fraction
from typing import NamedTuple

from scrollrender.output.sink import OutputSpec
from scrollrender.output.soundtrack import SOUND_CODECS
from scrollrender.output.video import QUANTISERS
from scrollrender.pixels.geometry import Size

SLOWEST_FPS = 5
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
    Concession(colours=8),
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


def animation_ladder(spec: OutputSpec, given: Set[str], colour_count: int) -> list[Rung]:
    """List an animation's rungs. `given` names the settings that must stay."""
    keeps_size = bool(given & {"size", "scale"})
    cadences = [] if "fps" in given else _even_cadences(spec)
    rungs = [Rung()]
    if not keeps_size:
        rungs += [Rung(Fraction(scale)) for scale in range(spec.stream.scale - 1, 0, -1)]
    # Where the alternative is true colour, a palette saves much even if it loses none.
    gains_by_palette = not (spec.stream.one_palette or spec.output.format.name == "gif")
    for least_fps, colours, scale in CONCESSIONS:
        rung = rungs[-1]
        # A cadence that keeps the duration exactly may fall just short of a round rate.
        if least_fps and (fast_enough := [one for one in cadences if one.fps >= 0.97 * least_fps]):
            rung = rung._replace(cadence=fast_enough[-1])
        if colours and (gains_by_palette if colours == 256 else colours < colour_count):
            rung = rung._replace(colours=colours)
        if scale and not keeps_size:
            # Averaging makes new colours, which would cost more than the smaller size saves.
            rung = rung._replace(scale=scale, colours=min(rung.colours or 32, 32))
        if rung != rungs[-1]:
            rungs.append(rung)
    return rungs[1:]


def _even_cadences(spec: OutputSpec) -> list[Cadence]:
    """List the rates of every second frame, every third and so on, which keep motion steady."""
    stream, cadences = spec.stream, []
    for step in range(2, stream.fps // SLOWEST_FPS + 1):
        if (length := round(stream.length / step)) < 2:
            break
        if spec.output.format.name != "gif":
            cadences.append(Cadence(length, length / stream.duration_s))
            continue
        # Delays are whole hundredths, and all alike only if the duration nearly divides by them.
        fps = stream.fps / step
        error_s = abs(length / fps - stream.duration_s)
        if (100 / fps).denominator == 1 and error_s <= max(stream.duration_s, Fraction(1)) / 50:
            cadences.append(Cadence(length, fps))
    return cadences
