"""Finding and reading the versions of a level, from its first commit to the work tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scrollrender.film.bounds import with_chosen_bounds
from scrollrender.film.shelf import Shelf
from scrollrender.levels.load import check_level_file, read_level
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted, notice
from scrollrender.pixels.geometry import Rect
from scrollrender.revisions.committed import as_git_names_it, sources_at
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import open_commit, open_revision
from scrollrender.revisions.log import Commit, commits_to, name_at_head, name_before
from scrollrender.revisions.running import is_shallow
from scrollrender.settings.options import Settings
from scrollrender.timelapse.identity import LevelIdentity, identity_of, name_in


class Caption(NamedTuple):
    date: str
    subject: str


UNCOMMITTED = Caption("Now", "Not committed yet")


class LevelVersion(NamedTuple):
    name: str  # The commit's short hash, or words for the work tree.
    caption: Caption
    key: int  # Its level's key on the shelf.
    bounds: Rect | None  # None if it cannot be read.
    problem: str = ""


@dataclass(frozen=True)
class LevelHistory:
    file: Path
    versions: Sequence[LevelVersion]  # The oldest comes first, and the work tree's last.
    shelf: Shelf
    files: Sequence[Path]  # The files that the level uses today.


def read_history(file: Path, since: str | None, settings: Settings) -> LevelHistory:
    """Read the level at each commit that touched its files. Some may look alike."""
    todays, shelf = Sources(), Shelf()
    check_level_file(file, todays)
    head = open_commit("HEAD", file.parent)
    commits = commits_to(head, None if since is None else open_revision(since, file.parent))
    today = LevelVersion("the work tree", UNCOMMITTED, 0, None)
    versions = [_read(today, file, todays, settings, shelf)]
    identity = identity_of(file, todays, settings)
    with muted():  # Only today's notices can be acted on.
        found = list(_committed(file, identity, commits, settings, shelf))
    versions += [one.version for one in found]
    if not found:
        notice(f"{file}: no commit holds it, so only the work tree is shown. Commit it first.")
    elif since is None and found[-1].is_in_oldest_commit and is_shallow(head.top):
        notice(
            f"{file}: this shallow clone lacks the history before {commits[-1].date} "
            f"({commits[-1].revision.ref}). Run `git fetch --unshallow`, or check out with "
            "`fetch-depth: 0` (on GitLab, `GIT_DEPTH: 0`)."
        )
    if untracked := next((one.from_disk for one in found if one.from_disk), None):
        notice(f"{file}: git does not keep {untracked}, so old versions are drawn with today's.")
    return LevelHistory(file, versions[::-1], shelf, list(todays.contents))


class _Found(NamedTuple):
    version: LevelVersion
    is_in_oldest_commit: bool
    from_disk: Path | None  # One of the files whose old content is unknown.


def _committed(
    file: Path,
    identity: LevelIdentity | None,
    commits: Sequence[Commit],
    settings: Settings,
    shelf: Shelf,
) -> Iterator[_Found]:
    """Yield the versions, the newest first. Each is named after the commit that brought it."""
    head, last = commits[0].revision, len(commits) - 1
    file = name_at_head(as_git_names_it(file), head)
    tiles = settings.tiles and name_at_head(as_git_names_it(settings.tiles), head)
    number = 0
    while number <= last:
        settings = replace(settings, tiles=tiles)
        sources = sources_at(commits[number].revision, settings)
        version = None
        is_there = sources.has(file)
        if is_there and identity:
            settings = replace(settings, level=name_in(identity, file, sources))
            is_there = settings.level is not None
        if is_there:
            unread = LevelVersion("", UNCOMMITTED, number + 1, None)
            version = _read(unread, file, sources, settings, shelf)
        while number < last and _is_alike_before(commits[number], commits[number + 1], sources):
            number += 1
        commit = commits[number]
        if version:
            caption = Caption(commit.date, commit.subject)
            version = version._replace(name=commit.revision.ref, caption=caption)
            yield _Found(version, number == last, min(sources.from_disk, default=None))
        if number < last:
            file = name_before(file, commit, commits[number + 1])
            tiles = tiles and name_before(tiles, commit, commits[number + 1])
        number += 1


def _is_alike_before(commit: Commit, before: Commit, sources: RevisionSources) -> bool:
    # `--since` may name a commit on a merged branch, which is no first parent.
    return commit.parent == before.revision.commit and not sources.depends_on(commit.changes)


def _read(
    version: LevelVersion, file: Path, sources: Sources, settings: Settings, shelf: Shelf
) -> LevelVersion:
    try:
        level = shelf.level(version.key, partial(read_level, file, sources, settings))
        with muted():  # Drawing the level gives the same notices.
            return version._replace(bounds=with_chosen_bounds(level, settings).bounds)
    except ScrollRenderError as error:
        return version._replace(problem=str(error))
