"""Frames that are drawn ahead, or not drawn again, are those of a fresh renderer."""

import threading
from pathlib import Path

import numpy as np
import pytest

from scrollrender.film.opening import open_film
from scrollrender.rendering import drawing_ahead
from scrollrender.rendering.baked_shot import bake_shot
from scrollrender.rendering.drawing_ahead import ShotPlayer
from scrollrender.rendering.renderer import ShotRenderer

from support.pictures import DUSK
from support.tiled import plain_level

SCRIPTS = [
    "start hero; wait 4f; move hero along route speed 5; wait 3f; jump castle; left 9; fade out 3f",
    "set fps 9; start waterfall; wait 3f; zoom 0.7 in 4f; wait 2f; tint red in 2f; right 1 in 4f",
    "set background transparent; set hide-layer sky; wait 2f; fade out 3f to white",
]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("script", SCRIPTS)
def test_played_frames_are_those_of_a_fresh_renderer(script, threads, monkeypatch):
    monkeypatch.setattr(drawing_ahead, "SLOW_S", -1)
    baked = bake_shot(open_film(DUSK, script, {"view": "64x48"}).shot())
    forwards = list(range(len(baked.shot.timeline)))
    expected = [ShotRenderer(baked).darkened(number).enlarged().colours() for number in forwards]
    player, numbers = ShotPlayer(baked, threads), [*forwards, *forwards[::-1], 4, 5, 1, 2, 3]
    for number, frame in zip(numbers, [player.darkened(one) for one in numbers], strict=True):
        assert np.array_equal(frame.enlarged().colours(), expected[number]), number


def test_each_look_is_drawn_once_and_slow_ones_in_other_threads(monkeypatch):
    plain_level()
    baked = bake_shot(open_film(Path("level.tmx"), "wait 5f; right 8; wait 5f", {}).shot())
    drawn, darkened = [], ShotRenderer.darkened

    def noting(renderer, number):
        drawn.append((number, threading.current_thread() is threading.main_thread()))
        return darkened(renderer, number)

    monkeypatch.setattr(ShotRenderer, "darkened", noting)
    monkeypatch.setattr(drawing_ahead, "SLOW_S", -1)
    player = ShotPlayer(baked, 2)
    frames = [player.darkened(number) for number in range(15)]
    assert sorted(drawn) == [(0, True), *((number, False) for number in range(6, 10))]
    assert frames[9] is frames[14]
