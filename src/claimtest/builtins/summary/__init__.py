"""`check: summary`: means with their spreads, as a paper prints them."""
