"""Which files in a batch's or a merge's output folder are ours.

The ledger lists them. A CI artifact may lack the ledger, so report.json repeats the list.
A folder with neither is judged by the sizes in its receipts, the names in its report, and the
openings of its pages.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from scrollrender.files.ledger import STATE_FOLDER, read_ledger
from scrollrender.files.marks import Mark, fits_size, is_blank
from scrollrender.files.ownership import Claims
from scrollrender.reports.report import REVIEW, files_of

REPORT = "report.json"
_TALLY = rb"scrollrender: (incomplete: )?(no levels|[\d,]+ [a-z]+)"
_GALLERY = rb'<!doctype html>\s*<html lang="en">\s*<head>(\s*<meta[^>]*>)*\s*<title>' + _TALLY
_OPENINGS = {
    REPORT: rb'\{\s*"version": 1,\s*"levels": \[\s*(\],\s*"removed"|\{\s*"level")',
    "index.html": _GALLERY,
    REVIEW: _GALLERY,
    "junit.xml": rb'<\?xml[^>]*>\s*<testsuites[^>]*>\s*<testsuite name="scrollrender" ',
    "summary.md": rb"## " + _TALLY,
}
_MALFORMED = (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError)


def read_claims(folder: Path) -> Claims:
    marks = read_ledger(folder)
    report = _json_object(folder / REPORT)
    has_ledger = bool(marks)
    with suppress(*_MALFORMED):
        for name, text in report["files"].items():
            if (mark := Mark.parse(text)) and mark not in marks.setdefault(name, []):
                marks[name].append(mark)

    sizes: dict[str, int | None] = {}
    with suppress(*_MALFORMED):
        sizes |= {str(name): None for result in report["levels"] for name in files_of(result)}
    # A report that lists no marks is the work of an earlier release, which keeps no ledger.
    is_unmarked = {"levels", "shards"} <= report.keys() and "files" not in report
    if is_unmarked or not has_ledger:
        for receipt in (folder / STATE_FOLDER).glob("*.json"):
            with suppress(*_MALFORMED):
                sizes |= _json_object(receipt)["outputs"].items()

    tests: dict[str, Callable[[bytes], bool]] = {
        name: partial(fits_size, name, size=size) for name, size in sizes.items()
    }
    tests |= {name: partial(_opens_as_ours, name, bool(sizes or marks)) for name in _OPENINGS}
    return Claims(
        marks, {name: test for name, test in tests.items() if is_unmarked or name not in marks}
    )


def _opens_as_ours(name: str, is_our_folder: bool, data: bytes) -> bool:
    return bool(re.match(_OPENINGS[name], data)) or (is_our_folder and is_blank(data))


def _json_object(file: Path) -> dict[str, Any]:
    with suppress(*_MALFORMED):
        if file.is_file() and isinstance(document := json.loads(file.read_bytes()), dict):
            return document
    return {}
