"""People's text in the log, where a terminal or a CI must not obey it."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.cli.batch_log import log_result
from scrollrender.cli.inert import inert

from support.commands import run
from support.reports import result
from support.tiled import object_layer, plain_level

PIECES = [":", "::", "#", "##[", "[", "error]", "warning::x", " ", "\t", "\r", "\n", "\\", "é"]
PIECES += ["\x1b[0K", "\x9b", "\x85", "\xa0", "\u2028", "\u200b", "section_start:1:a"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def obeyed(log):
    """Return the lines that GitHub's runner, GitLab or a terminal would act on."""
    lines = re.split("\r\n|\r|\n", log.replace("\u200b", ""))
    return [
        line
        for line in lines
        if line.lstrip().startswith("::") or "##[" in line or re.search("[\x1b\x80-\x9f]", line)
    ]


@given(TEXTS)
def test_no_text_is_obeyed_and_json_keeps_its_value(text):
    assert not obeyed(inert(text))
    assert json.loads(inert(json.dumps({text: [text]}, indent=2))) == {text: [text]}


@pytest.mark.parametrize("text", ["a::b", "日本: 雪: 1", "C:\\é [1] #2\tx\r\n", "  # # [x]"])
def test_ordinary_text_is_unchanged(text):
    assert inert(text) == text


@pytest.mark.parametrize(
    "line",
    [
        "info level.tmx -e '::warning::x'",
        "batch level.tmx --out out --format png -e '  ::warning::x'",
        "info 'a\r::warning::x.tmx'",
        "info '##[warning]\x1b]0;x\x07.tmx'",
        "info level.tmx 'a\n ::warning::x'",
        "'--##[warning]'",
    ],
)
def test_errors_show_the_text_but_do_not_command(line):
    plain_level("level.tmx")
    done = run(line, None)
    assert done.exit_code
    assert "warning" in done.output
    assert not obeyed(done.output)


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids these file names")
def test_info_is_inert_for_people_and_exact_for_programs():
    name, script = "::warning::x ##[error]", "right 8 # ##[error] \x1b[1m"
    plain_level(f"{name}.tmx", (30, 8), 0, object_layer({"name": name, "x": 9, "y": 9}))
    info = f"info '{name}.tmx' -e {shlex.quote(script)}"
    assert run(info).stdout.count("\n\\::warning::x ##\\u005berror]") == 1
    assert not obeyed(run(info).output)
    assert json.loads(run(f"{info} --json").stdout)["name"] == name
    assert run(f"{info} --script").stdout == script + "\n"
    assert not obeyed(run("batch . --out out --format png").output)
    assert name in Path("out/report.json").read_text()


def test_a_command_stays_on_one_line_and_an_endless_message_is_cut(capsys):
    command = f"git lfs fetch origin main --include '{'long  name/' * 30}'"
    log_result(result("a.tmx", "failed", message=f"Run {command}"))
    assert capsys.readouterr().err == f"failed   a.tmx: Run {command}\n"
    log_result(result("a.tmx", "failed", message=("x" * 9000 + "\n") * 99, not_compared=["Gap."]))
    *lines, cut, gap = capsys.readouterr().err.splitlines()
    assert (len(lines), max(map(len, lines))) == (10, 2009)
    assert (cut.strip(), gap.strip()) == ("The reports have the rest.", "Partly checked: Gap.")
