import numpy as np
import pytest
from PIL import Image, ImageDraw

from scrollrender.overlays.labels import LETTER_WIDTH, label_face, label_image
from scrollrender.pixels.colours import WHITE, unpack
from scrollrender.pixels.rgba import channels
from scrollrender.stills.canvas import ABOVE_LETTERS, FAINT, LINE_HEIGHT, PAPER, Canvas


def written(text):
    canvas = Canvas((len(text) * LETTER_WIDTH, LINE_HEIGHT))
    canvas.text(text, 0, 0, WHITE)
    return canvas.frame().pixels


def trimmed(ink):
    rows, columns = np.nonzero(ink)
    return ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def test_letters_beyond_latin_1_are_drawn_as_themselves():
    assert len({written(letter).tobytes() for letter in "?ŁőЖяΩ"}) == 6


def test_text_is_crisp_and_has_the_letters_of_a_label():
    text = "Łódź, Жук 42g"
    pixels = written(text)
    assert set(np.unique(pixels)) == {PAPER, WHITE}
    label = (np.asarray(label_image(text)) == 255).all(axis=2)
    assert np.array_equal(trimmed(pixels == WHITE), trimmed(label))


@pytest.mark.parametrize("corner", [(3, 1), (-5, -4), (40, 9)])
@pytest.mark.parametrize(
    "text", ["".join(map(chr, range(126, 31, -1))), "", " fit AV", "a\tb", "e\u0301 Ż"]
)
def test_text_is_what_pillow_writes(text, corner):
    size, (x, y) = (780, 14), corner
    canvas, plain = Canvas(size), Image.new("RGB", size, unpack(PAPER)[:3])
    canvas.text(text, x, y, FAINT)
    ImageDraw.Draw(plain).text((x, y + ABOVE_LETTERS), text, unpack(FAINT)[:3], label_face())
    assert np.array_equal(channels(canvas.frame().pixels), np.asarray(plain.convert("RGBA")))
