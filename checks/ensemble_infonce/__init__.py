"""Ensemble-InfoNCE (arXiv 2411.13073): a reference implementation, and the measurements on it."""
