"""Proofs by SymPy."""
