"""A preview server of the test's own."""

import json
import signal
import subprocess
import urllib.error
import urllib.request
import wave
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from scrollrender.preview.picking import preview_job
from scrollrender.preview.session import Session

from support.commands import spawn, wait_for


class Preview(NamedTuple):
    process: subprocess.Popen
    address: str

    def ask(self, path, body=None, **headers):
        """The status, the headers and the bytes of an answer."""
        parts = urlsplit(self.address)
        request = urllib.request.Request(
            f"http://{parts.netloc}{path}",
            None if body is None else json.dumps(body).encode(),
            {"X-Token": parts.query.removeprefix("token=")}
            | {name.replace("_", "-"): value for name, value in headers.items()},
        )
        try:
            answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=120
            )
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.headers, answer.read()

    def api(self, name, **body):
        return json.loads(self.ask(f"/api/{name}", body or None)[2])

    def type(self, text):
        """Send a text as the page does, and return the film's state."""
        script = self.api("pulse")["script"]
        self.api("script", text=text, seen=script["text"], digest=script["digest"])
        return self.api("state")

    def exported(self, **fields):
        self.api("export", **{"text": self.api("pulse")["script"]["text"], "preset": ""} | fields)
        return wait_for(lambda: (one := self.api("pulse")["export"])["state"] != "running" and one)

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        said = self.process.communicate(timeout=60)[1]
        assert "Traceback" not in said, said

    def frame(self, number):
        _, headers, data = self.ask(f"/api/frame?n={number}&widest=9999")
        facts = json.loads(headers["X-Frame"])
        pixels = np.frombuffer(data, np.uint8).reshape(facts["rows"], facts["columns"], 4)
        (width, height), scale = facts["size"], facts["scale"]
        return pixels.repeat(scale, 0).repeat(scale, 1)[:height, :width, :3]


@contextmanager
def previewing(arguments):
    process = spawn(f"preview {arguments} --no-open", stdout=subprocess.PIPE)
    try:
        address = process.stdout.readline().strip()
        assert address, process.stderr.read()
        yield Preview(process, address)
    finally:
        if process.returncode is None:
            Preview(process, "").stop()


def session_of(text, file="level.tmx", **flags):
    """Return a session that shows this text without a mistake."""
    session = Session(preview_job(Path(file), None, flags), text)
    assert session.show(text)["error"] is None
    return session


def write_tone(name, seconds, value=9000):
    with wave.open(str(name), "wb") as sound:
        sound.setparams((2, 2, 48000, 0, "NONE", ""))
        sound.writeframes(np.full(round(96000 * seconds), value, "<i2").tobytes())
