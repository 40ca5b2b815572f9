"""The Python API, which joins the stages. The command line is a thin shell over it."""

from claimtest.api.acceptance import accept
from claimtest.api.forecast import dry_run
from claimtest.api.project import lint
from claimtest.api.publication import export, report
from claimtest.api.verification import verify

__all__ = ["accept", "dry_run", "export", "lint", "report", "verify"]
