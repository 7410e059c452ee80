"""The script's commands. A class with `@command` is all that one needs."""

from scrollrender.script.commands import camera, light, objects, overlays, repeat, showcase
from scrollrender.script.grammar import GRAMMAR

__all__ = ["GRAMMAR", "camera", "light", "objects", "overlays", "repeat", "showcase"]
