"""How one layer sits in its level: its style, its scale and what cuts it off."""

from typing import NamedTuple

from scrollrender.levels.model import Parallax, Style, Tint
from scrollrender.levels.nodes import Node
from scrollrender.pixels.geometry import Rect


class LayerAppearance(NamedTuple):
    style: Style  # Its offset is not yet scaled.
    scale: float  # The scale that the layer's parallax gives it.
    mask: Rect | None  # The level's area, if tiles beyond it could come into sight.
    label: str  # How notices name the layer.


def read_appearance(
    layer: Node, definition: Node, bounds: Rect, world_member: str | None
) -> LayerAppearance:
    """Read how a layer is drawn. `world_member` is the level's name, if it is in a world."""
    p_x, p_y = (definition.number(f"parallaxFactor{axis}", 0) for axis in "XY")
    if max(abs(p_x), abs(p_y)) > 1:
        raise definition.error("a parallax factor must be between -1 and 1")
    scaling = definition.flag("parallaxScaling", True)
    offset_x, offset_y = (
        layer.number(
            f"__pxTotalOffset{axis}",
            layer.number(f"pxOffset{axis}", 0) + definition.number(f"pxOffset{axis}", 0),
        )
        for axis in "XY"
    )
    style = Style(
        name=layer.text("__identifier", ""),
        visible=layer.flag("visible", True),
        offset=(offset_x, offset_y),
        tint=Tint(opacity=layer.fraction("__opacity", definition.fraction("displayOpacity"))),
        parallax=Parallax.of((1 - p_x, 1 - p_y), (0, 0) if scaling else bounds.centre),
    )
    label = f"layer {style.name!r}"
    if world_member is not None:
        return LayerAppearance(style, 1.0, bounds, f"{label} of level {world_member!r}")
    scale = max(0.01, 1 - p_x) if scaling else 1.0
    return LayerAppearance(style, scale, bounds if p_x or p_y else None, label)
