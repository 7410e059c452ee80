"""An Aseprite file as a costume."""

from pathlib import Path

from scrollrender.levels.aseprite.chunks import Frames, read_header
from scrollrender.levels.aseprite.flatten import read_frame_pictures
from scrollrender.levels.aseprite.tags import read_tags, tag_clips
from scrollrender.levels.costume import DEFAULT_FRAME_MS, Costume, check_frames


def read_aseprite_costume(data: bytes, file: Path, notices: list[str]) -> Costume:
    header, frames = read_header(data, file), Frames(data, file)
    check_frames(header.frames, (header.width, header.height), file)
    durations_ms = tuple(
        frames.duration_ms(frame) or header.frame_ms or DEFAULT_FRAME_MS
        for frame in range(header.frames)
    )
    clips = tag_clips(read_tags(data, file), durations_ms, file, notices)
    return Costume(tuple(read_frame_pictures(data, file, notices)), durations_ms, clips)
