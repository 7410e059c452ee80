"""What the preview's session tells the page about the film."""

from pathlib import Path

import pytest

from scrollrender.preview.job import preview_job
from scrollrender.preview.session import Session

from support.tiled import plain_level


def showing(text):
    plain_level()
    session = Session(preview_job(Path("level.tmx"), None, {"view": "40x30"}), text)
    assert session.show(text)["error"] is None
    return session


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
