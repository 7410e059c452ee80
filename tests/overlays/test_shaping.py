"""Titles in other scripts, in a font whose every glyph is a bar of its own height."""

import subprocess
import sys
from itertools import groupby

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.ttProgram import Program

from scrollrender.levels.sources import Sources
from scrollrender.messages.notices import collected_notices
from scrollrender.overlays.fonts import read_font
from scrollrender.overlays.lettering import PlainLettering, lettering_for
from scrollrender.overlays.painting import make_overlay
from scrollrender.overlays.shaped_lettering import ShapedLettering
from scrollrender.overlays.titles import Title, draw_title, fit_title
from scrollrender.pixels.colours import WHITE
from scrollrender.script.overlay_request import OverlayRequest, TitleText
from scrollrender.script.tokens import Token

ALEF, BET, BEH = "\u05d0", "\u05d1", "\u0628"
CHARACTERS = [*f"ab12()!{ALEF}{BET}{BEH}日本。「한"]
GLYPHS = ["missing", *CHARACTERS, "initial", "medial", "final"]
PIXEL, ADVANCE = 64, 4


def name(glyph):
    return f"g{GLYPHS.index(glyph)}" if glyph != "missing" else ".notdef"


def bar(height):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, height * PIXEL), (2 * PIXEL, height * PIXEL), (2 * PIXEL, 0):
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


def bar_font(file, flavour=None):
    outlines = {name(glyph): bar(number + 1) for number, glyph in enumerate(GLYPHS)}
    outlines["space"] = TTGlyphPen(None).glyph()
    builder = FontBuilder(16 * PIXEL)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({ord(one): name(one) for one in CHARACTERS} | {32: "space"})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(dict.fromkeys(outlines, (ADVANCE * PIXEL, 0)))
    builder.setupHorizontalHeader(ascent=24 * PIXEL, descent=0)
    builder.setupMaxp()
    builder.setupPost()
    # A font with a program of its own is spared FreeType's guesses at hints.
    builder.font["prep"] = program = newTable("prep")
    program.program = Program()
    program.program.fromAssembly(["RTG[]"] * 8)
    forms = {"init": "initial", "medi": "medial", "fina": "final"}
    builder.addOpenTypeFeatures(
        "languagesystem arab dflt;"
        + "".join(
            f"feature {tag} {{ sub {name(BEH)} by {name(form)}; }} {tag};"
            for tag, form in forms.items()
        )
    )
    builder.font.flavor = flavour
    builder.save(file)
    return read_font(file, Sources())


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    return bar_font(tmp_path_factory.mktemp("font") / "bars.ttf")


def seen(font, text, line=None):
    """Read the glyphs of a drawn line back, from left to right."""
    heights = (draw_title(Title(text, font), (line or text,)) == WHITE).sum(axis=0)
    return [GLYPHS[height - 1] for height, _ in groupby(heights) if height]


@pytest.mark.parametrize(
    ("text", "glyphs"),
    [
        (ALEF + BET, BET + ALEF),
        (f"{ALEF}{BET} ab 12!", f"!ab12{BET}{ALEF}"),
        (f"{ALEF} 12 {BET}", f"{BET}12{ALEF}"),
        (f"a {ALEF}{BET} b!", f"a{BET}{ALEF}b!"),
        (f"{ALEF} ({BET})", f"({BET}){ALEF}"),
        (f"{ALEF} a (b)", f"a(b){ALEF}"),
        (f"\u2067{ALEF}!\u2069 a", f"!{ALEF}a"),
        (BEH * 3, ["final", "medial", "initial"]),
        (f"{BEH}\u200c{BEH}", BEH * 2),
        (f"{ALEF} {BEH}{BEH}", ["final", "initial", ALEF]),
        ("日本。", "日本。"),
    ],
)
def test_glyphs_are_joined_and_ordered(font, text, glyphs):
    assert seen(font, text) == list(glyphs)


def test_a_later_line_keeps_the_direction_of_its_title(font):
    assert seen(font, f"{ALEF} ab {BET}", line=f"ab {BET}") == [BET, "a", "b"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("日本日本日本", ("日本日", "本日本")),
        ("日本日本。日本日", ("日本日", "本。日", "本日")),
        ("日本日「本日本日", ("日本日", "「本日", "本日")),
        ("日本 abab", ("日本", "abab")),
        ("한한 한한한한", ("한한", "한한한한")),
        ("ककककिक", ("ककक", "किक")),  # The vowel stays with its letter.
    ],
)
def test_lines_end_where_the_script_allows(font, text, lines):
    assert fit_title(Title(text, font, size=1), (21, 200)).lines == lines


def notices_of(font, text):
    request = OverlayRequest(Token("", 1, 1, 0), TitleText(text), range(1))
    with collected_notices() as notices:
        make_overlay(request, font, Sources(), "film.scroll:3")
    return notices


def test_missing_glyphs_get_a_notice_but_invisible_marks_do_not(font):
    assert notices_of(font, f"{BEH}\u200c{BEH}\u200f") == []
    [text] = notices_of(font, f"{BEH}語")
    assert "has no '語' (U+8A9E). " in text
    assert seen(font, "日語") == ["日", "missing"]


def test_a_font_that_cannot_be_shaped_still_draws_with_a_notice(tmp_path):
    font = bar_font(tmp_path / "bars.woff", "woff")
    [text] = notices_of(font, ALEF + BET)
    assert "do not join" in text and seen(font, "日本") == ["日", "本"]
    assert notices_of(font, "ab") == []


def test_an_empty_line_among_shaped_ones(font):
    assert WHITE in draw_title(Title(f"{ALEF}\n\n{BET}", font), (ALEF, "", BET))


@pytest.mark.parametrize("text", ["Éjg 12", "Щука λ — “x”"])
def test_shaping_a_pixel_font_gives_its_plain_pixels(text):
    font = read_font(None, Sources())
    assert isinstance(lettering_for(font, text), PlainLettering)
    plain, shaped = (
        np.argwhere(kind(font, text).inks([text])[0]) for kind in (PlainLettering, ShapedLettering)
    )
    assert np.array_equal(plain - plain.min(axis=0), shaped - shaped.min(axis=0))


def test_the_libraries_are_not_imported_before_a_text_needs_them():
    check = (
        "import sys, scrollrender.overlays.painting;"
        "assert not {'bidi', 'freetype', 'uharfbuzz', 'uniseg'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
