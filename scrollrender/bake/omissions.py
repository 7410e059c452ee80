"""What an export leaves out, as it holds tile and image layers only."""

from collections.abc import Sequence

from scrollrender.bake.groups import Stacked
from scrollrender.levels.model import Light, ObjectLayer
from scrollrender.messages.wording import counted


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
