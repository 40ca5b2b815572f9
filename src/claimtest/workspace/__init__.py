"""Reads claim files, `paper.yaml` and locks into typed objects, or says all that is wrong with them."""

from claimtest.files import find_root
from claimtest.workspace.contents import Workspace, normal_name
from claimtest.workspace.loading import load_workspace
