import numpy as np

from scrollrender.overlays.labels import LETTER_WIDTH, label_image
from scrollrender.pixels.colours import WHITE
from scrollrender.stills.canvas import LINE_HEIGHT, PAPER, Canvas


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
