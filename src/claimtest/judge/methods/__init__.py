"""A module for each built-in value of `over`. They are found through entry points, as any plugin is."""
