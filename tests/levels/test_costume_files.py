import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender.levels.costume import Clip
from scrollrender.levels.costume_files import read_costume
from scrollrender.levels.images import Images
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.rgba import channels

from support import aseprite

DURATIONS_MS = (50, 60, 70, 80)
DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"]
# Each frame is 6×4, with one bar of its own colour, a pixel further right than the last.
FRAMES = np.zeros((4, 4, 6, 4), np.uint8)
for _number, _frame in enumerate(FRAMES):
    _frame[1:3, _number + 1] = 60 * _number, 200, 10, 255


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, grid=None, sources=None):
    return read_costume(Path(name), Images(sources or Sources()), grid)


def drawn(costume):
    pixels = np.array([channels(one.colours()) for one in costume.pictures])
    return np.where(pixels[..., 3:] > 0, pixels, 0)


def write_aseprite(*tags):
    first, *later = [[aseprite.cel(0, one)] for one in FRAMES]
    head = aseprite.layer("body"), aseprite.tags(*tags)
    return aseprite.write("a.ase", (6, 4), *head, *first, later=later, durations_ms=DURATIONS_MS)


def write_exported(*tags, as_hash=False, mode="RGBA", **changes):
    """The frames are trimmed to their bars, which lie side by side."""
    bars = [one[1:3, number + 1 : number + 2] for number, one in enumerate(FRAMES)]
    Image.fromarray(np.hstack(bars)).convert(mode).save("a.png")
    frames = [
        {
            "frame": {"x": number, "y": 0, "w": 1, "h": 2},
            "spriteSourceSize": {"x": number + 1, "y": 1, "w": 1, "h": 2},
            "sourceSize": {"w": 6, "h": 4},
            "duration": duration_ms,
        }
        | changes
        for number, duration_ms in enumerate(DURATIONS_MS)
    ]
    if as_hash:  # Sorting these names would put the frames out of order.
        frames = {f"a {number}.ase": one for number, one in enumerate(frames, 8)}
    listed = [
        {"name": name, "from": first, "to": last, "direction": DIRECTIONS[way], "repeat": str(n)}
        for name, first, last, way, n in tags
    ]
    Path("a.json").write_text(
        json.dumps({"frames": frames, "meta": {"frameTags": listed}}), "utf-8-sig"
    )
    return Path("a.png")


def write_animation(name, durations_ms=DURATIONS_MS, **options):
    first, *later = map(Image.fromarray, FRAMES)
    first.save(name, save_all=True, append_images=later, duration=list(durations_ms), **options)
    return Path(name)


WRITERS = {
    "aseprite": lambda: write_aseprite(("run", 0, 3, 2, 3)),
    "array": write_exported,
    "hash": lambda: write_exported(as_hash=True),
    "indexed sheet": lambda: write_exported(mode="P"),
    "gif": lambda: write_animation("a.gif", disposal=2),
    "apng": lambda: write_animation("a.png"),
    "webp": lambda: write_animation("a.webp", lossless=True),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_every_kind_of_file_gives_its_frames_and_durations(kind):
    sources = Sources()
    costume = read(WRITERS[kind](), sources=sources)
    assert np.array_equal(drawn(costume), FRAMES)
    assert costume.durations_ms == DURATIONS_MS
    assert set(sources.contents) == set(Path().iterdir())


@pytest.mark.parametrize("write", [write_aseprite, write_exported])
@pytest.mark.parametrize(
    ("tag", "frames", "rounds"),
    [
        ((1, 3, 0, 0), (1, 2, 3), None),
        ((1, 3, 1, 2), (3, 2, 1), 2),
        ((0, 3, 2, 0), (0, 1, 2, 3, 2, 1), None),
        ((0, 3, 3, 0), (3, 2, 1, 0, 1, 2), None),
        ((1, 3, 2, 1), (1, 2, 3), 1),
        ((1, 3, 2, 2), (1, 2, 3, 2, 1), 1),
        ((1, 3, 3, 3), (3, 2, 1, 2, 3, 2, 1), 1),
        ((0, 1, 2, 0), (0, 1), None),
        ((2, 2, 2, 3), (2,), 3),
    ],
)
def test_a_tag_plays_in_its_direction_as_often_as_it_says(write, tag, frames, rounds):
    durations_ms = tuple(DURATIONS_MS[one] for one in frames)
    assert read(write(("Run", *tag))).clips == {"Run": Clip(frames, durations_ms, rounds)}


def test_the_first_of_two_tags_of_one_name_is_used_with_a_notice():
    sources = Sources()
    costume = read(write_aseprite(("run", 0, 1, 0, 0), ("run", 2, 3, 0, 0)), sources=sources)
    assert costume.clips["run"].frames == (0, 1)
    assert sources.notices == ["a.ase: several tags are called 'run'. The first is used."]


def test_a_gif_without_delays_plays_as_in_a_browser():
    assert read(write_animation("a.gif", [0, 10, 20, 0])).durations_ms == (100, 100, 20, 100)


def test_the_still_before_an_animated_png_is_no_frame():
    file = write_animation("a.png", DURATIONS_MS[1:], default_image=True)
    assert np.array_equal(drawn(read(file)), FRAMES[1:])


def test_a_grid_is_cut_row_by_row_without_the_empty_cells_at_its_end():
    cells = [*FRAMES, 0 * FRAMES[0], 0 * FRAMES[0]]
    Image.fromarray(np.vstack([np.hstack(cells[:3]), np.hstack(cells[3:])])).save("a.png")
    assert np.array_equal(drawn(read("a.png", (6, 4))), FRAMES)


@pytest.mark.parametrize("text", ['{"frames": 3}', "[1, 2]", "// Notes"])
def test_json_of_another_kind_beside_a_picture_is_ignored(text):
    Image.fromarray(FRAMES[0]).save("a.png")
    Path("a.json").write_text(text)
    assert np.array_equal(drawn(read("a.png")), FRAMES[:1])


@pytest.mark.parametrize(
    ("write", "grid", "message"),
    [
        (write_exported, (3, 2), "a.png: frames of 3x2 do not fit the sheet, which is 4x2"),
        (write_exported, (8, 2), "frames of 8x2 do not fit"),
        (write_aseprite, (3, 2), "a.ase: it has 4 frames of its own"),
        (lambda: write_aseprite(("run", 1, 4, 0, 0)), None, "'run' runs from frame 1 to 4"),
        (lambda: write_aseprite(("run", 0, 1, 4, 0)), None, "unknown direction, 4"),
        (lambda: write_aseprite(("run", 0, 3, 2, 65535)), None, "past the limit"),
        (lambda: write_exported(frame={"x": 4, "w": 1, "h": 1}), None, r"frames\[0\].*outside"),
        (lambda: write_exported(sourceSize={"w": 9999, "h": 9999}), None, "past the limit"),
        (lambda: write_exported(rotated=True), None, "without rotation"),
        (lambda: write_exported().with_suffix(".json"), None, "Name the sheet"),
    ],
)
def test_art_that_cannot_be_used_is_refused_with_its_cause(write, grid, message):
    with pytest.raises(ScrollRenderError, match=message):
        read(write(), grid)


@pytest.mark.parametrize("kind", ["aseprite", "array", "apng", "webp"])
def test_a_file_that_is_cut_short_is_refused_by_name(kind):
    file = WRITERS[kind]()
    damaged = Path("a.json") if kind == "array" else file
    data = damaged.read_bytes()
    for size in range(13, len(data) - 30, 13):
        damaged.write_bytes(data[:size])
        with pytest.raises(ScrollRenderError, match=damaged.name):
            read(file)
