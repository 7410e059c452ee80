"""Animations store only what changes, and keep their alpha. Pillow is the reference decoder."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from scrollrender.output.formats import parse_outputs
from scrollrender.output.lzw import Compressor
from scrollrender.output.recolouring import with_samples
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.output.writer import write_frames
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels


def round_trip(name, pictures, has_alpha=False):
    """Write RGBA pictures, and return the decoded ones."""
    frames = [Frame(from_channels(picture), has_alpha=has_alpha) for picture in pictures]
    return decoded(name, frames, has_alpha)


def decoded(name, frames, has_alpha=False):
    outputs = parse_outputs([name])
    stream = StreamInfo(frames[0].pixels.shape[::-1], len(frames), has_alpha=has_alpha)
    stream = with_samples(stream, frames.__getitem__, outputs)
    write_frames(enumerate(frames), [OutputSpec(outputs[0], Path(name), stream, "good", 1)])
    with Image.open(name) as image:
        return np.array([np.array(one.convert("RGBA")) for one in ImageSequence.Iterator(image)])


def speckled(random, shape, count):
    palette = random.integers(0, 256, (count, 4), np.uint8)
    palette[:, 3] = 255
    return palette[random.integers(0, count, shape)]


def assert_alike_over_two_colours(got, expected):
    assert got.shape == expected.shape
    for colour in ([255, 0, 255], [0, 90, 0]):
        ours, theirs = (
            one[..., :3] * (one[..., 3:] / 255) + colour * (1 - one[..., 3:] / 255)
            for one in (got, expected)
        )
        assert np.array_equal(ours, theirs)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 1 << 30), st.sampled_from([1, 2, 7, 40, 150]), st.booleans())
def test_any_changes_to_a_gif_decode_exactly(seed, side, has_alpha):
    random = np.random.default_rng(seed)
    shape, most = (side, side + 3), 255 if has_alpha else 256
    pictures = [speckled(random, shape, random.choice([1, 3, 30, most]))]
    for _ in range(11):
        picture = pictures[-1].copy()
        top, left = random.integers(0, side, 2)
        patch = picture[top : top + random.integers(side + 1), left:]
        chosen = random.random(patch.shape[:2]) < random.choice([0.05, 1])
        patch[chosen] = speckled(random, chosen.sum(), random.choice([1, 4, 60]))
        if has_alpha and random.random() < 0.5:
            patch[chosen] = 0
        if len(np.unique(from_channels(picture))) > most:
            picture = speckled(random, shape, random.choice([2, most]))
        pictures.append(picture)
    assert_alike_over_two_colours(round_trip("out.gif", pictures, has_alpha), np.array(pictures))


@pytest.mark.parametrize("ending", ["gif", "webp", "apng"])
def test_small_changes_cost_little(ending):
    random = np.random.default_rng(1)
    pictures = np.array([speckled(random, (128, 128), 200)] * 20)
    for at, picture in enumerate(pictures):
        picture[60:64, at : at + 4, :3] = 10 * at  # Each frame has a colour of its own.
    round_trip(f"one.{ending}", pictures[:1])
    assert np.array_equal(round_trip(f"all.{ending}", pictures), pictures)
    assert Path(f"all.{ending}").stat().st_size < Path(f"one.{ending}").stat().st_size + 20 * 300


def test_a_gif_keeps_identical_frames():
    pictures = [speckled(np.random.default_rng(1), (8, 8), 5)] * 6
    assert np.array_equal(round_trip("out.gif", pictures), pictures)


@pytest.mark.parametrize("palettes", [[[1, 2, 3]], [[1, 2, 1]], [[1, 2, 3], [1, 3, 2]]])
def test_indexed_frames_make_the_file_that_their_colours_do(palettes):
    indices = np.random.default_rng(1).integers(0, 3, (40, 40), np.uint8)
    frames = []
    for at in range(6):
        indices[at, at] = (indices[at, at] + 1) % 3
        palette = np.array(palettes[at % len(palettes)], np.uint32) | np.uint32(OPAQUE)
        swapped = 2 - indices if palette[0] == palette[2] and at % 2 else indices.copy()
        frames.append(Frame(swapped, palette))
    assert np.array_equal(decoded("indexed.gif", frames), [frame.rgba() for frame in frames])
    decoded("colours.gif", [Frame(frame.colours()) for frame in frames])
    assert Path("indexed.gif").read_bytes() == Path("colours.gif").read_bytes()


def test_jumping_over_runs_gives_the_codes_of_single_steps():
    random = np.random.default_rng(1)
    lengths = random.choice([1, 1, 1, 2, 9, 40], 40_000)
    stretches = [random.integers(0, count, 10_000, np.uint8) for count in (4, 60, 2, 60)]
    symbols = np.concatenate(stretches).repeat(lengths)
    # Two indices for each symbol, taken by turns, leave no run to jump over.
    alternating = symbols + np.resize(np.array([0, 64], np.uint8), len(symbols))
    symbol_of, compressor = np.arange(256, dtype=np.uint8) % 64, Compressor()
    jumping, stepping = (
        compressor.compress(one, one, symbol_of, 6) for one in (symbols, alternating)
    )
    assert np.array_equal(jumping, stepping)


def moving_holes(colours):
    pictures = np.array([speckled(np.random.default_rng(2), (64, 64), colours)] * 6)
    for at, picture in enumerate(pictures[1:]):
        picture[8:16, 8 * at : 8 * at + 8] = 0
        picture[30:34, 8 * at : 8 * at + 4, 3] = [1, 127, 128, 254]
    return pictures


@pytest.mark.parametrize("ending", ["webp", "apng"])
def test_alpha_is_exact_and_straight(ending):
    pictures = moving_holes(300)
    assert_alike_over_two_colours(round_trip(f"out.{ending}", pictures, True), pictures)


@pytest.mark.parametrize("colours", [5, 255, 256, 1000])
def test_a_gifs_alpha_is_on_or_off_and_leaves_no_trail(colours):
    pictures = moving_holes(colours)
    got = round_trip("out.gif", pictures, True)
    pictures[..., 3] = np.where(pictures[..., 3] >= 128, 255, 0)
    assert np.array_equal(got[..., 3], pictures[..., 3])
    if colours < 256:
        assert_alike_over_two_colours(got, pictures)
    assert abs(got.astype(int) - pictures)[pictures[..., 3] > 0].mean() < 10
