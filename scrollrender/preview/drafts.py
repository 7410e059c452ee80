"""A script that is being edited: its file, and the unsaved text that lies over it.

A draft is kept in a file of its own, so every tab shows the same text, also after a restart.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.document import ChangedElsewhere, Saved, read_saved, save_script
from scrollrender.preview.keeping import keep, kept_file, read_kept


class Draft(NamedTuple):
    text: str
    digest: str  # That of the saved version that the edits began from.


class Standing(StrEnum):
    """How a script's text stands to its file."""

    SAVED = auto()
    UNSAVED = auto()
    ABSENT = auto()  # There is no file yet, and nothing was typed.
    CHANGED = auto()  # The file was changed elsewhere, under unsaved text.
    UNREADABLE = auto()


class CurrentScript(NamedTuple):
    text: str
    digest: str
    standing: Standing
    trouble: str | None = None  # Why the file cannot be read, or the draft cannot be kept.


class EditedScript:
    def __init__(self, file: Path, starting_text: Callable[[], str]) -> None:
        """`starting_text` gives the text for a script that has no file."""
        self._file, self._draft_file = file, kept_file("draft", file)
        self._starting_text = cache(starting_text)
        self._saved = Saved(None, "")  # As it last was when it could be read.
        self._unkept: Draft | None = None
        self._why_unkept: str | None = None

    def current(self) -> CurrentScript:
        unreadable = None
        try:
            found = read_saved(self._file)
            # A file that is deleted, or is being replaced just now, leaves its text on show.
            self._saved = found if found.digest else self._saved._replace(digest="")
        except ScrollRenderError as error:
            unreadable = f"{error} Until then, the preview does not write to that file."
        text, digest = self._saved
        text = self._starting_text() if text is None else text
        draft = self._draft()
        if draft and draft.text == text and not unreadable:
            draft = None
            self.revert()
        if unreadable:
            return CurrentScript(*(draft or (text, digest)), Standing.UNREADABLE, unreadable)
        if draft:
            standing = Standing.UNSAVED if draft.digest == digest else Standing.CHANGED
            return CurrentScript(*draft, standing, self._why_unkept)
        return CurrentScript(text, digest, Standing.SAVED if digest else Standing.ABSENT)

    def edit(self, text: str, seen: Draft) -> None:
        """Take the text from a tab that last saw `seen`, unless another tab has typed since."""
        draft = self._draft()
        if draft and draft.text not in (seen.text, text):
            raise ChangedElsewhere("the script was changed in another tab.")
        draft = Draft(text, (draft or seen).digest)
        try:
            keep(self._draft_file, draft._asdict() | {"script": str(self._file.absolute())})
            self._unkept = self._why_unkept = None
        except ScrollRenderError as error:
            self._unkept = draft
            self._why_unkept = f"{error} Unsaved text will be lost when the preview ends."

    def save(self, text: str, digest: str) -> None:
        """Write the file, if it still has this digest."""
        before = self._draft()
        saved = save_script(self._file, text, digest)
        if before:  # It may be another tab's newer text, which now lies over this version.
            self.revert()
            self.edit(before.text, Draft(text, saved.digest))

    def revert(self) -> None:
        """Forget the unsaved text."""
        self._unkept = self._why_unkept = None
        with suppress(OSError):
            self._draft_file.unlink()

    def _draft(self) -> Draft | None:
        match self._unkept or read_kept(self._draft_file):
            case Draft(text, digest) | {"text": str(text), "digest": str(digest)}:
                return Draft(text, digest)
        return None
