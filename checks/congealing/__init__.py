"""Deep penalised reconstruction congealing (arXiv 1908.04130): the method, baselines and measurements."""
