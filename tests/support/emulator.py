"""FS-UAE as an A500 with its own AROS ROM, on a screen that nobody sees."""

import os
import pty
import select
import struct
import subprocess
import tempfile
import time
import tty
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.chipsets import PAL
from scrollrender.export.disk.content import DISK_SETTINGS, disk_content
from scrollrender.export.disk.floppy import disk_image
from scrollrender.export.disk.game import game_image
from scrollrender.film.opening import open_film

from support.pictures import save

WINDOW = (752, 572)
CORNER = (74, 30)  # Of the picture, where each of its pixels is 2×2.
LONGEST_S = 600


class Amiga(NamedTuple):
    folder: Path
    serial: int
    env: dict

    def late_frames(self):
        """Waits for the next held frame. Returns how many were late since the last, up to 31."""
        while select.select([self.serial], [], [], LONGEST_S)[0]:
            if 128 <= (said := os.read(self.serial, 1)[0]) < 160:  # The rest is the ROM's text.
                return said - 128
        raise AssertionError("the player says nothing")

    def go_on(self):
        os.write(self.serial, b"g")

    def screen(self):
        data = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">25I", data)  # Of X's window dump.
        start, line_bytes = header[0] + 12 * header[19], header[12]
        pixels = np.frombuffer(data, np.uint8, WINDOW[1] * line_bytes, start)
        return pixels.reshape(WINDOW[1], -1, 4)[CORNER[1] :: 2, CORNER[0] :: 2, 2::-1][:256, :320]

    def wrong_pixels(self, *wanted, seconds=40):
        """Against the nearest of these pictures. The emulator writes over the screen at first."""
        deadline = time.monotonic() + seconds
        while True:
            screen = self.screen()
            wrong = min(int((screen != one).any(axis=2).sum()) for one in wanted)
            if not wrong or time.monotonic() > deadline:
                if wrong:
                    save(self.folder / "wrong.png", np.hstack([screen, wanted[0]]))
                return wrong
            time.sleep(0.05)

    @contextmanager
    def pushing(self, *keys):
        """The cursor keys are the joystick."""
        subprocess.run(
            ["xdotool", "mousemove", "99", "99", "keydown", *keys], env=self.env, check=True
        )
        try:
            yield
        finally:
            subprocess.run(["xdotool", "keyup", *keys], env=self.env, check=True)


@contextmanager
def booted(disk, **more):
    folder = Path(tempfile.mkdtemp(dir=".")).resolve()
    ours, theirs = pty.openpty()
    tty.setraw(theirs)
    options = {
        **{"amiga_model": "A500", "kickstart_file": "internal", "accuracy": 1, "base_dir": folder},
        **{
            "floppy_drive_0": Path(disk).resolve(),
            "floppy_drive_speed": 0,
            "floppy_drive_volume": 0,
        },
        **{
            "serial_port": os.ttyname(theirs),
            "joystick_port_1": "keyboard",
            "audio_driver": "dummy",
        },
        **{
            "window_width": WINDOW[0],
            "window_height": WINDOW[1],
            "window_border": 0,
            "zoom": "full",
        },
        **{
            "keep_aspect": 0,
            "texture_filter": "nearest",
            "video_sync": 0,
            "notification_duration": 1,
        },
        **{"fade_in_duration": 0, "initial_input_grab": 0, "automatic_input_grab": 0},
    } | more
    config = folder / "test.fs-uae"
    config.write_text(
        "[fs-uae]\n" + "".join(f"{key} = {value}\n" for key, value in options.items())
    )
    with ExitStack() as running:
        running.callback(os.close, ours)
        running.callback(os.close, theirs)
        log = running.enter_context((folder / "log").open("w"))

        def start(command, **how):
            process = subprocess.Popen(
                ["timeout", "-k", "2", str(LONGEST_S), *command],
                stdin=subprocess.DEVNULL,
                stderr=log,
                **how,
            )
            running.enter_context(process)
            running.callback(process.terminate)
            return process

        screen = ["-screen", "0", "{}x{}x24".format(*WINDOW), "-fbdir", folder]
        server = start(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", *screen],
            stdout=subprocess.PIPE,
        )
        env = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}", "HOME": str(folder)}
        env |= {"ALSOFT_DRIVERS": "null", "SDL_AUDIODRIVER": "dummy", "LP_NUM_THREADS": "0"}
        start(["fs-uae", config], env=env, stdout=log)
        yield Amiga(folder, ours, env)


def write_disk(level, script, held_frames, **settings):
    """The disk that `export` writes, but for its marks on the path."""
    content = disk_content(
        open_film(Path(level), script, settings | DISK_SETTINGS, standard=PAL).shot()
    )
    Path("test.adf").write_bytes(disk_image(game_image(content, level, held_frames), level))
    return "test.adf"
