"""Music in video, decoded again."""

import struct
import wave
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, render
from scrollrender.output.music import check_music

from support.commands import run
from support.pictures import decode_video, ffmpeg, noise, save
from support.tiled import plain_level

RATE = 48_000


def tune(name, *pitches, each_s=0.5):
    time = np.arange(int(22_050 * each_s)) / 22_050
    samples = np.concatenate([12_000 * np.sin(2 * np.pi * pitch * time) for pitch in pitches])
    with wave.open(name, "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return name


def sound_of(name):
    raw = ffmpeg("-i", name, "-ac", 1, "-ar", RATE, "-f", "s16le", "-").stdout
    return np.frombuffer(raw, "<i2").astype(float)


def pitch_at(sound, time_s):
    return 10 * np.abs(np.fft.rfft(sound[int(time_s * RATE) :][: RATE // 10])).argmax()


def scored(output, music, frames=50, **settings):
    plain_level()
    script = f"wait {frames - 1}f"
    render("level.tmx", output, script, view="32x16", scale=2, music=music, **settings)


@pytest.mark.parametrize(
    ("ending", "codec"), [("mp4", b"Audio: aac"), ("webm", b"Audio: opus"), ("mov", b"Audio: pcm")]
)
def test_music_starts_further_in_loops_from_its_start_and_fades_out(ending, codec):
    scored(f"out.{ending}", tune("tune.wav", 400, 800, 1200), 200, music_from="1s")
    sound = sound_of(f"out.{ending}")
    assert codec in ffmpeg("-i", f"out.{ending}").stderr
    assert [pitch_at(sound, 0.2 + at / 2) for at in range(6)] == [1200, 400, 800] * 2
    assert abs(sound[-RATE // 20 :]).max() < abs(sound[:RATE]).max() / 10
    assert not list(Path().glob(".scrollrender-*"))


@pytest.mark.parametrize("ending", ["mp4", "webm"])
@pytest.mark.parametrize("frames", [2, 3, 77])
def test_picture_and_sound_end_together(ending, frames):
    scored(f"out.{ending}", tune("tune.wav", 400, each_s=1), frames)
    assert len(decode_video(f"out.{ending}", 64, 32)) == frames
    assert len(sound_of(f"out.{ending}")) == pytest.approx(frames * RATE / 50, abs=RATE / 100)


@pytest.mark.parametrize("ending", ["mp3", "ogg", "flac"])
def test_other_formats_even_with_cover_art(ending):
    save("cover.png", noise(16, 16))
    cover = [] if ending == "ogg" else ["-i", "cover.png", "-c:v", "copy"]
    ffmpeg("-i", tune("tune.wav", 600), *cover, "-disposition:v", "attached_pic", f"a.{ending}")
    scored("out.mp4", f"a.{ending}")
    assert pitch_at(sound_of("out.mp4"), 0.2) == 600
    assert ffmpeg("-i", "out.mp4").stderr.count(b"Video:") == 1


def test_a_tracker_module():
    if b"libopenmpt" not in ffmpeg("-demuxers").stdout:
        pytest.skip("this ffmpeg reads no modules")
    instruments = (bytes(22) + struct.pack(">HBBHH", 16, 0, 64, 0, 16)).ljust(31 * 30, b"\0")
    pattern = struct.pack(">HH", 428, 0x1000).ljust(1024, b"\0")
    square = b"\x60" * 16 + b"\xa0" * 16
    header = bytes(20) + instruments + b"\1\x7f" + bytes(128) + b"M.K."
    Path("tune.mod").write_bytes(header + pattern + square)
    scored("out.webm", "tune.mod")
    assert pitch_at(sound_of("out.webm"), 0.2) == 260


@pytest.mark.parametrize(
    "name", ["-x.wav", "a:b.ogg", "%d.wav", 'it\'s "so".wav', "concat:a|b.wav", "Thème.wav"]
)
def test_any_name_stays_text(name):
    scored("out.mp4", tune(name, 500))
    assert pitch_at(sound_of("out.mp4"), 0.2) == 500


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("empty.wav", ""),
        ("words.mp3", "no sound here"),
        ("list.wav", "ffconcat version 1.0\nfile tune.wav\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\ntune.wav\n#EXT-X-ENDLIST\n"),
    ],
)
def test_what_is_not_sound_is_refused_and_the_old_output_stays(name, text):
    tune("tune.wav", 500)
    Path(name).write_text(text)
    Path("out.mp4").write_text("old")
    with pytest.raises(ScrollRenderError, match=f"{name}: it holds no sound"):
        scored("out.mp4", name)
    assert Path("out.mp4").read_text() == "old"
    assert not list(Path().glob(".scrollrender-*"))


def test_a_missing_file_and_a_late_start_are_found_beforehand():
    with pytest.raises(ScrollRenderError, match="cannot read the music"):
        check_music(Path("none.wav"), Fraction(0))
    with pytest.raises(ScrollRenderError, match=r"lasts 0\.50s.*--music-from"):
        check_music(Path(tune("tune.wav", 500)), Fraction(2))


def test_a_format_without_sound_gets_a_notice(caplog):
    scored("out.gif", tune("tune.wav", 500), 3)
    assert "out.gif: only MP4, WebM and MOV hold sound" in caplog.text


@pytest.mark.parametrize("ending", ["mp4", "webm"])
def test_music_counts_towards_the_size(ending, caplog):
    scored(f"out.{ending}", tune("tune.wav", 400, 800), 12, fps=3, max_size="30kB")
    assert 15_000 <= Path(f"out.{ending}").stat().st_size <= 30_000
    assert pitch_at(sound_of(f"out.{ending}"), 0.7) == 800
    assert "sound quality" in caplog.text


def heard_spans(sound):
    """List when each stretch of sound starts and stops, in fiftieths of a second."""
    frames = sound[: len(sound) // 960 * 960].reshape(-1, 960)
    is_loud = np.abs(frames).mean(axis=1) > 3000
    return np.flatnonzero(np.diff(is_loud, prepend=False, append=False)).tolist()


@pytest.mark.parametrize("ending", ["mp4", "webm", "mov"])
def test_sounds_start_with_their_frames_in_a_film(ending):
    plain_level()
    tune("-a, [b]=c;d.wav", 440, each_s=0.1)
    Path("film.scroll").write_text(
        "set view 32x16; set scale 2\nshot level.tmx; wait 9f\n"
        "repeat 2; sound '-a, [b]=c;d.wav'; wait 19f; end\nwipe 4f\n"
        "shot level.tmx; wait 3f; sound '-a, [b]=c;d.wav'; wait 20f"
    )
    render("film.scroll", f"out.{ending}")
    assert heard_spans(sound_of(f"out.{ending}")) == [10, 15, 29, 34, 48, 53]


def test_sounds_add_to_the_music_and_never_distort():
    plain_level()
    tune("music.wav", 440, each_s=2)
    tune("hit.wav", 1000)
    script = "set music music.wav; wait 24f; " + "sound hit.wav; " * 4 + "wait 75f"
    render("level.tmx", "out.mov", script, view="32x16", scale=2)
    sound = sound_of("out.mov")
    assert [pitch_at(sound, time_s) for time_s in (0.2, 0.7, 1.2)] == [440, 1000, 440]
    spectrum = np.abs(np.fft.rfft(sound[int(0.7 * RATE) :][: RATE // 10]))
    assert spectrum[100] / spectrum[44] == pytest.approx(4, rel=0.01)
    assert np.sort(spectrum)[-3] < spectrum[44] / 100


def test_sounds_that_are_not_heard_get_a_notice(caplog):
    plain_level()
    tune("hit.wav", 440)
    render("level.tmx", "out.gif", "sound hit.wav; wait 2f; sound hit.wav", view="32x16")
    assert "the film ends before this starts" in caplog.text
    assert "the sounds are left out" in caplog.text


def test_a_batch_renders_again_when_a_sound_changes():
    plain_level("levels/a.tmx")
    Path("levels/a.scroll").write_text("set view 32x16; sound hit.wav; wait 20f")
    for pitch in (440, 880):
        tune("levels/hit.wav", pitch)
        run("batch levels --out out --format mp4")
        assert pitch_at(sound_of("out/a.mp4"), 0.1) == pitch
