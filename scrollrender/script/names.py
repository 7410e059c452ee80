"""Finding the places that a script names."""

from collections import defaultdict
from collections.abc import Sequence

from scrollrender.levels.model import Place
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import suggest
from scrollrender.script.command import NEW_OR_PLACE, OBJECT, PLACE, ROUTE
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Mistake, Token, quote_advice


def resolve_names(
    script: Script, places: Sequence[Place]
) -> tuple[dict[Token, Place], list[Mistake]]:
    """Return the place for each name in the script, and a mistake for each unknown name.

    An exact match wins, then one in any letter case, then a class or an id.
    """
    uses = [use for command in script.commands for part in command.parts() for use in part.names()]
    known = {place.name.casefold() for place in places}
    new_names = {
        use.token.text.casefold(): use.token.text for use in uses if use.role == NEW_OR_PLACE
    }
    # An actor that the script brings in is a place too. Its role will say where it is.
    added = [Place(name, (0, 0), ((0, 0),)) for key, name in new_names.items() if key not in known]
    places = [*places, *added]
    by_spelling: dict[tuple[int, str], list[Place]] = defaultdict(list)
    for place in places:
        by_spelling[0, place.name].append(place)
        by_spelling[1, place.name.casefold()].append(place)
        for alias in filter(None, place.aliases):
            by_spelling[2, alias.casefold()].append(place)

    dressed = {name.text.casefold() for one in script.commands for name in one.dresses()}
    found = {}
    mistakes = []
    shared = set()
    for token, role in uses:
        name = token.text
        tiers = [
            by_spelling.get(key, []) for key in enumerate((name, name.casefold(), name.casefold()))
        ]
        role = PLACE if role == OBJECT and name.casefold() in dressed else role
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
    if role in (PLACE, NEW_OR_PLACE):
        return True
    return place.is_route if role == ROUTE else place.level_object is not None
