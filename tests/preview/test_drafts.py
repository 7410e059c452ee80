"""Unsaved text is never lost, and never replaces a file unasked."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview import address
from scrollrender.preview.document import ChangedElsewhere
from scrollrender.preview.drafts import Draft, EditedScript
from scrollrender.preview.keeping import kept_file

SCRIPT = Path("level.scroll")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


def edited(text=None, file=SCRIPT):
    script = EditedScript(file, lambda: "showcase")
    if text is not None:
        script.edit(text, Draft(*script.current()[:2]))
    return script


def seen(script):
    return script.current().text, script.current().standing


def replace_by_rename(text):
    """Save as Vim does: the old file moves away, and another takes its name."""
    SCRIPT.rename("level.scroll~")
    yield
    Path("new").write_text(text)
    Path("new").rename(SCRIPT)
    yield


def test_a_draft_outlives_its_server_until_it_is_saved():
    assert seen(edited()) == ("showcase", "absent")
    edited("right 8")
    script = edited()
    assert seen(script) == ("right 8", "unsaved")
    script.save("right 8", "")
    assert seen(edited()) == ("right 8", "saved")
    SCRIPT.write_text("left 8")
    assert seen(edited()) == ("left 8", "saved")


def test_a_file_that_is_replaced_by_rename_is_followed():
    SCRIPT.write_text("right 8")
    script = edited()
    script.current()
    steps = [seen(script) for _ in replace_by_rename("left 8")]
    assert steps == [("right 8", "absent"), ("left 8", "saved")]


def test_a_file_that_is_replaced_under_a_draft_is_kept_and_so_is_the_draft():
    SCRIPT.write_text("right 8")
    script = edited("mine")
    assert {seen(script) for _ in replace_by_rename("left 8")} == {("mine", "changed")}
    with pytest.raises(ChangedElsewhere):
        script.save("mine", script.current().digest)
    assert SCRIPT.read_text() == "left 8"
    script.revert()
    assert seen(script) == ("left 8", "saved")


def test_a_tab_that_missed_another_s_typing_is_told_so():
    script = edited("first tab")
    with pytest.raises(ChangedElsewhere, match="another tab"):
        script.edit("second tab", Draft("showcase", ""))
    script.save("older", "")
    assert (seen(script), SCRIPT.read_text()) == (("first tab", "unsaved"), "older")


@contextmanager
def as_an_ordinary_user():
    """Root may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
def test_a_read_only_folder_refuses_the_save_and_keeps_the_text():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "level.scroll")
        file.write_text("right 8")
        file.chmod(0o666)
        script = edited("mine", file)
        digest = script.current().digest
        file.parent.chmod(0o555)
        with as_an_ordinary_user(), pytest.raises(ScrollRenderError, match="Permission denied"):
            script.save("mine", digest)
        assert [(one.name, one.read_text()) for one in file.parent.iterdir()] == [
            (file.name, "right 8")
        ]
        assert seen(edited(file=file)) == ("mine", "unsaved")


def test_a_draft_that_cannot_be_kept_stays_on_show_with_a_warning():
    folder = kept_file("draft", SCRIPT).parent
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    script = edited("mine")
    assert seen(script) == ("mine", "unsaved")
    assert "will be lost when the preview ends" in script.current().trouble


@posix_only
def test_an_address_is_private_and_lapses(monkeypatch):
    def next_address():
        with address.listening(0, memory) as (_, found):
            return found

    memory = kept_file("address", SCRIPT)
    first = next_address()
    assert memory.parent.stat().st_mode & 0o077 == 0
    monkeypatch.setattr(address, "KEPT_SECONDS", -1)
    assert next_address() == first
    assert next_address().token != first.token
