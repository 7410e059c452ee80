"""Rules that keep the code easy to find one's way in."""

import ast
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import scrollrender
from scrollrender.messages.notices import collected_notices, muted, notice


def test_a_class_name_has_one_meaning():
    names = Counter(
        node.name
        for file in Path(scrollrender.__file__).parent.rglob("*.py")
        for node in ast.parse(file.read_bytes()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_threads_keep_their_notices_apart(caplog):
    meeting = threading.Barrier(3, timeout=60)

    def work(name):
        with muted() if name == "quiet" else collected_notices() as notices:
            meeting.wait()
            notice(name)
            meeting.wait()
        return notices

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(work, ["a", "quiet", "b"])) == [["a"], None, ["b"]]
    notice("logged")
    assert caplog.messages == ["logged"]
