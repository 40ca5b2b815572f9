"""SmoothProper (arXiv 2506.10813): a reference implementation, and in `measure` the checks on it."""
