"""What an export leaves out, as it holds tile and image layers only."""

from collections.abc import Sequence
from dataclasses import replace

from scrollrender.bake.groups import Stacked
from scrollrender.levels.model import Light, ObjectLayer
from scrollrender.messages.wording import counted
from scrollrender.shot.model import Shot


def without_objects(shot: Shot) -> Shot:
    """Return the shot with its tile and image layers only, so that nothing else is baked."""
    return replace(shot, layers=[one for one in shot.layers if not isinstance(one, ObjectLayer)])


def without_drift(shot: Shot) -> Shot:
    """Return the shot with no layer scrolling by itself, which would cost it a playfield."""
    layers = [
        replace(one, style=one.style._replace(parallax=one.style.parallax._replace(drift=(0, 0))))
        for one in shot.layers
    ]
    return replace(shot, layers=layers)


def omissions(stack: Sequence[Stacked], titles: int) -> list[str]:
    """List what an export leaves out, such as ["2 objects", "1 title"]."""
    objects = [
        level_object
        for one in stack
        if isinstance(one, ObjectLayer)
        for level_object in one.objects
    ]
    lights = sum(isinstance(level_object, Light) for level_object in objects)
    counts = {"object": len(objects) - lights, "light": lights, "title": titles}
    return [counted(count, noun) for noun, count in counts.items() if count]
