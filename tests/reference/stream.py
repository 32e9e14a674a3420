"""Writes NumPy's draws as raw doubles, in the order that bake/random_test.cpp reads them."""
import sys

import numpy as np

for seed in (0, 2077, 2**63 + 5):
    stream = np.random.default_rng(seed)
    draws = [stream.poisson(mean, 200) for mean in (0, 0.3, 9.9, 10, 4500.5, 1e7)]
    draws += [stream.standard_normal(100000), stream.random(100)]
    sys.stdout.buffer.write(np.concatenate(draws).astype("f8").tobytes())
