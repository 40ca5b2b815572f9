"""`check: command`: any program, whose last JSON object gives the metrics."""
