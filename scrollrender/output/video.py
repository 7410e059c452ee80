"""MP4 and WebM."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from scrollrender.files.staging import scratch_file
from scrollrender.messages.notices import notice
from scrollrender.output.alpha_video import YuvaConverter
from scrollrender.output.encoder import Encoder
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.output.soundtrack import write_soundtrack
from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.frame import Frame

# This only labels the converted frames. Encoder options would make ffmpeg convert them again.
BT709_TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
BT709 = ("-vf", BT709_TAGS)
KEYFRAME_EVERY = 500
KEYFRAMES = ("-g", str(KEYFRAME_EVERY))
MOST_ZONES = 100  # A command line has only so much room.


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
    "libx264", "ultrafast", 21, ("cabac=1", "chroma-qp-offset=-12", "partitions=p8x8,p4x4")
)
_REALTIME, _SCREEN = ("-deadline", "realtime"), ("-tune-content", "screen", "-b:v", "0")
VP9 = {
    "draft": (*_REALTIME, "-cpu-used", "8", "-b:v", "0", "-crf", "32"),
    "good": (*_REALTIME, "-cpu-used", "7", *_SCREEN, "-crf", "3", "-qmax", "3"),
    "best": ("-deadline", "good", "-cpu-used", "3", *_SCREEN, "-crf", "1", "-qmax", "1"),
    "lossless": (*_REALTIME, "-cpu-used", "6", "-lossless", "1"),
}
# The finest comes first. H.264's 0 would be its lossless profile, which few players have.
QUANTISERS = {"mp4": range(1, 52), "webm": range(1, 64)}


def _thrifty_x264(qp: int) -> X264Quality:
    """Slower presets do worse: deblocking and sub-pixel vectors spoil what repeats exactly."""
    parameters = ("cabac=1", "8x8dct=1", "partitions=p8x8,i4x4,i8x8", "chroma-qp-offset=-3")
    return X264Quality("libx264", "ultrafast", qp, parameters)


def _thrifty_vp9(quantiser: int) -> tuple[str, ...]:
    fixed = (part for option in ("-crf", "-qmin", "-qmax") for part in (option, str(quantiser)))
    return (*_REALTIME, "-cpu-used", "7", *_SCREEN, *fixed)


def _zoom_parameters(resampled: Sequence[range], qp: int) -> list[str]:
    """A zoom repeats nothing exactly, so a wide search finds little, and soft edges hide more."""
    longest = sorted(resampled, key=len)[-MOST_ZONES:]
    zone = f"q={qp + 5},me=hex,merange=16,partitions=none"
    zones = "/".join(f"{run.start},{run[-1]},{zone}" for run in longest)
    # There are no B-frames, but their ratio is what lets a zone's quantiser be this much coarser.
    return ["subme=1", "pbratio=2", f"zones={zones}"]


def mp4_options(quality: str, stream: StreamInfo, quantiser: int | None = None) -> list[str]:
    chosen = _thrifty_x264(quantiser) if quantiser else X264[quality]
    if chosen == X264["good"] and stream.is_on_grid and stream.scale % TRANSFORM_SIDE == 0:
        chosen = GOOD_ON_THE_GRID
    codec, preset, qp, parameters = chosen
    # A search well past the fastest step pays in size. Where layers slide over one another, so
    # many blocks are searched that it costs too much time.
    fastest_px = stream.fastest_px
    reach = max(fastest_px, 48) if stream.layers_slide else max(4 * fastest_px, 128)
    search = ["me=umh", f"merange={min(reach, 256)}"]
    if stream.layers_slide:  # Small partitions give each layer's edge its own vector.
        search.append("partitions=p8x8,p4x4,i4x4")
    if stream.resampled and quality in ("draft", "good") and not quantiser:
        search += _zoom_parameters(stream.resampled, qp)
    return [
        *("-c:v", codec, "-preset", preset, "-qp", str(qp)),
        *("-x264-params", ":".join([*parameters, *search]), *KEYFRAMES),
        *("-movflags", "+faststart", "-f", "mp4"),
    ]


class Video(Encoder):
    """A format that holds sound beside its picture."""

    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec)
        with ExitStack() as cleanup:
            samples = cleanup.enter_context(scratch_file(spec.file))
            self.start_video(write_soundtrack(spec, samples) if spec.music else [])
            self._cleanup = cleanup.pop_all()

    @abstractmethod
    def start_video(self, sound: list[str]) -> None:
        """Start ffmpeg, with these options for the sound."""

    def close(self) -> None:
        with self._cleanup:
            super().close()


class _WebVideo(Video):
    """Lossless video is RGB, unless it has alpha. All other is 4:2:0."""

    @abstractmethod
    def options(self) -> list[str]:
        """Return the options for the picture's codec and for the container."""

    def start_video(self, sound: list[str]) -> None:
        spec, stream = self.spec, self.spec.stream
        self._yuv: YuvConverter | None = None
        if spec.quality == "lossless" and not spec.quantiser and not stream.has_alpha:
            self.start(spec.size, "rgb24", stream.fps, [*sound, *self.options()])
            return
        self._yuv = YuvaConverter(stream.size) if stream.has_alpha else YuvConverter(stream.size)
        self.size = self._yuv.size
        planes = "yuva420p" if stream.has_alpha else "yuv420p"
        self.start(self.size, planes, stream.fps, [*sound, *BT709, *self.options()])

    def add(self, number: int, frame: Frame) -> None:
        self.write(self._yuv.convert(frame) if self._yuv else frame.enlarged().rgb())


class Mp4(_WebVideo):
    def options(self) -> list[str]:
        return mp4_options(self.spec.quality, self.spec.stream, self.spec.quantiser)


class WebM(_WebVideo):
    def options(self) -> list[str]:
        spec = self.spec
        quality = _thrifty_vp9(spec.quantiser) if spec.quantiser else VP9[spec.quality]
        if quality == VP9["lossless"] and spec.stream.has_alpha:
            notice(
                f"{spec.path}: transparent WebM stores colour at half size, so it is not exact. "
                "For exact frames, write .apng or .webp."
            )
        elif quality == VP9["lossless"]:
            quality = (*quality, "-pix_fmt", "gbrp")
        return ["-c:v", "libvpx-vp9", "-row-mt", "1", *quality, *KEYFRAMES, "-f", "webm"]
