"""Executes trials, in worker processes and through the cache. It knows nothing of verdicts."""
