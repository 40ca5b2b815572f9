"""Follow docs/tutorial.md as a reader does: save its files, type its commands, compare what they print."""

import json
import re
import shlex
import subprocess
import sysconfig
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCK = re.compile(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
ROW = re.compile(r"^\| `(\S+)` \| (\w+) \| (\w+) \|$", re.MULTILINE)


def type_in(session, folder):
    for entry in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, *expected = entry.splitlines()
        program, *arguments = shlex.split(command)
        done = subprocess.run(
            [Path(sysconfig.get_path("scripts"), program), *arguments],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        # The page shows the lines that matter, and may wrap them elsewhere.
        for line in expected:
            assert " ".join(line.split()) in " ".join(done.stdout.split()), command


def test_the_tutorial_leads_from_an_empty_folder_to_its_four_verdicts(tmp_path):
    for name, language, body in BLOCK.findall(PAGE):
        if language == "console":
            type_in(body, tmp_path)
        else:
            assert name, f"the page does not say where to save:\n{body}"
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")

    results = json.loads((tmp_path / "reports" / "results.json").read_bytes())
    outcomes = {c["claims"][0]: c["outcome"] for c in results["papers"][0]["concerns"]}
    found = [(claim["id"], claim["verdict"], outcomes[claim["id"]]) for claim in results["claims"]]
    assert len(found) == 4
    assert sorted(found) == sorted(ROW.findall(PAGE))
    assert results["trials"]["run"] == 0
    assert (tmp_path / "reports" / "index.html").is_file()
    assert (tmp_path / "claims" / "clipped" / "verdicts.lock").is_file()
