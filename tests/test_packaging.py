import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*arguments, **options):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_brings_the_examples_and_verifies_them(tmp_path, source):
    if source == "wheel":
        run("hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("not a git checkout")
    site, workspace = tmp_path / "site-packages", tmp_path / "mine"
    run(
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--no-compile",
        "--target",
        site,
        package,
    )
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"bin", "claimtest"}
    (site / "claimtest/_examples/checks/installed.py").write_text(
        "import claimtest\ndef f(trial):\n"
        f"    assert claimtest.__file__.startswith({str(site)!r})\n"
        "    return {'x': len(trial.dataset('mnist-test').idx('labels'))}"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    run("claimtest", "init", workspace, "--examples", cwd=tmp_path, env=environment)
    (workspace / "claims/ensemble-infonce/installed.yaml").write_text(
        "title: t\ncheck: installed:f\nholds_if: x >= 10000"
    )
    assert "1 supported" in run("claimtest", "verify", "installed", cwd=workspace, env=environment)
    assert (workspace / "claims/smoothproper/eq7-gradient.yaml").exists()
