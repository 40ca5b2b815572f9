"""Plans trials, runs them in worker processes, caches them, and asks the judge whether a claim needs more.

Nothing is imported here, so that a worker process loads only the modules that it uses.
"""
