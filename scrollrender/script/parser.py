"""The parser. A mistake spoils only its own command, so all are found in one pass."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from scrollrender.levels.sources import Sources
from scrollrender.messages.wording import DECIMAL_ADVICE, suggest
from scrollrender.script.command import Command
from scrollrender.script.commands.overlays import ShowOverlay
from scrollrender.script.commands.repeat import Repeat
from scrollrender.script.encoding import decode_script
from scrollrender.script.grammar import GRAMMAR
from scrollrender.script.parsed import TRANSITIONS, Script, ShotScript, Statement, Transition
from scrollrender.script.text import TYPED_SCRIPT, script_path
from scrollrender.script.tokens import Mistake, Token, split_lines, tokenise
from scrollrender.script.words import WordCursor
from scrollrender.settings.limits import NESTING
from scrollrender.settings.options import FILM_WIDE, SETTINGS, Form

SHOT_OPTIONS = ("level", "world", "tiles", "commit")


def read_script(script: str | Path, sources: Sources) -> Script:
    """Parse a script. A str is the script's text, and a Path is its file."""
    if isinstance(script, str):
        return parse_script(script, TYPED_SCRIPT, Path())
    return parse_script(decode_script(sources.read(script), script), str(script), script.parent)


def parse_script(text: str, name: str, folder: Path) -> Script:
    """Parse the text, gathering its mistakes in the result. File names start at `folder`."""
    lines = split_lines(text)
    parser = _Parser(folder)
    mistakes, statements = [], []
    for number, line in enumerate(lines, 1):
        words = WordCursor(tokenise(line, number))
        for word in words.commands():
            try:
                parser.read(word, words)
                words.finish()
                statements.append(Statement(words.taken, len(parser.parts) - 1))
            except Mistake as mistake:
                mistakes.append(words.cause_of(mistake))
    parser.end_part()
    if parser.transition:
        word = parser.transition.word
        mistakes.append(Mistake(word, f"a {word.keyword!r} needs a 'shot' after it."))
    head, *shots = parser.parts
    mistakes += parser.mistakes
    if shots:
        lasting = [
            one for one in head.commands if isinstance(one, ShowOverlay) and not one.duration
        ]
        shots[0] = shots[0]._replace(commands=[*lasting, *shots[0].commands])
        problem = "this comes before the first 'shot', where only 'set' may. Move it into one."
        mistakes += [
            Mistake(command.word, problem) for command in head.commands if command not in lasting
        ]
    return Script(
        name,
        lines,
        () if shots else head.commands,
        head.settings,
        mistakes,
        shots,
        parser.setting_words,
        statements=statements,
        setting_files=parser.setting_files,
        folder=folder,
    )


def with_command(script: Script, keyword: str) -> Script:
    """Return the script with a one-word command added on a line at its end."""
    lines = [*script.lines, keyword] if any(script.lines) else [keyword]
    added = bare_command(Token(keyword, len(lines), 1, len(keyword)))
    return replace(
        script,
        lines=lines,
        commands=[*script.commands, added],
        statements=[*script.statements, Statement([added.word], 0)],
        has_added_path=True,
    )


def bare_command(word: Token) -> Command:
    """Return the command that this word makes alone, such as `tour`."""
    return GRAMMAR[word.keyword].parse(word, WordCursor([]))


class _Parser:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings: dict[str, Any] = {}
        self.open_repeats: list[Repeat] = []
        self.bodies: list[list[Command]] = [[]]  # The part's commands, then each open repeat's.
        # The parts are what precedes any shot, then each shot. The last is being filled.
        self.parts = [ShotScript(Token("", 1, 1, 1), None, self.settings, self.bodies[0], None)]
        self.setting_words: dict[str, Token] = {}
        self.setting_files: list[Token] = []
        self.transition: Transition | None = None  # The way into the next shot.
        self.mistakes: list[Mistake] = []  # Mistakes that are found after their own command.

    def read(self, word: Token, words: WordCursor) -> None:
        if word.keyword == "set":
            self._set(words, words.take("a setting, such as view,"))
        elif word.keyword == "shot":
            self._shot(word, words)
        elif word.keyword in TRANSITIONS:
            self._transition(word, words)
        elif word.keyword == "repeat":
            self._open_repeat(word, words)
        elif word.keyword == "end":
            if not self.open_repeats:
                raise Mistake(word, "this 'end' closes nothing. Remove it, or add a 'repeat'.")
            self.close_repeat()
        elif word.keyword in GRAMMAR:
            self.bodies[-1].append(GRAMMAR[word.keyword].parse(word, words))
        elif any(one.text.lower().endswith(".scroll") for one in (word, words.tokens[-1])):
            raise Mistake(word, "this names a file. Give it with -p, or from Python as a Path.")
        else:
            known = [*GRAMMAR, "set", "shot", *TRANSITIONS]
            if self.open_repeats:
                known.append("end")
            near = suggest(word.text, known)
            raise Mistake(word, f"unknown command {word.text[:40]!r}. {near}")

    def end_part(self) -> None:
        while self.open_repeats:
            self.mistakes.append(Mistake(self.close_repeat().word, "this 'repeat' needs an 'end'."))

    def _shot(self, word: Token, words: WordCursor) -> None:
        # The shot begins before it is checked, so that its commands do not join the last one.
        self.end_part()
        self.settings, self.bodies = {}, [[]]
        self.parts.append(ShotScript(word, None, self.settings, self.bodies[0], self.transition))
        self.transition = None
        name = words.name("a level's file")
        if words and not (name.quoted or words.sees(*SHOT_OPTIONS)):
            words.finish()  # Most likely the rest of a name with spaces.
        while words:
            words.keyword("an option here", SHOT_OPTIONS)
            if words.last.keyword == "commit":
                ref = words.name("a commit, tag or branch, such as v1.0,")
                self.parts[-1] = self.parts[-1]._replace(commit=ref)
            else:
                self._set(words, words.last, inline=True)
        self.parts[-1] = self.parts[-1]._replace(
            word=name, file=script_path(self.folder, name.text)
        )

    def _transition(self, word: Token, words: WordCursor) -> None:
        words.skip("in")
        duration = words.duration()
        if len(self.parts) == 1 or self.transition:
            raise Mistake(
                word, f"a {word.keyword!r} stands once between two shots. For black, use 'fade'."
            )
        self.transition = Transition(word, duration)

    def _open_repeat(self, word: Token, words: WordCursor) -> None:
        # The repeat opens before it is checked, so that its 'end' is not a second mistake.
        self.open_repeats.append(Repeat(word, 1))
        self.bodies.append([])
        if len(self.open_repeats) == NESTING.most + 1:
            raise Mistake(word, NESTING.complaint(len(self.open_repeats)))
        self.open_repeats[-1] = Repeat.parse(word, words)

    def close_repeat(self) -> Repeat:
        repeat = replace(self.open_repeats.pop(), body=self.bodies.pop())
        if len(self.open_repeats) < NESTING.most:  # Deeper repeats would overflow the stack.
            self.bodies[-1].append(repeat)
        return repeat

    def _set(self, words: WordCursor, token: Token, *, inline: bool = False) -> None:
        name = token.keyword.removeprefix("--").replace("-", "_")
        if name not in SETTINGS:
            near = suggest(token.text, [known.replace("_", "-") for known in SETTINGS])
            raise Mistake(token, f"unknown setting {token.text[:40]!r}. {near}")
        if name in FILM_WIDE and len(self.parts) > 1:
            raise Mistake(
                token, f"{token.text!r} belongs to the whole film. Set it before the first shot."
            )
        form = SETTINGS[name].form
        if form is Form.SWITCH and (inline or not words):
            self.settings[name] = True
            return
        take = words.colour_word if form in (Form.COLOUR, Form.COLOURS) else words.name
        first = take(f"a value for {token.text}")
        more = []
        if form is Form.PER_LAYER:
            more = [words.take("a number, such as 0.5,"), *words.rest()]
        elif form is Form.WORDS:
            more = words.rest()
        elif form is Form.COLOURS:
            more = words.more_colours()
        elif first.keyword.isdecimal() and words.sees(","):
            raise Mistake(first, f"{token.text} is one value. {DECIMAL_ADVICE}")
        self.setting_words[name] = first
        if form.names_files:
            self.setting_files.append(first)
        text = " ".join(word.text for word in [first, *more])
        if form is Form.PER_LAYER:  # The flag's spelling is the one that is parsed.
            text = f"{first.text}={' '.join(word.text for word in more)}"
        try:
            value = SETTINGS[name].parse(
                script_path(self.folder, text) if form.names_files else text
            )
        except ValueError as error:
            raise Mistake(first, str(error)) from error
        self.settings[name] = self.settings.get(name, ()) + value if form.repeats else value
