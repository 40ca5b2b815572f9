"""Measurements on the reference implementation. Training imports nothing from here."""
