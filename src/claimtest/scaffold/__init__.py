"""New workspaces, and new claims from templates. Nothing here replaces a file that a user has."""

from claimtest.scaffold._claims import TEMPLATES, new_claim
from claimtest.scaffold._workspace import Initialised, init_workspace

__all__ = ["TEMPLATES", "Initialised", "init_workspace", "new_claim"]
