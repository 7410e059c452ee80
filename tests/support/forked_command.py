"""The command in a process from the warm fork server, which spares it a second of imports."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
from multiprocessing.connection import wait

from scrollrender.cli import main


class ForkedCommand:
    """Stands in for a `Popen` that has a session of its own, and text pipes for its output."""

    def __init__(self, arguments, env, preexec_fn=None):
        context = multiprocessing.get_context("forkserver")
        readers, writers = zip(*(context.Pipe(duplex=False) for _ in range(2)), strict=True)
        self._process = context.Process(
            target=_run, args=(arguments, env, writers, preexec_fn), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        self.stdout, self.stderr = (_text_stream(os.dup(one.fileno()), "r") for one in readers)
        for end in (*readers, *writers):
            end.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("scrollrender", timeout)
        return self.returncode

    def communicate(self, timeout=None):
        heard = {self.stdout: b"", self.stderr: b""}
        while still_open := [stream for stream in heard if not stream.closed]:
            if not (ready := wait(still_open, timeout)):
                raise subprocess.TimeoutExpired("scrollrender", timeout)
            for stream in ready:
                if data := stream.buffer.read1():
                    heard[stream] += data
                else:
                    stream.close()
        self.wait(timeout)
        return tuple(data.decode() for data in heard.values())

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _text_stream(descriptor, mode):
    return os.fdopen(descriptor, mode, buffering=1, encoding="utf-8")


def _run(arguments, env, writers, preexec_fn):
    os.setsid()
    os.environ.clear()
    os.environ.update(env)
    for descriptor, writer in enumerate(writers, 1):
        os.dup2(writer.fileno(), descriptor)
        writer.close()
    # Only the errors are written line by line, as in a fresh interpreter.
    sys.stdout, sys.stderr = _text_stream(1, "w"), _text_stream(2, "w")
    sys.stdout.reconfigure(line_buffering=False)
    multiprocessing.current_process().daemon = False  # A daemon may start no workers.
    if preexec_fn:
        preexec_fn()
    atexit._clear()
    try:
        main(arguments, "scrollrender")
    finally:
        atexit._run_exitfuncs()  # A forked process would end without the command's own clean-up.
