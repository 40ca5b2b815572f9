"""Conventions of the source tree that no linter checks."""

import ast
from collections import Counter
from pathlib import Path

MODULES = sorted((Path(__file__).parents[1] / "src").rglob("*.py"))


def test_no_two_classes_share_a_name():
    nodes = (node for path in MODULES for node in ast.walk(ast.parse(path.read_text())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_module_is_marked_private_by_its_name():
    assert [path for path in MODULES if path.stem.startswith("_") and not path.stem.endswith("__")] == []
