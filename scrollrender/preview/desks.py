"""What the server holds for each level that a tab has open."""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scrollrender.messages.errors import UsageError
from scrollrender.preview.drafts import EditedScript
from scrollrender.preview.job import PreviewJob, starting_text
from scrollrender.preview.picking import picked_job, picks
from scrollrender.preview.session import Session

IDLE_SECONDS = 10  # A tab that is in view asks several times a second.


class Desk(NamedTuple):
    job: PreviewJob
    script: EditedScript
    session: Session


class Desks:
    """A desk for each level of a project, made when a tab first asks for it."""

    def __init__(self, first: PreviewJob) -> None:
        self.first = first
        self._desks: dict[str, Desk] = {}
        self._asked_at: dict[str, float] = {}

    def desk(self, pick: str) -> Desk:
        """Return the desk of this level. With no name, it is the one that the command named."""
        first, now = self.first, time.monotonic()
        pick = pick or first.pick
        if pick not in self._desks:
            if pick != first.pick and pick not in picks(first):
                raise UsageError(f"{first.file}: there is no level {pick!r}.")
            self._rest_idle_desks(now)
            job = first if pick == first.pick else picked_job(first.file, first.flags, pick)
            script = EditedScript(job.script_file, partial(starting_text, job))
            self._desks[pick] = Desk(job, script, Session(job, script.current().text))
        self._asked_at[pick] = now
        return self._desks[pick]

    def files(self) -> set[Path]:
        """Return the files that the open films were made from."""
        return {file for desk in list(self._desks.values()) for file in desk.session.files}

    def reload(self) -> None:
        self._rest_idle_desks(time.monotonic())
        for desk in list(self._desks.values()):
            desk.session.reload()

    def _rest_idle_desks(self, now: float) -> None:
        """Let go of the films that no tab shows, apart from the latest."""
        for pick in sorted(self._asked_at, key=self._asked_at.__getitem__)[:-1]:
            if now - self._asked_at[pick] > IDLE_SECONDS:
                job, script, session = self._desks[pick]
                self._desks[pick] = Desk(job, script, Session(job, session.text))
