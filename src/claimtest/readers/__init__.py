"""A module for each built-in format of result files, and a package for manuscripts."""
