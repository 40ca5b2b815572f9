import gzip
import hashlib
import json
import struct
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy as np
import pytest

from claimtest import ClaimtestError, Trial
from claimtest.data import read_idx

ROOT = Path(__file__).parents[2]
IDX = struct.pack(">4B2I", 0, 0, 8, 2, 2, 3) + bytes(range(6))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_idx_files_are_read(tmp_path, pack):
    (tmp_path / "bytes").write_bytes(pack(IDX))
    (tmp_path / "floats").write_bytes(pack(struct.pack(">4BI2f", 0, 0, 13, 1, 2, 1.5, -2)))
    assert read_idx(tmp_path / "bytes").tolist() == [[0, 1, 2], [3, 4, 5]]
    assert read_idx(tmp_path / "floats").tolist() == [1.5, -2]


@pytest.mark.parametrize(
    "data", [b"", b"<html>", IDX[:6], IDX[:-1], IDX + b"x", gzip.compress(IDX, mtime=0)[:-9]]
)
def test_a_damaged_idx_file_is_named(tmp_path, data):
    (tmp_path / "digits").write_bytes(data)
    with pytest.raises(ClaimtestError, match="digits"):
        read_idx(tmp_path / "digits")


def test_the_embedded_digits_are_mnists_test_set():
    data = Trial.standalone(workspace=ROOT).dataset("mnist-test")
    assert data.idx("images").shape == (10_000, 28, 28)
    assert data.idx("labels")[:10].tolist() == [7, 2, 1, 0, 4, 1, 4, 9, 5, 9]
    assert np.bincount(data.idx("labels"))[:2].tolist() == [980, 1135]


@pytest.fixture
def served(bench, tmp_path, monkeypatch):
    """Declares the data set `toy`, on a server on loopback, with a claim that needs it."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "public/toy").mkdir(parents=True)
    (folder / "toy.idx").write_bytes(IDX)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/toy.idx"
    file = {"path": "toy.idx", "sha256": hashlib.sha256(IDX).hexdigest(), "url": url}
    declared = {"title": "Toy", "credit": "Made for this test", "licence": "CC0", "files": {"all": file}}
    bench.write("datasets/toy.yaml", json.dumps(declared))
    bench.check("user", "def f(trial): return {'x': trial.dataset('toy').idx('all').sum()}")
    bench.claim(check="user:f", holds_if="14 < x < 16")
    yield folder / "toy.idx"
    server.shutdown()
    server.server_close()


def test_absent_data_skips_its_claim_until_it_is_fetched(bench, command, served):
    assert command("data", "list")[1].startswith("toy: absent; run `claimtest data fetch toy`")
    claim = bench.one()
    assert (claim.verdict, "claimtest data fetch toy" in claim.reason) == ("skipped", True)
    assert command("data", "fetch", "toy")[0] == 0
    served.unlink()
    assert command("data", "fetch", "toy")[0] == 0
    assert command("data", "list")[1].startswith("toy: present")
    results = bench.verify()
    assert (results.claims[0].verdict, results.datasets[0].licence) == ("supported", "CC0")


@pytest.mark.parametrize(
    ("spoil", "expected"), [(lambda file: file.write_text("x"), "SHA-256"), (Path.unlink, "404")]
)
def test_a_bad_download_is_a_clear_error_and_is_not_kept(bench, command, served, spoil, expected):
    spoil(served)
    status, output = command("data", "fetch", "toy")
    assert (status, expected in output) == (1, True)
    assert not list((bench.root / ".claimtest/data/toy").glob("*"))


def test_the_users_own_copy_is_found_and_checked_even_when_trials_are_cached(bench, served, monkeypatch):
    monkeypatch.setenv("CLAIMTEST_DATA", f"/nowhere:{served.parents[1]}")
    assert bench.one().verdict == "supported"
    served.write_bytes(IDX[:-1] + b"\x09")
    claim = bench.one()
    assert (claim.verdict, "SHA-256 is not the one" in claim.reason) == ("error", True)
