"""What the commands do when nothing is said."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scrollrender
from scrollrender.film.defaults import Use
from scrollrender.film.opening import open_film
from scrollrender.output.formats import FORMATS, RAW

from support.commands import WINE, refusal, run, statuses
from support.pictures import film, load
from support.tiled import plain_level

LEVEL = Path("maps/My cave.tmx")
QUOTED = f"'{LEVEL}'"


@pytest.fixture
def picture():
    return plain_level(LEVEL, (50, 20))


def chosen(ending, use=Use.POSTING, script=None, **flags):
    opened = open_film(LEVEL, script, flags, use=use, output_format=FORMATS.get(ending, RAW))
    return opened.settings.preset, " ".join(one.word.text for one in opened.script.commands)


@pytest.mark.parametrize(
    ("ending", "options", "expected"),
    [
        ("mp4", {}, ("trailer", "showcase")),
        ("webm", {"fps": 30}, ("trailer", "showcase")),
        *((ending, {}, ("gif", "showcase")) for ending in ("gif", "webp", "apng")),
        ("mp4", {"use": Use.REVIEW}, ("review", "showcase")),
        ("gif", {"use": Use.REVIEW}, ("gif", "showcase")),
        ("gif", {"preset": "short"}, ("short", "showcase")),
        ("-", {}, (None, "showcase")),
        *(
            ("mp4", one, (None, "showcase"))
            for one in ({"size": "64x64"}, {"view": "64x64"}, {"scale": 2})
        ),
        *(
            ("mp4", one, (None, "tour"))
            for one in (
                {"xray": True},
                {"chipset": "aga"},
                {"scroller": "xylimited"},
                {"use": Use.MACHINE},
            )
        ),
        ("mp4", {"script": "right 5"}, (None, "right")),
        ("mp4", {"script": "title Hi for 1s"}, (None, "title tour")),
    ],
)
def test_the_preset_and_the_path(picture, ending, options, expected):
    assert chosen(ending, **options) == expected


def test_a_picked_name_replaces_nothing(picture):
    Path("my CAVE.mp4").write_text("mine")
    if WINE:  # Wine 8 makes no links, and reports no error.
        Path("My cave-2.mp4").touch()
    else:
        Path("My cave-2.mp4").symlink_to("nowhere")
    assert "My cave-3.mp4 (3 frames, 1280x1024" in run(f"render {QUOTED} -e 'right 4'").stderr
    assert Path("my CAVE.mp4").read_text() == "mine"


def test_several_outputs_are_each_as_if_alone(picture):
    run(f"render {QUOTED} --fps 1 -o a.mp4 -o a.gif")
    said = run(f"render {QUOTED} --fps 1 -o b.gif").stderr + run(f"render {QUOTED} --fps 1").stderr
    assert "640x360" in said
    assert "1920x1080" in said
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    assert Path("a.mp4").read_bytes() == Path("My cave.mp4").read_bytes()


def test_a_bare_frame_is_the_whole_level_and_a_view_is_the_showcase_s_opening(picture):
    run(f"frame {QUOTED}")
    assert np.array_equal(load("My cave.png"), picture)
    run(f"frame {QUOTED} --view 96x64")
    opening = next(scrollrender.frames(LEVEL, "showcase", view="96x64"))
    assert np.array_equal(load("My cave-2.png"), opening)
    assert not np.array_equal(opening, picture[:64, :96])
    assert "numbered files" in refusal(f"frame {QUOTED} --frames 0-3", 2)


def test_a_time_is_on_the_path_of_the_script_beside_the_level(picture):
    LEVEL.with_suffix(".scroll").write_text("start 10,0; right 100")
    run(f"frame {QUOTED} -o a.png")
    run(f"frame {QUOTED} --time 200ms -o b.png")
    assert np.array_equal(load("a.png"), picture[:256, 10:330])
    assert np.array_equal(load("b.png"), picture[:256, 30:350])


def test_a_time_with_no_script_is_a_moment_of_the_video(picture):
    run(f"frame {QUOTED} --time 1s -o a.png")
    run(f"frame {QUOTED} --preset trailer --frames 60 -o b.png")
    assert np.array_equal(load("a.png"), load("b.png"))


def test_a_first_script_looks_like_the_video_before_it(picture):
    before = open_film(LEVEL, None, {}, use=Use.POSTING, output_format=FORMATS["mp4"])
    script = run(f"info {QUOTED} --script").stdout
    after = open_film(LEVEL, script, {})
    assert script.startswith("set preset trailer\n")
    assert before.settings == after.settings
    assert np.array_equal(*(one.shots[0].timeline.exact_camera for one in (before, after)))
    run("new first")
    assert json.loads(run("info first/level.tmx --json").stdout)["picture"]["size"] == [1920, 1080]


@pytest.mark.parametrize("ending", ["gif", "webp", "apng"])
def test_no_loop_plays_once(picture, ending):
    for flag, endless in (("", True), ("--no-loop", False)):
        run(f"render {QUOTED} -e 'right 4' --view 32x32 {flag} -o a.{ending}")
        with Image.open(f"a.{ending}") as image:
            assert image.info.get("loop", 1) == (0 if endless else 1)


def test_the_upgrade_step_changes_no_baseline():
    shutil.copytree(Path(__file__).parent.parent / "batch/stored_9909256", ".", dirs_exist_ok=True)
    for more in ("", "-e tour", "--update", "-e tour"):
        run(f"batch levels/cave.tmx --out out --format png --baseline looks {more}")
    assert list(statuses()) == ["cave.tmx"]


def test_python_s_frames_are_the_showcase_at_the_amiga_s_size(picture):
    frames = film(LEVEL, None, fps=2)
    assert frames.shape[1:] == (256, 320, 3)
    assert np.array_equal(frames, film(LEVEL, "showcase", fps=2))
