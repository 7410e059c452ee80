"""Finding a level of the work tree in a commit."""

import os
from pathlib import Path

from scrollrender.levels.sources import as_spelt_on_disk
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import Revision, open_commit
from scrollrender.revisions.log import name_at
from scrollrender.settings.options import Settings


def as_git_names_it(file: Path) -> Path:
    """Return the absolute path, through real folders and in the disk's letter case."""
    file = as_spelt_on_disk(file.absolute())
    return Path(os.path.realpath(file.parent), file.name)


def sources_at(revision: Revision, settings: Settings) -> RevisionSources:
    """Return a commit's files. Art that the settings name may lie outside the repository."""
    sheets = [settings.tiles] if settings.tiles else []
    return RevisionSources(revision, [*settings.art, *sheets])


def level_at(file: Path, ref: str, settings: Settings) -> tuple[Path, RevisionSources]:
    """Return the level's name at the commit, and that commit's files. Either name may be given."""
    sources = sources_at(open_commit(ref, file.parent), settings)
    if not sources.has(file) and file.is_file():
        head = open_commit("HEAD", file.parent)
        file = name_at(as_git_names_it(file), head, sources.revision)
    return file, sources
