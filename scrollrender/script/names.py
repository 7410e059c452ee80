"""Finding the places that a script names."""

from collections import defaultdict

from scrollrender.levels.model import Place
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import suggest
from scrollrender.script.command import PLACE, ROUTE
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Mistake, Token, quote_advice


def resolve_names(script: Script, places: list[Place]) -> tuple[dict[Token, Place], list[Mistake]]:
    """Return the place for each name in the script, and a mistake for each unknown name.

    An exact match wins, then one in any letter case, then a class or an id.
    """
    by_spelling: dict[tuple[int, str], list[Place]] = defaultdict(list)
    for place in places:
        by_spelling[0, place.name].append(place)
        by_spelling[1, place.name.casefold()].append(place)
        for alias in filter(None, place.aliases):
            by_spelling[2, alias.casefold()].append(place)

    found = {}
    mistakes = []
    shared = set()
    for token, role in (
        use for command in script.commands for part in command.parts() for use in part.names()
    ):
        name = token.text
        tiers = [
            by_spelling.get(key, []) for key in enumerate((name, name.casefold(), name.casefold()))
        ]
        fitting = [[place for place in tier if _can_be(place, role)] for tier in tiers]
        if matches := next(filter(None, fitting), None):
            found[token] = matches[0]
            if len(matches) > 1 and name not in shared:
                shared.add(name)
                problem = f"{len(matches)} objects are called {name!r}; using the first."
                notice(script.remark(token, f"{problem} The info command lists their ids."))
        else:
            problem = (
                f"{name!r} is not a {role}" if any(tiers) else f"there is no {role} {name[:40]!r}"
            )
            near = suggest(name, (place.name for place in places if _can_be(place, role)))
            mistakes.append(Mistake(token, f"{problem}. {quote_advice(token) or near}"))
    return found, mistakes


def _can_be(place: Place, role: str) -> bool:
    if role == PLACE:
        return True
    return place.is_route if role == ROUTE else place.level_object is not None
