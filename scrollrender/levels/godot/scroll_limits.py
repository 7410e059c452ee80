"""Whether the limits of a parallax layer would stop it somewhere in the level."""

from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.stances import ONES
from scrollrender.pixels.geometry import Rect, Size

FAR = 1e7  # The usual limits of a Parallax2D lie this far out.


def meets_scroll_limit(item: Item, bounds: Rect, seen: Size, viewport: Size) -> bool:
    """`seen` is how much of the world the viewport shows."""
    for axis in (0, 1):
        first = bounds.corner[axis]
        last = first + max((bounds.width, bounds.height)[axis] - seen[axis], 0)
        if _meets_along(axis, item, (first, last), viewport[axis] / seen[axis], viewport[axis]):
            return True
    return False


def _meets_along(axis: int, item: Item, ends: tuple[float, float], zoom: float, view: int) -> bool:
    """`ends` are the first and the last place of the view's top left corner."""
    node, background = item.node, item.stance.canvas.node
    if node.kind == "Parallax2D":
        begin = node.point("limit_begin", (-FAR, -FAR))[axis]
        end = node.point("limit_end", (FAR, FAR))[axis]
        is_limited = begin <= end - view and node.point("scroll_scale", ONES)[axis] != 0
    elif node.kind == "ParallaxLayer" and background:
        begin = background.point("scroll_limit_begin")[axis]
        end = background.point("scroll_limit_end")[axis]
        is_limited = begin < end and node.point("motion_scale", ONES)[axis] != 0
        # These limits hold the background's own offset, which is in the screen's pixels.
        scale = zoom * background.point("scroll_base_scale", ONES)[axis]
        offset = background.point("scroll_base_offset")[axis]
        ends = ends[0] * scale - offset, ends[1] * scale - offset
    else:
        return False
    return is_limited and (min(ends) < begin or max(ends) + view > end)
