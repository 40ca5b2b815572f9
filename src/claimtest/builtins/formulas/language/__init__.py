"""The formula language: its grammar, its functions and the shapes of its values."""
