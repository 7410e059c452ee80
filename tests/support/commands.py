"""Running the command, in this process or in one of its own."""

import ctypes
import json
import os
import shlex
import signal
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
from click.testing import CliRunner

from scrollrender.cli import main

from support.forked_command import ForkedCommand

SCROLLRENDER = [sys.executable, "-m", "scrollrender"]
WINDOWS = os.name == "nt"
WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
FAMILY = "SCROLLRENDER_TEST_FAMILY"  # Inherited, so it marks even a process whose parent is gone.

# Only a process on a console can press Ctrl-C there.
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def run(line, status=0):
    result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
    assert status in (None, result.exit_code), result.stderr
    return result


def refusal(line, status=1):
    """The message, which must fit one screen."""
    message = run(line, status).stderr
    assert "Error:" in message
    assert len(message.splitlines()) <= 24
    return message


def spawn(line, env=(), *, fresh=False, preexec_fn=None, **streams):
    """Start the command in a process group of its own, or on Windows a console of its own.

    Linux forks it from the warm server, unless it is to be `fresh`, or has variables or streams
    of its own, which an interpreter looks at as it starts and ends.
    """
    family = uuid.uuid4().hex
    environment = os.environ | dict(env) | {FAMILY: family}
    needs_interpreter = fresh or env or set(streams.values()) - {subprocess.PIPE}
    if sys.platform == "linux" and not needs_interpreter:
        process = ForkedCommand(shlex.split(line), environment, preexec_fn)
    else:
        process = subprocess.Popen(
            [*SCROLLRENDER, *shlex.split(line)],
            env=environment,
            encoding="utf-8",
            start_new_session=True,
            creationflags=subprocess.CREATE_NO_WINDOW if WINDOWS else 0,
            preexec_fn=preexec_fn,
            **{"stderr": subprocess.PIPE} | streams,
        )
    process.family, process.lines = family, {process.pid: ""}
    return process


def press_ctrl_c(process):
    if WINDOWS:
        python(PRESS_CTRL_C, process.pid)
    else:
        os.killpg(process.pid, signal.SIGINT)


def full_disk():
    """As a `preexec_fn`: writes fail once a file has a few kilobytes."""
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))


def unread(line):
    """Spawned with its output on a pipe whose reader has left."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        return spawn(line, stdout=pipe)


def outcome(process):
    errors = process.communicate(timeout=300)[1]
    assert "Traceback" not in errors
    return process.returncode, errors


def python(code, *arguments, **env):
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)],
        env=os.environ | env,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def members(process):
    """The command line of each live process that a spawned command led to, by its id."""
    if WINDOWS:
        return _descendants(process)
    found = {}
    for other in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            # A forked command shows the environment that its server started with.
            is_the_command = other.pid == process.pid and process.poll() is None
            if is_the_command or other.environ().get(FAMILY) == process.family:
                found[other.pid] = " ".join(other.cmdline())
    return found


def _descendants(process):
    """Each command line is read once: under Wine, that can break the process's write to a pipe."""
    parents = {one.pid: one.info["ppid"] for one in psutil.process_iter(["ppid"])}
    known = process.lines
    while children := {pid for pid, parent in parents.items() if parent in known} - known.keys():
        known |= dict.fromkeys(children, "")
    for pid in known.keys() & parents.keys():
        with suppress(psutil.Error, OSError):
            known[pid] = known[pid] or " ".join(psutil.Process(pid).cmdline())
    # Wine starts its console and desktop from whichever program first needs them.
    return {
        pid: line
        for pid, line in known.items()
        if pid in parents and ("python.exe" in line or "ffmpeg" in line)
    }


def leftovers(folder="."):
    return list(Path(folder).rglob("*.part"))


def statuses(out="out"):
    report = json.loads(Path(out, "report.json").read_text())
    return {level["id"]: level["status"] for level in report["levels"]} | dict.fromkeys(
        report["removed"], "removed"
    )


def batch(more="", status=0, inputs="levels"):
    """A quick batch: a small view, in big steps."""
    run(f"batch {inputs} --out out --format gif --view 32x16 -e 'tour speed 8' {more}", status)
    return statuses()
