import json
import os
import sys

seed, gain = map(float, sys.argv[1:3])
print(json.dumps({"x": float(os.environ["START"]) + gain + (seed + 1) * (0.618 + 0.13 * gain) % 1}))
