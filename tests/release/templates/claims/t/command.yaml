# What does the authors' own code give over several seeds? The example's script is a stand-in: put
# their command under `run`. It may be in any language, and runs with your rights, so read it first.
title: "Example: the median has under half the error of the mean when there are outliers"
by: authors                  # who asserts this: authors or reviewer
# concerns: [key]            # the concerns in paper.yaml that this settles
check: command
with:
  # cwd: their-code          # where it runs; by default the folder that holds claims/
  # One word an entry, with no shell between.
  # {seed} is the seed, and {estimator} is the argument of that name. {python} is claimtest's own
  # Python: for the authors' environment, write the path of theirs, such as .venv/bin/python
  # The metrics are the last JSON object that the command prints, such as {"error": 0.12}.
  run: ["{python}", claims/t/command-script.py,
        --seed, "{seed}", --estimator, "{estimator}", --outliers, "{outliers}"]
  # Results are cached until a file that `run` names changes. List what else the command reads:
  # inputs: [their-code/src, their-code/configs]
  outliers: 0.1
arms:                        # the things compared; each runs on the same seeds, and adds to `with`
  ours: {estimator: median}
  baseline: {estimator: mean}
seeds: 5
timeout: 600                 # seconds that one run may take
# Supported if this holds over its whole 95% interval, refuted if it fails over all of it, and
# otherwise inconclusive. A metric is `arm.name`.
holds_if: ours.error < 0.5 * baseline.error
scope: One kind of outlier, at one rate.     # what the verdict does not show
# A case whose answer is known. If it comes out otherwise, the claim is `invalid`.
control:
  with: {outliers: 0}        # on clean Gaussian data, the mean is the better estimator
  verdict: refuted
