"""What the preview's session tells the page about the film."""

import wave
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from scrollrender.output import music
from scrollrender.preview.listening import sound_wav

from support.pictures import load, noise, save
from support.preview import session_of, write_tone
from support.tiled import plain_level


def showing(text):
    plain_level()
    return session_of(text, view="40x30")


@pytest.mark.parametrize(("zoom", "box"), [(2, (60, 42.5, 20, 15)), (0.5, (30, 20, 80, 60))])
def test_the_view_box_shrinks_as_the_camera_zooms_in(zoom, box):
    session = showing(f"start centre 70,50; zoom {zoom} in 1f; wait 1f")
    assert session.frame(0, 40).view == (50, 35, 40, 30)
    assert session.frame(2, 40).view == box


def test_only_saved_art_makes_the_page_fetch_the_map_again():
    session = showing("wait 1f")
    before = session.state["art_version"]
    assert session.show("wait 2f")["art_version"] == before
    session.reload()
    assert session.state["art_version"] != before


def test_every_kind_of_command_has_a_block_where_it_takes_effect():
    write_tone("beep.wav", 0.1)
    save("man.png", noise(8, 8))
    lines = [
        "set music beep.wav; actor man man.png at 20,40",
        "tint #808080 in 4f; title 'a; b' for 6f # Hm.",
        "sound beep.wav; image man.png always",
        "walk man to 60,40 in 8f; pose man idle for 99f; right 20 in 10f",
    ]
    rows = showing("\n".join(lines).replace("pose man idle", "clip man c 0; pose man c")).state
    spans = {
        row: [
            (one["label"], one["line"], one["first"], one["frames"])
            for one in blocks
            if one["frames"]
        ]
        for row, blocks in rows["film"]["rows"].items()
    }
    assert spans == {
        "camera": [("tint #808080 in 4f", 2, 1, 4), ("right 20 in 10f", 4, 5, 10)],
        "actors": [("walk man to 60,40 in 8f", 4, 5, 8), ("pose man c for 99f", 4, 13, 2)],
        "overlays": [("image man.png always", 3, 0, 15), ("title 'a; b' for 6f", 2, 5, 6)],
        "sounds": [("music beep.wav", None, 0, 15), ("sound beep.wav", 3, 5, 5)],
    }


def test_an_actor_has_a_way_and_stops():
    save("man.png", noise(8, 8))
    session = showing("actor man man.png at 20,40\nwalk man to 60,80 in 4f\nwait 9f")
    (shot,) = session.state["film"]["shots"]
    assert shot["actors"] == ["man"]
    assert (shot["ways"][0][2], shot["ways"][0][-1]) == ([40, 60], [60, 80])
    stops = [(one["line"], one["actor"], one["frame"], one["x"], one["y"]) for one in shot["stops"]]
    assert stops == [(1, "man", 0, 20, 40), (2, "man", 4, 60, 80)]
    assert session.frame(2, 40).feet == [[40, 60]]


@pytest.mark.parametrize("line", ["set music bep.wav", "sound bep.wav", "sound level.tmx"])
def test_a_wrong_sound_is_a_mistake_at_its_line(line):
    session = showing("wait 1f")
    (mistake,) = session.show(f"wait 1f\n{line}\nwait 1f")["mistakes"]
    assert (mistake["line"], mistake["column"]) == (2, line.rindex(" ") + 2)
    assert Path(line.split()[-1]) in session.files  # Its arrival mends the mistake.


def test_the_sound_is_mixed_in_its_place_and_checked_only_once(monkeypatch):
    write_tone("beep.wav", 0.1)
    session = showing("wait 9f; sound beep.wav; wait 10f")
    with wave.open(BytesIO(sound_wav(session.film))) as sound:
        left = np.frombuffer(sound.readframes(10**6), "<i2")[::2]
    assert (len(left), *np.flatnonzero(left)[[0, -1]]) == (19200, 9600, 14399)
    name = session.state["film"]["sound"]
    monkeypatch.setattr(music, "run_ffmpeg", None)
    assert session.show("right 18; sound beep.wav; wait 10f")["film"]["sound"] == name
    assert session.show("wait 8f; sound beep.wav; wait 11f")["film"]["sound"] != name
    state = session.show("sound beep.wav; wait 601s")
    assert (state["film"]["sound"], "to hear it" in state["notices"][0]) == (None, True)


def test_a_film_that_fades_in_opens_where_it_can_be_seen():
    session = showing("fade in 10f; wait 5f")
    assert session.state["film"]["opening"] == 10
    assert [session.frame(number, 40).is_faded for number in (0, 10)] == [True, False]


def test_the_map_of_a_transparent_film_is_clear_where_the_level_is_empty():
    plain_level("level.tmx", (4, 4), 0)
    save("tiles.png", noise(128, 16, holes=0.5))
    session = session_of("set background transparent; wait 1f")
    assert set(load(BytesIO(session.map_png(0)), "RGBA")[..., 3].flat) == {0, 255}
