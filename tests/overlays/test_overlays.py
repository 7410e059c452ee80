"""Titles and images over frames, against a painter that works on every pixel of the picture."""

from fractions import Fraction
from pathlib import Path

import fontpkg
import numpy as np
import pytest
from PIL import Image, ImageFont

from scrollrender.film.opening import open_film
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices
from scrollrender.overlays.fonts import missing_characters, read_font
from scrollrender.overlays.painting import OverlayPainter, make_overlay
from scrollrender.overlays.titles import Title, draw_title, fit_title
from scrollrender.pixels.colours import BLACK, OPAQUE, WHITE, pack, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.script.overlay_request import ImageFile, OverlayRequest, TitleText
from scrollrender.script.tokens import Token

from support.pictures import DUSK

FONT = read_font(None, Sources())
GREEN = pack(0, 128, 0)
HD = (1920, 1080)


def overlay(content, position="centre", frames=range(1), font=FONT):
    caption = OverlayRequest(Token("", 1, 1, 0), content, frames, position)
    return make_overlay(caption, font, Sources(), "film.scroll:3")


def painted(overlays, size, number=0, level_scale=1):
    painter = OverlayPainter(overlays, size, Fraction(50))
    plain = Frame(np.full(size[::-1], GREEN, np.uint32))
    return painter.paint(plain, number, WHITE, level_scale).enlarged().colours()


def box(colours):
    rows, columns = np.nonzero(colours != GREEN)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def image(folder, rgba, name="logo.png"):
    Image.fromarray(np.asarray(rgba, np.uint8)).save(folder / name)
    return ImageFile(folder / name)


def white_image(folder, width, height):
    return image(folder, np.full((height, width, 4), 255))


def reference(frame, rgba, scale, corner, tint, opacity):
    picture = frame.enlarged().rgb().astype(int)
    for y, x in np.ndindex(rgba.shape[0] * scale, rgba.shape[1] * scale):
        front = np.round(rgba[y // scale, x // scale] * [*unpack(tint)[:3], opacity] / 255)
        spot, alpha = (corner[1] + y, corner[0] + x), front[3] / 255
        picture[spot] = np.round(front[:3] * alpha + picture[spot] * (1 - alpha))
    return picture


@pytest.mark.parametrize(("indexed", "cut_out"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize(("frame_scale", "kept_scale"), [(1, 1), (3, 1), (4, 4), (6, 2)])
@pytest.mark.parametrize(
    ("number", "opacity", "tint"), [(30, 255, WHITE), (11, 46, WHITE), (30, 255, pack(9, 99, 200))]
)
def test_painting_matches_the_reference(
    tmp_path, indexed, cut_out, frame_scale, kept_scale, number, opacity, tint
):
    random, size = np.random.default_rng(1), (202, 190)
    rgba = random.integers(0, 256, (5, 6, 4))
    if cut_out:
        rgba[..., 3] = random.choice([0, 255], (5, 6))
    palette = random.integers(0, 1 << 24, 16, np.uint32) | np.uint32(OPAQUE)
    indices = random.integers(0, 16, [-(-side // frame_scale) for side in size[::-1]], np.uint8)
    frame = Frame(*((indices, palette) if indexed else (palette[indices], None)), frame_scale, size)
    frame.pixels.flags.writeable = False
    logo = overlay(image(tmp_path, rgba), frames=range(10, 60))
    result = OverlayPainter([logo], size, Fraction(50)).paint(frame, number, tint, 4)
    assert (result.palette, result.scale) == (None, kept_scale)
    expected = reference(frame, rgba, 4, (88, 84), tint, opacity)
    assert np.array_equal(result.enlarged().rgb(), expected)


@pytest.mark.parametrize("length", [1, 2, 3, 10, 100])
def test_fades_are_symmetric_and_stay_within_the_frames(tmp_path, length):
    logo = overlay(white_image(tmp_path, 2, 2), frames=range(5, 5 + length))
    painter = OverlayPainter([logo], (2, 2), Fraction(50))
    frame = Frame(np.full((2, 2), BLACK, np.uint32))
    assert all(painter.paint(frame, number, WHITE, 1) is frame for number in (4, 5 + length))
    levels = [painter.paint(frame, number, WHITE, 1).rgb()[0, 0, 0] for number in logo.frames]
    assert levels == levels[::-1] and min(levels) > 0 and levels[length // 2] == 255
    assert sum(level < 255 for level in levels) == 2 * min(10, length // 3)


def test_later_overlays_lie_on_top(tmp_path):
    red = image(tmp_path, np.full((2, 2, 4), (255, 0, 0, 255)), "red.png")
    colours = painted([overlay(white_image(tmp_path, 6, 6)), overlay(red)], (6, 6))
    assert (colours[0, 0], colours[2, 2]) == (WHITE, pack(255, 0, 0))


@pytest.mark.parametrize(
    ("own", "shown"), [((10, 5), (60, 30)), ((40, 5), (160, 20)), ((640, 90), (160, 22))]
)
def test_an_image_takes_the_levels_scale_or_what_fits(tmp_path, own, shown):
    logo = overlay(white_image(tmp_path, *own), "bottom")
    left, top, right, bottom = box(painted([logo], (160, 90), level_scale=6))
    assert (right - left, bottom - top) == shown and 80 <= bottom < 90


@pytest.mark.parametrize("size", [(160, 90), (320, 256), HD, (1080, 1920)])
@pytest.mark.parametrize("position", ["top", "centre", "bottom"])
def test_a_title_is_crisp_centred_and_clear_of_the_edges(size, position):
    title = overlay(TitleText("The Squirrel runs again"), position)
    colours, scale = painted([title], size), fit_title(title.content, size).scale
    left, top, right, bottom = box(colours)
    drawn = colours[top:bottom, left:right]
    assert set(np.unique(drawn)) == {GREEN, WHITE, BLACK}
    assert np.array_equal(drawn, drawn[::scale, ::scale].repeat(scale, 0).repeat(scale, 1))
    assert scale == 1 or scale % 2 == left % 2 == top % 2 == 0
    assert abs(left - (size[0] - right)) <= max(scale, 2)
    assert min(left, top, size[1] - bottom) >= 0.03 * min(size)
    assert ["top", "centre", "bottom"][3 * (top + bottom) // 2 // size[1]] == position


@pytest.mark.parametrize(("colour", "outline"), [(WHITE, BLACK), (pack(0, 0, 128), WHITE)])
def test_the_outline_surrounds_every_letter(colour, outline):
    colours = draw_title(Title("Éjg Щ|_", FONT, colour), ("Éjg", "Щ|_"))
    for y, x in np.argwhere(colours == colour):
        around = colours[y - 1 : y + 2, x - 1 : x + 2]
        assert around.shape == (3, 3) and set(around.flat) <= {colour, outline}


def test_wrapping():
    assert fit_title(Title("one two six ten red", FONT), (160, 90)).lines == (
        "one two six",
        "ten red",
    )
    assert fit_title(Title("a" * 20, FONT), (160, 90)).lines == ("a" * 17, "aaa")
    assert fit_title(Title("a" * 20, FONT), HD) == (("a" * 20,), 10, False)
    assert fit_title(Title("a" * 24, FONT), HD) == (("a" * 24,), 8, False)
    assert fit_title(Title("Big", FONT, size=99), (1080, 1920)).lines == ("Big",)


def test_text_is_composed_but_never_interpreted():
    content = overlay(TitleText("e\u0301 \\n %s {0}")).content
    assert fit_title(content, HD).lines == ("é \\n %s {0}",)


@pytest.mark.parametrize("text", ["", "  "])
def test_a_blank_title_draws_nothing(text):
    assert (painted([overlay(TitleText(text))], (160, 90)) == GREEN).all()


@pytest.mark.parametrize(
    ("title", "size", "complaint"),
    [
        (TitleText("Big", size=10**9), (160, 90), "is drawn at size 4"),
        (TitleText("word " * 200), (160, 90), "cut short"),
        (TitleText("W"), (4, 4), "cut short"),
        (TitleText("a日本日"), (160, 90), "'日' (U+65E5), '本' (U+672C). Choose a font that does"),
    ],
)
def test_notices(title, size, complaint):
    with collected_notices() as notices:
        assert painted([overlay(title)], size).shape == size[::-1]
    [text] = notices
    assert text.startswith("film.scroll:3: ") and complaint in text
    assert ("set font" in text) == ("U+" in text)


def test_the_default_font_has_latin_greek_and_cyrillic():
    codes = [*range(0x20, 0x7F), *range(0xC0, 0x149), *range(0x3A3, 0x3CF), *range(0x400, 0x460)]
    assert missing_characters(FONT, "".join(map(chr, codes))) == []


def test_a_pixel_fonts_grid_is_found():
    font = read_font(fontpkg.path("Press Start 2P"), Sources())
    assert (font.em, font.is_pixel_font) == (8, True)


def test_a_font_of_curves_is_crisp_too(tmp_path):
    (tmp_path / "curves.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    font = read_font(tmp_path / "curves.ttf", Sources())
    assert (font.em, font.is_pixel_font) == (16, False)
    colours = painted([overlay(TitleText("Squirrel"), font=font)], (320, 180))
    assert set(np.unique(colours)) == {GREEN, WHITE, BLACK}


@pytest.mark.parametrize("data", [b"", b"not a font", FONT.data[:2000]], ids=len)
def test_a_file_that_is_no_font(tmp_path, data):
    (tmp_path / "bad.ttf").write_bytes(data)
    with pytest.raises(ScrollRenderError, match=r"bad\.ttf: not a font.*set font"):
        read_font(tmp_path / "bad.ttf", Sources())


def test_missing_files_are_named():
    with pytest.raises(ScrollRenderError, match=r"gone\.ttf.*Check the path"):
        read_font(Path("gone.ttf"), Sources())
    with pytest.raises(ScrollRenderError, match=r"script:1:7: image: cannot read gone\.png"):
        open_film(DUSK, "image gone.png for 1s", {})


def test_overlays_show_in_just_their_frames_in_any_order(tmp_path):
    spans = [range(256), range(255, 257), range(256, 512), range(100, 900), range(769, 770)]
    dot = white_image(tmp_path, 1, 1)
    plain = Frame(np.full((4, 4), GREEN, np.uint32))
    for span in spans:
        painter = OverlayPainter([overlay(dot, frames=span)], (4, 4), Fraction(50))
        for number in (900, 0, 255, 769, 256, 257, 511, 512, 99, 899, 768):
            assert (painter.paint(plain, number, WHITE, 1) is not plain) == (number in span)


@pytest.mark.parametrize(
    ("text", "position", "frames", "count"),
    [
        ("Two", "centre", range(100), 1),
        ("Two", "centre", range(50, 60), 1),
        ("Two", "top", range(100), 0),
        ("Two", "centre", range(100, 200), 0),
        ("Two", "centre", range(90, 200), 0),  # One fades into the other.
        ("One", "centre", range(50, 200), 0),
        (" ", "centre", range(100), 0),
    ],
)
def test_overprinted_titles_get_one_notice(text, position, frames, count):
    first = overlay(TitleText("One"), frames=range(100))
    second = overlay(TitleText(text), position, frames)
    with collected_notices() as notices:
        OverlayPainter([first, second, second], HD, Fraction(50))
    assert ["overprint" in one for one in notices] == [True] * count
