"""Expands claims into trials, each with the key that names its result.

Nothing is imported here, so that a worker can read a `Task` without loading the claim parser.
"""
