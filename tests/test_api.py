import inspect
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.settings.options import SETTINGS

from support import ldtk
from support.commands import python
from support.pictures import DUSK, decode_animation, load, noise
from support.tiled import plain_level


def test_the_public_names():
    classes = {"FrameDetails", "Level", "ScrollRenderError"}
    assert set(scrollrender.__all__) == classes | {"frames", "load_level", "render", "write"}
    assert issubclass(scrollrender.ScrollRenderError, Exception)
    assert python("import scrollrender, sys; print('numpy' in sys.modules)") == "False\n"


def test_every_setting_is_a_keyword():
    def keywords(function):
        parameters = inspect.signature(function).parameters.values()
        return {one.name for one in parameters if one.kind == one.KEYWORD_ONLY}

    assert keywords(scrollrender.load_level) == {"tiles", "level", "world", "missing", "art"}
    assert keywords(scrollrender.render) == SETTINGS.keys() - {"level"} | {"trace"}
    assert keywords(scrollrender.frames) - {"details"} == SETTINGS.keys() - {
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


def test_details_say_which_part_of_the_level_a_frame_shows():
    picture = plain_level()
    clip = scrollrender.frames("level.tmx", "start 7,3; right 4", view=(40, 30), details=True)
    for number, frame in enumerate(clip):
        assert frame[1:] == (number, number / 50, (7 + 2 * number, 3, 40, 30))
        assert np.array_equal(frame.pixels, picture[3:33, 7 + 2 * number :][:, :40])
    script = "start centre 100,60 zoom 2"
    (zoomed,) = scrollrender.frames("level.tmx", script, view=(40, 30), details=True)
    assert zoomed.view == (90, 52.5, 20, 15)


@pytest.mark.parametrize("ending", ["gif", "apng"])
def test_write_encodes_frames_as_render_does(ending):
    plain_level()
    chosen = {"view": (40, 30), "fps": 25}
    scrollrender.render("level.tmx", f"a.{ending}", "right 8", **chosen)
    clip = scrollrender.frames("level.tmx", "right 8", details=True, **chosen)
    assert scrollrender.write(clip, f"b.{ending}", fps=25) == [Path(f"b.{ending}")]
    for rendered, written in zip(*map(decode_animation, Path().glob(f"?.{ending}")), strict=True):
        assert np.array_equal(rendered, written)


def test_write_keeps_alpha_and_enlarges():
    pictures = [noise(6, 4, seed, holes=0.3) for seed in range(2)]
    files = scrollrender.write(pictures, ["f%d.png", "a.webm"], scale=2)
    assert np.array_equal(load(files[1], "RGBA"), pictures[1].repeat(2, 0).repeat(2, 1))
    assert scrollrender.write([noise(6, 4)], "opaque.mp4")[0].stat().st_size


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([], "there are no frames"),
        (noise(6, 4), r"frame 0 is uint8 shaped \(6, 4\). Give a list"),
        ([noise(6, 4) / 255], "frame 0 is float64"),
        ([noise(6, 4), noise(4, 6)], "frame 1 is shaped"),
    ],
)
def test_write_refuses_other_arrays_and_keeps_the_old_file(frames, words):
    Path("a.gif").write_text("old")
    with pytest.raises(scrollrender.ScrollRenderError, match=words):
        scrollrender.write(frames, "a.gif")
    assert Path("a.gif").read_text() == "old"


def test_wrong_types_point_at_the_right_function():
    with pytest.raises(TypeError, match=r"not list\. .* scrollrender\.write"):
        scrollrender.render([noise(6, 4)], "a.gif")
    with pytest.raises(TypeError, match="use render"):
        scrollrender.write(DUSK, "a.gif")
    with pytest.raises(TypeError, match="a script is text"):
        scrollrender.frames(DUSK, ["right 4"])


def test_layers_and_places_can_be_read_but_not_changed():
    level = scrollrender.load_level(DUSK)
    sky, castle = level.layers[0], next(one for one in level.places if one.name == "castle")
    assert (sky.name, sky.kind, sky.visible, castle.centre) == ("sky", "image", True, (1760, 128))
    assert {type(level.layers), type(level.places)} == {tuple}
    with pytest.raises(AttributeError):
        sky.visible = False
