"""Reading and validating a claim's `with`. Nothing here imports a numerical library."""
