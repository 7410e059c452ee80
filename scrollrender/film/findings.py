"""Gathering all that is wrong with a film, so that it can be reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.notices import collected_notices, notice
from scrollrender.script.parsed import Script
from scrollrender.script.text import ScriptError
from scrollrender.script.tokens import Mistake, Token


class Findings:
    """A film's mistakes and errors so far."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._mistakes = list(script.mistakes)
        self._errors: list[str] = []  # These have no line in the script.
        self._said: set[str] = set()

    def add(self, word: Token | None, problem: str) -> None:
        """Note a problem, at this word of the script if there is one."""
        if word:
            self._mistakes.append(Mistake(word, problem))
        else:
            self._errors.append(problem)

    @contextmanager
    def gathering(self, word: Token | None) -> Iterator[None]:
        """Keep what goes wrong for the end, and give each notice only once in the film."""
        with collected_notices() as notices:
            try:
                yield
            except ScriptError as error:
                if error.script_name == self._script.name:
                    self._mistakes += error.mistakes
                else:
                    self.add(None, str(error))
            except UsageError:
                raise
            except ScrollRenderError as error:
                self.add(word, str(error))
        for text in notices:
            if text not in self._said and not self._mistakes:
                self._said.add(text)
                notice(text)

    def raise_if_any(self) -> None:
        if self._mistakes or self._errors:
            located = [str(self._script.error(self._mistakes))] if self._mistakes else []
            message = "\n".join([*located, *dict.fromkeys(self._errors)])
            raise ScriptError(message, self._mistakes, self._script.name)
