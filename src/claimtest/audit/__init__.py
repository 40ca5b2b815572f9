"""Find the numbers in a paper that cannot all be right."""
