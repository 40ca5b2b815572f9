"""Claim files and tables, saved as editors and spreadsheets save them, give the clean files' verdict.

The forms of a table or a review alone are in tables/test_runs.py and authoring/reviews/.
"""

import json
import textwrap

import pytest
from scipy import stats

import claimtest

OURS, BASE = [81.9, 82.4, 81.6, 82.3], [80.2, 80.9, 80.1, 80.4]
TABLE = "method,seed,précision\n" + "".join(
    f"{arm},{seed},{value}\n"
    for arm, runs in (("ours", OURS), ("base", BASE))
    for seed, value in enumerate(runs)
)
CLAIM = """\
title: Le gain dépasse 1 ± 0
check: results
with:
  file: FILE
  seed_column: seed
  arm_column: method
holds_if: ours.précision - base.précision > 1
"""


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


ANY_FILE = {
    "clean": lambda text: text,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-without-mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "old-mac": lambda text: text.replace("\n", "\r"),
    "no-last-newline": lambda text: text.rstrip(),
    "blank-lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing-spaces": lambda text: each_line(text, lambda line: line + "  "),
    "indented": lambda text: textwrap.indent(text, "    "),
    "combining-accents": lambda text: text.replace("précision", "pre\u0301cision"),
    "no-break-spaces": lambda text: text.replace(" ", "\u00a0").replace(",", ",\u00a0"),
    "code-fence": lambda text: f"```\n{text}```\n",
}
CLAIM_FORMS = ANY_FILE | {
    "document-marks": lambda text: f"---\n{text}...\n",
    "comments": lambda text: each_line(text, lambda line: f"{line}  # note"),
    "folded-rule": lambda text: text.replace("holds_if: ", "holds_if: >\n  ").replace(" > 1", "\n  > 1"),
    "rule-in-a-list": lambda text: text.replace("holds_if: ", "holds_if:\n- "),
    "word-processor-dash": lambda text: text.replace(" - ", " – "),
}
TABLE_FORMS = ANY_FILE | {
    "german-excel": lambda text: ("Tabelle 2;;\n;;\n" + text.replace(",", ";").replace(".", ",")).encode(
        "cp1252"
    ),
    "percent-signs": lambda text: each_line(text, lambda line: line + " %" * line[-1].isdigit()),
    "sorted-otherwise": lambda text: "\n".join(
        [text.split()[0], *sorted(text.split()[1:], key=lambda r: r[-1])]
    ),
}
CASES = {f"claim-{name}": (form, ANY_FILE["clean"]) for name, form in CLAIM_FORMS.items()} | {
    f"table-{name}": (ANY_FILE["clean"], form) for name, form in TABLE_FORMS.items()
}


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def test_every_saved_form_gives_the_clean_files_interval(tmp_path):
    for name, (claim_form, table_form) in CASES.items():
        save(tmp_path / "claims" / "p" / f"{name}.yaml", claim_form(CLAIM.replace("FILE", f"{name}.csv")))
        save(tmp_path / f"{name}.csv", table_form(TABLE))
    claimtest.verify(workspace=tmp_path)

    claims = json.loads((tmp_path / "reports" / "results.json").read_bytes())["claims"]
    assert {claim["id"] for claim in claims} == {f"p/{name}" for name in CASES}
    expected = stats.ttest_rel(OURS, BASE).confidence_interval()
    for claim in claims:
        (rule,) = claim["rules"]
        assert claim["verdict"] == "supported", claim["id"]
        assert claim["title"].split() == ["Le", "gain", "dépasse", "1", "±", "0"], claim["id"]
        assert (rule["low"], rule["high"]) == pytest.approx(tuple(expected)), claim["id"]
