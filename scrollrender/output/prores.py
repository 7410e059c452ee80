"""ProRes in a QuickTime file, for video editors."""

import numpy as np

from scrollrender.output.alpha_video import bled
from scrollrender.output.video import BT709_TAGS, Video
from scrollrender.pixels.frame import Frame

TO_BT709 = "scale=out_color_matrix=bt709:out_range=tv:flags=neighbor+accurate_rnd+full_chroma_int"
# Of ffmpeg's two encoders, this one is several times as fast.
CODEC = ("-c:v", "prores_aw", "-vendor", "apl0")


class Mov(Video):
    """It is ProRes 4444 with alpha, and otherwise 422 HQ. The quality setting has no effect."""

    def start_video(self, sound: list[str]) -> None:
        stream = self.spec.stream
        profile, planes = ("4", "yuva444p10le") if stream.has_alpha else ("3", "yuv422p10le")
        width, height = stream.size
        self.size = width + width % 2, height + height % 2
        options = [
            *("-vf", f"{TO_BT709},format={planes},{BT709_TAGS}", *CODEC, "-profile:v", profile),
            *("-movflags", "+write_colr", "-f", "mov"),
        ]
        self.start(self.size, "rgba" if stream.has_alpha else "rgb0", stream.fps, sound + options)

    def add(self, number: int, frame: Frame) -> None:
        colours = (bled(frame) if frame.has_alpha else frame).enlarged().colours()
        self.write(np.pad(colours, [(0, side % 2) for side in colours.shape], "edge"))
