"""Which record of a baseline belongs to which level.

A record says where its level lies, seen from the baseline's folder. One that does not, or whose
levels' folder is gone, is loose: it belongs to the level of its name in the batch's folder,
unless a folder beside that, which is no copy of it, explains the loose records better.
"""

import filecmp
import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.ids import common_folder, id_below, with_ids_and_stems
from scrollrender.batch.finding.inputs import Scope, real
from scrollrender.batch.finding.level_search import BatchLevel, Identity
from scrollrender.batch.history.baseline import RecordHeader
from scrollrender.batch.history.recipe import digest
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted


class RemovedLevel(NamedTuple):
    """A level that the baseline or the old commit has, and that is now gone."""

    id: str
    identity: Identity
    record_name: str | None = None


class Roster(NamedTuple):
    """A batch's levels, matched with the baseline's records."""

    batch_levels: list[BatchLevel]  # The levels, with their ids and stems.
    record_names: dict[str, str]  # The name that each level's record has or will get, by id.
    removed: list[RemovedLevel]
    unchecked: list[str]  # The ids of recorded levels that were not asked for.


def make_roster(
    scope: Scope,
    batch_levels: Sequence[BatchLevel],
    headers: Sequence[RecordHeader],
    *,
    is_cautious: bool,
) -> Roster:
    """Match levels and records. In doubt, a cautious batch leaves a record to another folder."""
    root = _root(scope, headers)
    homes = _homes(headers, root, is_cautious)
    present = {batch_level.identity for batch_level in batch_levels}
    listed = {identity.file for identity in present if identity.level}
    batch_levels = with_ids_and_stems(
        [batch_level for batch_level in batch_levels if scope.picks(batch_level.level)], root
    )
    wanted = {batch_level.identity: batch_level for batch_level in batch_levels}
    by_id = {batch_level.id: batch_level for batch_level in batch_levels}
    record_names: dict[str, str] = {}
    removed, unchecked = [], []
    # Records that hold their level's path choose first.
    for header in sorted(
        headers, key=lambda one: one.file is None or homes[one.record_name] != one.file
    ):
        home = homes[header.record_name]
        batch_level = None
        if home and header.is_damaged:  # Only the record's name tells its level.
            batch_level = by_id.get(id_below(root, home, header.part))
        elif home:
            batch_level = wanted.get(Identity(home, header.level))
        if batch_level and batch_level.id not in record_names:
            record_names[batch_level.id] = header.record_name
            continue
        # A record also counts as gone if another, as in other letter case, took its level.
        home = (
            header.file if header.file and (batch_level or not (home and home.exists())) else home
        )
        is_unlisted = header.level and home in listed and (home, header.level) not in present
        is_gone = home and (batch_level or not home.exists() or is_unlisted)
        if home and is_gone and scope.covers(home, header.level):
            removed.append(
                RemovedLevel(
                    _id_of(header, home, root), Identity(home, header.level), header.record_name
                )
            )
        else:
            unchecked.append(_id_of(header, home, root) if home else header.id)
    if strays := [header.record_name for header in headers if not homes[header.record_name]]:
        notice(
            f"the baseline has {counted(len(strays), 'record')}, such as {strays[0]}, whose levels "
            "are not found here. Those are left alone. If they are gone, delete the records."
        )
    taken = {header.record_name.casefold() for header in headers}
    for batch_level in batch_levels:
        if batch_level.id not in record_names:
            record_names[batch_level.id] = next(
                one for one in _record_names_for(batch_level, root) if one.casefold() not in taken
            )
            taken.add(record_names[batch_level.id].casefold())
    return Roster(batch_levels, record_names, removed, unchecked)


def recorded_files(scope: Scope, headers: Sequence[RecordHeader]) -> set[Path]:
    """Return the real paths of the files that the records may be of."""
    root = _root(scope, headers)
    loose = {_file_below(root, header) for header in headers if _is_loose(header)}
    return loose | {real(header.file) for header in headers if header.file}


def _root(scope: Scope, headers: Sequence[RecordHeader]) -> Path:
    """Return the folder at which most of the records' ids start."""
    common = common_folder(scope)
    if all(_lies_in(common, header) for header in headers):
        return common
    return max(
        [common, *common.parents], key=lambda top: sum(_lies_in(top, one) for one in headers)
    )


def _file_below(top: Path, header: RecordHeader) -> Path:
    return real(top / (header.id.rpartition("/")[0] if header.part else header.id))


def _is_loose(header: RecordHeader) -> bool:
    """Say whether only the record's id can tell where its level is."""
    if (
        header.file
        and header.file.drive
        and header.id == id_below(Path(), header.file, header.part)
    ):
        return False  # It lay on another drive, so its id is its whole path.
    depth = header.id.count("/")
    if header.part:
        depth -= 1
    return (
        header.file is None
        or depth >= len(header.file.parents)
        or not header.file.parents[depth].is_dir()
    )


def _lies_in(top: Path, header: RecordHeader) -> bool:
    file = _file_below(top, header)
    return file.is_file() if _is_loose(header) else file == header.file


def _homes(
    headers: Sequence[RecordHeader], root: Path, is_cautious: bool
) -> dict[str, Path | None]:
    """Return each record's level file, by the record's name."""
    loose = [header for header in headers if _is_loose(header)]
    located = [header for header in headers if not _is_loose(header)]
    top = root
    with suppress(OSError):
        top = _owner(loose, located, root, is_cautious)
    is_attested = any(_lies_in(top, header) for header in headers)
    homes = {header.record_name: header.file and real(header.file) for header in headers}
    return homes | {header.record_name: _file_below(top, header) for header in loose if is_attested}


def _owner(
    loose: Sequence[RecordHeader], located: Sequence[RecordHeader], root: Path, is_cautious: bool
) -> Path:
    """Return the folder that the loose records are of: the root, or one beside it."""

    def likeness(top: Path) -> int:
        files = [(header, file) for header in loose if (file := _file_below(top, header)).is_file()]
        return len(files) + sum(
            digest(file.read_bytes()) == header.digest for header, file in files
        )

    if root == Path.cwd() or likeness(root) == 2 * len(loose):
        return root
    if not is_cautious and _files_in(root, loose) - {header.file for header in located}:
        return root  # A level here has no other record, so it is checked against the loose one.
    least = likeness(root)
    rivals = [
        top
        for top in sorted(filter(os.path.isdir, root.parent.iterdir()))
        if likeness(top) > least and not _is_copy(top, root, loose, located)
    ]
    return max(rivals, key=likeness, default=root)


def _files_in(top: Path, headers: Sequence[RecordHeader]) -> set[Path]:
    return {file for header in headers if (file := _file_below(top, header)).is_file()}


def _is_copy(
    top: Path, root: Path, loose: Sequence[RecordHeader], located: Sequence[RecordHeader]
) -> bool:
    """Tell whether a folder beside the root is a copy of it, rather than other levels."""
    if any(_lies_in(top, header) for header in located):
        return False  # It has been recorded in its own right.
    recorded_here = [header for header in located if _lies_in(root, header)]
    if _files_in(top, recorded_here) - _files_in(top, loose):
        return True  # Had the loose records been made there, this level would have one too.
    endings = {_file_below(root, header).suffix for header in loose}
    ours = [file for file in root.rglob("*") if file.suffix in endings and file.is_file()]
    twins = {file: twin for file in ours if (twin := top / file.relative_to(root)).is_file()}
    same = sum(filecmp.cmp(file, twin, shallow=False) for file, twin in twins.items())
    # Two worlds may share a level, so the shared ones must outnumber those that it lacks.
    return same > len(ours) - len(twins)


def _id_of(header: RecordHeader, home: Path, root: Path) -> str:
    if _file_below(root, header) == home:
        return header.id  # It may lead through a linked folder.
    return id_below(Path(os.path.realpath(root)), home, header.part)


def _record_names_for(batch_level: BatchLevel, root: Path) -> Iterator[str]:
    """Yield names for a new record: the level's id, and then ever longer names."""
    yield from (id_below(top, batch_level.file, batch_level.part) for top in [root, *root.parents])
    yield from (f"{number}/{batch_level.id}" for number in itertools.count(2))
