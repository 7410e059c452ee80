"""The gallery in a real browser."""

import io
import os
import shutil
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from support.browser import launched_browser, needs_browser
from support.commands import run
from support.pictures import noise, save
from support.reports import difference, result, write_batch
from support.tiled import plain_level

BOXES = [(960, 128, 64, 32), (96, 64, 16, 16), (1800, 200, 8, 8)]
BEFORE, AFTER = (255, 0, 0), (0, 0, 255)
ACCEPT = "scrollrender batch 'a/level.tmx' --baseline \"<looks>\" --update"

pytestmark = needs_browser


@pytest.fixture(scope="module")
def tab():
    """All tests share one tab, since opening it costs more than most of them do."""
    with launched_browser() as browser:
        tab = browser.new_page(has_touch=True)
        tab.asked, tab.errors = [], []
        tab.on("request", lambda asked: tab.asked.append(asked.url))
        tab.on("pageerror", lambda error: tab.errors.append(error))
        yield tab


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
def page(tab, request):
    tab.goto("about:blank")
    tab.set_viewport_size({"width": request.param, "height": 800})
    tab.asked.clear()
    tab.errors.clear()
    yield tab
    assert tab.evaluate("document.documentElement.scrollWidth") <= request.param
    assert {url.partition(":")[0] for url in tab.asked} <= {"file", "data"}
    assert not tab.errors


def visit(page):
    page.goto(Path("out/index.html").absolute().as_uri())


def headings(page):
    return page.locator("article:visible h2").all_text_contents()


@pytest.fixture
def review(page):
    levels = [
        result("a/level.tmx", "changed", difference=difference("a/level", *BOXES)),
        result("b/level.tmx"),
        result("fresh.tmx", "changed", new=True),
    ]
    accept = dict.fromkeys(["a/level.tmx", "fresh.tmx", "gone.tmx"], ACCEPT)
    write_batch("out", levels, removed=["gone.tmx"], accept=accept)
    for file in Path("out").rglob("*.png"):
        Image.new("RGB", (8, 8), BEFORE if "before" in file.name else AFTER).save(file)
    visit(page)
    return page


def test_every_region_is_marked_in_its_place(review):
    whole = review.locator(".whole .pair").bounding_box()
    scale = whole["width"] / 1920
    marks = [mark.bounding_box() for mark in review.locator(".whole .mark").all()]
    assert [(mark["x"] - whole["x"], mark["y"] - whole["y"]) for mark in marks] == [
        pytest.approx((x * scale, y * scale), abs=1) for x, y, _, _ in BOXES
    ]
    assert review.locator(".facts").inner_text() == "3 regions changed · 7 of 40 frames differ"
    assert all(
        crop.bounding_box()["height"] > 180 for crop in review.locator(".regions .pair").all()
    )
    review.get_by_role("button", name="Enlarge").click()
    assert review.locator(".whole .pair").bounding_box()["width"] >= 1920
    review.get_by_role("link", name="Region 2").locator("span").click()
    assert "16×16 at 96, 64" in review.locator(":target").inner_text()


def test_a_wipe_starts_through_its_region_even_at_the_levels_edge(page):
    changed = difference("a", (32, 24, 16, 16))
    changed["regions"][0]["crop"] = [0, 0, 200, 64]
    write_batch("out", [result("a.tmx", "changed", difference=changed)])
    visit(page)
    assert page.locator(".regions input").input_value() == "20"
    assert "80%" in page.locator(".regions .before").evaluate("e => getComputedStyle(e).clipPath")


def test_the_slider_follows_keys_fingers_and_the_mouse(review):
    figure = review.locator(".regions figure").first
    pair = figure.locator(".pair")

    def quarters():
        shot = Image.open(io.BytesIO(pair.screenshot())).convert("RGB")
        return [shot.getpixel((shot.width * n // 4, 8)) for n in (1, 3)]

    review.wait_for_function("[...document.querySelectorAll('.pair img')].every(i => i.complete)")
    assert quarters() == [BEFORE, AFTER]
    figure.get_by_role("slider").press("End")
    assert quarters() == [BEFORE, BEFORE]
    pair.tap(position={"x": 5, "y": 50})
    assert quarters() == [AFTER, AFTER]
    pair.drag_to(pair, target_position={"x": pair.bounding_box()["width"] - 5, "y": 50})
    assert quarters() == [BEFORE, BEFORE]


def test_the_accept_command_is_copied(review):
    assert review.locator(".accept code").all_text_contents() == [ACCEPT] * 3
    review.evaluate("() => { window.setTimeout = () => 0 }")  # A busy machine would miss the word.
    review.locator(".changed .copy").click()
    review.get_by_text("Copied").wait_for()
    review.get_by_role("searchbox").press("ControlOrMeta+v")
    assert review.get_by_role("searchbox").input_value() == ACCEPT


def test_filters_and_links(review):
    assert headings(review) == ["a/level.tmx", "gone.tmx", "fresh.tmx", "b/level.tmx"]
    review.get_by_role("searchbox").fill("LEVEL")
    assert headings(review) == ["a/level.tmx", "b/level.tmx"]
    review.get_by_role("combobox").select_option("rendered")
    assert headings(review) == ["b/level.tmx"]
    review.goto(f"{review.url}#fresh.tmx")
    assert review.locator(":target:visible .status").text_content() == "new"


def test_a_run_of_some_levels_is_not_green(page):
    write_batch("out", [result("a.tmx")], unchecked=["b.tmx"])
    visit(page)
    assert page.locator("h1 strong").inner_text() == "Partly checked"
    assert "left out 1 other level" in page.get_by_role("alert").inner_text()


def test_500_levels_load_only_what_is_near(page):
    levels = [
        result(f"{n}.tmx", "changed", difference=difference(n, *BOXES)) for n in range(100)
    ] + [result(f"{n}.tmx") for n in range(100, 500)]
    write_batch("out", levels)
    visit(page)
    page.screenshot()
    assert page.locator("article").count() == 500
    assert len(page.asked) < 100
    assert not any(url.endswith(".mp4") for url in page.asked)


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids these file names")
def test_a_real_batch_with_awkward_names(page):
    for name in ("a #1?%41", 'z/<b>&"x', "y"):
        plain_level(f"levels/{name}.tmx")
    line = "batch levels --out out -e 'right 50' --scale 2 --baseline looks"
    run(f"{line} --update")
    save("levels/z/tiles.png", noise(128, 16, 7))
    Path("levels/y.tmx").write_text('<map orientation="&lt;i>" tilewidth="1"/>')
    run(line, 1)
    visit(page)
    assert [Path(key).stem for key in headings(page)] == ["y", '<b>&"x', "a #1?%41"]
    assert page.locator("b, i, main script").count() == 0
    page.wait_for_function("document.querySelector('.changed img').naturalWidth > 0")
    for link in page.locator("h2 a").all():
        link.click()
        assert page.locator(":target h2").text_content() == link.text_content()
    page.wait_for_function("document.querySelector('.cached video').videoWidth == 640")
    page.evaluate("document.querySelector('.cached video').play()")
    page.wait_for_function("document.querySelector('.cached video').currentTime > 0")


def test_a_change_with_no_region_is_told_in_words_above_its_picture(page):
    unplaced = difference("a") | {"frame": None, "frames": 0, "overview": None}
    write_batch("out", [result("a.tmx", "changed", message="New rate.", difference=unplaced)])
    save("out/a.diff.png", noise(96, 32, 7))
    visit(page)
    assert page.locator(".message").inner_text() == "New rate."
    assert page.locator(".facts").count() == 0
    assert page.locator("img.difference").is_visible()


def test_the_review_works_alone(review):
    run("report out --out out", 1)  # The fixture drew its pictures after the reports.
    alone = Path("out/review.html").rename("review.html").absolute()
    shutil.rmtree("out")
    review.goto(alone.as_uri())
    assert headings(review) == ["a/level.tmx", "gone.tmx", "fresh.tmx"]
    assert review.evaluate("[...document.images].map(i => i.naturalWidth)") == [8] * 6
    assert review.locator("[src]:not([src^='data:']), [href]:not([href^='#'])").count() == 0


def test_the_sides_and_the_slider_are_labelled_truly(review):
    figure = review.locator(".regions figure").first
    assert figure.locator(".slider span").all_inner_texts() == ["◂ show after", "show before ▸"]
    for key, side in (("Home", "after"), ("End", "before")):
        figure.get_by_role("slider").press(key)
        assert figure.locator(".sides span:visible").all_inner_texts() == [side]
    assert review.locator(".changed .message").inner_text() == "it changed"


def test_a_small_mark_is_easy_to_tap(review):
    box = review.get_by_role("link", name="Region 2").bounding_box()
    review.touchscreen.tap(box["x"] + box["width"] / 2 + 18, box["y"] + box["height"] / 2 + 12)
    assert "16×16 at 96, 64" in review.locator(":target").inner_text()


def test_links_as_people_type_them_and_back(page):
    names = ["rock & roll.tmx", "cave (old).tmx", "fore\u0302t.tmx", "b%41.tmx"]
    write_batch("out", [result(name) for name in [*names, *(f"z{n}.tmx" for n in range(20))]])
    visit(page)
    address = page.url
    page.get_by_role("searchbox").fill("foret")
    assert headings(page) == [names[2]]
    page.goto(f"{address}#z1.tmx")
    page.locator(":target").wait_for()
    page.go_back()
    page.locator("[id='z1.tmx']").wait_for(state="hidden")
    page.goto("about:blank")
    page.go_back()
    page.locator("[id='z1.tmx']").wait_for(state="hidden")
    assert headings(page) == [names[2]]
    for name in names:
        page.goto(f"{address}#{unicodedata.normalize('NFC', name)}")
        page.wait_for_function("id => document.querySelector(':target')?.id == id", arg=name)
        bar = page.locator("#filter").bounding_box()
        assert page.locator(":target").bounding_box()["y"] >= bar["y"] + bar["height"]


@pytest.mark.parametrize("scale", [1, 3])
def test_a_view_keeps_every_pixel(page, scale):
    Path("out").mkdir()
    Image.new("RGB", (320 * scale, 256 * scale)).save("out/a.png")
    write_batch("out", [result("a.tmx", outputs=["a.png"])])
    visit(page)
    page.wait_for_function("document.images[0].style.width")
    box = page.locator(".preview").bounding_box()
    assert (box["width"], box["height"]) == (320, 256)


def test_a_broken_level_shows_its_old_picture(page):
    save("out/a.diff.png", noise(96, 32, 7))
    write_batch("out", [result("a.tmx", "failed", difference={"picture": "a.diff.png"})])
    for name in ("index.html", "review.html"):
        page.goto(Path("out", name).absolute().as_uri())
        assert page.locator(".old").inner_text() == "As it was"
        page.wait_for_function("document.images[0].naturalWidth == 96")
