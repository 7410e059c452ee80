"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from scrollrender.messages.errors import ScrollRenderError

# A hook inherits these, and they would point git at the wrong folder or repository.
HOOK_VARIABLES = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}


def git_environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in HOOK_VARIABLES}
    return inherited | {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}


def run_git(
    folder: Path, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None
) -> "subprocess.CompletedProcess[bytes]":
    try:
        return subprocess.run(
            ["git", "-C", folder, *arguments],
            input=given,
            capture_output=True,
            env=git_environment() | dict(variables or {}),
            check=False,
        )
    except OSError as error:
        raise ScrollRenderError(
            f"cannot run git: {error.strerror}. Install git, or compare with --baseline instead."
        ) from error


def git_output(folder: Path, *arguments: str) -> str:
    """Return the output of a git command that fails only in a damaged clone."""
    done = run_git(folder, *arguments)
    if done.returncode:
        raise ScrollRenderError(
            f"{folder}: git {arguments[0]} failed ({os.fsdecode(done.stderr).strip()}). "
            "Check the clone with `git fsck`."
        )
    return os.fsdecode(done.stdout)


def is_shallow(folder: Path) -> bool:
    return git_output(folder, "rev-parse", "--is-shallow-repository").strip() == "true"
