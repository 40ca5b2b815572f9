"""Formulas as a graph of scalar operations, run in float64 intervals or in high precision."""
