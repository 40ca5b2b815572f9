"""Inverse Compositional Spatial Transformer Networks: the method under `reference`, and checks on it."""
