from pathlib import Path

from scrollrender.levels.model import Place
from scrollrender.messages.notices import collected_notices
from scrollrender.script.names import resolve_names
from scrollrender.script.parser import parse_script


def test_a_shared_name_means_the_first_place_and_gets_one_notice():
    doors = [Place("door", (x, 0), ((x, 0),)) for x in (10, 20)]
    script = parse_script("jump door; to door", "path.scroll", Path())
    with collected_notices() as notices:
        found, mistakes = resolve_names(script, doors)
    assert [place.centre for place in found.values()] == [(10, 0), (10, 0)]
    assert not mistakes
    assert len(notices) == 1
    assert "2 objects are called 'door'" in notices[0]
