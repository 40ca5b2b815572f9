import gzip
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimtest.errors import InputError, StorageError
from claimtest.files import locked, read_text

WESTERN = {
    "ascii": "method,seed,accuracy\nours,0,76.3\n",
    "one-accent": "title: Café\n",
    "punctuation": "“Größer” – 76.3 ± 0.4 µs, 5 €\n",
    "late-accent": "ours,0,76.3\n" * 30_000 + "précision,0,1\n",
    "like-a-bitmap": "BM25,dense\n0.31,0.42\n",
    "names-an-encoding": "# coding: cp1252\ntitle: Précision\n",
}
OTHER = {
    "maths": "holds: ‖∇θ‖² ≤ α − β\n",
    "cjk": "method,准确率\nours,0.9\nデータ,0.8\n",
    "emoji": "title: ✓ 😀 ok\n",
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def read(folder, data):
    (folder / "file").write_bytes(data)
    return read_text(folder / "file", shown="file", limit=2**22)


@pytest.mark.parametrize("name", WESTERN | OTHER)
def test_each_encoding_gives_the_text(tmp_path, name):
    text = (WESTERN | OTHER)[name]
    for encoding in [*UNICODE, "cp1252"] if name in WESTERN else UNICODE:
        assert read(tmp_path, text.replace("\n", "\r\n").encode(encoding)) == text, encoding


@pytest.mark.parametrize("text", ["", "1", "é", "\x1b[1mWeaknesses\x1b[0m\n"])
def test_short_texts_and_colour_codes_are_text(tmp_path, text):
    assert read(tmp_path, text.encode()) == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_utf8_is_never_read_as_something_else(tmp_path_factory, text):
    assert read(tmp_path_factory.getbasetemp(), text.encode()) == text


@pytest.mark.parametrize(
    "data",
    [gzip.compress(b"a,b\n" * 99, mtime=0), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(100), bytes(range(256))],
)
def test_a_binary_file_is_refused(tmp_path, data):
    with pytest.raises(InputError, match="file: is not a text file"):
        read(tmp_path, data)


def test_a_lock_is_held_until_its_holder_is_killed(tmp_path):
    path, taken = tmp_path / "locks" / "one", threading.Event()
    hold = "import sys, pathlib, claimtest.files as f\nwith f.locked(pathlib.Path(sys.argv[1])): input('held\\n')"

    def take():
        with locked(path):
            taken.set()

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        threading.Thread(target=take, daemon=True).start()
        assert not taken.wait(0.3)
        holder.kill()
        assert taken.wait(60)


def test_a_lock_that_cannot_be_made_gives_a_clear_error(tmp_path):
    (tmp_path / "locks").write_text("a file in the folder's place")
    with pytest.raises(StorageError, match="cannot lock"), locked(tmp_path / "locks" / "one"):
        pass
