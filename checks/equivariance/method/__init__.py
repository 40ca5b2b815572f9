"""The reference implementation, a part a file. Points are (x, y) in cells, from the top left centre."""
