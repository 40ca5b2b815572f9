"""Print the requirements of `make test-lowest`: each dependency at exactly its lower bound, and the test tools.

torch is left out, since the Makefile installs it first. With the argument `torch`, print only its lower bound.
"""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
TOOLS = {"hatchling", "hypothesis", "jsonschema", "playwright", "pytest"}

project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
requirements = list(project["dependencies"])
for extra, needs in project["optional-dependencies"].items():
    if extra != "dev":
        requirements += needs

lowest = {}
for requirement in requirements:
    if not (match := re.match(r"(\S+?)>=([\w.]+)", requirement)):
        sys.exit(f"pyproject.toml: `{requirement}` has no lower bound")
    lowest[match[1]] = f"{match[1]}=={match[2]}"

torch = lowest.pop("torch")
tools = [line for line in (ROOT / "requirements.txt").read_text().split() if line.split("==")[0] in TOOLS]
print(torch if sys.argv[1:] == ["torch"] else "\n".join([*lowest.values(), *tools]))
