"""The names by which a user can ask for a layer, and the places that are most worth naming."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scrollrender.levels.model import Style

MOST_ALIKE = 2  # Further places with one name, apart from its number, are listed last.


def own_names(style: "Style") -> tuple[str, ...]:
    """Return the layer's name, and its path through its groups."""
    return style.name, *("/".join((*groups, style.name)) for groups in _lineages(style) if groups)


def path_in_level(style: "Style") -> tuple[str, ...]:
    """Return the names of the layer's groups, and its own. In a world, its level is left out."""
    return *_lineages(style)[-1], style.name


def group_names(style: "Style") -> tuple[str, ...]:
    """Return the name and the path of each group around the layer."""
    paths = (path for groups in _lineages(style) for path in accumulate(groups, "{}/{}".format))
    return tuple(dict.fromkeys((*style.groups, *paths)))


def names_of(style: "Style") -> tuple[str, ...]:
    """Return every name that stands for the layer, alone or with others."""
    return *own_names(style), *group_names(style)


def folded(names: Iterable[str]) -> set[str]:
    """Return the names in the form in which they are compared."""
    return {name.casefold() for name in names}


def _lineages(style: "Style") -> list[tuple[str, ...]]:
    """In a world, a path may start with the name of its level, or below it."""
    return [style.groups] if style.member is None else [style.groups, style.groups[1:]]


def unnumbered(name: str) -> str:
    """Return the name without the number that an editor gives to a copy."""
    return re.sub(r"(?<=[^\d@])@?\d+$", "", name)


def telling_order(places: Sequence[tuple[str, Sequence[str]]]) -> list[int]:
    """Order places, given as names and aliases, so that parts and many copies come last."""
    uses: Counter[str] = Counter()
    ranks = []
    for name, aliases in places:
        uses[unnumbered(name)] += 1
        depth = max((alias.count("/") for alias in aliases), default=0)
        ranks.append((uses[unnumbered(name)] > MOST_ALIKE, depth))
    return sorted(range(len(places)), key=ranks.__getitem__)
