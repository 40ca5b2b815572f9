"""A stand-in for the authors' code: it takes a seed and its options, and prints its metrics as JSON."""

import argparse
import json
import random
import statistics

parser = argparse.ArgumentParser()
parser.add_argument("--seed", type=int, required=True)
parser.add_argument("--estimator", choices=["mean", "median"], required=True)
parser.add_argument("--outliers", type=float, required=True)
options = parser.parse_args()

rng = random.Random(options.seed)
errors = []
for _ in range(100):
    # The true centre is 0, and an outlier lies near 10.
    sample = [rng.gauss(10 if rng.random() < options.outliers else 0, 1) for _ in range(50)]
    errors.append(abs(statistics.fmean(sample) if options.estimator == "mean" else statistics.median(sample)))

print("Other output does no harm, and is kept as evidence.")
print(json.dumps({"error": statistics.fmean(errors)}))
