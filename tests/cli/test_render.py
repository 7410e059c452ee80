import os
import re
from pathlib import Path

import numpy as np
import pytest

import scrollrender

from support.commands import leftovers, outcome, python, refusal, run, spawn
from support.pictures import decode_animation, decode_video, load
from support.tiled import plain_level


@pytest.fixture
def picture():
    return plain_level()


def test_several_outputs_show_the_same_path(picture):
    result = run("render level.tmx -e 'right 6 speed 3' -o a.gif -o a.mp4 -o f/%03d.png -o -")
    expected = np.array([picture[:, x : x + 320] for x in (0, 3, 6)])
    assert result.stdout_bytes == expected.tobytes()
    assert np.array_equal([load(f"f/{number:03}.png") for number in range(3)], expected)
    assert np.array_equal(decode_animation("a.gif")[0][:, ::2, ::2], expected)
    assert len(decode_video("a.mp4", 1920, 768)) == 3
    assert re.fullmatch(
        r"Wrote a.gif \(3 frames, 640x256, [\d.]+ kB\), a.mp4 \(3 frames, 1920x768, .*368.6 kB\)",
        result.stderr.splitlines()[-1],
    )
    assert not leftovers()


def test_the_script_beside_the_level_is_the_default_and_a_flag_wins(picture):
    Path("level.scroll").write_text("set view 64x32\nstart 10,20")
    assert run("render level.tmx -o -").stdout_bytes == picture[20:52, 10:74].tobytes()
    assert run("render level.tmx -o - --view 8x8").stdout_bytes == picture[20:28, 10:18].tobytes()


def test_a_tour_ends_at_the_far_side(picture):
    frames = np.frombuffer(run("render level.tmx -e tour -o -").stdout_bytes, np.uint8)
    assert np.array_equal(frames.reshape(81, 128, 320, 3)[-1], picture[:, -320:])


def test_a_script_without_moves_gets_a_notice(picture):
    Path("level.scroll").write_text("")
    assert "only one frame" in run("render level.tmx -o a.gif").stderr
    assert "Notice" not in run("render level.tmx -o a.png").stderr


def test_video_at_an_odd_scale_is_padded_with_a_notice(picture):
    said = run("render level.tmx -e 'right 2' --view 33x21 --scale 3 -o a.mp4").stderr
    assert "smears colour" in said
    assert "100x64" in said
    assert len(decode_video("a.mp4", 100, 64)) == 2


def test_quiet_says_nothing(picture):
    assert "clamped" in run("render level.tmx -e 'left 5' -o a.gif").stderr
    assert run("render level.tmx -e 'left 5' -o a.gif -q").stderr == ""


@pytest.mark.parametrize("name", ["-i.mp4", "http:x.mp4", "a b%d é'.gif", "pipe:1.webm"])
def test_an_output_name_is_only_a_name(picture, name):
    run(f'render level.tmx -e "" "--output={name}"')
    assert Path(name).stat().st_size > 0


def test_a_level_s_own_file_is_never_overwritten(picture):
    sheet = Path("tiles.png").read_bytes()
    assert "the level level.tmx uses this file" in refusal("frame level.tmx -o tiles.png", 2)
    assert Path("tiles.png").read_bytes() == sheet


def test_stills(picture):
    run("frame level.tmx --at 33,5 --view 100x50 -o at.png")
    run("frame level.tmx --whole -o whole.png")
    run("frame level.tmx -e 'right 100' --time 100ms -o timed.png")
    run("frame level.tmx -e 'right 100' --frames 0,20-21 -o f%02d.png")
    assert np.array_equal(load("at.png"), picture[5:55, 33:133])
    assert np.array_equal(load("whole.png"), picture)
    assert np.array_equal(load("timed.png"), picture[:, 10:330])
    assert sorted(Path().glob("f*.png")) == [Path("f00.png"), Path("f20.png"), Path("f21.png")]
    assert np.array_equal(load("f21.png"), picture[:, 42:362])


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("render level.tmx -o a.avi", 2, "the ending picks the format"),
        ("render level.tmx -e tour -o a.png", 2, "one PNG cannot hold 81 frames"),
        ("render level.tmx -o a.gif -e tour -p a.scroll", 2, "not both"),
        ("render level.tmx -o a.gif --view 320", 2, "is not a size"),
        ("render level.tmx -o a.gif --view 4097x10", 2, "limit of 4,096"),
        ("render level.tmx -o a.gif --fps 0", 2, "is not a frame rate"),
        ("render level.tmx -o a.gif --background bleu", 2, "bleu"),
        ("render level.tmx -o a.mp4 --scale 26", 1, "limit of 8,192"),
        ("render level.tmx -o a.gif -e 'wait 1000000f'", 1, "limit of 1,000,000 frames"),
        ("render level.tmx -o a.gif -e 'rihgt 5'", 1, "script:1:1: unknown command"),
        ("render level.tmx -o a.gif -p none.scroll", 1, "none.scroll: cannot read"),
        ("render level.tmx -o a.gif -e 'down 9' --view 9x9 --scroller xlimited", 1, "vertically"),
        ("render level.tmx -o a.gif -e a.scroll", 1, "Give it with -p"),
        ("render level.tmx -o a.gif -e 'to Boss Room'", 1, "put names with spaces in quotes"),
        ("render level.tmx -o a.gif -e 'to Boss sped 2'", 1, "Did you mean 'speed'"),
        ("render level.tmx -o a.gif --trace a.gif", 2, "a file of its own"),
        ("render . -o a.gif", 1, "use batch"),
        ("render none.tmx -o a.gif", 1, "none.tmx: cannot read"),
        ("render level.tmx -o none/a.gif", 1, f"none{os.sep}a.gif: cannot write"),
        ("render level.tmx -o level.tmx/a.gif", 1, f"level.tmx{os.sep}a.gif: cannot write"),
        ("frame level.tmx -o a.png --whole --at 1,1", 2, "do not go together"),
        ("frame level.tmx -o a.png --whole --scale 41", 1, "limit of 100,000,000"),
        ("frame level.tmx -o a.png --frames 3-1", 2, "not a list of frames"),
        ("frame level.tmx -e tour -o a.png --frames 81", 1, "frames 0 to 80"),
        ("frame level.tmx -o a.png --time 5", 2, "not a duration"),
        ("frame level.tmx -o a.png --at nowhere", 1, "--at 'nowhere': there is no place 'nowhere'"),
    ],
)
def test_refusals(picture, line, status, words):
    assert words in refusal(line, status)
    assert sorted(os.listdir()) == ["level.tmx", "tiles.png"]  # noqa: PTH208


@pytest.mark.parametrize(
    "line",
    ["--help", "--version", "render --help", "render", "render a.tmx -o a.avi", "new d"],
)
def test_help_and_usage_errors_load_nothing_heavy(line):
    code = """if True:
        import sys, contextlib
        from scrollrender.cli import main
        with contextlib.suppress(SystemExit):
            main()
        print(sorted({"numba", "numpy"} & sys.modules.keys()))
    """
    assert python(code, *line.split()).splitlines()[-1] == "[]"


def test_version():
    assert run("--version").stdout == f"scrollrender {scrollrender.__version__}\n"


def test_a_terminal_gets_a_progress_bar(picture):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    process = spawn("render level.tmx -e 'right 8' -o a.gif", stderr=theirs)
    assert process.wait() == 0
    shown = os.read(ours, 1 << 16).decode()
    assert "Rendering" in shown
    assert "5/5" in shown
    assert "Rendering" not in outcome(spawn("render level.tmx -e 'right 8' -o a.gif"))[1]


@pytest.mark.parametrize(
    ("typed", "offered"), [("re", {"render", "report"}), ("render a --scroller y", {"yunlimited2"})]
)
def test_shell_completion(typed, offered):
    words = ["scrollrender", *typed.split()]
    code = "from scrollrender.cli import main; main(prog_name='scrollrender')"
    shell = {"COMP_WORDS": " ".join(words), "COMP_CWORD": str(len(words) - 1)}
    answer = python(code, _SCROLLRENDER_COMPLETE="bash_complete", **shell)
    assert {line.removeprefix("plain,") for line in answer.splitlines()} == offered
