"""The scripts that come with the samples and the starter."""

import numpy as np
import pytest

import scrollrender
from scrollrender.cli.new import STARTER
from scrollrender.film.opening import open_film

from support.pictures import DUSK, LAGOON, SAMPLES

GOALS = {DUSK: (1760, 208), LAGOON: (376, 258), STARTER / "level.tmx": (790, 192)}


@pytest.mark.parametrize("fps", [10, 60])
@pytest.mark.parametrize("level", GOALS, ids=lambda level: level.stem)
def test_the_hero_arrives_at_any_frame_rate(level, fps):
    (shot,) = open_film(level, None, {"fps": fps}).shots
    (hero,) = shot.timeline.actors
    assert tuple(hero.feet[-1]) == GOALS[level]


@pytest.mark.parametrize("file", [*GOALS, SAMPLES / "trailer.scroll"], ids=lambda file: file.stem)
def test_the_first_frame_is_a_picture(file):
    assert np.mean(next(scrollrender.frames(file, size="320x180"))) > 50
