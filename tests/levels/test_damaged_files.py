"""Every damaged file either renders or raises the product's own error."""

import pytest

from support.damage import play, renders_or_refuses, write_corpus

FILES = "map.tmx map.tmj hex.tmj thing.tx all.world game.ldtk path.scroll map.raw town.aseprite"
SCENES = "level.tscn prop.tscn set.tres project.godot old.tscn"
SHEETS = "blocks.raw blocks.iff blocks.bm blocks.plt blocks.png blocks.ase blocks.svg"


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", f"{FILES} {SCENES} {SHEETS}".split())
def test_damage(name):
    job = write_corpus()[name]
    assert play(*job)
    seeds = range(40 if name in SCENES.split() else 200)
    assert {renders_or_refuses(name, job, seed) for seed in seeds} == {True, False}
