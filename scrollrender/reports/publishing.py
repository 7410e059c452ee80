"""Writing a report's files, and taking them away again."""

import json
import os
from pathlib import Path

from scrollrender.errors import writing
from scrollrender.output.staging import write_file
from scrollrender.reports.pages import append_step_summary, render_page
from scrollrender.reports.report import PAGES, Report, page_facts, printable


def withdraw_reports(out: Path | None, junit: Path | None) -> None:
    """So that a run which stops early does not leave the last run's verdict standing."""
    files = [out / name for name in ("report.json", *PAGES)] if out else []
    for file in [*files, *filter(None, [junit])]:
        with writing(file):
            if file.is_file():
                file.resolve().unlink()  # A link stays, and will point at the new file.


def write_reports(report: Report, out: Path, junit: Path | None) -> None:
    facts = page_facts(report)

    def page(name: str, rows: int | None = None) -> bytes:
        return printable(render_page(name, facts | {"rows": rows})).encode()

    pages = {name: page(name) for name in PAGES}
    for name, data in pages.items():
        write_file(out / name, data)
    if junit:
        with writing(junit):
            junit.parent.mkdir(parents=True, exist_ok=True)
        write_file(junit, pages["junit.xml"])
    write_file(out / "report.json", (json.dumps(report, indent=1) + "\n").encode())
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        append_step_summary(
            Path(step_summary), len(facts["levels"]), lambda rows: page("summary.md", rows)
        )
