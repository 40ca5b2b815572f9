"""Finding the concerns in a review by its structure and wording, with no language model and no network."""
