"""MP4 and WebM."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from scrollrender.files.staging import scratch_file
from scrollrender.messages.notices import notice
from scrollrender.output.alpha_video import YuvaConverter
from scrollrender.output.encoder import Encoder
from scrollrender.output.h264 import keyframe_interval, limits_without_cap, mp4_options
from scrollrender.output.rate_watch import RateWatch
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.output.soundtrack import write_soundtrack
from scrollrender.output.yuv import YuvConverter, unenlarged_planes
from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.frame import Frame

# This only labels the converted frames. Encoder options would make ffmpeg convert them again.
BT709_TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
BT709 = ("-vf", BT709_TAGS)
LEAST_PIPED_SCALE = 4  # From this scale on, ffmpeg enlarges a frame faster than it would read it.
SCALER_STEPS = 1 << 16  # ffmpeg's scaler divides a source pixel into this many steps.


_REALTIME, _SCREEN = ("-deadline", "realtime"), ("-tune-content", "screen", "-b:v", "0")
VP9 = {
    "draft": (*_REALTIME, "-cpu-used", "8", "-b:v", "0", "-crf", "32"),
    "good": (*_REALTIME, "-cpu-used", "7", *_SCREEN, "-crf", "3", "-qmax", "3"),
    "best": ("-deadline", "good", "-cpu-used", "3", *_SCREEN, "-crf", "1", "-qmax", "1"),
    "lossless": (*_REALTIME, "-cpu-used", "6", "-lossless", "1"),
}
# The finest comes first. H.264's 0 would be its lossless profile, which few players have.
QUANTISERS = {"mp4": range(1, 52), "webm": range(1, 64)}


def _thrifty_vp9(quantiser: int) -> tuple[str, ...]:
    fixed = (part for option in ("-crf", "-qmin", "-qmax") for part in (option, str(quantiser)))
    return (*_REALTIME, "-cpu-used", "7", *_SCREEN, *fixed)


def is_enlarged_by_ffmpeg(stream: StreamInfo) -> bool:
    """Say whether the frames can cross the pipe small. An even scale keeps the colours exact."""
    scale = stream.scale
    is_whole = scale % 2 == 0 and not any(side % scale for side in stream.size)
    # The scaler drifts by up to half a step for each output pixel. Too much would move an edge.
    is_exact = is_whole and max(stream.size) * scale < SCALER_STEPS
    return stream.one_scale and is_exact and scale >= LEAST_PIPED_SCALE and not stream.has_alpha


class Video(Encoder):
    """A format that holds sound beside its picture."""

    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec)
        self._cleanup = ExitStack()
        with ExitStack() as on_failure:
            on_failure.enter_context(self._cleanup)
            samples = self._cleanup.enter_context(scratch_file(spec.file))
            self.start_video(write_soundtrack(spec, samples) if spec.soundtrack else [])
            on_failure.pop_all()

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
        self._latest: Frame | None = None
        self._convert: Callable[[Frame], Bytes]
        size, filters = stream.size, [*BT709]
        if spec.quality == "lossless" and not spec.quantiser and not stream.has_alpha:
            self._convert, planes, filters = lambda frame: frame.enlarged().rgb(), "rgb24", []
        elif is_enlarged_by_ffmpeg(stream):
            size = size[0] // stream.scale, size[1] // stream.scale
            self._convert, planes = partial(unenlarged_planes, size=size), "yuv444p"
            enlarge = "scale={}:{}:flags=neighbor,format=yuv420p".format(*stream.size)
            filters = ["-vf", f"{enlarge},{BT709_TAGS}"]
        else:
            converter = YuvaConverter(size) if stream.has_alpha else YuvConverter(size)
            self._convert, planes = converter.convert, "yuva420p" if stream.has_alpha else "yuv420p"
            self.size = size = converter.size
        self.start(size, planes, stream.fps, [*sound, *filters, *self.options()])

    def add(self, number: int, frame: Frame) -> None:
        if frame is not self._latest:  # A player gives the same object for a repeated frame.
            self._latest, self._converted = frame, self._convert(frame)
        self.write(self._converted)


class Mp4(_WebVideo):
    """If it may, it tries with no cap on the rate, and gives up once the rate is too high."""

    def start_video(self, sound: list[str]) -> None:
        spec, self._watch, self._frames_given = self.spec, None, 0
        if spec.may_give_up and (limits := limits_without_cap(spec.quality, spec.stream)):
            log = self._cleanup.enter_context(scratch_file(spec.file))
            self._watch = RateWatch(spec.file, log, limits)
            self.working_folder = self._watch.folder
        super().start_video(sound)

    def options(self) -> list[str]:
        spec = self.spec
        if self._watch:
            return [*self._watch.options, *mp4_options(spec.quality, spec.stream, is_capped=False)]
        return mp4_options(spec.quality, spec.stream, spec.quantiser)

    def add(self, number: int, frame: Frame) -> None:
        super().add(number, frame)
        self._frames_given += 1
        watch = self._watch
        if watch and (watch.is_too_high() or watch.is_far_too_high(self._frames_given)):
            self.has_given_up = True
            self.close()

    def finish(self) -> None:
        super().finish()
        if watch := self._watch:
            self.has_given_up = watch.is_too_high() or watch.frames_seen != self.count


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
        return [
            "-c:v",
            "libvpx-vp9",
            "-row-mt",
            "1",
            *quality,
            "-g",
            str(keyframe_interval(spec.stream)),
            "-f",
            "webm",
        ]
