"""Aseprite's tags, and the clips that play them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.aseprite.chunks import TAGS, Frames, damage
from scrollrender.levels.costume import Clip
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import counted
from scrollrender.settings.limits import SPRITE_FRAMES


class Direction(NamedTuple):
    starts_at_end: bool
    turns_back: bool


# These are named as in exported JSON, and stand in the order of their numbers in a file.
DIRECTIONS = {
    "forward": Direction(starts_at_end=False, turns_back=False),
    "reverse": Direction(starts_at_end=True, turns_back=False),
    "pingpong": Direction(starts_at_end=False, turns_back=True),
    "pingpong_reverse": Direction(starts_at_end=True, turns_back=True),
}


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: Direction
    repeats: int  # Zero is endless. In a ping-pong, each way counts as one.


def read_tags(data: bytes, file: Path) -> Iterator[Tag]:
    directions = list(DIRECTIONS.values())
    for body in (body for kind, body in Frames(data, file).chunks(0) if kind == TAGS):
        for _ in range(*body.fields("H8x")):
            first, last, direction, repeats = body.fields("HHBH10x")
            name = body.text()
            if direction >= len(directions):
                raise damage(file, f"tag {name!r} has an unknown direction, {direction}")
            yield Tag(name, first, last, directions[direction], repeats)


def tag_clips(
    tags: Iterable[Tag], durations_ms: Sequence[int], file: Path, notices: list[str]
) -> dict[str, Clip]:
    """Return a clip for each tag, by its name."""
    clips: dict[str, Clip] = {}
    total = 0
    for tag in tags:
        if not tag.first <= tag.last < len(durations_ms):
            raise ScrollRenderError(
                f"{file}: tag {tag.name!r} runs from frame {tag.first} to {tag.last}, counted "
                f"from 0, in a sprite of {counted(len(durations_ms), 'frame')}. "
                "Mend the tag in Aseprite, and save or export all the frames again."
            )
        if tag.name in clips:
            notices.append(f"{file}: several tags are called {tag.name!r}. The first is used.")
            continue
        passes = max(tag.repeats, 1) if tag.direction.turns_back else 1
        total += (tag.last - tag.first) * passes + 1
        SPRITE_FRAMES.check(total, f"{file}, up to tag {tag.name!r}")
        frames, rounds = _playing_order(tag)
        clips[tag.name] = Clip(tuple(frames), tuple(durations_ms[one] for one in frames), rounds)
    return clips


def _playing_order(tag: Tag) -> tuple[list[int], int | None]:
    """Return the frames of one round, and the number of rounds."""
    there = sorted(range(tag.first, tag.last + 1), reverse=tag.direction.starts_at_end)
    if not tag.direction.turns_back or len(there) == 1:
        return there, tag.repeats or None
    there_and_back = there + there[-2:0:-1]  # The frame at a turn is shown only once.
    if not tag.repeats:
        return there_and_back, None
    count = (len(there) - 1) * tag.repeats + 1
    return [there_and_back[step % len(there_and_back)] for step in range(count)], 1
