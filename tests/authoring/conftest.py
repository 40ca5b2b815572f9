import json

import pytest

from claimtest.authoring.importing import import_review


@pytest.fixture
def paper_file(tmp_path):
    (tmp_path / "claims" / "demo").mkdir(parents=True)
    return tmp_path / "claims" / "demo" / "paper.yaml"


@pytest.fixture
def run_import(tmp_path):
    """Import text, bytes or a JSON value as the review of the paper `demo`."""

    def run_import(review, name=None, paper="demo", **options):
        if not isinstance(review, str | bytes):
            review, name = json.dumps(review, indent=1), name or "review.json"
        path = tmp_path / (name or "review.txt")
        path.write_bytes(review if isinstance(review, bytes) else review.encode())
        return import_review(path, workspace=tmp_path, paper=paper, **options)

    return run_import
