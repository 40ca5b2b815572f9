import pytest

from claimtest.builtins.command.running import last_object
from claimtest.errors import CheckError

SCRIPT = """
import json, os, sys
import helper
print("epoch 1", {"loss": 3})
print(json.dumps(sys.argv[1:] + [os.environ["MODE"]]), file=sys.stderr)
print(json.dumps({"name": "net", "test": {"x": helper.VALUE + int(sys.argv[1]) / 100}}, indent=2))
"""


@pytest.mark.parametrize("start", [["train.py"], ["-m", "train"]])
def test_a_script_gets_its_words_untouched_and_reruns_when_its_helper_changes(bench, start):
    bench.write("code/train.py", SCRIPT)
    bench.write("code/helper.py", "VALUE = 1")
    run = ["{python}", "-B", *start, "{seed}", "--note={note}", "{{seed}}"]
    arguments = {"run": run, "note": "$(touch hit); {seed} *", "cwd": "code", "env": {"MODE": "on {device}"}}
    bench.claim(check="command", arguments=arguments, seeds=3, holds_if="test_x > 0")
    claim = bench.one()
    assert claim.rules[0].points == [1, 1.01, 1.02]
    assert '["2", "--note=$(touch hit); {seed} *", "{seed}", "on cpu"]' in claim.logs[2].text
    assert bench.verify().trials.run == 0
    bench.write("code/helper.py", "VALUE = -1")
    assert bench.one().verdict == "refuted"


def test_a_file_that_a_command_reads_is_an_input_and_one_that_it_writes_is_not(bench):
    bench.write("in.json", '{"x": 1}')
    bench.write("out.txt", "")
    run = ["sh", "-c", 'echo $$ > "$2"; cat "$1"', "sh", "in.json", "out.txt"]
    bench.claim(check="command", arguments={"run": run}, holds_if="x > 0")
    assert bench.one().verdict == "supported"
    assert bench.verify().trials.run == 0
    bench.write("in.json", '{"x": -1}')
    assert bench.one().verdict == "refuted"


@pytest.mark.parametrize(
    ("run", "expected"),
    [
        (["sh", "-c", """echo '{"x": 1}'; echo no GPU >&2; exit 3"""], "exited with status 3: no GPU"),
        (["echo", "done"], "printed no JSON object"),
        (["echo", '{"x": NaN}'], "`x` is NaN"),
        (["echo", '{"x": null}'], "not a number"),
        (["no-such-program"], "no such program"),
    ],
)
def test_a_failing_command_is_an_error_with_its_cause(bench, run, expected):
    bench.claim(check="command", arguments={"run": run}, holds_if="x > 0")
    claim = bench.one()
    assert (claim.verdict, expected in claim.reason) == ("error", True), claim.reason


@pytest.mark.parametrize(
    "printed",
    [
        '{"x": 1}\n{"x": 2}\nbye\n',
        'INFO result: {"x": 2} in 3 s',
        '{"x": 1}{"x": 2}',
        '{"broken\r\n{\r\n "x": 2\r\n}\r\n',
        "{'x': 1}\n" + '{"x": 2}',
    ],
)
def test_the_last_object_counts(printed):
    assert last_object(printed) == {"x": 2}


@pytest.mark.parametrize("last", ['{"x": nan}', '{"x": 2', "{'x': 2}", '{\n "a": {"x": 2},\n "b": nan\n}'])
def test_an_earlier_object_never_stands_in_for_a_broken_last_one(last):
    with pytest.raises(CheckError, match="not valid JSON"):
        last_object('{"x": 1}\n' + last)
