"""The rows of the info command's table of layers."""

from collections.abc import Iterable, Sequence
from typing import Any

from scrollrender.levels.names import unnumbered

MOST_OBJECT_ROWS = 24
HEADINGS = ("Layer", "Kind", "Parallax", "Opacity", "Colours")

LayerFacts = dict[str, Any]


def layer_rows(layers: Sequence[LayerFacts]) -> tuple[list[tuple[object, ...]], int]:
    """Return the rows, and how many layers they leave out. Many object layers share rows."""
    objects = [one for one in layers if one["kind"] == "objects"]
    families = _families(objects)
    firsts = {id(family[0]): (label, family) for label, family in families[:MOST_OBJECT_ROWS]}
    rows = []
    for layer in layers:
        if layer["kind"] != "objects":
            rows.append(_row("/".join(_path(layer)), [layer]))
        elif id(layer) in firsts:
            rows.append(_row(*firsts[id(layer)]))
    return rows, sum(len(family) for _, family in families[MOST_OBJECT_ROWS:])


def _path(layer: LayerFacts) -> list[str]:
    return [*layer["groups"], layer["name"]]


def _families(layers: Sequence[LayerFacts]) -> list[tuple[str, list[LayerFacts]]]:
    """Join numbered copies, and then ever larger groups, until the rows are few."""
    if len(layers) <= MOST_OBJECT_ROWS:
        return [("/".join(_path(one)), [one]) for one in layers]
    for depth in range(max(len(_path(one)) for one in layers), 0, -1):
        families: dict[tuple[str, ...], list[LayerFacts]] = {}
        for layer in layers:
            families.setdefault(tuple(map(unnumbered, _path(layer)[:depth])), []).append(layer)
        if len(families) <= MOST_OBJECT_ROWS:
            break
    return [(_label(stems, family), family) for stems, family in families.items()]


def _label(stems: Sequence[str], family: Sequence[LayerFacts]) -> str:
    if len(family) == 1:
        return "/".join(_path(family[0]))
    steps = zip(stems, zip(*map(_path, family), strict=False), strict=False)
    path = "/".join(names[0] if len(set(names)) == 1 else f"{stem}*" for stem, names in steps)
    return f"{path} ({len(family):,} layers)"


def _row(label: str, family: Sequence[LayerFacts]) -> tuple[object, ...]:
    return (
        label,
        _shared(map(_kind, family), "objects"),
        _shared("{:g},{:g}".format(*one["parallax"]) for one in family),
        _shared(f"{one['opacity']:g}" for one in family),
        _shared(one["colours"] for one in family),
    )


def _shared(values: Iterable[object], otherwise: str = "various") -> object:
    first, *others = set(values)
    return otherwise if others else first


def _kind(layer: LayerFacts) -> str:
    kind = f"{layer['kind']}, data" if layer["data"] else str(layer["kind"])
    if layer["shown"]:
        return kind
    return f"{kind}, left out" if layer["data"] else f"{kind}, hidden"
