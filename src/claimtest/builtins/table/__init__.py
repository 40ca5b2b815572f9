"""`check: table`: a rule on the cells of a table in the paper's own PDF or LaTeX."""
