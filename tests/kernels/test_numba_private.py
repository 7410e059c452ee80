"""numba still has, and still calls, the private parts that the kernels rest on."""

import inspect
import re
from pathlib import Path

import pytest

from scrollrender.kernels import numba_private

from support.commands import python

PACKAGE = Path(numba_private.__file__).parent.parent
# These are the methods that numba must call. Our own are left out.
OVERRIDES = [
    (owner, name)
    for owner in vars(numba_private).values()
    if inspect.isclass(owner) and owner.__module__ == numba_private.__name__
    for name, member in vars(owner).items()
    if inspect.isfunction(member)
]

SPY = """
from scrollrender.kernels import numba_private
from scrollrender.kernels.compiling import kernel, subroutine

def spy_on(owner, name):
    method = getattr(owner, name)
    def spy(*arguments):
        print(f"{owner.__name__}.{name}")
        return method(*arguments)
    setattr(owner, name, spy)

def run(overrides):
    for override in overrides:
        owner, name = override.split(".")
        spy_on(getattr(numba_private, owner), name)
    global twice
    twice = subroutine(twice)
    compiled, loaded = kernel(answer), kernel(answer)
    assert (compiled(20), loaded(20)) == (42, 42)
    assert loaded.stats.cache_hits

def twice(number):
    return 2 * number

def answer(number):
    return twice(number) + 2
"""


@pytest.mark.parametrize(("owner", "name"), OVERRIDES)
def test_each_overridden_method_is_still_there(owner, name):
    assert hasattr(owner.__base__, name)


def test_numba_calls_every_override_to_compile_save_and_load_a_kernel():
    names = {f"{owner.__name__}.{name}" for owner, name in OVERRIDES}
    assert len({owner for owner, _ in OVERRIDES}) == 4
    Path("spying.py").write_text(SPY)
    called = python("import spying, sys; spying.run(sys.argv[1:])", *names, NUMBA_CACHE_DIR="cache")
    assert set(called.split()) == names


def test_no_other_module_imports_numba_s_private_parts():
    """Of `numba.core`, only `event` is documented."""
    private = re.compile(r"(from|import) numba\.(?!core import event$)", re.MULTILINE)
    users = [file.name for file in PACKAGE.rglob("*.py") if private.search(file.read_text("utf-8"))]
    assert users == ["numba_private.py"]
