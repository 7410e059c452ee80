"""Outputs that must fit a size."""

from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender import ScrollRenderError, render
from scrollrender.encode.films import encode_films
from scrollrender.encode.fitting import holding, shrinking
from scrollrender.encode.fitting.search import UNCHANGED, Trial, climb_down
from scrollrender.encode.jobs import Job
from scrollrender.film.opening import open_film
from scrollrender.output.encoder import Encoder
from scrollrender.output.formats import FORMATS, parse_outputs

from support.pictures import DUSK, colours_in, decode_animation, decode_video, film

SCRIPT, VIEW = "right 177 speed 3", "96x64"  # 60 frames.


def rendered(output, **settings):
    render(DUSK, output, f"jump 0,150; {SCRIPT}", **{"view": VIEW} | settings)
    return Path(output).stat().st_size


@pytest.fixture
def full_encodes(monkeypatch):
    durations, finish = [], Encoder.finish

    def counting(self):
        durations.append(self.spec.stream.duration_s)
        finish(self)

    monkeypatch.setattr(Encoder, "finish", counting)
    return lambda: sum(duration > 0.9 * durations[0] for duration in durations)


@pytest.mark.parametrize("ending", ["mp4", "gif"])
def test_what_fits_is_untouched(ending, caplog):
    rendered(f"b.{ending}", scale=2, max_size=rendered(f"a.{ending}", scale=2))
    assert Path(f"a.{ending}").read_bytes() == Path(f"b.{ending}").read_bytes()
    assert not caplog.messages


@pytest.mark.parametrize(
    ("ending", "quality"), [("mp4", "good"), ("mp4", "lossless"), ("webm", "good")]
)
def test_video_gives_up_only_quality(ending, quality, full_encodes, caplog):
    most = rendered(f"a.{ending}", scale=2, quality=quality) // 3
    assert most / 2 <= rendered(f"b.{ending}", scale=2, quality=quality, max_size=most) <= most
    assert full_encodes() <= 1 + 3
    assert (
        decode_video(f"b.{ending}", 192, 128).shape == decode_video(f"a.{ending}", 192, 128).shape
    )
    assert "gave up picture quality." in caplog.text


@pytest.mark.parametrize("settings", [{}, {"motion": "smooth"}], ids=["pixel", "smooth"])
def test_a_whole_scale_makes_up_a_large_miss_and_loses_no_pixel(settings, caplog):
    rendered("b.gif", max_size=rendered("a.gif", **settings) * 55 // 100, **settings)
    expected = film(DUSK, f"jump 0,150; {SCRIPT}", view=VIEW, **settings)
    frames = decode_animation("b.gif")[0]
    assert frames.shape == expected.shape
    assert np.array_equal(frames, decode_animation("a.gif")[0][:, 1::2, 1::2])
    assert "gave up scale (192x128 to 96x64)." in caplog.text


@pytest.mark.parametrize("ending", ["gif", "webp", "apng"])
def test_an_animation_keeps_its_duration_and_even_timing(ending, full_encodes):
    most = rendered(f"a.{ending}") // 6
    assert most / 3 <= rendered(f"b.{ending}", max_size=most) <= most
    assert full_encodes() <= 1 + 3
    delays = decode_animation(f"b.{ending}")[1]
    assert sum(delays) == pytest.approx(sum(decode_animation(f"a.{ending}")[1]), abs=20)
    assert max(delays) - min(delays) <= (0 if ending == "gif" else 1)
    assert not list(Path().glob(".scrollrender-*"))


def test_what_was_given_outright_stays(caplog):
    most = rendered("a.gif", scale=2, fps=25) * 9 // 10
    assert rendered("b.gif", scale=2, fps=25, max_size=most) <= most
    (before, old_delays), (after, delays) = map(decode_animation, ("a.gif", "b.gif"))
    assert (after.shape, delays) == (before.shape, old_delays)
    assert len(colours_in(after[::20])) < len(colours_in(before[::20]))
    assert "gave up colours" in caplog.text


def test_the_watcher_sees_every_encode_and_the_result_tells_what_was_written():
    most, seen = rendered("a.gif") // 6, []

    def watcher(frames, count):
        seen.append([count, 0])
        for number, frame in frames:
            seen[-1][1] += 1
            yield number, frame

    opened = open_film(
        DUSK,
        f"jump 0,150; {SCRIPT}",
        {"view": VIEW, "max_size": most},
        output_format=FORMATS["gif"],
    )
    (written,) = encode_films([Job(opened, parse_outputs(["b.gif"]))], watcher=watcher)
    assert [written.frames, written.frames] in seen
    assert all(count == passed < len(opened) for count, passed in seen)  # None was in vain.
    assert decode_animation("b.gif")[0].shape == (written.frames, *written.size[::-1], 3)
    assert written.frames < len(opened)


def test_the_trace_holds_each_frame_once():
    rendered("b.gif", max_size=rendered("a.gif", trace="a.jsonl") // 6, trace="b.jsonl")
    assert Path("a.jsonl").read_text() == Path("b.jsonl").read_text()


@pytest.mark.parametrize("name", ["out.gif", "out.mp4", "out%d.png", "-"])
def test_what_cannot_fit_is_an_error_and_old_files_stay(name):
    Path("out.gif").write_text("old")
    with pytest.raises(ScrollRenderError, match=r"cannot fit in 300 B.* [kM]?B.*Raise --max-size"):
        render(DUSK, name, "right 20 speed 2", view=VIEW, scale=2, max_size=300)
    assert [file.name for file in Path().iterdir()] == ["out.gif"]
    assert Path("out.gif").read_text() == "old"


def test_a_large_gif_gets_a_notice(monkeypatch, caplog):
    monkeypatch.setattr(holding, "LARGE_GIF_BYTES", 1000)
    rendered("asked.gif", max_size="10MB")
    rendered("out.gif")
    assert [text.split(":")[0] for text in caplog.messages if "--max-size" in text] == ["out.gif"]


@pytest.mark.parametrize("error", [0.3, 0.6, 1, 1.5, 3])
def test_a_second_try_makes_up_for_misleading_samples(error):
    def size(rung):
        return int(10**6 * 0.9 ** (rung + 1))

    def estimate(rung):
        return size(rung) * (error if rung >= 0 else 1)

    trials = climb_down(50, 10**6, 10**5, estimate, size)
    assert len(trials) <= 2
    assert 50_000 <= trials[-1].bytes <= 100_000


@pytest.mark.parametrize("error", [1.3, 2, 4])
def test_what_fits_is_untouched_even_if_samples_say_otherwise(error):
    def size(rung):
        return int(10**6 * 0.9 ** (rung + 1))

    trials = climb_down(50, None, 10**6, lambda rung: size(rung) * error, size)
    assert trials[-1] == Trial(UNCHANGED, 10**6)


@pytest.mark.parametrize("ending", ["gif", "webp"])
def test_a_near_miss_costs_little(ending):
    most = rendered(f"a.{ending}") * 95 // 100
    assert 0.7 * most <= rendered(f"b.{ending}", max_size=most) <= most
    assert decode_animation(f"b.{ending}")[0].shape[1:] == (128, 192, 3)


def test_a_huge_animation_says_so_before_it_is_encoded(monkeypatch, caplog):
    monkeypatch.setattr(holding, "HUGE_BYTES", 50_000)
    said = []

    def watcher(frames, _count):
        said.extend(caplog.messages)
        return frames

    opened = open_film(DUSK, f"jump 0,150; {SCRIPT}", {"view": VIEW}, output_format=FORMATS["apng"])
    encode_films([Job(opened, parse_outputs(["a.apng"]))], watcher=watcher)
    assert any(text.startswith("a.apng: it will take about") for text in said)


@pytest.mark.parametrize("ending", ["gif", "mp4"])
def test_a_film_of_several_shots_fits_and_keeps_them_all(ending):
    shot = f'shot "{DUSK.as_posix()}"; start {{}},150; right 40 speed 2'
    lines = ["set size 96x64", shot.format(0), "dissolve 4f", shot.format(600)]
    Path("film.scroll").write_text("\n".join(lines))
    most = render("film.scroll", f"a.{ending}")[0].stat().st_size * 2 // 3
    assert render("film.scroll", f"b.{ending}", max_size=most)[0].stat().st_size <= most
    before, after = (decode_video(f"{name}.{ending}", 96, 64).astype(int) for name in "ab")
    apart = abs(before[0] - before[-1]).mean()
    assert all(abs(before[at] - after[at]).mean() < 0.6 * apart for at in (0, -1))


@pytest.mark.parametrize("name", ["a.gif", "a.mp4"])
def test_the_limit_holds_to_the_byte(name, monkeypatch):
    def size(**more):
        (file,) = scrollrender.render(DUSK, name, "right 24", view="64x64", **more)
        return file.stat().st_size

    whole = size()
    assert size(max_size=whole) == whole
    assert size(max_size=whole - 1) < whole

    # The first step down, had the search chosen it, must not pass for being close.
    def first_step(*arguments):
        return [Trial(0, arguments[-1](0))]

    monkeypatch.setattr(shrinking, "climb_down", first_step)
    if name == "a.gif":
        stepped = size(max_size=whole - 1)
        with pytest.raises(scrollrender.ScrollRenderError, match="cannot fit"):
            size(max_size=stepped - 1)


def test_a_still_one_byte_over_the_limit_is_refused():
    (file,) = scrollrender.render(DUSK, "a.png", "", view="64x64")
    with pytest.raises(scrollrender.ScrollRenderError, match="cannot fit"):
        scrollrender.render(DUSK, "a.png", "", view="64x64", max_size=file.stat().st_size - 1)


@pytest.mark.parametrize(("seconds", "is_advised"), [(2, False), (6, True)])
def test_a_long_path_that_loses_its_scale_is_told_the_cure(seconds, is_advised, caplog):
    script, chosen = f"right 900 in {seconds}s", {"preset": "gif", "loop": False, "fps": 2}
    render(DUSK, "a.gif", script, **chosen)
    render(DUSK, "b.gif", script, max_size=Path("a.gif").stat().st_size // 2, **chosen)
    assert ("scale (" in caplog.text, "shorter clip" in caplog.text) == (True, is_advised)
