import inspect
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.settings.options import SETTINGS

from support import ldtk
from support.commands import python
from support.pictures import load
from support.tiled import plain_level


def test_the_public_names():
    assert scrollrender.__all__ == ["Level", "ScrollRenderError", "frames", "load_level", "render"]
    assert issubclass(scrollrender.ScrollRenderError, Exception)
    assert python("import scrollrender, sys; print('numpy' in sys.modules)") == "False\n"


def test_every_setting_is_a_keyword():
    def keywords(function):
        parameters = inspect.signature(function).parameters.values()
        return {one.name for one in parameters if one.kind == one.KEYWORD_ONLY}

    assert keywords(scrollrender.load_level) == {"tiles", "level", "world", "missing", "art"}
    assert keywords(scrollrender.render) == SETTINGS.keys() - {"level"} | {"trace"}
    assert keywords(scrollrender.frames) == SETTINGS.keys() - {
        "level",
        "quality",
        "max_size",
        "music",
        "music_from",
    }


def test_frames_are_safe_to_keep_and_to_change():
    picture = plain_level()
    level = scrollrender.load_level("level.tmx")
    assert (level.name, level.size) == ("level", (480, 128))
    for x, frame in enumerate(scrollrender.frames(level, "right 3 speed 1", view=(40, 30))):
        assert np.array_equal(frame, picture[:30, x : x + 40])
        frame[:] = 0
    kept = list(scrollrender.frames(level, "right 3 speed 1", view="40x30", scale=2))
    assert np.array_equal(kept[0], picture[:30, :40].repeat(2, 0).repeat(2, 1))


def test_two_streams_of_one_level_do_not_disturb_each_other():
    picture = plain_level()
    level = scrollrender.load_level("level.tmx")
    there, back = (scrollrender.frames(level, path) for path in ("right 40", "start 40,0; left 40"))
    for x, one, other in zip(range(0, 41, 2), there, back, strict=True):
        assert np.array_equal(one, picture[:, x : x + 320])
        assert np.array_equal(other, picture[:, 40 - x : 360 - x])


def test_a_path_is_a_script_file_and_a_string_is_text():
    plain_level()
    Path("tour").write_text("wait 4f")
    assert len(list(scrollrender.frames("level.tmx", Path("tour")))) == 5
    assert len(list(scrollrender.frames("level.tmx", "tour"))) == 81


def test_render_returns_its_files():
    picture = plain_level()
    assert scrollrender.render("level.tmx", "a.gif", "") == [Path("a.gif")]
    files = scrollrender.render(Path("level.tmx"), [Path("a.webp"), "f%d.png"], "right 2")
    assert files == [Path("a.webp"), Path("f0.png"), Path("f1.png")]
    assert np.array_equal(load(files[2]), picture[:, 2:322])


def test_an_ldtk_level_by_name():
    ldtk.write_project("game.ldtk", ldtk.level("A", (16, 16)), ldtk.level("B", (48, 32)))
    level = scrollrender.load_level("game.ldtk", level="B")
    assert (level.name, level.size) == ("B", (48, 32))


@pytest.mark.parametrize(
    "arguments",
    [{"script": "rihgt 5"}, {"view": (0, 5)}, {"fetch": 3}, {"background": (1, 2, 300)}],
)
def test_bad_input_raises_before_the_first_frame(arguments):
    plain_level()
    with pytest.raises(scrollrender.ScrollRenderError):
        scrollrender.frames("level.tmx", **arguments)


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="quality"):
        scrollrender.frames("level.tmx", quality="best")
