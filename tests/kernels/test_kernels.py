"""The kernel cache, and the kernels with bounds checks and as plain Python."""

import ast
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.kernels.cache import KERNEL_SOURCES

from support.commands import outcome, python, spawn
from support.pictures import DUSK, film, load
from support.tiled import plain_level

PACKAGE = Path(scrollrender.__file__).parent
TESTS = Path(__file__).parent.parent
KERNEL_SUITES = [
    "amiga",
    "scrollers",
    "compose",
    "pixels",
    "wayfinding",
    "bake",
    "rendering",
    "output/test_frames.py",
]


@pytest.fixture
def installed():
    """Copy the package into the working folder, where Python finds it first."""
    plain_level()
    return Path(shutil.copytree(PACKAGE, "scrollrender", ignore=shutil.ignore_patterns("__py*")))


@pytest.mark.recompiles
def test_only_the_first_run_compiles_and_the_installation_is_never_written_to(installed):
    files = sorted(installed.rglob("*"))
    env = {"NUMBA_CACHE_DIR": "cache", "PYTHONDONTWRITEBYTECODE": "1"}
    first, second = (outcome(spawn("frame level.tmx -o a.png", env)) for _ in range(2))
    assert (first[0], second[0]) == (0, 0)
    assert "compiling" in first[1]
    assert "compiling" not in second[1]
    assert sorted(installed.rglob("*")) == files
    assert not list(Path("cache").rglob("*_compose*")), "it compiled what a still does not use"


@pytest.mark.recompiles
def test_an_edit_in_another_file_reaches_a_cached_kernel(installed):
    probe = "from scrollrender.kernels.compiling import kernel\n"
    probe += "from scrollrender.pixels.geometry import BLOCK\n"
    (installed / "amiga/probe.py").write_text(f"{probe}@kernel\ndef size(): return BLOCK")
    code = "from scrollrender.amiga.probe import size; print(size(), len(size.stats.cache_hits))"
    env = {"NUMBA_CACHE_DIR": "cache", "PYTHONDONTWRITEBYTECODE": "1"}
    assert [python(code, **env) for _ in range(2)] == ["16 0\n", "16 1\n"]
    with (installed / "pixels/geometry.py").open("a") as source:
        source.write("BLOCK = 32\n")
    assert python(code, **env) == "32 0\n"


def test_the_hash_covers_exactly_what_kernels_are_made_of():
    """No edit may leave stale code, and an edit elsewhere must compile nothing again."""

    def file_of(module):
        return module.removeprefix("scrollrender.").replace(".", "/") + ".py"

    needed = {"kernels/numba_private.py"}  # It holds the compiler's options.
    for file in PACKAGE.rglob("*.py"):
        body = ast.parse(file.read_bytes()).body
        origins = {
            alias.name: file_of(node.module)
            for node in body
            if isinstance(node, ast.ImportFrom) and node.module.startswith("scrollrender.")
            for alias in node.names
        }
        for node in body:
            if {"kernel", "subroutine"} & set(
                map(ast.unparse, getattr(node, "decorator_list", []))
            ):
                names = {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}
                needed |= {origins[name] for name in names & origins.keys()}
                needed.add(file.relative_to(PACKAGE).as_posix())
    # Arrays' types are part of each kernel's signature, and `amiga` lends only the module `copper`.
    assert needed - {"pixels/arrays.py", "amiga/memory.py", "amiga.py"} == set(KERNEL_SOURCES)


@pytest.mark.recompiles
def test_with_nowhere_to_cache_it_still_renders():
    picture = plain_level()
    status, errors = outcome(spawn("frame level.tmx -o a.png", {"NUMBA_CACHE_DIR": "tiles.png/x"}))
    assert status == 0
    assert "every run compiles" in errors
    assert np.array_equal(load("a.png"), picture)


def test_the_suites_that_run_with_bounds_checks_exist():
    assert [suite for suite in KERNEL_SUITES if not (TESTS / suite).exists()] == []


PROBE = """
from scrollrender.kernels.compiling import kernel, subroutine

@subroutine
def twice(number):
    return 2 * number

@kernel
def answer(number):
    return twice(number) + 2
"""


def probe(before="", argument=20):
    """Return what a tiny kernel gives in a new process, and whether it came from the cache."""
    if not Path("probe.py").exists():
        Path("probe.py").write_text(PROBE)
    code = f"from probe import answer; print(answer({argument}), len(answer.stats.cache_hits))"
    return python(f"{before}\n{code}", NUMBA_CACHE_DIR="cache").strip()


def flip_machine_code(data):
    """The pickle stays whole, so only LLVM would notice."""
    start = max(data.find(b"\x7fELF"), 0) or len(data) // 2
    return data[:start] + bytes(byte ^ 0xFF for byte in data[start : start + 8]) + data[start + 8 :]


@pytest.mark.parametrize(
    ("ending", "damage"),
    [
        ("nb?", lambda data: b""),
        ("nbi", lambda data: data[:-20]),
        ("nbi", lambda data: b"garbage" * 50),
        ("nbc", lambda data: data[: len(data) // 2]),
        ("nbc", flip_machine_code),
    ],
)
@pytest.mark.recompiles
def test_a_damaged_cache_is_compiled_again_and_healed(ending, damage):
    """This also fails if numba renames any of the private parts that the checksums rest on."""
    assert probe() == "42 0"
    for file in Path("cache").rglob(f"*.{ending}"):
        file.write_bytes(damage(file.read_bytes()))
    assert [probe(), probe()] == ["42 0", "42 1"]


@pytest.mark.recompiles
def test_one_signature_is_never_served_the_code_of_another():
    assert [probe(), probe(argument=0.25)] == ["42 0", "2.5 0"]
    whole, fraction = sorted(Path("cache").rglob("*answer*.nbc"))
    shutil.copy(whole, fraction)
    assert probe(argument=0.25) == "2.5 0"


@pytest.mark.recompiles
def test_a_fresh_installation_of_the_same_code_uses_the_cache():
    assert probe() == "42 0"
    os.utime("probe.py", (1e9, 1e9))
    assert probe() == "42 1"


@pytest.mark.recompiles
def test_a_full_cache_disk_costs_only_time():
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert [probe(full), probe(), probe()] == ["42 0", "42 0", "42 1"]


@pytest.mark.recompiles
def test_a_cache_that_is_partly_unwritable_is_not_moved_elsewhere():
    probe()
    (version,) = Path("cache").iterdir()
    (module,) = version.iterdir()
    shutil.rmtree(module)
    module.touch()
    (version / "compiling.lock").mkdir()
    turns = "from scrollrender.kernels import compiling; compiling.take_turns_compiling()"
    assert probe(turns) == "42 0"
    assert not list(Path().rglob("*.nb?"))


@pytest.mark.recompiles
def test_numba_still_honours_its_private_option_for_no_runtime():
    """If `_nrt` were ignored, every array that a kernel passes on would cost a reference count."""
    code = """if True:
        import numba, numpy
        from scrollrender.kernels.compiling import kernel
        def allocate():
            return numpy.ones(3).sum()
        try:
            kernel(allocate)()
        except numba.TypingError:
            print("refused")
        print(numba.njit(allocate)())
    """
    Path("allocating.py").write_text(code)
    assert python("import allocating", NUMBA_CACHE_DIR="cache").split() == ["refused", "3.0"]


@pytest.mark.recompiles
def test_a_cached_kernel_loads_without_what_only_compiling_needs():
    report = "import atexit, sys; atexit.register(lambda: print('numba.np.linalg' in sys.modules))"
    assert [probe(report).split() for _ in range(2)] == [["42", "0", "True"], ["42", "1", "False"]]


@pytest.mark.recompiles
def test_numba_still_lets_a_subroutine_skip_its_own_optimisation():
    spy = "from scrollrender.kernels.numba_private import _UnoptimisedLibrary\n"
    spy += "_UnoptimisedLibrary._optimize_final_module = lambda self: print(self.name)"
    assert probe(spy).split() == ["twice", "42", "0"]


def test_a_host_program_s_numba_settings_are_left_alone():
    plain_level()
    code = """if True:
        import os, numba
        def settings():
            return dict(os.environ), {k: v for k, v in vars(numba.config).items() if k.isupper()}
        before = settings()
        import scrollrender
        next(scrollrender.frames("level.tmx"))
        print(settings() == before)
    """
    assert python(code) == "True\n"


@pytest.mark.recompiles
def test_no_kernel_leaves_its_arrays():
    """Bounds checks have a cache of their own, so unchecked code is never served here."""
    code = "import pytest, sys; sys.exit(pytest.main(sys.argv[1:]))"
    options = ["-qx", "-p", "no:cacheprovider", *(TESTS / suite for suite in KERNEL_SUITES)]
    assert " passed" in python(code, *options, NUMBA_BOUNDSCHECK="1")


@pytest.mark.parametrize("shading", ["exact", "palette"])
@pytest.mark.recompiles
def test_plain_python_draws_what_the_compiled_kernels_do(shading):
    script = "start 90,170; move hero along route; right 9 speed 5; up 3; tint #8040ff; left 2"
    code = """if True:
        import numpy, scrollrender, sys
        level, script, shading = sys.argv[1:]
        frames = scrollrender.frames(level, script, view=(48, 40), shading=shading)
        numpy.save("plain.npy", list(frames))
    """
    python(code, DUSK, script, shading, NUMBA_DISABLE_JIT="1")
    assert np.array_equal(np.load("plain.npy"), film(DUSK, script, view=(48, 40), shading=shading))


@pytest.mark.skipif(os.cpu_count() == 1, reason="needs a second core")
@pytest.mark.parametrize(("output", "shared"), [("a.mp4", "scan_frame"), ("a.gif", "_compress")])
@pytest.mark.recompiles
def test_a_first_render_takes_its_last_kernels_from_a_second_process(output, shared):
    said = python(
        """
import sys
from numba.core import event
from scrollrender.cli import main
with event.install_recorder("numba:compile") as recorder:
    main(["render", sys.argv[1], "-e", "right 2", "-o", sys.argv[2]], standalone_mode=False)
print(*{one.data["dispatcher"].py_func.__name__ for _, one in recorder.buffer})
""",
        DUSK,
        output,
        NUMBA_CACHE_DIR="empty",
    ).split()
    assert "_put_cells" in said
    assert not {"_compose", shared} & set(said)
