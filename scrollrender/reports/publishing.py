"""Writing a report's files, and taking them away again."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from scrollrender.files.ledger import read_ledger
from scrollrender.files.overwriting import file_key, refuse_levels
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import write_file
from scrollrender.messages.errors import UsageError, writing
from scrollrender.reports.claims import REPORT, read_claims
from scrollrender.reports.pages import (
    CARD,
    append_step_summary,
    compile_templates,
    render_card,
    render_page,
)
from scrollrender.reports.report import PAGES, REVIEW, Report, listed_files, page_facts, printable
from scrollrender.reports.review import review_page


def refuse_report_targets(
    folder: OutputFolder, outputs: Iterable[str], junit: Path | None, *, with_review: bool = True
) -> None:
    """Raise unless these outputs, the reports and the JUnit file can be written with no loss."""
    names = [*outputs, REPORT, *PAGES]
    if with_review:
        names.append(REVIEW)
    if junit:
        refuse_levels([junit])
        for name in names:
            if name != "junit.xml" and file_key(folder.path / name) == file_key(junit):
                raise UsageError(f"{junit}: this run writes that file. Give --junit another name.")
        usual = folder.path / "junit.xml"
        if file_key(usual) == file_key(junit) and not usual.is_symlink():
            names.remove("junit.xml")  # --junit names it, so it may be replaced.
    folder.refuse_strangers(names)


def withdraw_reports(out: Path | None, junit: Path | None) -> None:
    """Remove the last verdict, so that a run which stops early does not leave it standing."""
    files = [out / name for name in (REPORT, *PAGES)] if out else []
    for file in [*files, *filter(None, [junit])]:
        with writing(file):
            if file.is_file():
                file.resolve().unlink()  # A link stays, and will point at the new file.
    if out and os.path.lexists(out / REVIEW):
        # A run that compares nothing has not claimed this name, so the file may be the user's.
        OutputFolder(out, read_claims).remove(REVIEW)


def prepare_reports() -> None:
    """Do the slow part of `write_reports` that needs no report."""
    compile_templates([*PAGES, CARD])


def write_reports(
    report: Report, out: Path, junit: Path | None, *, with_review: bool = True
) -> None:
    facts = page_facts(report)
    gallery = {"cards": map(render_card, facts["levels"]), "is_review": False, "left_out": 0}

    def page(name: str, rows: int | None = None) -> bytes:
        return printable(render_page(name, facts | gallery | {"rows": rows})).encode()

    pages = {name: page(name) for name in PAGES}
    if with_review:
        pages[REVIEW] = review_page(facts, out)
    for name, data in pages.items():
        write_file(out / name, data)
    if junit:
        with writing(junit):
            junit.parent.mkdir(parents=True, exist_ok=True)
        write_file(junit, pages["junit.xml"])
    ledger = read_ledger(out)
    names = [*pages, *listed_files(report)]
    marks = {name: str(ledger[name][-1]) for name in sorted(names) if name in ledger}
    write_file(out / REPORT, (json.dumps(report | {"files": marks}, indent=1) + "\n").encode())
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        append_step_summary(
            Path(step_summary), len(facts["levels"]), lambda rows: page("summary.md", rows)
        )
