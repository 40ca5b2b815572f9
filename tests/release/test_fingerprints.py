"""A claim that nobody edited keeps its fingerprint, or users' locks would show it as amended."""

import hashlib
import json
import shutil
from pathlib import Path

import claimtest

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]
# Bundled claims may be amended or removed on purpose, but not so many that the test compares little.
LEAST_SHARE_KEPT = 0.8


def test_the_released_templates_keep_their_fingerprints_and_code(tmp_path):
    root = shutil.copytree(HERE / "templates", tmp_path / "templates")
    # Claims outside the pattern are listed with their digests, and not run.
    results = claimtest.verify(["t/summary", "t/results"], workspace=root, jobs=1)
    now = {claim.id: {"fingerprint": claim.fingerprint, "code": claim.code} for claim in results.claims}
    assert now == json.loads((HERE / "templates.json").read_text())


def test_the_bundled_claims_keep_their_fingerprints():
    claims = claimtest.lint(REPOSITORY).claims
    kept, amended, moved = [], [], []
    for key, released in json.loads((HERE / "bundled.json").read_text()).items():
        file = REPOSITORY / released["file"]
        unedited = file.exists() and hashlib.sha256(file.read_bytes()).hexdigest()[:12] == released["text"]
        for profile in released.keys() & {"quick", "full"}:
            claim = claims[profile].get(key)
            if claim and claim.fingerprint == released[profile]:
                kept.append((key, profile))
            elif unedited:
                moved.append((key, profile))
            else:
                amended.append((key, profile))
    assert moved == []
    assert len(kept) > LEAST_SHARE_KEPT * (len(kept) + len(amended)), amended
