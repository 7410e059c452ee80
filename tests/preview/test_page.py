"""The preview's page in a real browser."""

import re
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import ldtk
from support.browser import launched_browser, needs_browser
from support.commands import run, wait_for
from support.pictures import noise, save
from support.preview import previewing, write_tone
from support.tiled import object_layer, plain_level, points

MARKUP = "<img src=x>"
PLACES = object_layer(
    {"name": "gate", "x": 300, "y": 60, "point": True},
    {"name": "glow", "x": 300, "y": 60, "point": True},
    {"name": MARKUP, "x": 400, "y": 90, "point": True},
    {"name": "road", "x": 100, "y": 110, "polyline": points((0, 0), (80, 0))},
)
SCRIPT, TEXT = Path("level.scroll"), "# Mine\nwait 10f\nright 100 in 50f # on\n"

pytestmark = needs_browser
sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with launched_browser() as browser:
        yield browser


@pytest.fixture
def picture():
    SCRIPT.write_text(TEXT)
    return plain_level("level.tmx", (30, 8), 0, PLACES)


@pytest.fixture
def visit(browser, picture):
    context, asked, errors = browser.new_context(viewport={"width": 1000, "height": 700}), [], []
    page = context.new_page()
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda one: "Content Security" in one.text and errors.append(one.text))
    with ExitStack() as stack:

        def open_page(arguments="level.tmx --view 40x30", frame=0):
            page.preview = stack.enter_context(previewing(arguments))
            page.goto(page.preview.address)
            expect_frame(page, frame)
            return page

        yield open_page
        context.close()
    assert not errors
    assert all(url.startswith("http://127.0.0.1:") for url in asked)


def expect_frame(page, number):
    expect(page.locator("#picture")).to_have_attribute("data-frame", str(number))


def shown(page):
    rows, columns, values = page.locator("#picture").evaluate(
        "c => [c.height, c.width, [...c.getContext('2d').getImageData(0,0,c.width,c.height).data]]"
    )
    return np.reshape(values, (rows, columns, 4))[..., :3]


def box_of(page, selector, index=0):
    """In one step, since the map makes its marks anew."""
    script = "([all, at]) => document.querySelectorAll(all)[at].getBoundingClientRect().toJSON()"
    return page.evaluate(script, [selector, index])


def middle(page, selector, index=0):
    box = box_of(page, selector, index)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def test_the_player_steps_scrubs_and_keeps_time(visit, picture):
    page = visit("level.tmx --view 40x30 --fps 50")
    expect(page.locator("#camera-row .block")).to_have_text(["wait 10f", "right 100 in 50f"])
    for key, number in [("End", 60), ("ArrowLeft", 59), ("Home", 0), ("Shift+ArrowRight", 50)]:
        page.keyboard.press(key)
        expect_frame(page, number)
    assert np.array_equal(shown(page), picture[:30, 80:120])
    expect(page.locator(".line.playing")).to_have_text("right 100 in 50f # on")
    x, y = middle(page, "#timeline")
    drag(page, (x + 99, y), (x, y))
    expect_frame(page, 30)
    page.locator(".line").nth(1).click(position={"x": 20, "y": 10})
    expect(page.locator(".line.playing")).to_have_text("wait 10f")

    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.keyboard.press("Home")
    page.keyboard.press("Space")
    page.clock.fast_forward(810)
    expect_frame(page, 40)
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_the_map_adds_and_drags_stops_and_pans_and_zooms(visit):
    page = visit()
    text = page.locator("#text")
    expect(page.locator("#marks text")).to_have_text(["gate", MARKUP, "road"])
    expect(page.locator(".route")).to_have_count(1)
    page.mouse.click(*middle(page, ".place", 2))
    expect(text).to_have_value(f'{TEXT}to "{MARKUP}" in 2s ease in-out\n')
    expect(page.locator(".stop")).to_have_count(2)
    assert not page.locator("img").count()
    page.keyboard.press("Control+z")
    expect(text).to_have_value(TEXT)
    expect(page.locator(".stop")).to_have_count(1)

    drag(page, middle(page, ".stop"), middle(page, ".place"))
    expect(text).to_have_value(TEXT.replace("right 100", "to gate"))
    page.mouse.click(*middle(page, "#chart"))
    expect(page.locator("#pointer")).to_have_text(re.compile(r"^(239|240|241),6[345]$"))
    expect(text).to_have_value(re.compile(f"to centre {page.inner_text('#pointer')} in 2s"))
    expect(page.locator(".stop")).to_have_count(2)

    (x, y), written, view = middle(page, ".place"), text.input_value(), box_of(page, "#view")
    drag(page, (x + 40, y), (x + 10, y + 20))
    assert middle(page, ".place") == pytest.approx((x - 30, y + 20), abs=1)
    page.mouse.wheel(0, -300)
    wait_for(lambda: box_of(page, "#view")["width"] > view["width"] * 1.5)
    page.click("#fit")
    assert middle(page, ".place") == pytest.approx((x, y), abs=1)
    assert text.input_value() == written


def test_a_much_shrunk_map_blends_its_pixels(visit):
    picture = plain_level("wide.tmx", (256, 8))
    art = visit("wide.tmx --view 40x30").locator("#art")
    middle_reds = """c => [...c.getContext('2d').getImageData(20, c.height / 2, 400, 1).data]
        .filter((_, index) => index % 4 == 0)"""
    wait_for(lambda: any(art.evaluate(middle_reds)))
    # Each pixel of the map stands for about 40 of the level's noise, which evens it out.
    assert np.std(art.evaluate(middle_reds)) < picture[..., 0].std() / 5


def test_mistakes_drafts_and_edits_made_elsewhere(visit, picture):
    page = visit()
    text, status = page.locator("#text"), page.locator("#saved")
    text.fill("start 64,32\nwait 1s")
    wait_for(lambda: np.array_equal(shown(page), picture[32:62, 64:104]))
    text.fill("wait 1s\n  lfet 3")
    expect(page.locator(".line.wrong .mistake")).to_have_text("lfet")
    expect(page.locator("#problems")).to_contain_text("Line 2unknown command")
    assert np.array_equal(shown(page), picture[32:62, 64:104])
    text.fill("# Kept\nright 8\n")
    expect(page.locator("#problems li")).to_have_count(0)
    wait_for(lambda: page.preview.api("pulse")["script"]["text"].startswith("# Kept"))
    page.reload()
    expect(text).to_have_value("# Kept\nright 8\n")
    expect(status).to_have_text("Unsaved")
    page.keyboard.press("Control+s")
    expect(status).to_have_text("Saved")
    assert SCRIPT.read_text() == "# Kept\nright 8\n"

    SCRIPT.write_text("down 8\n")
    expect(text).to_have_value("down 8\n")
    for theirs, choice, kept in [
        ("down 1\n", "Load the file", "down 1\n"),
        ("down 2\n", "Overwrite it", "right 9\n"),
    ]:
        text.fill("right 9\n")
        SCRIPT.write_text(theirs)
        expect(status).to_have_text("Changed elsewhere")
        page.click("#save")
        expect(page.locator("#theirs")).to_have_text(theirs)
        assert SCRIPT.read_text() == theirs
        page.get_by_role("button", name=choice).click()
        expect(status).to_have_text("Saved")
        assert SCRIPT.read_text() == text.input_value() == kept


def test_a_saved_level_shows_at_the_same_moment_and_a_broken_one_recovers(visit, picture):
    page = visit()
    page.keyboard.press("End")
    expect_frame(page, 60)
    art = page.locator("#art")
    wait_for(lambda: len(art.evaluate("c => c.toDataURL()")) > 20_000)
    before = art.evaluate("c => c.toDataURL()")
    Path("level.tmx").write_text("<map")
    expect(page.locator("#problems")).to_contain_text("broken XML")
    assert np.array_equal(shown(page), picture[:30, 100:140])
    edited = plain_level(seed=3)
    wait_for(lambda: np.array_equal(shown(page), edited[:30, 100:140]))
    expect(page.locator("#problems li")).to_have_count(0)
    wait_for(lambda: art.evaluate("c => c.toDataURL()") != before)
    page.preview.process.terminate()
    assert "Traceback" not in page.preview.process.communicate(timeout=60)[1]
    expect(page.locator("#lost")).to_contain_text("does not answer")


def test_an_export_can_be_cancelled_and_equals_its_command(visit):
    page = visit()
    page.fill("#text", "repeat 50; right 400; left 400; end")
    page.click("#open-export")
    page.select_option("#preset", "gif")
    expect(page.locator("#format")).to_have_value("gif")
    page.select_option("#preset", "trailer")
    expect(page.locator("#format")).to_have_value("mp4")
    page.click("#start-export")
    expect(page.locator("#command")).to_contain_text("--preset trailer")
    expect(page.locator("#progress")).to_be_visible()
    page.click("#cancel-export")
    expect(page.locator("#export-status")).to_have_text("Cancelled.")
    page.fill("#text", "right 20")
    page.select_option("#preset", "")
    page.select_option("#format", "gif")
    page.click("#start-export")
    with page.expect_download(timeout=90_000) as download:
        page.click("#download", timeout=90_000)
    run(page.inner_text("#command").removeprefix("scrollrender "))
    assert Path(download.value.path()).read_bytes() == Path("level.gif").read_bytes()
    with Image.open("level.gif") as gif:
        assert gif.n_frames > 1

    page.fill("#text", "repeat 50; right 400; left 400; end")
    expect(page.locator("#download")).to_contain_text("the earlier level.gif")
    expect(page.locator("#command")).to_be_hidden()
    page.click("#start-export")
    expect(page.locator("#open-export")).to_contain_text("Exporting")
    page.preview.stop()
    expect(page.locator("#open-export")).to_have_text("Export")
    expect(page.locator("#export-status")).to_contain_text("The server stopped")


def test_a_film_s_map_follows_its_shots(visit):
    plain_level("cave.tmx", (10, 10), 1)
    film = "shot level.tmx\n  right 40\ndissolve 4f\nshot cave.tmx\n  down 40\n"
    Path("film.scroll").write_text(film)
    page = visit("film.scroll --view 40x30")
    expect(page.locator("#shots .shot")).to_have_text(["level", "cave"])
    page.keyboard.press("End")
    expect(page.locator("#map-name")).to_have_text("cave")
    expect(page.locator(".line.playing")).to_have_text("down 40")
    page.mouse.click(*middle(page, "#chart"))
    expect(page.locator("#text")).to_have_value(re.compile(r"down 40\n  to centre \d+,\d+ in 2s"))
    height = box_of(page, "#chart")["height"]
    page.click("#enlarge")
    assert box_of(page, "#chart")["height"] > height * 1.5
    page.click("#open-export")
    page.select_option("#format", "gif")
    page.click("#start-export")
    expect(page.locator("#save-first")).to_be_visible()
    expect(page.locator("#command")).to_be_hidden()


def test_a_script_that_turns_unreadable_is_spared_until_it_is_mended(visit):
    page = visit()
    page.fill("#text", "right 9\n")
    SCRIPT.write_bytes(b"# Caf\xe9\n")
    expect(page.locator("#trouble")).to_contain_text("level.scroll:1: this is not UTF-8")
    expect(page.locator("#saved")).to_have_text("Cannot be read")
    page.click("#save")
    expect(page.locator("#problems")).to_contain_text("not UTF-8")
    assert SCRIPT.read_bytes() == b"# Caf\xe9\n"
    SCRIPT.write_bytes("# Café\n".encode())
    expect(page.locator("#saved")).to_have_text("Changed elsewhere")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#text")).to_have_value("right 9\n")


def test_a_click_adds_one_move_and_stacked_stops_can_each_be_had(visit):
    page = visit()
    text, move = page.locator("#text"), "to gate in 2s ease in-out\n"
    page.mouse.dblclick(*middle(page, "#marks text"))
    expect(page.locator(".stop")).to_have_count(2)
    page.mouse.click(*middle(page, ".stop", 1))
    expect_frame(page, 160)
    expect(text).to_have_value(TEXT + move)

    text.fill("wait 1f\njump gate\nright 40\njump gate\n")
    expect(page.locator(".stop")).to_have_count(3)
    drag(page, middle(page, ".stop"), middle(page, ".place", 3))
    expect(text).to_have_value("wait 1f\njump road\nright 40\njump gate\n")
    page.keyboard.down("Shift")
    page.mouse.click(*middle(page, ".place"))
    expect(text).to_have_value(f"wait 1f\njump road\nright 40\njump gate\n{move}")


def test_an_actor_walks_where_the_map_is_clicked_and_layers_switch(visit):
    save("man.png", noise(8, 8))
    start = "set background transparent\nactor man man.png at 20,40\n"
    SCRIPT.write_text(f"{start}wait 1f\n")
    page = visit()
    text = page.locator("#text")
    page.select_option("#mover", "man")
    page.mouse.click(*middle(page, ".place"))
    expect(text).to_have_value(f"{start}wait 1f\nwalk man to gate\ntrack man\n")
    expect(page.locator("#actors-row .block")).to_have_text(["walk man to gate"])
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "true")
    assert box_of(page, ".way")["width"] == pytest.approx(
        middle(page, ".place")[0] - middle(page, ".stop")[0], abs=3
    )
    page.keyboard.press("Home")
    drag(page, middle(page, ".stop", 1), middle(page, ".place", 3))
    expect(text).to_have_value(re.compile("walk man to road"))

    page.click("#open-layers")
    page.locator("#layers input").last.uncheck()
    expect(text).to_have_value(
        re.compile(r"^set background transparent\nset hide-layer \w+\nactor")
    )
    corner = "c => c.getContext('2d').getImageData(0, 0, 1, 1).data[3]"
    wait_for(lambda: page.locator("#picture").evaluate(corner) == 0)
    expect(page.locator("#picture")).to_have_css("background-image", re.compile("conic"))
    expect(page.locator("#format")).to_have_value("webm")


NOTE_STARTS = """
window.starts = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when, offset) {
  starts.push({ offset, seconds: this.buffer.duration, frame: window.picture.dataset.frame });
  this.onended = () => (window.ended = true);
  start.call(this, when, offset);
};
"""


def test_sound_starts_where_the_picture_is_and_a_phone_shows_all(visit):
    write_tone("tune.wav", 1)
    name = f"a level with a very long name{' indeed' * 9}.scroll"
    Path(name).write_text("set music tune.wav\nfade in 1s\nwait 2949f")
    page = visit(f"level.tmx --view 40x30 -p '{name}'", frame=50)
    page.evaluate(f"() => {{{NOTE_STARTS}}}")
    page.keyboard.press("Home")
    expect(page.locator("#faded")).to_be_visible()
    page.keyboard.press("Space")
    page.wait_for_function("() => starts.length")
    page.mouse.click(*middle(page, "#timeline"))
    page.wait_for_function("() => window.ended && window.picture.dataset.frame > 1400")
    page.evaluate("starts = []")
    page.keyboard.press("Space")
    page.wait_for_function("() => starts.length")
    start = page.evaluate("starts[0]")
    assert start["seconds"] == 60
    assert start["offset"] == pytest.approx(int(start["frame"]) / 50, abs=1)

    page.set_viewport_size({"width": 340, "height": 700})
    page.fill("#text", "set music tune.wav\nwait 2999f")
    Path(name).write_text("wait 1f")
    expect(page.locator("#saved")).to_have_text("Changed elsewhere")
    is_whole = "e => e.scrollWidth <= e.clientWidth && e.getBoundingClientRect().right < 333"
    for part in ("#saved", "#count", "#save", "#enlarge", "#open-export"):
        assert page.locator(part).evaluate(is_whole), part
    height = box_of(page, "#chart")["height"]
    page.click("#enlarge")
    assert box_of(page, "#chart")["height"] > height * 1.5


def test_tabs_share_their_text_and_outlive_the_server(visit, picture):
    page = visit()
    other = page.context.new_page()
    other.goto(page.preview.address)
    other.fill("#text", "start 64,32\nwait 1s")
    expect(page.locator("#text")).to_have_value("start 64,32\nwait 1s")
    wait_for(lambda: np.array_equal(shown(page), picture[32:62, 64:104]))
    other.close()

    page.preview.stop()
    expect(page.locator("#lost")).to_contain_text("does not answer")
    page.fill("#text", "start 8,8\nwait 1s")
    with previewing("level.tmx --view 40x30"):
        wait_for(lambda: np.array_equal(shown(page), picture[8:38, 8:48]))
        expect(page.locator("#lost")).to_be_hidden()
        expect(page.locator("#saved")).to_have_text("Unsaved")
        page.click("#revert")
        expect(page.locator("#text")).to_have_value(TEXT)
        page.keyboard.press("Control+z")
        expect(page.locator("#text")).to_have_value("start 8,8\nwait 1s")


def test_the_list_opens_each_level_with_its_own_script(visit):
    levels = [ldtk.level(name, (64, 64), ldtk.tile_layer(ldtk.tile(0, 0, 1))) for name in "AB"]
    ldtk.write_project("game.ldtk", *levels)
    page = visit("game.ldtk --view 40x30")
    expect(page.locator("#level option")).to_have_text(["A", "B", "Whole world"])
    page.fill("#text", "right 1")
    page.select_option("#level", "B")
    expect(page.locator("#map-name")).to_have_text("B")
    page.fill("#text", "right 2")
    page.click("#save")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert {one.name: one.read_text() for one in Path().glob("game.*.scroll")} == {
        "game.B.scroll": "right 2"
    }
    page.select_option("#level", "A")
    expect(page.locator("#text")).to_have_value("right 1")


def test_text_typed_with_no_server_outlasts_its_tab_and_a_rival_s_text(visit):
    page = visit()
    other = page.context.new_page()
    other.goto(page.preview.address)
    expect_frame(other, 0)
    page.preview.stop()
    other.fill("#text", "right 1")
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto("about:blank")
    page.fill("#text", "right 2")
    with previewing("level.tmx --view 40x30") as again:
        wait_for(lambda: page.title() and again.api("pulse")["script"]["text"] == "right 2")
        other.goto(again.address)
        expect(other.locator("#theirs")).to_have_text("right 2")
        other.keyboard.type("wait 1s\n")
        other.get_by_role("button", name="Keep mine").click()
        expect(page.locator("#text")).to_have_value("right 1")
