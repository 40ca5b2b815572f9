"""What `init`, `new` and `import` write: a workspace, a claim from a template, and the concerns of a review."""

from claimtest.authoring.claims import TEMPLATES, new_claim
from claimtest.authoring.workspace import init_workspace
