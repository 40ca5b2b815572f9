import json
import os
import signal
import subprocess
import sys
import time
from textwrap import dedent

import psutil
import pytest

import claimtest

# Tests run side by side, a process a core.
for library in ("OMP", "MKL", "OPENBLAS"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

# A shell's background job ignores Ctrl-C, and so would every process that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

NOISY = """
def measure(trial, *, shift: float = 0.0, noise: float = 1.0):
    own = trial.rng.normal(size=1000)[int(abs(shift) * 7) % 1000]
    return {"x": shift + noise * own}
"""


class Bench:
    """A throwaway workspace. Its claims belong to the paper `p`, and `noisy:measure` is at hand."""

    def __init__(self, root):
        self.root = root
        self.started = []
        self.check("noisy", NOISY)
        (root / "claims").mkdir()

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return file

    def check(self, module, source):
        return self.write(f"checks/{module.replace('.', '/')}.py", source)

    def claim(self, name="c", *, paper="p", arguments=None, **keys):
        keys = {"title": name, "check": "noisy:measure", "with": arguments} | keys
        return self.write(f"claims/{paper}/{name}.yaml", json.dumps(keys, indent=1))

    def verify(self, *patterns, jobs=1, **options):
        return claimtest.verify(patterns, workspace=self.root, jobs=jobs, **options)

    def claims(self, *patterns, **options):
        return {claim.id.partition("/")[2]: claim for claim in self.verify(*patterns, **options).claims}

    def one(self, **options):
        (claim,) = self.verify(**options).claims
        return claim

    def problems(self):
        with pytest.raises(claimtest.InputError) as caught:
            claimtest.lint(self.root)
        return [str(problem) for problem in caught.value.problems]

    def results(self):
        return json.loads((self.root / "reports/results.json").read_text())

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "claimtest", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        self.started.append(subprocess.Popen(command, cwd=self.root, **pipes | options))
        return self.started[-1]

    def cli(self, *arguments, **options):
        """The exit status and the output of a real process."""
        process = self.start(*arguments, **options)
        output = process.communicate(timeout=300)[0]
        assert 'claimtest/cli/__init__.py"' not in output, output
        return process.returncode, output

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.02)

    @staticmethod
    def is_alive(pid):
        try:
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAIMTEST_DATA", raising=False)
    made = Bench(tmp_path / "études et essais")
    yield made
    for process in made.started:
        with process:
            process.kill()


@pytest.fixture
def command(bench, monkeypatch, capsys):
    """Runs the command line in this process, in the bench; returns the exit status and the output."""
    from claimtest.cli import run

    monkeypatch.chdir(bench.root)

    def invoke(*arguments):
        status = run(list(arguments))
        return status, "".join(capsys.readouterr())

    return invoke
