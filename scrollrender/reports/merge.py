"""Joining the shards' output folders into one, with one set of reports."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from scrollrender.files.overwriting import file_key, refuse_levels, sheet_users
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import Staging
from scrollrender.messages.errors import ScrollRenderError, UsageError, writing
from scrollrender.messages.wording import counted
from scrollrender.reports.claims import REPORT, read_claims
from scrollrender.reports.publishing import refuse_report_targets, withdraw_reports, write_reports
from scrollrender.reports.report import (
    Report,
    Result,
    absent_shards,
    ci_run,
    files_of,
    listed_files,
    new_report,
)
from scrollrender.reports.shards import AGAIN, read_report, shard_folders

LACKING = "The batch is lacking shard"
MOST_LACKING_NAMED = 20
ONE_BATCH = "Give each shard of one batch once."


def merge_reports(given: Sequence[Path], out: Path, junit: Path | None) -> Report:
    """Merge the shards' folders. The report's `missing` says why it is not one whole batch."""
    folders = [folder for parent in given for folder in shard_folders(parent, out)]
    reports, run, problems = _usable_reports(folders)
    results: dict[str, tuple[Result, Path]] = {}
    for folder, report in reports.items():
        clashes = [
            result["id"]
            for result in report["levels"]
            if results.setdefault(result["id"], (result, folder))[0] != result
        ]
        if clashes:
            other = results[clashes[0]][1]
            problems.append(f"{folder}: {clashes[0]} is also in {other}. {ONE_BATCH}")
        if folder.resolve() != out.resolve():  # Merging twice must not launder a failure.
            problems += [text for text in report["missing"] if not text.startswith(LACKING)]

    merged = _joined(list(reports.values()), [result for result, _ in results.values()])
    merged["run"] = run
    merged["missing"] = [*_gaps(list(reports.values()), merged), *problems]
    if not (merged["shards"] or merged["missing"]):
        merged["missing"] = [f"There is no shard's report. {AGAIN}"]

    copies = {
        name: folder / name
        for result, folder in results.values()
        if folder.resolve() != out.resolve()
        for name in files_of(result)
    }
    for folder, report in reports.items():
        merged["removed_pictures"] |= report["removed_pictures"]
        if folder.resolve() != out.resolve():
            copies |= {name: folder / name for name in report["removed_pictures"].values()}
    _publish(merged, copies, folders, OutputFolder(out, read_claims), junit)
    return merged


def _publish(
    merged: Report,
    copies: Mapping[str, Path],
    shards: Sequence[Path],
    folder: OutputFolder,
    junit: Path | None,
) -> None:
    out = folder.path
    in_place = out.resolve() in [shard.resolve() for shard in shards]
    inputs = [*copies.values(), *(shard / REPORT for shard in shards)]
    if junit and file_key(junit) in map(file_key, inputs):
        raise UsageError(f"{junit}: this is part of a shard. Give --junit another name.")
    levels = [Path(result["level"]) for result in merged["levels"]]
    refuse_levels([out / name for name in copies], levels)
    refuse_report_targets(folder, copies, junit)
    with folder.locked(), folder.recording():
        earlier = set() if in_place else _listed_files(out)
        stale = earlier.difference(listed_files(merged))
        sheets = sheet_users([out / name for name in stale], levels)
        withdraw_reports(None if in_place else out, junit)
        for name in stale:
            if out / name not in sheets:
                folder.remove(name)
        for name, source in copies.items():
            _copy(source, out / name)
        write_reports(merged, out, junit)


def _usable_reports(folders: list[Path]) -> tuple[dict[Path, Report], str | None, list[str]]:
    """Return this CI run's reports, the run's number, and what is wrong with the others."""
    reports = {}
    problems = []
    for folder in folders:
        try:
            reports[folder] = _with_its_files(folder)
        except ScrollRenderError as error:
            problems.append(str(error))
    # Both services count their runs upwards.
    runs = [report["run"] for report in reports.values() if report["run"]]
    run = ci_run() or max(runs, key=lambda number: (len(number), number), default=None)
    for folder, report in list(reports.items()):
        if report["run"] not in (None, run):
            problems.append(f"{folder}: left over from CI run {report['run']}, not {run}. {AGAIN}")
            del reports[folder]
    return reports, run, problems


def _with_its_files(folder: Path) -> Report:
    report = read_report(folder)
    for file in (folder / name for name in listed_files(report)):
        with suppress(OSError):
            if file.is_file():
                continue
        raise ScrollRenderError(
            f"{file}: missing, though its report lists it. Fetch the shard's whole folder."
        )
    return report


def _joined(reports: list[Report], results: list[Result]) -> Report:
    removed = {level_id for report in reports for level_id in report["removed"]}
    unchecked = {level_id for report in reports for level_id in report["unchecked"]}
    refs = {report["against"] for report in reports}
    sizes = {report["batch_size"] for report in reports}
    return new_report(
        results,
        list(removed),
        list({shard for report in reports for shard in report["shards"]}),
        accept={
            level_id: line for report in reports for level_id, line in report["accept"].items()
        },
        unchecked=unchecked - removed - {result["id"] for result in results},
        against=refs.pop() if len(refs) == 1 else None,
        batch_size=sizes.pop() if len(sizes) == 1 else None,
    )


def _gaps(reports: list[Report], merged: Report) -> Iterator[str]:
    shards = {shard for report in reports for shard in report["shards"]}
    if len(counts := sorted({count for _, count in shards})) > 1:
        yield f"The shards are of batches split {' and '.join(map(str, counts))} ways. {ONE_BATCH}"
    elif absent := absent_shards(shards):
        if len(absent) > MOST_LACKING_NAMED:
            absent = [*absent[:MOST_LACKING_NAMED], "..."]
        sentences = [f"{LACKING} {', '.join(absent)}."]
        if (size := merged["batch_size"]) and (lost := size - len(merged["levels"])) > 0:
            verb = "is" if lost == 1 else "are"
            sentences.append(f"{counted(lost, 'level')} of {size:,} {verb} absent.")
        yield " ".join([*sentences, "Add the folders."])
    if len({report["against"] for report in reports}) > 1:
        yield f"The shards were not all compared with the same commit. {ONE_BATCH}"


def _listed_files(folder: Path) -> set[str]:
    try:
        return set(listed_files(read_report(folder)))
    except ScrollRenderError:
        return set()


def _copy(source: Path, target: Path) -> None:
    with Staging() as staging, writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, staging.file(target))
