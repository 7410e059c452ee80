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

from scrollrender.batch.baseline import Label
from scrollrender.batch.discovery import BatchLevel, Identity, common_folder, key_below, named
from scrollrender.batch.recipe import digest
from scrollrender.batch.scope import Scope, real
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted


class Absent(NamedTuple):
    """A level that was there once."""

    key: str
    identity: Identity
    slot: str | None = None


class Roster(NamedTuple):
    entries: list[BatchLevel]  # Named.
    slots: dict[str, str]  # For each one's key, where its record is, or is to go.
    removed: list[Absent]
    unchecked: list[str]  # Recorded, but not asked for.


def make_roster(
    scope: Scope, entries: Sequence[BatchLevel], labels: Sequence[Label], *, is_cautious: bool
) -> Roster:
    """Match levels and records. In doubt, a cautious batch leaves a record to another folder."""
    root = _root(scope, labels)
    homes = _homes(labels, root, is_cautious)
    present = {entry.identity for entry in entries}
    listed = {identity.file for identity in present if identity.level}
    entries = named([entry for entry in entries if scope.picks(entry.level)], root)
    wanted = {entry.identity: entry for entry in entries}
    by_key = {entry.key: entry for entry in entries}
    slots: dict[str, str] = {}
    removed, unchecked = [], []
    # Those that say where they belong choose first.
    for label in sorted(labels, key=lambda one: one.file is None or homes[one.slot] != one.file):
        home, entry = homes[label.slot], None
        if home and label.is_damaged:  # Its level's name is known only as its slot has it.
            entry = by_key.get(key_below(root, home, label.part))
        elif home:
            entry = wanted.get(Identity(home, label.level))
        if entry and entry.key not in slots:
            slots[entry.key] = label.slot
            continue
        # What lost its level to another record, such as one in other letter case, is gone too.
        home = label.file if label.file and (entry or not (home and home.exists())) else home
        is_unlisted = label.level and home in listed and (home, label.level) not in present
        is_gone = home and (entry or not home.exists() or is_unlisted)
        if home and is_gone and scope.covers(home, label.level):
            removed.append(
                Absent(_key_of(label, home, root), Identity(home, label.level), label.slot)
            )
        else:
            unchecked.append(_key_of(label, home, root) if home else label.key)
    if strays := [label.slot for label in labels if not homes[label.slot]]:
        notice(
            f"the baseline has {counted(len(strays), 'record')}, such as {strays[0]}, whose levels "
            "are not found here. Those are left alone. If they are gone, delete the records."
        )
    taken = {label.slot.casefold() for label in labels}
    for entry in entries:
        if entry.key not in slots:
            slots[entry.key] = next(
                one for one in _slots_for(entry, root) if one.casefold() not in taken
            )
            taken.add(slots[entry.key].casefold())
    return Roster(entries, slots, removed, unchecked)


def recorded_files(scope: Scope, labels: Sequence[Label]) -> set[Path]:
    """Return the real paths of the files that the records may be of."""
    root = _root(scope, labels)
    loose = {_file_below(root, label) for label in labels if _is_loose(label)}
    return loose | {real(label.file) for label in labels if label.file}


def _root(scope: Scope, labels: Sequence[Label]) -> Path:
    """Return the folder at which most of the records' keys start."""
    common = common_folder(scope)
    if all(_lies_in(common, label) for label in labels):
        return common
    return max([common, *common.parents], key=lambda top: sum(_lies_in(top, one) for one in labels))


def _file_below(top: Path, label: Label) -> Path:
    return real(top / (label.key.rpartition("/")[0] if label.part else label.key))


def _is_loose(label: Label) -> bool:
    """Whether only its name can tell where its level is."""
    if label.file and label.file.drive and label.key == key_below(Path(), label.file, label.part):
        return False  # It lay on another drive, so its key is its whole path.
    depth = label.key.count("/") - bool(label.part)
    return (
        label.file is None
        or depth >= len(label.file.parents)
        or not label.file.parents[depth].is_dir()
    )


def _lies_in(top: Path, label: Label) -> bool:
    file = _file_below(top, label)
    return file.is_file() if _is_loose(label) else file == label.file


def _homes(labels: Sequence[Label], root: Path, is_cautious: bool) -> dict[str, Path | None]:
    """Return each record's level file, by its slot."""
    loose = [label for label in labels if _is_loose(label)]
    placed = [label for label in labels if not _is_loose(label)]
    top = root
    with suppress(OSError):
        top = _owner(loose, placed, root, is_cautious)
    is_attested = any(_lies_in(top, label) for label in labels)
    homes = {label.slot: label.file and real(label.file) for label in labels}
    return homes | {label.slot: _file_below(top, label) for label in loose if is_attested}


def _owner(loose: Sequence[Label], placed: Sequence[Label], root: Path, is_cautious: bool) -> Path:
    """Return the folder that the loose records are of: the root, or one beside it."""

    def likeness(top: Path) -> int:
        files = [(label, file) for label in loose if (file := _file_below(top, label)).is_file()]
        return len(files) + sum(digest(file.read_bytes()) == label.digest for label, file in files)

    if root == Path.cwd() or likeness(root) == 2 * len(loose):
        return root
    if not is_cautious and _files_in(root, loose) - {label.file for label in placed}:
        return root  # A level here has no other record, so it is checked against the loose one.
    least = likeness(root)
    rivals = [
        top
        for top in sorted(filter(os.path.isdir, root.parent.iterdir()))
        if likeness(top) > least and not _is_copy(top, root, loose, placed)
    ]
    return max(rivals, key=likeness, default=root)


def _files_in(top: Path, labels: Sequence[Label]) -> set[Path]:
    return {file for label in labels if (file := _file_below(top, label)).is_file()}


def _is_copy(top: Path, root: Path, loose: Sequence[Label], placed: Sequence[Label]) -> bool:
    """Tell whether a folder beside the root is a copy of it, rather than other levels."""
    if any(_lies_in(top, label) for label in placed):
        return False  # It has been recorded in its own right.
    recorded_here = [label for label in placed if _lies_in(root, label)]
    if _files_in(top, recorded_here) - _files_in(top, loose):
        return True  # Had the loose records been made there, this level would have one too.
    endings = {_file_below(root, label).suffix for label in loose}
    ours = [file for file in root.rglob("*") if file.suffix in endings and file.is_file()]
    twins = {file: twin for file in ours if (twin := top / file.relative_to(root)).is_file()}
    same = sum(filecmp.cmp(file, twin, shallow=False) for file, twin in twins.items())
    # Two worlds may share a level, so the shared ones must outnumber those that it lacks.
    return same > len(ours) - len(twins)


def _key_of(label: Label, home: Path, root: Path) -> str:
    if _file_below(root, label) == home:
        return label.key  # It may lead through a linked folder.
    return key_below(Path(os.path.realpath(root)), home, label.part)


def _slots_for(entry: BatchLevel, root: Path) -> Iterator[str]:
    """Its key, and then ever longer names."""
    yield from (key_below(top, entry.file, entry.part) for top in [root, *root.parents])
    yield from (f"{number}/{entry.key}" for number in itertools.count(2))
