"""PNG pictures and sequences, and raw frames."""

import sys
from pathlib import Path

from PIL import Image

from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.output.formats import SEQUENCE
from scrollrender.output.sink import Sink, StreamInfo
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.indexing import indexed
from scrollrender.pixels.rgba import channels


def write_png(file: Path, frame: Frame, scale: int = 1, preferred: Colours | None = None) -> None:
    """Write a PNG, which is indexed if it has few enough colours."""
    is_opaque = not frame.has_alpha or frame.colours().min() >= OPAQUE
    frame = (indexed(frame, preferred) or frame).enlarged(scale)
    with file.open("wb") as stream:
        if frame.palette is None:
            import imageio.v3 as iio  # It is slow to import, and most pictures are indexed.

            iio.imwrite(
                stream,
                frame.rgb() if is_opaque else frame.rgba(),
                plugin="pillow",
                extension=".png",
            )
        else:  # imageio cannot be given a palette.
            picture = Image.fromarray(frame.pixels)
            picture.putpalette(channels(frame.palette)[:, :3].tobytes())
            alphas = {} if is_opaque else {"transparency": channels(frame.palette)[:, 3].tobytes()}
            picture.save(stream, "PNG", **alphas)


def frame_array(frame: Frame, stream: StreamInfo) -> Bytes:
    """Return a new array of the frame's pixels: RGBA if the stream is transparent, else RGB."""
    frame = frame.enlarged()
    return frame.rgba() if stream.has_alpha else frame.rgb()


class Png(Sink):
    def add(self, number: int, frame: Frame) -> None:
        spec, file = self.spec, self.spec.file
        with writing(spec.path):
            if spec.output.format is SEQUENCE:
                file /= spec.output.numbered(number)
            write_png(file, frame, preferred=spec.stream.usual_colours)


class RawRgb(Sink):
    def add(self, number: int, frame: Frame) -> None:
        try:
            sys.stdout.buffer.write(frame_array(frame, self.spec.stream).data)
            sys.stdout.buffer.flush()
        except OSError as error:
            raise ScrollRenderError(
                f"standard output: cannot write frame {number}: {error.strerror}. "
                "Check the program or the disk that takes it."
            ) from error
