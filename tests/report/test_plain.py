import csv
import io

from claimtest.model.results import Table
from claimtest.report.plain import csv_text, encode


def test_a_spreadsheet_runs_no_cell_and_keeps_every_number():
    cells = ["=1+1", " @x", "\t+a", "-a", "\x1b[0m=A1", "-0.5", "+1e-3", 'a,"b"\nc']
    text = csv_text(Table(name="", caption="", columns=["=x"], rows=[cells]))
    assert list(csv.reader(io.StringIO(text))) == [
        ["'=x"],
        ["'=1+1", "' @x", "'\t+a", "'-a", "'=A1", "-0.5", "+1e-3", 'a,"b"\nc'],
    ]


def test_control_characters_are_spelt_out():
    assert encode("\x1b[31mré\x1b[0m\0\ud800\u202e\n").decode() == "ré\\x00\\ud800\\u202e\n"
