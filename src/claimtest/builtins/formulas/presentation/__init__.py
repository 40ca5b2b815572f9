"""What a verdict shows: typeset maths, tables of points, and the likely mistake."""
