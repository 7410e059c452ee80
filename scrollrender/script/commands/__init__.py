"""The script's commands. To add one, write a Command class and mark it with `@command`."""

from scrollrender.script.commands import (
    acting,
    actors,
    camera,
    effects,
    light,
    objects,
    overlays,
    repeat,
    showcase,
)
from scrollrender.script.grammar import GRAMMAR

__all__ = [
    "GRAMMAR",
    "acting",
    "actors",
    "camera",
    "effects",
    "light",
    "objects",
    "overlays",
    "repeat",
    "showcase",
]
