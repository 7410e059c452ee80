"""The history command, and a film's shot of a commit."""

import gc
import subprocess
import wave
from itertools import groupby
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

import scrollrender
from scrollrender.revisions.commit_tree import MOST_TREES, CommitTree
from scrollrender.settings.options import Settings
from scrollrender.timelapse.frames import schedule
from scrollrender.timelapse.versions import read_history

from support import aseprite, godot, ldtk
from support.amiga import raw_map
from support.commands import refusal, run
from support.pictures import load, noise, save, whole
from support.repositories import commit, git, shallow_clone
from support.tiled import plain_level

PAPER, YELLOW = (16, 18, 28), (255, 214, 64)


def lapse(arguments="level.tmx"):
    """Return the notices, and the frames without their repeats."""
    said = run(f"history {arguments} --fps 10 --duration 2s -o out/f%02d.png").stderr
    frames = [load(file) for file in sorted(Path("out").glob("*.png"))]
    assert len(frames) == 20
    return said, [next(alike) for _, alike in groupby(frames, np.ndarray.tobytes)]


def assert_shows(frames, pictures):
    """Each version but the first comes outlined, and then plain."""
    assert len(frames) == 2 * len(pictures) - 1 or len(frames) == len(pictures)
    step = 1 if len(frames) == len(pictures) else 2
    for frame, picture in zip(frames[::step], pictures, strict=True):
        expected = np.full_like(frame, PAPER)
        expected[: picture.shape[0], : picture.shape[1]] = picture[..., :3]
        assert np.array_equal(frame, expected)


def grown(*widths, name="level.tmx"):
    pictures = []
    for width in widths:
        pictures.append(plain_level(name, (width, 4), width))
        commit()
    return pictures


def test_versions_share_a_scale_and_an_origin_and_end_on_the_work_tree():
    pictures = [*grown(3, 5), plain_level("level.tmx", (8, 6))]
    assert_shows(lapse("level.tmx --no-captions")[1], pictures)


def test_art_and_renames_are_followed_and_other_commits_left_out():
    pictures = grown(3, name="old/a é.tmx")
    commit({"notes.txt": "words"})
    save("old/tiles.png", noise(128, 16, 9))
    pictures.append(whole("old/a é.tmx"))
    commit()
    git("mv", "old", "new")
    commit()
    git("mv", "new/a é.tmx", "new/b.tmx")
    assert_shows(lapse("new/b.tmx --no-captions")[1], pictures)


def test_a_caption_is_that_of_the_commit_that_brought_the_version():
    grown(3)
    commit({"notes.txt": "a"})
    grown(4)
    subject = "%{pts} $(x) 'é' \\ <b>\x1b[31m " + "long " * 90 + "end"
    git("commit", "--amend", "-q", "-m", subject, "--date=2020-02-03T12:00")
    commit({"notes.txt": "b"})
    commit({"notes.txt": "c"})
    versions = read_history(Path("level.tmx"), None, Settings()).versions
    assert versions[-2].caption == ("2020-02-03", subject)
    frames = lapse()[1]
    assert not np.array_equal(frames[0][-32:], frames[-1][-32:])


def test_only_what_is_new_is_outlined():
    picture = noise(96, 96)
    save("level.png", picture)
    commit()
    picture[48:54, 48:54, :3] = 7
    save("level.png", picture)
    _, outlined, plain = lapse("level.png --no-captions")[1]
    rows, columns = np.nonzero((outlined != plain).any(axis=2))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (45, 56, 45, 56)
    assert tuple(outlined[47, 50]) == YELLOW


def test_unreadable_versions_get_one_notice():
    pictures = grown(3)
    broken = [commit({"level.tmx": text})[:7] for text in ("<map", "<<<<<<<")]
    pictures += grown(5)
    said, frames = lapse("level.tmx --no-captions")
    assert said.count("skipped") == 1
    assert f"2 versions that cannot be read ({', '.join(broken)})" in said
    assert_shows(frames, pictures)


def test_since_starts_at_that_commit():
    pictures = grown(3, 4, 5)
    assert_shows(lapse("level.tmx --no-captions --since HEAD~1")[1], pictures[1:])


def test_a_merged_branch_arrives_in_one_step():
    pictures = grown(3)
    git("checkout", "-qb", "side")
    pictures += grown(4, 5)[1:]
    git("checkout", "-q", "main")
    commit({"notes.txt": "a"})
    git("merge", "-q", "side", "-m", "Merge")
    assert_shows(lapse("level.tmx --no-captions")[1], pictures)


def test_a_shallow_clone_says_what_it_lacks():
    grown(3, 4)
    assert "shallow" not in lapse()[0]
    shallow_clone(".", "clone")
    assert "git fetch --unshallow" in lapse("clone/level.tmx")[0]


def test_an_ldtk_level_is_followed_from_its_birth_through_a_rename():
    save("tiles.png", noise(128, 16))
    ldtk.write_project("game.ldtk", ldtk.level("First", (16, 16)))
    commit()
    pictures = []
    for name, width in (("Level_1", 32), ("Cave", 64)):
        cave = ldtk.level(name, (width, 32), ldtk.tile_layer(ldtk.tile(width - 16, 0, 1)), uid=7)
        ldtk.write_project("game.ldtk", ldtk.level("First", (16, 16)), cave)
        pictures.append(
            next(scrollrender.frames(scrollrender.load_level("game.ldtk", level=name), ""))
        )
        commit()
    said, frames = lapse("game.ldtk --level Cave --no-captions")
    assert "skipped" not in said
    assert_shows(frames, pictures)


def _godot_scene(seed):
    godot.project()
    save("art.png", noise(32, 32, seed))
    godot.scene("level.tscn", godot.node("Root"), godot.sprite("Art", "art.png"))
    return "level.tscn"


def _aseprite_file(seed):
    aseprite.write(
        "level.ase", (32, 32), aseprite.layer("Art"), aseprite.cel(0, noise(32, 32, seed))
    )
    return "level.ase"


def _raw_map(seed):
    save("blocks.png", noise(64, 16, seed))
    Path("map.raw").write_bytes(raw_map(np.array([[0, 1], [2, 3]])))
    return "map.raw --tiles blocks.png"


@pytest.mark.parametrize("write", [_godot_scene, _aseprite_file, _raw_map])
def test_other_formats_change_with_their_art(write):
    for seed in (1, 2):
        level = write(seed)
        commit()
    said, frames = lapse(f"{level} --no-captions")
    assert "skipped" not in said
    assert not np.array_equal(frames[0], frames[-1])


def test_presets_music_and_a_size_limit():
    grown(30, 60)
    with wave.open("tune.wav", "wb") as tune:
        tune.setparams((1, 2, 8000, 0, "NONE", ""))
        tune.writeframes(bytes(range(256)) * 64)
    flags = "--preset gif --duration 1s --music tune.wav --max-size 60KB --background navy"
    assert "640x360" in run(f"history level.tmx {flags} -o a.mp4").stderr
    assert Path("a.mp4").stat().st_size <= 60_000
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", "a.mp4"]
    assert b"Audio:" in subprocess.run(command, capture_output=True, check=False).stderr
    scrollrender.write([noise(16, 16)] * 5, "a.mp4", music="tune.wav")
    assert b"Audio:" in subprocess.run(command, capture_output=True, check=False).stderr


def test_old_commits_are_let_go():
    grown(*range(1, MOST_TREES + 4))
    read_history(Path("level.tmx"), None, Settings())
    gc.collect()
    assert sum(type(one) is CommitTree for one in gc.get_objects()) <= MOST_TREES


@pytest.mark.parametrize(
    ("versions", "length"), [(1, 1), (1, 9), (7, 7), (200, 250), (9, 4), (5, 1)]
)
def test_the_schedule_fills_the_length_in_order(versions, length):
    moments = schedule(versions, length)
    shown = [one.version for one in moments]
    assert (len(shown), len(set(shown))) == (length, min(versions, length))
    assert shown == sorted(shown)
    assert moments[-1] == (versions - 1, None)


def test_bad_input_is_refused():
    plain_level()
    assert "not in a git repository" in refusal("history level.tmx", 2)
    commit()
    assert "'nope' is not a commit" in refusal("history level.tmx --since nope", 2)
    assert "above zero" in refusal("history level.tmx --duration 0s", 2)
    assert "cannot read" in refusal("history levle.tmx")


def test_a_film_shows_one_level_at_two_commits():
    old = plain_level("old.tmx", (4, 4))
    commit()
    git("mv", "old.tmx", "level.tmx")
    commit()
    save("tiles.png", noise(128, 16, 9))
    shots = ["level.tmx commit HEAD~1", "level.tmx", "old.tmx commit HEAD^"]
    Path("film.scroll").write_text("".join(f"shot {one}\nwait 2f\n" for one in shots))
    frames = list(scrollrender.frames("film.scroll"))
    assert np.array_equal(frames[0], old)
    assert np.array_equal(frames[len(frames) // 2], whole("level.tmx"))
    assert np.array_equal(frames[-1], old)
    Path("film.scroll").write_text("shot level.tmx commit nope")
    assert "film.scroll:1:23" in refusal("info film.scroll")


def test_a_commit_that_leaves_the_picture_alone_gets_no_caption():
    grown(3)
    _, [before] = lapse()
    commit({"level.tmx": Path("level.tmx").read_text() + "\n"})
    git("commit", "--amend", "-q", "-m", "Save again")
    _, [after] = lapse()
    assert np.array_equal(before, after)
