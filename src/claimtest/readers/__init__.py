"""A module for each built-in format of result files. They are found through entry points, as any plugin is."""
