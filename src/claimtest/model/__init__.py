"""Claims, rules, verdicts and results as types. Nothing here reads or writes a file."""
