"""Actors, from a script's words to the pixels of a frame."""

from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.film.opening import open_film

from support import tiled
from support.commands import refusal, run
from support.pictures import film, load, save, solid

BODY, NOSE, GROUND = 200, (255, 255, 255), (0, 90, 0)
CLIPS = ["idle", "run", "jump", "fall", "cheer", "walk_up", "walk_down"]
HERO = "actor hero hero.png grid 8x12 at 40,96; " + "".join(
    f"clip hero {name} {number}; " for number, name in enumerate(CLIPS[:5])
)
SIDE = "set solid ground; set gravity on; "


@pytest.fixture(autouse=True)
def stage():
    """A floor at y=96 with a wall on it, and a hero whose blue says which clip he shows."""
    frames = [solid(8, 12, BODY, 0, 10 * number) for number in range(len(CLIPS))]
    for frame in frames:
        frame[2, 7, :3] = NOSE
    save("hero.png", np.hstack(frames))
    save("tiles.png", np.hstack([solid(16, 16, *GROUND), solid(16, 16, 0, 0, 250)]))
    cells = np.zeros((8, 40), int)
    cells[6:], cells[4:6, 20] = 1, 1
    things = tiled.object_layer(
        {"name": "spawn", "x": 24, "y": 80, "width": 16, "height": 16},
        {"name": "gate", "x": 600, "y": 96, "point": True},
        {"name": "crate", "gid": 2, "x": 100, "y": 96, "width": 16, "height": 16},
        {"name": "patrol", "x": 40, "y": 40, "polyline": tiled.points((0, 0), (30, 0))},
    )
    layers = tiled.tile_layer(cells), things
    tiled.write("level.tmx", tiled.tiled_map((40, 8), [tiled.tileset("tiles.png")], *layers))


def shot(script, **settings):
    return open_film(Path("level.tmx"), script, {"view": (160, 128), **settings}).shot()


def feet(script, **settings):
    return shot(script, **settings).timeline.actors[0].feet.tolist()


def seen(script, **settings):
    """For each frame, the hero's feet, his clip and the side of his nose, read from the pixels."""
    found = []
    for frame in film("level.tmx", script, view=(640, 128), **settings):
        rows, columns = np.nonzero(frame[..., 0] == BODY)
        nose = np.argwhere((frame == NOSE).all(axis=2))[0, 1]
        clip = CLIPS[frame[rows[0], columns[0], 2] // 10]
        found.append((columns.min() + 4, rows.max() + 1, clip, "<>"[int(nose > columns.min())]))
    return found


def test_an_actor_rests_runs_and_faces_the_way_that_it_goes():
    walks = "walk hero to 46,96 speed 3; walk hero to 43,96 speed 3; wait for hero; wait 1f"
    assert seen(HERO + walks) == [
        (40, 96, "idle", ">"),
        (43, 96, "run", ">"),
        (46, 96, "run", ">"),
        (43, 96, "run", "<"),
        (43, 96, "idle", "<"),
    ]


def test_art_that_faces_left_is_mirrored_to_go_right():
    script = HERO.replace("at 40", "facing left at 40") + "walk hero to 44,96 in 1f; wait 1f"
    assert seen(script)[-1] == (44, 96, "run", "<")


def test_a_leap_rises_and_falls_in_an_arc():
    frames = seen(HERO + "leap hero to 80,96 in 10f height 25; wait for hero")
    assert [y for _, y, *_ in frames] == [96, 87, 80, 75, 72, 71, 72, 75, 80, 87, 96]
    assert [clip for *_, clip, _ in frames][1:10] == ["jump"] * 5 + ["fall"] * 4


def test_a_pose_waits_for_its_turn_and_ends():
    frames = seen(HERO + "walk hero to 42,96 in 1f; pose hero CHEER for 2f; wait 4f")
    assert [clip for *_, clip, _ in frames] == ["idle", "run", "cheer", "cheer", "idle"]


def test_from_above_an_actor_shows_its_heading():
    clips = "clip hero walk_up 5; clip hero Walk-Down 6; "
    walks = "walk hero to 40,90 in 1f; walk hero to 40,96 in 1f; walk hero to 46,96 in 1f; wait 3f"
    assert [one[2] for one in seen(HERO + clips + walks)][1:] == ["walk_up", "walk_down", "run"]


def test_an_actor_with_only_a_run_does_not_run_on_the_spot():
    script = "actor hero hero.png grid 8x12 at 40,96; clip hero run 1-4 fps 50; "
    frames = seen(script + "walk hero to 46,96 in 3f; wait 6f")
    assert [one[2] for one in frames] == ["run", "run", "jump", "fall", "run", "run", "run"]


def test_actions_add_no_frames_and_begin_when_they_are_given():
    assert feet(HERO + "wait 2f; walk hero to 44,96 speed 2; wait 3f") == [
        [x, 96] for x in (40, 40, 40, 42, 44, 44)
    ]


def test_each_round_of_a_repeat_is_acted():
    script = "repeat 3; walk hero to 42,96 in 1f; walk hero to 40,96 in 1f; end; wait for hero"
    assert [x for x, _ in feet(HERO + script)] == [40, 42, 40, 42, 40, 42, 40]


def test_an_actor_stands_on_a_places_lower_edge_and_walks_along_a_route():
    script = "actor a hero.png grid 8x12 at spawn; walk a along patrol; wait for a"
    first, *_, last = feet(script)
    assert (first, last) == ([32, 96], [70, 40])


def test_a_tile_object_is_an_actor_as_it_stands():
    frames = film("level.tmx", "walk crate to 208,96 in 1f; wait 1f", view=(640, 128))
    assert [np.nonzero(one[90, :, 2] == 250)[0].min() for one in frames] == [100, 200]


def test_an_actor_takes_the_place_of_the_object_of_its_name():
    script = "actor crate hero.png grid 8x12; clip crate idle 0; wait 1f"
    assert seen(script)[0] == (108, 96, "idle", ">")
    assert not (film("level.tmx", script, view=(640, 128))[..., 2] == 250).any()


def test_an_actor_can_stand_behind_a_layer():
    def shown(more):
        script = f"actor a hero.png grid 8x12 at 40,100 {more}; wait 1f"
        return (film("level.tmx", script, view=(640, 128))[0, ..., 0] > 0).sum()

    assert (shown(""), shown("behind GROUND")) == (8 * 12, 8 * 8)


def test_a_loop_brings_an_actor_back_facing_forwards():
    frames = seen(HERO + "walk hero to 46,96 speed 2; wait for hero", loop=True)
    assert [(x, nose) for x, _, _, nose in frames][3:] == [(46, ">"), (44, "<"), (42, "<")]


def test_a_frame_depends_on_its_number_alone():
    script = SIDE + HERO + "walk hero to gate speed 9; track hero"
    frames = film("level.tmx", script, view=(160, 128))
    for number in (40, 7):
        run(f"frame level.tmx --view 160x128 --scale 1 -e '{script}' --time {number}f -o a.png")
        assert (load("a.png") == frames[number]).all()


@pytest.mark.parametrize("where", ["", "--whole", "--at 0,0"])
def test_a_still_shows_the_actors(where):
    script = SIDE + HERO + "walk hero to gate; track hero"
    run(f"frame level.tmx --view 160x128 --scale 1 -e '{script}' {where} -o a.png")
    assert (load("a.png")[..., 0] == BODY).sum() == 8 * 12 - 1


def test_with_gravity_an_actor_drops_to_the_ground_and_leaps_a_wall():
    script = SIDE + HERO.replace("40,96", "140,70") + "walk hero to gate; wait for hero"
    frames = seen(script)
    assert (frames[0][:2], frames[-1][:2]) == ((140, 96), (600, 96))
    assert all(y <= 64 for x, y, *_ in frames if 316 < x < 340)
    assert {"jump", "fall"} <= {clip for *_, clip, _ in frames}


def test_the_camera_looks_ahead_starts_gently_and_does_not_bob():
    leaps = "leap hero to 200,96; leap hero to 360,96; walk hero to gate; "
    timeline = shot(HERO + "start 0,30; " + leaps + "track hero", view=(160, 96)).timeline
    camera, hero = timeline.camera, timeline.actors[0].feet
    assert np.ptp(camera[60:, 1]) == 0 < np.ptp(hero[60:, 1])
    assert camera[150, 0] + 80 > hero[150, 0] + 10
    assert np.abs(np.diff(timeline.exact_camera, 2, axis=0)).max() <= 2
    assert ((hero > camera) & (hero - camera <= (160, 96))).all()


def test_an_object_on_a_move_is_centred_exactly_unless_smooth_is_asked_for():
    def lead(more):
        script = f"start crate; move crate along patrol in 1s; track crate {more}"
        timeline = shot(script, view=(40, 40)).timeline
        return timeline.camera[25, 0] + 20 - 63

    assert lead("") == 0 != lead("smooth")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (HERO + "pose hero cher", "there is no clip 'cher'. Did you mean 'cheer'?"),
        (HERO + "clip hero wave 5-9", "the art has 7 frames, counted from 0"),
        ("clip ghost run 0", "no 'actor' command brings in 'ghost'"),
        (HERO + "track hero", "'hero' has nothing left to do"),
        ("walk gate to 9,9", "Give it one first, as in: actor gate hero.aseprite"),
        ("actor a gone.png at 0,0", "gone.png"),
        (HERO + "set gravity on; walk hero to gate", "Name its layer with 'set solid': 'ground'"),
        (HERO + "set solid grund; walk hero to gate", "Did you mean 'ground'?"),
        (SIDE + HERO + "walk hero to 200,127", "the target is at 200,127, in a wall"),
        (SIDE + HERO + "set reach 1,1; walk hero to gate", "gets only to 316,96. It leaps 1 cell"),
        (SIDE + HERO + "leap hero to gate height 4", "this leap hits a wall at 317,"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(script, words):
    Path("path.scroll").write_text(script + "; wait 1s")
    assert words in " ".join(refusal("info level.tmx -p path.scroll").split())


def test_actors_files_are_never_edited():
    before = {file: file.read_bytes() for file in Path().iterdir() if file.is_file()}
    list(scrollrender.frames("level.tmx", HERO + "walk hero to 44,96; wait for hero"))
    assert {file: file.read_bytes() for file in before} == before


def test_actors_that_pass_through_a_collision_layer_get_a_notice(caplog):
    save("marks.png", solid(16, 16, 255, 0, 0, 128))
    tilesets = [tiled.sheet_tileset(), tiled.tileset("marks.png", firstgid=9, name="marks")]
    cells = np.eye(8, 40, dtype=int)
    layers = tiled.tile_layer(cells), tiled.tile_layer(9 * cells, name="Collisions")
    tiled.write("level.tmx", tiled.tiled_map((40, 8), tilesets, *layers))
    shot(HERO + "walk hero to 90,96; wait for hero")
    assert "nothing is solid, so actors pass through walls" in caplog.text
