"""Running a script's commands to make its timeline."""

from collections.abc import Sequence
from fractions import Fraction

from scrollrender.levels.model import Layer, Level
from scrollrender.script.cast import Props
from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import GRAMMAR
from scrollrender.script.names import resolve_names
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Mistake, tokenise
from scrollrender.script.words import WordCursor
from scrollrender.shot.framing import Framing
from scrollrender.shot.timeline import Timeline

NO_PROPS = Props()


def perform_script(
    script: Script,
    level: Level,
    layers: Sequence[Layer],
    framing: Framing,
    fps: Fraction,
    props: Props = NO_PROPS,
) -> tuple[Timeline, ScriptNotes]:
    places, mistakes = resolve_names(script, level.places)
    begun = False
    for command in script.commands:
        mistakes += command.order_mistakes(begun)
        begun |= command.takes_time
    if mistakes := [*script.mistakes, *mistakes]:
        raise script.error(mistakes)
    director = Director(
        script, places, level, layers, framing, fps, [one.word for one in script.commands], props
    )
    try:
        for command in script.commands:
            director.word = command.word
            command.declare(director, script.commands)
        perform_all(director, script.commands)
    except Mistake as mistake:
        raise script.error([mistake]) from None
    return director.timeline(), director.notes()


def perform_all(director: Director, commands: Sequence[Command]) -> None:
    for command in commands:
        with director.running(command.word):
            command.perform(director)


def perform_plain(director: Director, lines: Sequence[str]) -> None:
    """Run the plain commands that the running command stands for. Messages point to its word."""
    word = director.word
    director.note_expansion(lines)
    for line in lines:
        tokens = [
            word._replace(text=one.text, quoted=one.quoted) for one in tokenise(line, word.line)
        ]
        words = WordCursor(tokens)
        commands = [GRAMMAR[first.keyword].parse(first, words) for first in words.commands()]
        perform_all(director, commands)
    director.word = word
