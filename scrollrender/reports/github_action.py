"""The GitHub Action's step that tells a batch's results. action.yml sets its variables."""

import json
import os
from bisect import bisect_right
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote

from scrollrender.reports.claims import REPORT
from scrollrender.reports.github_comment import PullRequest, keep_comment
from scrollrender.reports.pages import append_step_summary, render_page
from scrollrender.reports.report import Result, page_facts, printable

COMMENT_BYTES = 60_000  # GitHub refuses a comment of more than 65,536 characters.
LINKS = {"REVIEW_URL": "Open the review", "GALLERY_URL": "Download the gallery"}

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def main() -> None:
    report_file = Path(os.environ["GALLERY"], REPORT)
    if not report_file.exists():
        return  # The batch stopped early, and its own step says why.
    facts = page_facts(json.loads(report_file.read_bytes()))
    levels = facts["levels"]
    links = [f"**[{words}]({url})**" for name, words in LINKS.items() if (url := os.getenv(name))]

    def summary_of(rows: int) -> bytes:
        summary = render_page("summary.md", facts | {"rows": rows})
        return printable(f"{' · '.join(links)}\n\n{summary}").encode()

    append_step_summary(Path(os.environ["GITHUB_STEP_SUMMARY"]), len(levels), summary_of)
    for level in levels:
        if level["kind"] in ("failed", "changed", "new"):
            print(_annotation(level))
    if os.environ["COMMENT"] == "true" and os.environ["PULL_NUMBER"]:
        _comment(len(levels), summary_of)


def _annotation(level: Result) -> str:
    """Return the workflow command that marks the level's file."""
    severity = "error" if level["fails"] else "notice"
    file = Path(level["level"]).absolute()
    if file.is_relative_to(Path.cwd()):
        file = file.relative_to(Path.cwd())
    path = file.as_posix().translate(_PROPERTY_ESCAPES)
    title = f"{level['kind'].capitalize()} level {level['id']}".translate(_PROPERTY_ESCAPES)
    message = (level["message"] or level["kind"]).translate(_MESSAGE_ESCAPES)
    return printable(f"::{severity} file={path},title={title}::{message}")


def _comment(rows: int, summary_of: Callable[[int], bytes]) -> None:
    """Put as much of the summary as fits in the comment. A refusal never fails the job."""
    fitting = bisect_right(range(rows + 1), COMMENT_BYTES, key=lambda kept: len(summary_of(kept)))
    pull = PullRequest(
        repository_url=f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}",
        number=os.environ["PULL_NUMBER"],
        token=os.environ["TOKEN"],
    )
    marker = f"<!-- scrollrender: {quote(os.environ['ARTIFACT_NAME'])} -->"
    try:
        keep_comment(pull, marker, summary_of(max(fitting - 1, 0)).decode())
    except (OSError, HTTPException, json.JSONDecodeError) as error:
        refusals = (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
        if isinstance(error, HTTPError) and error.code in refusals:
            print("No comment was written, as this run lacks the permission pull-requests: write.")
        else:
            print(f"::warning::Cannot write the comment: {str(error).translate(_MESSAGE_ESCAPES)}")


if __name__ == "__main__":
    main()
