"""Where systems differ: encodings, pipes, shells and drives."""

import json
import os
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import pytest

from support.commands import outcome, refusal, run, spawn, statuses, unread
from support.pictures import SAMPLES, noise, save
from support.tiled import plain_level

QUICK = "--format gif --view 32x16 -e 'tour speed 8' -j 1"


def test_any_name_goes_into_a_pipe_as_utf_8():
    plain_level("森.tmx")
    process = spawn("info 森.tmx", {"PYTHONIOENCODING": "cp1252"}, stdout=subprocess.PIPE)
    assert process.communicate()[0].startswith("森: ")
    assert "林.tmx" in outcome(spawn("info 林.tmx", {"PYTHONIOENCODING": "cp1252"}))[1]


def test_a_closed_pipe_ends_a_report_quietly():
    plain_level()
    assert outcome(unread("info level.tmx --json")) == (1, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_script_with_a_byte_order_mark(encoding):
    plain_level()
    script = Path("level.scroll")
    start = "\ufeff# 上 holds a line feed's byte in UTF-16.\r\nright 9 speed 1\r\n"
    script.write_bytes(start.encode(encoding))
    assert json.loads(run("info level.tmx --json").stdout)["path"]["frames"] == 10
    script.write_bytes(f"{start}rihgt 5".encode(encoding))
    assert "level.scroll:3:1: unknown command" in refusal("render level.tmx -o a.gif")
    script.write_bytes(f"{start}\udc00 ".encode(encoding, "surrogatepass"))
    assert "level.scroll:3: this is not UTF-8 or" in refusal("render level.tmx -o a.gif")


@pytest.mark.parametrize("name", ["plain", "my game", "cats&dogs", "it's (a^b), 100%"])
def test_the_shell_takes_the_command_that_new_prints(name):
    printed = run(f'new "{name}"').stderr.splitlines()[-1].strip()
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    heard = subprocess.check_output(f'"{sys.executable}" echo.py {printed}', shell=True)
    assert json.loads(heard)[:3] == ["scrollrender", "render", f"{name}{os.sep}level.tmx"]


def test_a_pattern_reaches_the_batch_as_it_was_typed():
    for name in ("a", "old1", "old2"):
        plain_level(f"{name}.tmx")
    assert outcome(spawn(f"batch *.tmx --exclude old* --out out {QUICK}", fresh=True))[0] == 0
    assert statuses() == {"a.tmx": "rendered"}


@pytest.fixture
def other_drive():
    if Path.cwd().drive == SAMPLES.drive:
        pytest.skip("needs the checkout and the temporary folder on two drives")
    with tempfile.TemporaryDirectory(dir=SAMPLES.parent) as folder:
        yield Path(folder).as_posix()


@pytest.mark.parametrize(("out", "looks"), [("{}/out", "looks"), ("out", "{}/looks")])
def test_a_batch_on_two_drives(other_drive, out, looks):
    out, looks = out.format(other_drive), looks.format(other_drive)
    plain_level("here/a.tmx")
    plain_level(f"{other_drive}/there/a.tmx")
    line = f"batch here '{other_drive}/there' --out '{out}' --baseline '{looks}' {QUICK}"
    run(f"{line} --update")
    run(line)
    assert list(statuses(out).values()) == ["cached", "cached"]
    save(next(Path(other_drive, "there").glob("*.png")), noise(256, 256, seed=9))
    run(line, status=1)
    assert sorted(statuses(out).values()) == ["cached", "changed"]


def test_a_changed_level_fails_its_baseline_and_diff():
    plain_level("before/a.tmx")
    plain_level("levels/a.tmx")
    line = f"batch levels --out out --baseline looks {QUICK}"
    run(f"{line} --update")
    run("diff before/a.tmx levels/a.tmx")
    save(next(Path("levels").glob("*.png")), noise(256, 256, seed=9))
    run(line, status=1)
    assert statuses() == {"a.tmx": "changed"}
    run("diff before/a.tmx levels/a.tmx -o diff.png", status=1)
    assert Path("diff.png").exists()


def test_a_film_with_music_and_a_title_fits_a_size():
    plain_level()
    with wave.open("森 theme.wav", "wb") as music:
        music.setparams((1, 2, 8000, 0, "NONE", ""))
        music.writeframes(noise(80, 50).tobytes())
    Path("film.scroll").write_text(
        'set music "森 theme.wav"\nshot level.tmx\ntitle "Hello" for 1s\nright 50 speed 1\n'
        "shot level.tmx\nright 50 speed 1\n",
        "utf-16",
    )
    said = run(
        "render film.scroll --view 64x48 --scale 4 -o a.mp4 -o a.gif --max-size 100kB"
    ).stderr
    assert "to fit in" in said
    assert max(Path(name).stat().st_size for name in ("a.mp4", "a.gif")) <= 100_000
    assert b"mp4a" in Path("a.mp4").read_bytes()
