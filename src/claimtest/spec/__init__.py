"""Turns the files under `claims/` into typed objects, or says all that is wrong with them. Runs no check."""

from claimtest.spec.checks import find_function, module_and_function
from claimtest.spec.claims import Cell, Claim, Control, Setup, Variation
from claimtest.spec.files import MAX_SEEDS, PROFILES, PaperFile, claim_schema, paper_schema
from claimtest.spec.workspace import Workspace, find_root, load_workspace, normal_name

__all__ = [
    "MAX_SEEDS",
    "PROFILES",
    "Cell",
    "Claim",
    "Control",
    "PaperFile",
    "Setup",
    "Variation",
    "Workspace",
    "claim_schema",
    "find_function",
    "find_root",
    "load_workspace",
    "module_and_function",
    "normal_name",
    "paper_schema",
]
