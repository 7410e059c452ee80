"""What the README and the docs show must work, and what exists must be in them."""

import re
import shutil
import wave
from pathlib import Path

import pytest

import scrollrender
from scrollrender.cli import main
from scrollrender.cli.new import STARTER
from scrollrender.script.grammar import GRAMMAR
from scrollrender.settings import limits
from scrollrender.settings.options import parse_settings
from scrollrender.settings.presets import PRESETS

from support.commands import python, run
from support.pictures import DUSK, SAMPLES

ROOT = SAMPLES.parent
MANUAL = sorted(page.name for page in ROOT.glob("docs/*.md"))
# Each page is named as a link in the manual would name it.
PAGES = {name: ROOT / "docs" / name for name in ["../README.md", "../CHANGELOG.md", *MANUAL]}
SCRIPTED_PAGES = {"actors.md", "camera.md", "films.md", "scripts.md", "titles.md", "tutorial.md"}


def text_of(*names):
    return "\n".join(PAGES[name].read_text("utf-8") for name in names)


def examples(name):
    return re.findall(r"^```(\w*)\n(.*?)^```", text_of(name), re.MULTILINE | re.DOTALL)


def blocks(name, language):
    return [text for its_language, text in examples(name) if its_language == language]


def run_example(line, fps=2):
    """As written, except that a whole or timed video is rendered at a low rate, to be quick."""
    program, arguments = line.split(" ", 1)
    assert program == "scrollrender"
    is_video = arguments.startswith("render") or "--format mp4" in line
    is_timed = " -e " not in line or " in " in line  # Other moves take as many frames at any rate.
    return run(f"{arguments} --fps {fps}" if is_video and is_timed else arguments)


@pytest.mark.parametrize(
    "name", [name for name in PAGES if blocks(name, "sh") and name != "tutorial.md"]
)
def test_the_commands_run(name):
    shutil.copytree(SAMPLES, "samples")
    for folder in (".", "levels/one", "levels/two"):  # The reader's own levels have no script.
        shutil.copytree(
            STARTER, folder, ignore=shutil.ignore_patterns("*.scroll"), dirs_exist_ok=True
        )
    for line in "".join(blocks(name, "sh")).splitlines():
        run_example(line)


def test_the_tutorial_can_be_followed():
    level = Path("first/level.tmx")
    for language, text in examples("tutorial.md"):
        if language == "xml":
            level.write_text(level.read_text().replace("</objectgroup>", f"{text}</objectgroup>"))
        elif language == "scroll":
            level.with_suffix(".scroll").write_text(text)
        elif language == "sh":
            for line in text.splitlines():
                assert "clamped" not in run_example(line, fps=5).stderr
    assert "1920x1080" in run(f"info {level}").stdout
    assert Path("trailer.mp4").is_file()
    assert Path("trailer.gif").stat().st_size <= 10_000_000

    with wave.open("tune.wav", "wb") as tune:  # The reader brings their own music.
        tune.setparams((1, 2, 8000, 0, "NONE", ""))
        tune.writeframes(bytes(range(256)) * 64)
    variants = re.findall(r"\| `(--.+?)` \|", text_of("tutorial.md"))
    assert variants
    run(f"render {level} {' '.join(variants)} -e 'start camp; wait 2f' -o variant.mp4")


@pytest.mark.parametrize("name", PAGES)
def test_no_example_escapes_the_tests(name):
    for language, text in examples(name):
        if language == "console":
            for line in text.splitlines():
                assert re.match(
                    r"\$ (make|python -m|scrollrender (preview|history|.* --against)) ", line
                )
        elif language == "scroll":
            assert name in SCRIPTED_PAGES
        elif language != "sh" and name != "benchmarks.md":
            assert not re.search(r"^(\$ )?scrollrender ", text, re.MULTILINE)


def test_the_python_example_runs():
    shutil.copytree(SAMPLES, "samples")
    examples = "\n".join(blocks("python.md", "python"))
    assert python(examples).splitlines()[:2] == ["dusk (1920, 256)", "(200, 320, 3)"]
    assert Path("marked.gif").is_file()


@pytest.mark.parametrize(
    "example", blocks("scripts.md", "scroll"), ids=["whole", "shake", "pace", "targets"]
)
def test_the_script_examples_run_without_a_notice(example, caplog):
    height = 200 if "set view 320x200" in example else 256
    assert next(scrollrender.frames(DUSK, example)).shape == (height, 320, 3)
    assert not caplog.records


def test_the_scripts_beside_pictures_run_without_a_notice():
    shutil.copytree(SAMPLES, "samples")
    rows = re.findall(r"^\| `(.+?)`<br>.*script-\w+\.(\w+)", text_of("scripts.md"), re.MULTILINE)
    assert len(rows) == len(list(ROOT.glob("docs/pictures/script-*")))
    jobs = {"png": "lagoon/lagoon.tmx --view 256x192", "gif": "dusk/dusk.tmx --view 192x108"}
    for script, ending in rows:
        assert "Notice" not in run(f"frame samples/{jobs[ending]} -e '{script}' -o a.png").stderr


@pytest.mark.parametrize("example", blocks("actors.md", "scroll"), ids=["hero", "art"])
def test_the_actors_examples_run_without_a_notice(example):
    shutil.copytree(SAMPLES, "samples")
    Path("samples/dusk/dusk.scroll").write_text(example)
    assert "Notice" not in run("frame samples/dusk/dusk.tmx --sheet 2 --size 160x90").stderr


def test_the_titles_example_runs():
    shutil.copy(SAMPLES / "dusk/hero.png", "logo.png")
    examples = blocks("titles.md", "scroll")
    assert [len(list(scrollrender.frames(DUSK, one, fps=2))) for one in examples] == [11, 7]


def test_every_package_is_in_the_architecture():
    package = Path(scrollrender.__file__).parent
    folders = [
        f"{file.parent.relative_to(package).as_posix()}/"
        for file in package.glob("*/**/__init__.py")
    ]
    modules = [file.name for file in package.glob("[!_]*.py")]
    assert {*folders, *modules} <= set(re.findall(r"`(.+?)`", text_of("architecture.md")))


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for picture in re.findall(r'<img src="(.+?)"', text_of(name)):
        assert (PAGES[name].parent / picture).is_file()
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(name)):
        file = PAGES[name].parent / (target or PAGES[name].name)
        assert file.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            terms = re.findall(r'<a id="(.+?)">', file.read_text("utf-8"))
            slugs = [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
            assert anchor in terms + slugs


def test_the_index_lists_every_page_once():
    listed = re.findall(r"^- .*?\]\(([\w-]+\.md)\)", text_of("README.md"), re.MULTILINE)
    assert sorted([*listed, "README.md"]) == MANUAL


def test_the_manual_and_the_help_have_the_same_flags():
    flags = {
        flag
        for command in [main, *main.commands.values()]
        for option in command.params
        for flag in [*option.opts, *option.secondary_opts]
        if flag.startswith("-")
    }
    text = text_of(*(set(MANUAL) - {"architecture.md", "benchmarks.md"}))
    assert flags <= set(re.findall(r"-[-\w]+", text))
    assert set(re.findall(r"--[a-z][-\w]*", text)) - flags == {"--help", "--unshallow"}


def test_the_table_of_presets_is_true():
    described = {}
    table = text_of("sharing.md").split("| `--preset` |")[1].split("\n\n")[0]
    for names, meaning in re.findall(r"^\| (`.+?) \|.+\| (.+) \|$", table, re.MULTILINE):
        base = re.match(r"As `(\w+)`", meaning)
        flags = re.findall(r"--([-\w]+)(?: (\w+))?", meaning)
        settings = parse_settings({flag.replace("-", "_"): value or True for flag, value in flags})
        for name in re.findall(r"\w+", names):
            described[name] = (described[base[1]] if base else {"data_layers": False}) | settings
    assert described == PRESETS


def test_every_script_command_and_limit_is_described():
    assert GRAMMAR.keys() <= set(re.findall(r"`(\w+)", text_of("scripts.md")))
    stated = re.findall(r"^\| ([\d,]+) \|", text_of("limits.md"), re.MULTILINE)
    actual = [f"{one.most:,}" for one in vars(limits).values() if isinstance(one, limits.Limit)]
    assert sorted(stated) == sorted(actual)


def test_the_zoom_example_runs():
    (example,) = blocks("camera.md", "scroll")
    assert len(list(scrollrender.frames(DUSK, example, view=(64, 36), fps=5))) == 26


def test_the_film_example_runs():
    shutil.copytree(SAMPLES, "samples")
    (example,) = blocks("films.md", "scroll")
    Path("samples/example.scroll").write_text(example)
    assert len(list(scrollrender.frames("samples/example.scroll", size="160x90", fps=4))) == 32
