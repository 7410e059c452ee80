"""What a checkout does to stored content: smudge filters, line endings and encodings."""

import os
import shlex
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.revisions.running import HOOK_VARIABLES, run_git

ATTRIBUTES_FILE = ".gitattributes"
# Git LFS would download. Its files are looked up in the clone instead.
WITHOUT_LFS = {"filter.lfs.smudge": "", "filter.lfs.process": "", "filter.lfs.required": "false"}


class Conversions:
    """The conversions that one commit's attributes ask for. Paths start at the commit's top.

    Git reads attributes from the work tree, where they may have changed since. So it is run in a
    temporary work tree that holds only the commit's attribute files.
    """

    def __init__(
        self, git_folder: Path, home: Path, rules: Mapping[Path, bytes], files: Iterable[str]
    ) -> None:
        self._git_folder = git_folder
        self._home = home  # Where filters run.
        self._rules = rules  # The content of each attributes file.
        listed = os.fsdecode(self._git(["config", "--list", "-z"], {})).split("\0")[:-1]
        self._settings = {name: value for name, _, value in (row.partition("\n") for row in listed)}
        self._settings |= WITHOUT_LFS
        self._attributes: dict[str, dict[str, str]] = {}
        asked = os.fsencode("".join(f"{file}\0" for file in files))
        answer = self._git(["check-attr", "--all", "--stdin", "-z"], rules, asked)
        words = os.fsdecode(answer).split("\0")[:-1]
        for file, name, value in zip(words[::3], words[1::3], words[2::3], strict=True):
            self._attributes.setdefault(file, {})[name] = value
        self.converted = lru_cache(32)(self._converted)  # Many levels share one sheet.

    def may_change(self, file: str, stored: bytes) -> bool:
        """Return whether a checkout could differ from `stored`. Asking git costs a process."""
        attributes = self._attributes.get(file, {})
        if self._commands(file) or attributes.keys() & {"ident", "working-tree-encoding"}:
            return True
        text = attributes.get("text")
        is_guessed = text == "auto" or not attributes.keys() & {"text", "eol", "crlf"}
        if text == "unset" or (is_guessed and b"\0" in stored):
            return False
        return (
            os.name == "nt"
            or "crlf" in (attributes.get("eol"), self._settings.get("core.eol", "").lower())
            or self._settings.get("core.autocrlf", "false") not in ("false", "input")
        )

    def _converted(self, file: str, object_id: str) -> bytes:
        """Return the object's content as a checkout would write it to this file."""
        settings = dict(WITHOUT_LFS)
        # A filter's command may name a script in the real work tree.
        go_home = f"unset {' '.join(HOOK_VARIABLES)}; cd {shlex.quote(str(self._home))} || exit; "
        for name, command in self._commands(file).items():
            driver, _, kind = name.rpartition(".")
            settings[name] = (go_home.replace("%", "%%") if kind == "smudge" else go_home) + command
            settings[f"{driver}.required"] = "true"  # Or git would go on with the stored content.
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        above = (folder / ATTRIBUTES_FILE for folder in Path(file).parents)
        rules = {path: self._rules[path] for path in above if path in self._rules}
        return self._git([*options, "cat-file", "--filters", f"--path={file}", object_id], rules)

    def _commands(self, file: str) -> dict[str, str]:
        """Return the settings that hold the commands of the file's filter."""
        driver = self._attributes.get(file, {}).get("filter")
        names = [f"filter.{driver}.{kind}" for kind in ("smudge", "process") if driver]
        return {name: self._settings[name] for name in names if self._settings.get(name)}

    def _git(self, arguments: list[str], rules: Mapping[Path, bytes], given: bytes = b"") -> bytes:
        with TemporaryDirectory(prefix="scrollrender-") as temporary:
            tree = Path(temporary, "tree")
            tree.mkdir()
            for path, content in rules.items():
                (tree / path).parent.mkdir(parents=True, exist_ok=True)
                (tree / path).write_bytes(content)
            places = {
                "GIT_DIR": str(self._git_folder),
                "GIT_WORK_TREE": str(tree),
                "GIT_INDEX_FILE": str(Path(temporary, "no-index")),
            }
            unwatched = ["-c", "core.fsmonitor=false"]  # Or git would start to watch this folder.
            done = run_git(tree, *unwatched, *arguments, given=given, variables=places)
        if done.returncode:
            complaint = os.fsdecode(done.stderr).strip().rpartition("\n")[2]
            raise ScrollRenderError(
                f"{self._home}: git cannot convert an old file as a checkout would ({complaint}). "
                f"Check {ATTRIBUTES_FILE}, and the filters in `git config --list`."
            )
        return done.stdout
