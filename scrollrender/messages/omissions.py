"""Notices of things that a layer leaves undrawn. Those that are alike are given as one."""

from collections.abc import Iterable
from typing import NamedTuple

from scrollrender.messages.wording import counted

MOST_NAMED = 4


class Omission(NamedTuple):
    place: str  # The file, and the layer's place in it.
    layer: str
    label: str  # How the notice names the layer, if it is the only one.
    number: int
    noun: str
    remedy: str


LayerNotice = str | Omission


def merged(notices: Iterable[LayerNotice], file: object) -> list[str]:
    """Return each notice's text once. Omissions of one kind are summed under the level's `file`."""
    texts = []
    kinds: dict[tuple[str, str], list[Omission]] = {}
    for one in notices:
        if isinstance(one, Omission):
            kinds.setdefault((one.noun, one.remedy), []).append(one)
        else:
            texts.append(one)
    return [*dict.fromkeys(texts), *(_summed(alike, file) for alike in kinds.values())]


def _summed(alike: list[Omission], file: object) -> str:
    first = alike[0]
    place, label = first.place, first.label
    if len(alike) > 1:
        names = list(dict.fromkeys(repr(one.layer) for one in alike))
        if len(names) > MOST_NAMED:
            names[MOST_NAMED:] = ["..."]
        place, label = str(file), f"{counted(len(alike), 'layer')} ({', '.join(names)})"
    total = counted(sum(one.number for one in alike), first.noun)
    return f"{place}: {total} in {label} not drawn. {first.remedy}"
