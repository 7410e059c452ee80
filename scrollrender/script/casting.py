"""Giving roles to a script's actors: to those that it brings in, and to the level's own."""

from collections.abc import Mapping, Sequence

from scrollrender.levels.costume import Clip
from scrollrender.levels.model import Layer, LevelObject, ObjectLayer, Place, Sprite
from scrollrender.levels.names import folded, names_of
from scrollrender.messages.wording import suggest
from scrollrender.pixels.geometry import Point
from scrollrender.script.cast import Role
from scrollrender.script.director import Director
from scrollrender.script.tokens import Mistake, Token
from scrollrender.shot.actors import Figure, Slot
from scrollrender.shot.figures import object_figure, outfit_figure


def cast_in(
    director: Director, name: Token, figure: Figure, feet: Point, behind: Token | None
) -> Role:
    """Add the role of an actor that the script dresses. It replaces any object of its name."""
    place = director.places[name]
    if place in director.cast.roles:
        raise Mistake(name, f"{name.text!r} is an actor already. Put 'actor' first, and only once.")
    own = _object_in(director.layers, place.level_object)
    if behind:
        slot = Slot(_layer_number(director.layers, behind), own)
    elif own:
        slot = _in_own_layer(director.layers, own)
    else:
        slot = Slot(_usual_layer(director))
    director.cast.roles[place] = Role(place, figure, _with_attached(slot, director, place), feet)
    return director.cast.roles[place]


def role_of(director: Director, name: Token) -> Role:
    """Return the role of this name. An object of the level gets one when it is first directed."""
    place = director.places[name]
    if place not in director.cast.roles:
        own = _object_in(director.layers, place.level_object)
        if not own or not isinstance(place.level_object, Sprite):
            raise Mistake(
                name,
                f"{name.text!r} has no picture that is shown, so it cannot act. "
                f"Give it one first, as in: actor {_as_typed(name)} hero.aseprite",
            )
        if place.outfit:
            figure, (x, y) = outfit_figure(place.outfit())
        else:
            figure, (x, y) = object_figure(place.level_object)
        dx, dy = director.layers[own[0]].style.offset
        slot = _with_attached(_in_own_layer(director.layers, own), director, place)
        role = Role(place, figure, slot, (x + dx, y + dy))
        director.cast.take_over(role, director.count)
    return director.cast.roles[place]


def clip_number(clips: Mapping[str, Clip], name: Token) -> int:
    names = list(clips)
    for fold in (str, str.casefold):
        if fold(name.text) in (folded := list(map(fold, names))):
            return folded.index(fold(name.text))
    remedy = f"{suggest(name.text, names)} The 'clip' command names more."
    raise Mistake(name, f"there is no clip {name.text[:40]!r}. {remedy}")


def _in_own_layer(layers: Sequence[Layer], own: tuple[int, int]) -> Slot:
    return Slot(own[0], own, stays_in_layer=True, offset=layers[own[0]].style.offset)


def _with_attached(slot: Slot, director: Director, place: Place) -> Slot:
    found = (_object_in(director.layers, one) for one in place.attached)
    return slot._replace(attached=tuple(filter(None, found)))


def _as_typed(name: Token) -> str:
    return f'"{name.text}"' if name.quoted else name.text


def _object_in(layers: Sequence[Layer], wanted: LevelObject | None) -> tuple[int, int] | None:
    """Return the number of the shown layer that has the object, and the object's there."""
    for number, layer in enumerate(layers):
        if isinstance(layer, ObjectLayer) and wanted in layer.objects:
            return number, layer.objects.index(wanted)
    return None


def _layer_number(layers: Sequence[Layer], name: Token) -> int:
    for number, layer in enumerate(layers):
        if name.text.casefold() in folded(names_of(layer.style)):
            return number
    near = suggest(name.text, (layer.style.name for layer in layers))
    raise Mistake(name, f"no layer {name.text[:40]!r} is shown. {near}")


def _usual_layer(director: Director) -> int:
    """An actor stands in front of the solid layers that are shown, and else in front of all."""
    solid = {(one.style.name, one.style.groups) for one in director.cast.solid_layers}
    numbers = [
        n for n, one in enumerate(director.layers) if (one.style.name, one.style.groups) in solid
    ]
    return numbers[-1] + 1 if numbers else len(director.layers)
