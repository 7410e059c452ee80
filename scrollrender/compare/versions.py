"""Comparing two versions of a file, in every level that it holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.compare.films import Comparison
from scrollrender.film.defaults import Use
from scrollrender.film.layer_names import LayerNames, unmatched
from scrollrender.film.model import Film
from scrollrender.film.opening import NO_SCRIPT, open_film, usual_script
from scrollrender.levels.readers import level_names
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import Revision, open_revision
from scrollrender.script.beside import is_film


class Findings(NamedTuple):
    lines: list[str]  # Each tells of one difference.
    largest: Comparison  # The comparison of the level that changed most.


class _OldVersion(NamedTuple):
    file: Path
    ref: str | None
    revision: Revision | None  # The merge base of `ref`. With none, the file is read from the disk.


def compare_versions(
    old: Path,
    new: Path,
    ref: str | None,
    flags: Mapping[str, Any],
    on_opened: Callable[[Film], None],
) -> Findings:
    """Compare two files or, with a `ref`, compare `new` with `old` where the branch left it."""
    first = _from_disk(new, flags)
    version = _old_version(old, ref)
    lines: list[str] = []
    layers: list[LayerNames] = []
    largest = None
    for was, now in _level_pairs(version, first):
        if bool(was) != bool(now):
            lines.append(f"The level {was!r} is gone." if was else f"The level {now!r} is new.")
            continue
        after = _from_disk(new, {**flags, "level": now}) if now else first
        before = _open_old(version, {**flags, "level": was} if was else flags, after)
        for film in (before, after):
            layers += film.layer_names
            on_opened(film)
        comparison = Comparison(before, after)
        changes = [*comparison.remarks(), *comparison.level.regions]
        lines += [f"{now}: {change}" if now else str(change) for change in changes]
        largest = max(largest or comparison, comparison, key=_size_of_change)
    if problems := unmatched(layers):
        raise ScrollRenderError("\n".join(problems.values()))
    assert largest  # Each version has a level, so there was a pair.
    return Findings(lines, largest)


def _size_of_change(comparison: Comparison) -> tuple[int, bool]:
    regions = comparison.level.regions
    return regions[0].pixels if regions else 0, comparison.differs


def _level_pairs(version: _OldVersion, first: Film) -> list[tuple[str | None, str | None]]:
    """List the old and new names of the levels. A pair with no names stands for the whole files."""
    if first.script.shots or first.settings.level or first.settings.world:
        return [(None, None)]
    file, _, revision = version
    sources = RevisionSources(revision, also_inside=[file]) if revision else Sources()
    old, new = level_names(file, sources), level_names(first.file, Sources())
    if old and new and len(old) + len(new) > 2:
        return list(_paired(old, new))
    for project, names in ((file, old), (first.file, new)):
        if len(names) > 1:
            notice(f"{project}: only its first level, {names[0]!r}, is compared.")
    return [(None, None)]


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """Pair levels by name. The rest may have been renamed, so they are paired in their order."""
    kept = set(old) & set(new)
    yield from ((name, name) for name in new if name in kept)
    yield from zip_longest(*([name for name in names if name not in kept] for names in (old, new)))


def _from_disk(file: Path, flags: Mapping[str, Any]) -> Film:
    return open_film(file, None, flags, use=Use.COMPARISON, silent=True)


def _old_version(file: Path, ref: str | None) -> _OldVersion:
    revision = None if ref is None else open_revision(ref, file.parent)
    if revision and not RevisionSources(revision, also_inside=[file]).has(file):
        raise ScrollRenderError(
            f"{file}: it is not in {ref}, so it has no old version. "
            "If it had another name, save that version, and give both files."
        )
    return _OldVersion(file, ref, revision)


def _open_old(version: _OldVersion, flags: Mapping[str, Any], today: Film) -> Film:
    """Open the old level, with the art and the script that it had."""
    file, ref, revision = version
    if not revision:
        return _from_disk(file, flags)
    sources = RevisionSources(revision, also_inside=list(today.files))
    script = None
    if not is_film(file):
        script = usual_script(file, flags, sources, lambda one: one if sources.has(one) else None)
    try:
        film = open_film(
            file, script or NO_SCRIPT, flags, use=Use.COMPARISON, sources=sources, silent=True
        )
    except ScrollRenderError as error:
        raise ScrollRenderError(f"{file}: it could not be drawn at {ref}.\n{error}") from error
    for one in sorted(sources.from_disk):
        notice(f"{one}: not compared, as no commit holds it.")
    return film
