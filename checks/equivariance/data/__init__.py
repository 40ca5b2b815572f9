"""Videos: generated ones with known poses, and real ones."""
