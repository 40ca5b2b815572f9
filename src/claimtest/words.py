"""Wording that messages share."""


def counted(number: int, noun: str) -> str:
    """As in "1 seed" and "2,000 seeds"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
