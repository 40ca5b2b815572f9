"""A large file is split in batches, and a column is stored as codes. Neither may change a cell or its line."""

import random

import pyarrow as pa
import pytest

from claimtest.builtins.results.encoding import encode
from claimtest.plugins import ReadOptions
from claimtest.readers import arrow, delimited


@pytest.mark.parametrize("size", [1, 2, 5, 9, 30])
def test_rows_keep_their_lines_wherever_a_batch_ends(tmp_path, monkeypatch, size):
    monkeypatch.setattr(delimited, "_BATCH_CHARACTERS", size)
    rng, path = random.Random(size), tmp_path / "runs.csv"
    for _ in range(30):
        rows = [rng.choice(["", f"{row},0.{row}", f"é{row},{row}"]) for row in range(rng.randrange(12))]
        path.write_text("\n".join(["seed,score", *rows]) + "\n" * rng.randrange(3), "utf-8")
        sheet = delimited.DelimitedReader().read(path, "runs.csv", ReadOptions())
        found = zip(sheet.lines, *(column.to_pylist() for column in sheet.columns), strict=True)
        assert list(found) == [(line, *row.split(",")) for line, row in enumerate(rows, 2) if row]


def test_labels_that_differ_only_in_spaces_share_a_code():
    column = encode(pa.chunked_array([arrow.from_texts(["ours", " ours", "base", "ours ", "base"])]))
    assert (column.texts(), column.codes.tolist()) == (["ours", "base"], [0, 0, 1, 0, 1])
