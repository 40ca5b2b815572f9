"""Turn a review into the concerns of a `paper.yaml`, by its structure and wording: no model, no network."""

from claimtest.reviews._importing import Imported, import_review

__all__ = ["Imported", "import_review"]
