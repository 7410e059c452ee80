"""ProRes and transparent WebM, decoded again and laid over colours."""

from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, render

from support.pictures import DUSK, ffmpeg, film, largest_error, save
from support.tiled import tile_layer, tiled_map, tileset, write

BACKGROUNDS = {"#ffffff": (255, 255, 255), "#0040c0": (0, 64, 192)}


@pytest.fixture
def shapes():
    """Write a level of an orange triangle and a translucent orange square, with gaps between."""
    sheet = np.zeros((16, 32, 4), np.uint8)
    sheet[:, :16][np.tri(16, dtype=bool)] = 255, 160, 0, 255
    sheet[3:12, 19:28] = 255, 160, 0, 120
    save("tiles.png", sheet)
    cells = [[1, 0, 2, 1, 0], [0, 2, 1, 0, 1], [1, 0, 0, 2, 0]]
    write("level.tmx", tiled_map((5, 3), [tileset("tiles.png")], tile_layer(cells)))


def decode_rgba(file, width, height):
    decoder = ["-c:v", "libvpx-vp9"] if file.endswith(".webm") else []  # The default drops alpha.
    exact = "-sws_flags", "accurate_rnd+full_chroma_int+neighbor"
    raw = ffmpeg(*decoder, "-i", file, *exact, "-f", "rawvideo", "-pix_fmt", "rgba", "-").stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 4)


@pytest.mark.usefixtures("shapes")
@pytest.mark.parametrize(
    ("file", "quality", "most"),
    [("a.mov", "good", 4), ("a.webm", "good", 12), ("a.webm", "lossless", 12)],
)
@pytest.mark.parametrize(
    ("script", "view", "scale"),
    [("right 5", (48, 32), 2), ("right 5", (47, 31), 1), ("zoom 1.7 in 4f", (48, 32), 2)],
)
def test_over_a_colour_it_shows_that_background_with_no_fringe(
    file, quality, most, script, view, scale
):
    settings = {"view": view, "scale": scale}
    render("level.tmx", file, script, background="transparent", quality=quality, **settings)
    width, height = (side * scale for side in view)
    clear = decode_rgba(file, width + width % 2, height + height % 2)[:, :height, :width]
    alpha = clear[..., 3:] / 255
    for name, colour in BACKGROUNDS.items():
        wanted = film("level.tmx", script, background=name, **settings)
        laid = (clear[..., :3] * alpha + np.multiply(colour, 1 - alpha)).round()
        assert largest_error(laid, wanted) <= most


@pytest.mark.usefixtures("shapes")
@pytest.mark.parametrize(("background", "profile"), [("transparent", "4444"), ("red", "HQ")])
def test_alpha_picks_the_prores_profile(background, profile):
    render("level.tmx", "a.mov", "right 2", view="48x32", scale=2, background=background)
    description = ffmpeg("-i", "a.mov").stderr.decode()
    assert f"prores ({profile})" in description
    assert "bt709, progressive" in description


def test_opaque_prores_keeps_the_colours():
    settings = {"view": "96x64", "scale": 4}
    render(DUSK, "a.mov", "right 4", **settings)
    error = decode_rgba("a.mov", 384, 256)[..., :3].astype(float) - film(
        DUSK, "right 4", **settings
    )
    assert 10 * np.log10(255**2 / np.mean(error**2)) >= 45


def test_prores_over_the_size_limit_is_refused():
    with pytest.raises(ScrollRenderError, match=r"cannot fit in 1.* write \.mp4 or \.webm"):
        render(DUSK, "a.mov", "right 4", view="96x64", scale=2, max_size="1kB")
    assert not Path("a.mov").exists()
