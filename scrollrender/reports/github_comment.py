"""Keeping one comment on a GitHub pull request up to date."""

import json
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.request import Request, urlopen

PAGE_SIZE = 100
TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class PullRequest:
    repository_url: str  # The repository's address in GitHub's API.
    number: str
    token: str = field(repr=False)


def keep_comment(pull: PullRequest, marker: str, text: str) -> None:
    """Rewrite the bot's comment that starts with the marker, or add it."""
    comment = {"body": f"{marker}\n{text}"}
    if number := _find_comment(pull, marker):
        _call(pull, "PATCH", f"issues/comments/{number}", comment)
    else:
        _call(pull, "POST", f"issues/{pull.number}/comments", comment)


def _find_comment(pull: PullRequest, marker: str) -> int | None:
    for page in count(1):
        path = f"issues/{pull.number}/comments?per_page={PAGE_SIZE}&page={page}"
        comments = _call(pull, "GET", path)
        for comment in comments:
            author = comment["user"] or {}
            if author.get("type") == "Bot" and comment["body"].startswith(marker):
                return int(comment["id"])
        if len(comments) < PAGE_SIZE:
            break
    return None


def _call(pull: PullRequest, method: str, path: str, content: object = None) -> Any:
    request = Request(
        f"{pull.repository_url}/{path}",
        data=json.dumps(content).encode() if content else None,
        headers={"Accept": "application/vnd.github+json", "Content-Type": "application/json"},
        method=method,
    )
    request.add_unredirected_header("Authorization", f"Bearer {pull.token}")
    with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
        return json.load(response)
