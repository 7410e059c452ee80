"""The script's file, which the preview reads as the command line does and never damages."""

import os
from pathlib import Path

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.document import read_saved, save_script

from support.commands import refusal, run
from support.tiled import plain_level

SCRIPT, TEXT = Path("level.scroll"), "right 8\n# Café"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_a_script_opens_and_is_saved_as_it_was_written(mark, encoding, ending):
    def written(text):
        return (mark + text.replace("\n", ending)).encode(encoding)

    text = f"{TEXT} č"  # In UTF-16, one byte of this letter is a CR's.
    plain_level("level.tmx")
    SCRIPT.write_bytes(written(text))
    assert run("info level.tmx --script").stdout == f"{text}\n"
    saved = read_saved(SCRIPT)
    assert saved.text == text
    assert save_script(SCRIPT, f"{text}\nwait 1s", saved.digest) == read_saved(SCRIPT)
    assert SCRIPT.read_bytes() == written(f"{text}\nwait 1s")


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-32", 1), ("utf-16-le", 2)])
def test_other_encodings_are_refused_alike_and_never_overwritten(encoding, line):
    plain_level("level.tmx")
    data = TEXT.encode(encoding)
    SCRIPT.write_bytes(data)
    assert f"level.scroll:{line}: this is not UTF-8" in refusal("info level.tmx")
    assert refusal("preview level.tmx --no-open") == refusal("info level.tmx")
    with pytest.raises(ScrollRenderError, match="not UTF-8"):
        save_script(SCRIPT, "wait 1s", "")
    assert SCRIPT.read_bytes() == data


@pytest.mark.parametrize("text", ["# \ud83d", "# \0"])
def test_text_that_could_not_be_read_again_is_not_saved(text):
    SCRIPT.write_text("right 8")
    with pytest.raises(ScrollRenderError, match="not UTF-8"):
        save_script(SCRIPT, text, read_saved(SCRIPT).digest)
    assert SCRIPT.read_text() == "right 8"


def test_a_read_only_script_is_not_replaced(monkeypatch):
    SCRIPT.write_text("right 8")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write to any file.
    with pytest.raises(ScrollRenderError, match="read-only"):
        save_script(SCRIPT, "left 8", read_saved(SCRIPT).digest)
    assert SCRIPT.read_text() == "right 8"
