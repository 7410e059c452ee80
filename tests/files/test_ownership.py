"""No command loses a file that it did not write."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from scrollrender.files.marks import fits_mark, mark_of
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import write_file
from scrollrender.reports.claims import read_claims

from support.commands import WINDOWS, refusal, run
from support.pictures import noise, save, solid
from support.tiled import tile_layer, tiled_map, tileset, write

BATCH = "batch levels --format gif,png --view 32x16 -e 'tour speed 8' -j 1"
EXPORT = "export levels/a.tmx --out"
STORED = Path(__file__).with_name("stored")
needs_links = pytest.mark.skipif(WINDOWS, reason="links need special rights")


def level(name, sheet="sheet.png", cells=(1, 2, 1, 3)):
    write(name, tiled_map((4, 1), [tileset(sheet)], tile_layer([list(cells)])))


@pytest.fixture(autouse=True)
def game():
    save("levels/sheet.png", noise(64, 16, 1) // 128 * 255)
    level("levels/a.tmx")


def edit():
    level("levels/a.tmx", cells=(4, 2, 1, 1))


def snapshot():
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) if path.is_file() else None
        for path in Path().rglob("*")
    }


def refused(line, name, status=1):
    before = snapshot()
    assert Path(name).name in refusal(line, status)
    assert snapshot() == before


def names_in(folder):
    files = (file.relative_to(folder) for file in Path(folder).rglob("*") if file.is_file())
    return sorted(file for file in files if file.parts[0] != ".scrollrender")


def picking_command(command):
    """Return a line that lacks only its folder, after running it into `first`."""
    if command in ("batch", "report"):
        run(f"{BATCH} --baseline looks --update --out shard")
        edit()
        run(f"{BATCH} --baseline looks --out shard", 1)
    line = {
        "batch": f"{BATCH} --baseline looks --out",
        "report": "report shard --out",
        "export": EXPORT,
        "new": "new",
    }[command]
    run(f"{line} first", None)
    return line


@pytest.mark.parametrize("command", ["batch", "report", "export", "new"])
def test_no_name_that_a_command_picks_loses_a_user_s_file(command):
    line = picking_command(command)
    assert len(names_in("first")) >= 3
    for number, name in enumerate(names_in("first")):
        own = Path(f"own{number}", name)
        own.parent.mkdir(parents=True)
        own.write_text("mine")
        refused(f"{line} own{number}", name)
        if not WINDOWS:
            own.unlink()
            own.symlink_to(Path("not there yet").absolute())
            refused(f"{line} own{number}", name)


@pytest.mark.parametrize("command", ["batch", "report", "export"])
def test_an_edited_output_is_the_user_s_and_a_damaged_one_is_ours(command):
    line = picking_command(command)
    for file in ("first" / name for name in names_in("first")):
        data = file.read_bytes()
        file.write_bytes(data + b"\nmine\n")
        refused(f"{line} first", file)
        file.write_bytes(data)
    for damage in (lambda data: bytes(len(data)), lambda data: data[: len(data) * 2 // 3]):
        # The two include files vouch for each other.
        files = ["first" / name for name in names_in("first") if name.suffix != ".i"]
        damaged = {file: damage(file.read_bytes()) for file in files}
        for file, data in damaged.items():
            file.write_bytes(data)
        for receipt in Path("first").glob(".scrollrender/*.json"):
            receipt.unlink()
        assert "Error" not in run(f"{line} first", None).stderr
        assert [file for file in files if file.read_bytes() == damaged[file]] == []


@pytest.mark.parametrize(
    "mine", [b"<!doctype html>\n<p>Hi", b"<!doctype html>\n<html>ours</html>\n"]
)
def test_a_page_that_begins_or_ends_as_ours_is_not_ours(mine):
    ours = b"<!doctype html>\n<html>" + b"ours " * 100 + b"</html>\n"
    mark = mark_of("index.html", ours)
    assert not fits_mark("index.html", mine, mark)
    assert not fits_mark("index.html", ours[:-20] + ours[-10:], mark)
    assert all(fits_mark("index.html", ours[:size], mark) for size in range(len(ours) + 1))


@pytest.mark.parametrize("lost", [".scrollrender", "report.json"])
def test_a_folder_that_lost_one_of_its_lists_is_still_known(lost):
    run(f"{BATCH} --out out")
    Path("out", lost).rename("lost")
    shutil.copytree("out", "copy")
    edit()
    run(f"{BATCH} --out out")
    save("copy/a.png", solid(64, 16, 1, 2, 3))
    refused(f"{BATCH} --out copy", "a.png")


def test_a_file_is_in_the_ledger_as_soon_as_it_is_in_place():
    folder = OutputFolder(Path("out"), read_claims)
    with folder.locked(), folder.recording():
        write_file(Path("out/a.gif"), b"ours")
        shutil.copytree("out", "killed")
    Path("killed/a.png").write_bytes(Path("levels/sheet.png").read_bytes())
    refused(f"{BATCH} --out killed", "a.png")
    Path("killed/a.png").unlink()
    run(f"{BATCH} --out killed")


@pytest.mark.parametrize("release", ["d67ad1b", "9909256"])
def test_folders_of_earlier_releases_are_ours(release):
    zipfile.ZipFile(STORED / f"{release}.zip").extractall()
    shutil.copytree("out", "artifact", ignore=shutil.ignore_patterns(".*"))
    shutil.copytree("out", "touched")
    save("touched/a.png", solid(64, 16, 1, 2, 3))
    refused(f"{BATCH} --out touched", "a.png")
    edit()
    for line in (f"{BATCH} --out out", f"{BATCH} --out artifact", "report out --out merged"):
        folder = Path(line.split()[-1])
        assert (folder / "a.diff.png").exists()
        run(line)
        assert not list(folder.glob("a.diff*"))


def test_an_export_of_the_last_release_is_ours_until_it_is_edited():
    zipfile.ZipFile(STORED / "9909256.zip").extractall()
    shutil.copytree("data", "edited")
    header = Path("edited/level.h")
    header.write_bytes(header.read_bytes().replace(b" 64\n", b" 65\n"))
    edit()
    refused(f"{EXPORT} edited", "level.h")
    before = Path("data/map.raw").read_bytes()
    run(f"{EXPORT} data")
    assert Path("data/map.raw").read_bytes() != before


def test_an_export_survives_git_s_line_endings():
    run(f"{EXPORT} data")
    for file in Path("data").glob("level.*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    edit()
    run(f"{EXPORT} data")


@needs_links
@pytest.mark.parametrize("link", ["out/deep", "out/.scrollrender", "looks/levels", "looks/sources"])
def test_no_link_is_followed_out_of_the_folder(link):
    level("levels/deep/b.tmx", "../sheet.png")
    for folder in ("outside", "out", "looks"):
        Path(folder).mkdir()
    Path(link).symlink_to("../outside")
    refused(f"{BATCH} --out out --baseline looks --update", link)


@needs_links
def test_the_folder_itself_may_be_a_link():
    Path("outside").mkdir()
    Path("out").symlink_to("outside")
    run(f"{BATCH} --out out")
    edit()
    run(f"{BATCH} --out out")


def test_tampered_lists_delete_nothing_outside():
    level("levels/b.tmx")
    run(f"{BATCH} --out out")
    run("report out --out merged")
    shutil.copy("out/b.gif", "mine.gif")
    Path("levels/b.tmx").unlink()
    shutil.rmtree("merged/.scrollrender")
    for file in [*Path("out/.scrollrender").iterdir(), Path("merged/report.json")]:
        file.write_text(file.read_text().replace('"b.gif"', '"../mine.gif"'))
    run(f"{BATCH} --out out")
    run("report out --out merged")
    assert Path("mine.gif").exists()
    assert not Path("out/b.png").exists()


def test_what_replaced_a_removed_level_s_output_stays():
    level("levels/b.tmx")
    run(f"{BATCH} --out out")
    Path("levels/b.tmx").unlink()
    Path("out/b.png").write_text("mine")
    run(f"{BATCH} --out out")
    assert [file.name for file in Path("out").glob("b.*")] == ["b.png"]


def test_an_output_that_became_a_sheet_is_spared():
    run(f"{BATCH} --out out")
    level("other.tmx", "out/a.png")
    edit()
    refused(f"{BATCH} --out out", "other.tmx", 2)


@pytest.mark.parametrize("name", ["b.tmx", "c.json", "t.tsx", "b.scroll", "sheet.png", "own.png"])
def test_a_file_named_outright_is_never_a_level_s(name):
    save("levels/own.png", noise(64, 16))
    level("levels/b.tmx", "own.png")
    level("levels/c.json")
    write("levels/t.tsx", tileset("own.png"), "tileset")
    Path("levels/b.scroll").write_text("tour")
    run("batch levels/a.tmx --out out --format png")
    lines = ["batch levels/a.tmx --out out --format png --junit", "report out --out all --junit"]
    lines.append("render levels/a.tmx -o a.gif --trace")
    if name.endswith(".png"):
        lines += ["frame levels/a.tmx -o", "budget levels/a.tmx --plot"]
        lines.append("diff levels/a.tmx levels/a.tmx -o")
    for line in lines:
        refused(f"{line} levels/{name}", name, 2)


def test_any_other_file_named_outright_is_replaced():
    Path("out").mkdir()
    for name in ("tests.xml", "out/junit.xml"):
        Path(name).write_text("<mine/>")
    run(f"{BATCH} --out out --junit out/junit.xml")
    run(f"{BATCH} --out out --junit tests.xml")
    assert "<testsuites" in Path("tests.xml").read_text()


def test_update_spares_other_documents_in_the_baseline():
    Path("looks/levels").mkdir(parents=True)
    Path("looks/levels/a.tmx.json").write_text(json.dumps({"notes": "mine"}))
    refused(f"{BATCH} --out out --baseline looks --update", "a.tmx.json")


def test_a_run_that_finds_no_levels_keeps_the_gallery():
    run(f"{BATCH} --out out")
    Path("empty").mkdir()
    refused("batch empty --out out", "no levels")


def test_a_wrong_ref_spares_a_page_of_the_user_s():
    run(f"{BATCH} --out out")
    Path("out/index.html").write_text("mine")
    refused(f"{BATCH} --out out --against nowhere", "index.html")


def test_a_sheet_in_a_shared_folder_is_spared():
    save("art/shared.png", noise(64, 16))
    level("world/cave/deep.tmx", "../../art/shared.png")
    refused("frame levels/a.tmx -o art/shared.png", "deep.tmx", 2)


def test_a_run_that_stops_midway_leaves_no_verdict(monkeypatch):
    run(f"{BATCH} --out out --junit tests.xml")
    monkeypatch.setattr("scrollrender.batch.run.steps.judge", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run(f"{BATCH} --out out --junit tests.xml")
    assert names_in("out") == [Path("a.gif"), Path("a.png")]
    assert not Path("tests.xml").exists()
