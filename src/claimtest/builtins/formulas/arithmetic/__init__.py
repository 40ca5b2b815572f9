"""Deciding whether a reported number follows from other printed numbers."""
