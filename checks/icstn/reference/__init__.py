"""The reference implementation. Nothing here measures or draws."""
