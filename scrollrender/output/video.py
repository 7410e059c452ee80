"""MP4 and WebM."""

from abc import abstractmethod
from contextlib import ExitStack

from scrollrender.files.staging import scratch_file
from scrollrender.messages.notices import notice
from scrollrender.output.alpha_video import YuvaConverter
from scrollrender.output.encoder import Encoder
from scrollrender.output.h264 import keyframe_interval, mp4_options
from scrollrender.output.sink import OutputSpec
from scrollrender.output.soundtrack import write_soundtrack
from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.frame import Frame

# This only labels the converted frames. Encoder options would make ffmpeg convert them again.
BT709_TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
BT709 = ("-vf", BT709_TAGS)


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


class Video(Encoder):
    """A format that holds sound beside its picture."""

    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec)
        with ExitStack() as cleanup:
            samples = cleanup.enter_context(scratch_file(spec.file))
            self.start_video(write_soundtrack(spec, samples) if spec.soundtrack else [])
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
        self._latest: Frame | None = None
        if spec.quality == "lossless" and not spec.quantiser and not stream.has_alpha:
            self.start(spec.size, "rgb24", stream.fps, [*sound, *self.options()])
            return
        self._yuv = YuvaConverter(stream.size) if stream.has_alpha else YuvConverter(stream.size)
        self.size = self._yuv.size
        planes = "yuva420p" if stream.has_alpha else "yuv420p"
        self.start(self.size, planes, stream.fps, [*sound, *BT709, *self.options()])

    def add(self, number: int, frame: Frame) -> None:
        if frame is not self._latest:  # A player gives the same object for a repeated frame.
            self._latest = frame
            self._converted = self._yuv.convert(frame) if self._yuv else frame.enlarged().rgb()
        self.write(self._converted)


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
