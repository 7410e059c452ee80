"""Finding the shards' reports, and reading them without trusting them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from scrollrender.files.ledger import STATE_FOLDER
from scrollrender.levels.nodes import Node, parse_json
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.reports.report import (
    REPORT_VERSION,
    STATUSES,
    Report,
    Result,
    absent_shards,
    files_of,
)

AGAIN = "Run that shard again."
MOST_SHARDS = 9999


def has_report(folder: Path) -> bool:
    return os.path.isfile(folder / "report.json")  # noqa: PTH113, as Path's own test can raise.


def shard_folders(folder: Path, out: Path) -> list[Path]:
    """Return the folder or its subfolders: CI unpacks one artifact there, and several below."""
    if has_report(folder):
        return [folder]
    below = [
        child
        for child in sorted(folder.glob("*"))
        if child.is_dir() and not child.name.startswith(".")
        if child.resolve() != out.resolve() or _is_one_of_several(child)
    ]
    return below if any(map(has_report, below)) else [folder]


def _is_one_of_several(folder: Path) -> bool:
    """Tell a shard from an earlier merge, which has every shard or says what it lacks."""
    try:
        report = read_report(folder)
    except ScrollRenderError:
        return False
    return bool(absent_shards(report["shards"])) and not report["missing"]


def read_report(folder: Path) -> Report:
    """Read a folder's report, and fill in the fields that an earlier release did not write."""
    file = folder / "report.json"
    try:
        report = parse_json(file.read_bytes(), file)
    except OSError as error:
        raise ScrollRenderError(
            f"{file}: cannot read: {error.strerror}. Did its batch stop early? {AGAIN}"
        ) from error
    if report.integer("version", 0) != REPORT_VERSION:
        raise report.error("not a report that this version can read", AGAIN)
    try:
        shards = [(int(index), int(count)) for index, count in report.data["shards"]]
        if not all(1 <= index <= count <= MOST_SHARDS for index, count in shards):
            raise ValueError("no such shard")
        return {
            "levels": list(map(_checked, report.children("levels"))),
            "removed": list(map(str, report.data["removed"])),
            "removed_pictures": _removed_pictures(report.child("removed_pictures")),
            "shards": shards,
            "accept": {
                level_id: str(line) for level_id, line in report.child("accept").data.items()
            },
            **{key: list(map(str, report.data.get(key, []))) for key in ("unchecked", "missing")},
            **{key: report.text(key, "") or None for key in ("against", "run")},
            "batch_size": int(report.data.get("batch_size") or 0) or None,
        }
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise report.error(f"the report is damaged ({error!r})", AGAIN) from error


def _removed_pictures(node: Node) -> dict[str, str]:
    pictures = {level_id: node.text(level_id) for level_id in node.data}
    _require_inside(node, pictures.values())
    return pictures


def _require_inside(node: Node, names: Iterable[str]) -> None:
    paths = map(Path, names)
    if any(path.anchor or {"..", STATE_FOLDER} & set(path.parts) for path in paths):
        raise node.error("an output lies outside the report's folder", AGAIN)


def _checked(node: Node) -> Result:
    _require_inside(node, files_of(node.data))
    status = node.choice("status", STATUSES)
    return node.data | {
        **{key: node.text(key) for key in ("level", "name", "id")},
        "status": status,
        "frames": node.integer("frames"),
        "seconds": node.number("seconds"),
        "message": node.text("message") if status in ("changed", "failed") else None,
        "notices": list(map(str, node.data["notices"])),
        **({"difference": _difference(node.child("difference"))} if "difference" in node else {}),
    }


def _difference(node: Node) -> dict[str, Any]:
    """Check the numbers of a difference, as the gallery calculates with them."""
    counts = [key for key in ("frames", "frames_in_path", "region_count") if key in node]
    checked: dict[str, Any] = {key: node.integer(key) for key in counts}
    if "overview" in node:
        checked["overview"] = _rectangle(node.child("overview"), pictured=True)
    if "regions" in node:
        checked["regions"] = list(map(_region, node.children("regions")))
    return node.data | checked


def _region(node: Node) -> dict[str, Any]:
    region = _rectangle(node, pictured="crop" in node.data)
    region["pixels"] = node.integer("pixels")
    if "crop" in region:
        region["crop"] = list(map(int, node.numbers("crop", 4)))
        if min(region["crop"][2:]) < 1:
            raise ValueError("an empty crop")
    return region


def _rectangle(node: Node, *, pictured: bool) -> dict[str, Any]:
    return node.data | {
        **{key: node.integer(key) for key in ("x", "y")},
        **{key: node.integer(key, least=1) for key in ("width", "height")},
        **{key: node.text(key) for key in ("before", "after") if pictured},
    }
