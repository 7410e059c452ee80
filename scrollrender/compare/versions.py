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
from scrollrender.levels.readers import level_excerpts
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import Revision, open_revision
from scrollrender.script.beside import is_film


class Differences(NamedTuple):
    lines: list[str]  # Each tells of one difference.
    largest: Comparison  # The comparison of the level that changed most.


class _Version(NamedTuple):
    file: Path
    excerpts: Mapping[str, bytes]  # With these, no level has to parse its whole project again.
    ref: str | None = None
    revision: Revision | None = None  # The merge base of `ref`. With none, the disk is read.


def compare_versions(
    old: Path,
    new: Path,
    ref: str | None,
    flags: Mapping[str, Any],
    on_opened: Callable[[Film], None],
) -> Differences:
    """Compare two files or, with a `ref`, compare `new` with `old` where the branch left it."""
    first = _open(_Version(new, {}), None, flags)
    is_picked = bool(first.script.shots or first.settings.level or first.settings.world)
    earlier, later = (
        _version(old, ref, is_picked=is_picked),
        _version(new, None, is_picked=is_picked),
    )
    lines: list[str] = []
    layers: list[LayerNames] = []
    largest = None
    for was, now in _level_pairs(earlier, later):
        if bool(was) != bool(now):
            lines.append(f"The level {was!r} is gone." if was else f"The level {now!r} is new.")
            continue
        after = _open(later, now, flags) if now else first
        before = _open(earlier, was, flags, after.files)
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
    return Differences(lines, largest)


def _size_of_change(comparison: Comparison) -> tuple[int, bool]:
    regions = comparison.level.regions
    return regions[0].pixels if regions else 0, comparison.differs


def _level_pairs(old: _Version, new: _Version) -> list[tuple[str | None, str | None]]:
    """List the old and new names of the levels. A pair with no names stands for the whole files."""
    if old.excerpts and new.excerpts and len(old.excerpts) + len(new.excerpts) > 2:
        return list(_paired(list(old.excerpts), list(new.excerpts)))
    for file, excerpts, *_ in (old, new):
        if len(excerpts) > 1:
            notice(f"{file}: only its first level, {next(iter(excerpts))!r}, is compared.")
    return [(None, None)]


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str | None, str | None]]:
    """Pair levels by name. The rest may have been renamed, so they are paired in their order."""
    kept = set(old) & set(new)
    yield from ((name, name) for name in new if name in kept)
    yield from zip_longest(*([name for name in names if name not in kept] for names in (old, new)))


def _version(file: Path, ref: str | None, *, is_picked: bool) -> _Version:
    """`is_picked` says that a flag or a script has chosen what to show of the file."""
    revision = None if ref is None else open_revision(ref, file.parent)
    sources = Sources()
    if revision:
        sources = RevisionSources(revision, also_inside=[file])
        if not sources.has(file):
            raise ScrollRenderError(
                f"{file}: it is not in {ref}, so it has no old version. "
                "If it had another name, save that version, and give both files."
            )
    return _Version(file, {} if is_picked else level_excerpts(file, sources), ref, revision)


def _open(
    version: _Version, name: str | None, flags: Mapping[str, Any], todays_files: Sequence[Path] = ()
) -> Film:
    """Open the level of this name, or else the whole file, with the version's art and script."""
    file, excerpts, ref, revision = version
    sources = RevisionSources(revision, also_inside=todays_files) if revision else Sources()
    if name:
        sources.contents[file], flags = excerpts[name], {**flags, "level": name}
    if isinstance(sources, RevisionSources):
        return _committed(file, ref, flags, sources)
    shared = sources if name else None  # A film reads each of its levels afresh, to save memory.
    return open_film(file, None, flags, use=Use.COMPARISON, sources=shared, silent=True)


def _committed(
    file: Path, ref: str | None, flags: Mapping[str, Any], sources: RevisionSources
) -> Film:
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
