format: 1
accepted:
  average-596824fc: The mean is of unrounded runs.
