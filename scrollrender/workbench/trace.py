"""The machines' state in every frame, as JSON Lines."""

import json
from collections.abc import Generator, Iterable
from pathlib import Path

from scrollrender.messages.errors import writing
from scrollrender.pixels.frame import Frame
from scrollrender.workbench.inspector import Inspector


def traced_frames(
    frames: Iterable[tuple[int, Frame]], inspector: Inspector, file: Path, shown_as: Path
) -> Generator[tuple[int, Frame], None, None]:
    """Pass the frames on, and write a line of the trace for each."""
    with writing(shown_as), file.open("w", encoding="utf-8") as stream:
        for number, frame in frames:
            stream.write(json.dumps(inspector.replayable(number)._asdict()) + "\n")
            yield number, frame
