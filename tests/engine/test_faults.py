import resource
import signal

import pytest

import claimtest

FAULTS = {
    "raises": ("1 / 0", "raised `ZeroDivisionError`"),
    "nan": ("return {'x': 1, 'unused': float('nan')}", "`unused` is NaN"),
    "infinity": ("return {'x': 1e999}", "`x` is infinite"),
    "missing": ("return {'y': 1}", "`x` is missing on seed 1"),
    "text": ("return {'x': '1'}", "not a number"),
    "nothing": ("return", "returned nothing"),
    "exits": ("sys.exit(0)", "called `sys.exit(0)`"),
    "vanishes": ("os._exit(0)", "exited with status 0"),
    "killed": ("os.kill(os.getpid(), 9)", "killed by SIGKILL"),
    "segfault": ("ctypes.string_at(0)", "segmentation fault"),
    "floods": ("while True: print('x' * 100_000)", "printed more than the limit"),
    "hangs": ("time.sleep(600)", "passed its `timeout` of 1 s"),
    "asks": ("input()", "raised `EOFError`"),
}


def test_a_fault_in_one_seed_fails_only_its_own_claim_and_is_not_cached(bench):
    for name, (body, _) in FAULTS.items():
        source = (
            f"def f(trial):\n    if trial.seed == 1:\n        {body}\n    return {{'x': trial.rng.random()}}"
        )
        bench.check(name, f"import ctypes, os, sys, time\n{source}")
        bench.claim(name, check=f"{name}:f", seeds=2, holds_if="x > 0", timeout=1 if name == "hangs" else 600)
    bench.claim("sound", arguments={"shift": 50}, seeds=3, holds_if="x > 0")
    claims = bench.claims(jobs=2)
    assert claims.pop("sound").verdict == "supported"
    assert {
        name: (claim.verdict, FAULTS[name][1] in claim.reason) for name, claim in claims.items()
    } == dict.fromkeys(FAULTS, ("error", True))
    assert (
        claims["raises"]
        .logs[0]
        .text.startswith('Traceback (most recent call last):\n  File "checks/raises.py", line 4')
    )
    assert "checks/segfault.py" in claims["segfault"].logs[0].text
    assert bench.verify("raises").trials.run == 1


SLOW = """
import os, subprocess, time
from pathlib import Path

def f(trial):
    if trial.seed == 2 and not Path("go").exists():
        daemon = subprocess.check_output("sleep 600 >/dev/null 2>&1 & echo $!", shell=True, start_new_session=True)
        child = subprocess.Popen(["sleep", "600"])
        Path("draft").write_text(f"{os.getpid()} {os.getppid()} {child.pid} {int(daemon)}")
        Path("draft").rename("pids")
        time.sleep(600)
    return {"x": 9 + trial.rng.random()}
"""


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_loses_no_trial(bench, how):
    bench.check("slow", SLOW)
    bench.claim("quick", arguments={"shift": 50}, seeds=2, holds_if="x > 0")
    bench.claim("slow", check="slow:f", seeds=4, holds_if="x > 0")
    runner = bench.start("verify", "--jobs", "1")
    bench.wait_until((bench.root / "pids").exists)
    runner.send_signal(how)
    output = runner.communicate(timeout=300)[0]
    bench.wait_until(lambda: not any(map(bench.is_alive, (bench.root / "pids").read_text().split())))
    assert "supported    p/quick" in output
    if how != signal.SIGKILL:
        assert (runner.returncode, "Traceback" in output) == (130, False)
        assert [claim["verdict"] for claim in bench.results()["claims"]] == ["supported", "skipped"]
    bench.write("go", "")
    trials = bench.verify().trials
    assert (trials.run, trials.cached) == (2, 4)


def test_a_timeout_kills_what_the_trial_started(bench):
    bench.check("slow", SLOW)
    bench.claim(check="slow:f", seeds=3, holds_if="x > 0", timeout=2)
    assert bench.one().verdict == "error"
    assert not any(map(bench.is_alive, (bench.root / "pids").read_text().split()))


@pytest.mark.parametrize(("limit", "arguments"), [(100, ["verify"]), (2000, ["verify"]), (100, ["accept"])])
def test_a_full_disk_is_a_clear_error_and_leaves_the_report_and_lock_whole(bench, limit, arguments):
    def stored():
        files = [*(bench.root / "reports").rglob("*"), *(bench.root / "claims").rglob("*")]
        return {path: path.read_bytes() for path in files if path.is_file()}

    bench.claim(arguments={"shift": 50}, seeds=3, holds_if="x > 0")
    bench.verify()
    claimtest.accept(workspace=bench.root)
    if arguments == ["verify"]:
        bench.claim(arguments={"shift": -50}, seeds=3, holds_if="x > 0")
    before = stored()
    status, output = bench.cli(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert (status, "cannot write" in output, "Traceback" in output) == (1, True, False)
    assert stored() == before


def test_two_runs_at_once_corrupt_nothing(bench):
    bench.claim(arguments={"shift": 50}, seeds=150, holds_if="x > 0")
    runs = [bench.start("verify", "--jobs", "1") for _ in range(2)]
    assert [run.wait(timeout=300) for run in runs] == [0, 0]
    assert bench.results()["claims"][0]["rules"][0]["n"] == 150
    assert bench.verify().trials.run == 0
