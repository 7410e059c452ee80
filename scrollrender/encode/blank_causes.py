"""Measuring how much art there is, and saying why a picture may have none."""

from collections.abc import Iterable, Sequence

import numpy as np

from scrollrender.film.data_layers import data_layers
from scrollrender.film.layers import without_parallax
from scrollrender.levels.model import Layer, ObjectLayer, Parallax, TileLayer
from scrollrender.levels.names import folded, names_of
from scrollrender.messages.wording import MOST_LISTED
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import channels
from scrollrender.shot.model import Shot
from scrollrender.stills.coverage import drawn_windows

SKY_STEP = 24  # From one line to the next, a channel of a plain sky changes by no more than this.
STRIP_PIXELS = 1 << 18
MOST_TILES_COUNTED = 100_000
MOSTLY = 8  # The art that is left out must be this many times what is shown.


def has_detail(frame: Frame, share: float) -> bool:
    """Say whether more than this share of the pixels lie at an edge. A gradient has none."""
    rows, columns = frame.pixels.shape
    step, edges = max(STRIP_PIXELS // columns, 1), 0
    for top in range(0, rows, step):
        strip = Frame(np.ascontiguousarray(frame.pixels[top : top + step + 1]), frame.palette)
        colours = strip.colours()
        across = np.count_nonzero(colours[:step, 1:] != colours[:step, :-1])
        # Where lines differ only from one another, any one column shows it.
        first = channels(np.ascontiguousarray(colours[:, 0])).astype(int)
        down = np.count_nonzero(abs(np.diff(first, axis=0)).max(axis=1) > SKY_STEP)
        edges += int(across) + int(down) * columns
        if edges > share * rows * columns:
            return True
    return False


def has_art(layers: Iterable[Layer]) -> bool:
    """Say whether any of the layers holds more than a background colour."""
    return any(
        layer.objects if isinstance(layer, ObjectLayer) else layer.tiles
        for layer in layers
        if layer.kind != "background"
    )


def is_mostly_left_out(shot: Shot) -> bool:
    """Say whether the layers that are not shown hold far more art than those that are."""
    left_out = _left_out(shot)
    return bool(left_out) and _art_area(left_out) > MOSTLY * _art_area(shot.layers)


def hidden_terrain(shot: Shot) -> str | None:
    """Name the hidden tile layers, if they hold more of the terrain than the shown ones."""
    data = {one.layer for one in data_layers(shot.level)}
    hidden = [one for one in _left_out(shot) if not one.style.visible and one not in data]
    hidden, shown = (
        [one for one in layers if one.kind == "tiles" and one.style.parallax == Parallax()]
        for layers in (hidden, shot.layers)
    )
    return _names(hidden) if hidden and _art_area(hidden) > _art_area(shown) else None


def _left_out(shot: Shot) -> list[Layer]:
    shown = {(one.style.name, one.style.groups) for one in shot.layers if one.style.tint.opacity}
    return [
        one
        for one in shot.level.layers
        if (one.style.name, one.style.groups) not in shown and has_art([one])
    ]


def _art_area(layers: Iterable[Layer]) -> int:
    """Return roughly how many pixels the layers' art covers, without plain fills and skies."""
    area = 0
    for layer in layers:
        sizes = [picture.width * picture.height for picture in layer.pictures()]
        if not isinstance(layer, TileLayer):
            area += sum(sizes)
        elif layer.kind == "image":
            is_art = any(has_detail(Frame(one.colours()), 0) for one in layer.pictures())
            area += max(sizes) if is_art else 0
        elif has_art([layer]):
            count = len(layer.arrangement.landmarks(MOST_TILES_COUNTED).tile)
            area += max(count, 1) * sum(sizes) // len(sizes)
    return area


def blank_cause(shot: Shot) -> str:
    """Return the likely causes of a blank picture, with their remedies."""
    level = shot.level
    causes = _left_out_causes(shot)
    art = [one for one in without_parallax(shot.layers) if has_art([one])]
    if outside := [one for one in art if not drawn_windows(one, level.bounds, max(level.size))]:
        causes.append(
            f"Art lies outside the map's rectangle, in {_names(outside)}. "
            "Take it in with --bounds art."
        )
    has_markers = any(isinstance(one, ObjectLayer) and one.markers for one in level.layers)
    if has_markers and not has_art(level.layers):
        causes.append("The level has only markers, such as shapes and points. Add --markers.")
    if causes:
        return " ".join(causes)
    if art:
        return (
            "Only plain colour is in view: the level is empty there. "
            "See all of it with 'frame --whole'."
        )
    return "The level is empty: no layer has tiles, images or objects with art."


def _left_out_causes(shot: Shot) -> list[str]:
    settings = shot.settings
    hide, show = (
        {one.casefold() for one in names} for names in (settings.hide_layer, settings.show_layer)
    )
    by_cause: dict[str, list[Layer]] = {}
    for layer in _left_out(shot):
        style = layer.style
        names = folded(names_of(style))
        if names & hide:
            cause = "--hide-layer leaves out {}. Hide less."
        elif not style.visible:
            cause = "The level has hidden layers: {}. Name the layers to draw with --show-layer."
        elif not style.tint.opacity:
            cause = "The opacity is 0 in {}. Raise it in the editor."
        elif show and not names & show:
            cause = "--show-layer leaves out {}. Name those too."
        else:
            cause = "Data layers are left out: {}. Keep them with --data-layers."
        by_cause.setdefault(cause, []).append(layer)
    return [cause.format(_names(layers)) for cause, layers in by_cause.items()]


def _names(layers: Sequence[Layer]) -> str:
    names = list(dict.fromkeys(repr(one.style.name) for one in layers))
    more = " and more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more
