"""Readers of the files that a claim can point at."""
