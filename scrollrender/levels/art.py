"""Finding a picture that is not where its level says."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import takewhile
from pathlib import Path

from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.sources import MissingFile, Sources, folded_name
from scrollrender.messages.errors import ScrollRenderError

MOST_ENTRIES = 200_000  # The most names listed in an --art folder, as links can loop.


def find_art(
    file: Path,
    wanted_by: object,
    sources: Sources,
    folders: Mapping[Path, Callable[[], list[Path]]],
) -> Path:
    """Return the picture's own path if it is there, or else its namesake in an art folder."""
    if _is_there(file, wanted_by, sources):
        return file
    for listing in folders.values():
        namesakes = [one for one in listing() if folded_name(one.name) == folded_name(file.name)]
        if len(best := _most_alike(file, namesakes)) == 1:
            return best[0]
        if best:
            problem = f"{wanted_by}: {file.name} could be {' or '.join(map(str, best[:4]))}"
            raise FaultyArt(Fault(f"{problem}. Give --art the folder of the right one."))
    elsewhere = f", nor in {', '.join(map(str, folders))}" if folders else ""
    problem = f"{wanted_by}: cannot read {file}: it is not there{elsewhere}"
    raise FaultyArt(Fault.missing(problem, "Check the path, or name its folder with --art."))


def art_listings(folders: Sequence[Path], sources: Sources) -> dict[Path, Callable[[], list[Path]]]:
    """Return a function for each folder that lists its files, once and only when called."""
    return {folder: cache(partial(_files_below, folder, sources)) for folder in folders}


def _is_there(file: Path, wanted_by: object, sources: Sources) -> bool:
    try:
        sources.read(file, wanted_by)
    except MissingFile:
        return False
    return True


def _files_below(top: Path, sources: Sources) -> list[Path]:
    """List a folder's tree through `sources`, so that a baseline or a commit can answer too."""
    files: list[Path] = []
    waiting = deque([top])
    while waiting and len(files) < MOST_ENTRIES:
        folder = waiting.popleft()
        try:
            names = [name for name in sources.names_in(folder) if not name.startswith(".")]
        except ScrollRenderError:
            if folder == top:
                raise
            continue  # It is a file.
        files += [folder / name for name in names]
        waiting += [folder / name for name in names]
    return files


def _most_alike(file: Path, namesakes: Sequence[Path]) -> list[Path]:
    """Return the namesakes whose paths end most like the file's, preferring the least deep."""

    def likeness(other: Path) -> tuple[int, int]:
        pairs = zip(reversed(file.parts), reversed(other.parts), strict=False)
        shared = takewhile(lambda pair: folded_name(pair[0]) == folded_name(pair[1]), pairs)
        return len(list(shared)), -len(other.parts)

    best = max(map(likeness, namesakes), default=None)
    return [one for one in namesakes if likeness(one) == best]
