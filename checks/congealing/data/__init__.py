"""Stacks of real images under known warps."""
