"""A template that is edited in haste still loads, or is refused with its place. It never crashes."""

import random
import re

import pytest

from claimtest import lint
from claimtest.authoring import TEMPLATES, new_claim
from claimtest.errors import InputError

SLIPS = [
    *"()[]{},:.'\"*/@<>=-#%±²\\\n\t ",
    "",
    "**",
    "0",
    "-1",
    "1e999",
    "null",
    "[]",
    "{}",
    "x",
    "log(",
    ".T",
    "9" * 400,
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_slips_in_keys_rules_and_maths_give_only_placed_errors(tmp_path, template):
    path = new_claim("p/c", workspace=tmp_path, template=template)[0]
    tokens = re.findall(r"\w+|\s+|.", re.sub(r" *#.*", "", path.read_text(encoding="utf-8")))
    rng, refused = random.Random(0), 0
    for _ in range(40):
        edited = list(tokens)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(tokens.index("check"), len(tokens))
            edited[at] = rng.choice(SLIPS + tokens[::9]) + edited[at] * rng.randint(0, 1)
        path.write_text("".join(edited), encoding="utf-8")
        try:
            lint(tmp_path)
        except InputError as error:
            refused += 1
            assert all(problem.file and problem.line for problem in error.problems), error
    assert 0 < refused < 40
