import getpass

import pytest

from claimtest.errors import UsageError
from claimtest.model.results import Log
from claimtest.report import export_paper, write_report
from tests.report.samples import Page, extra, sample


def test_an_export_names_nobody_and_nowhere(tmp_path, monkeypatch):
    monkeypatch.setattr(getpass, "getuser", lambda: "max")
    results, folder = sample(), tmp_path / "reports"
    gain = results.claims[0]
    results.papers[0].concerns[1].reviewer = "Secret Reviewer"
    results.provenance.cpu = "Secret CPU"
    gain.logs = [Log(trial="seed 0", text="secret log")]
    gain.reason = f"No {tmp_path}/runs/a.csv, /home/jdoe/secret/b.csv or C:\\Users\\Ann Lee\\secret\\c.csv."
    gain.inputs = {"file:/mnt/the secret lab/d.csv": "00", "file:../../Users/kim/e.csv": "11"}
    gain.file_text = (
        "# By Max and jdoe <j@secret.edu>, in ~/secret/f and \\\\secret\\share\\g\nx: max(a/b/c, 1)"
    )
    gain.scope = "See https://example.org/a/b for $f:\\mathbb{R} \\to \\max$."
    gain.measurements.rows = [["jdoe_run", "/srv/secret/h"]]
    write_report(results, folder, extra=extra())
    html = export_paper(results, "nets", folder)
    leaks = ["secret", "jdoe", "ann lee", "kim", "by max", str(tmp_path), "f00df00d", "2026-01-02", "crash"]
    assert [leak for leak in leaks if leak in html.lower()] == []
    kept = ["runs/a.csv", "…/b.csv", "max(a/b/c, 1)", "https://example.org/a/b", "f:ℝ→max"]
    assert [phrase for phrase in kept if phrase not in Page(html).text] == []
    assert gain.logs, "the caller's results are left as they were"


def test_an_export_reads_no_file_but_a_figure(tmp_path):
    results = sample()
    (tmp_path / "private.webp").write_bytes(b"private")
    (tmp_path / "reports/figures").mkdir(parents=True)
    results.claims[0].figures[0].path = "figures/../../private.webp"
    assert Page(export_paper(results, "nets", tmp_path / "reports")).values("src") == []


def test_an_unknown_paper_is_named(tmp_path):
    with pytest.raises(UsageError, match="no paper `net`; did you mean `nets`"):
        export_paper(sample(), "net", tmp_path)
