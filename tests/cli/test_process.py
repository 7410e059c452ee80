"""What the command's own process does as it starts and ends."""

import subprocess
import sys

import pytest

from support.commands import python

ENDING = """
import atexit, sys
import scrollrender.cli
from scrollrender.__main__ import run

class Witness:
    def __del__(self, write=sys.stdout.write):
        write(", taken apart")

def main():
    atexit.register(print, "tidied", end="")
    {ending}

witness, scrollrender.cli.main = Witness(), main
run()
"""


@pytest.mark.parametrize(
    ("ending", "status", "said"),
    [("sys.exit(3)", 3, "tidied"), ("raise KeyError", 1, "tidied, taken apart")],
)
def test_a_quick_end_keeps_the_status_the_clean_up_and_the_output(ending, status, said):
    command = [sys.executable, "-c", ENDING.format(ending=ending)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (status, said)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs filelock")
def test_a_plain_render_imports_nothing_slow_that_it_does_not_use():
    code = """if True:
        import sys
        import scrollrender.cli, scrollrender.encode.films, scrollrender.film.opening
        import scrollrender.output.stills
        print({"filelock", "imageio", "scrollrender.wayfinding.searching"} & sys.modules.keys())
    """
    assert python(code) == "set()\n"
