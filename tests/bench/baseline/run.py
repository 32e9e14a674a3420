#!/usr/bin/python3
"""Time dense.cpp on the headline table's ten distinct cells (no baking, no start-up). Takes a recipe as JSON."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "reference"))
import flakes  # noqa: E402
import measure  # noqa: E402
import pipeline  # noqa: E402

recipe = flakes.Recipe(**json.loads(sys.argv[1] if len(sys.argv) > 1 else "{}"))
nested = flakes.nested_chain([recipe], 4)
chains = {"nested": nested, "box": flakes.box_chain(nested[0], 4), "faceted": flakes.faceted_chain(nested[0], 4)}
offsets, weights = pipeline.scatter_kernel()
total = 0.0
with tempfile.TemporaryDirectory() as scratch:
    binary = f"{scratch}/dense"
    subprocess.run(
        ["g++", "-O3", "-march=native", "-ffast-math", "-fopenmp", HERE / "dense.cpp", "-o", binary], check=True
    )
    print("chain,level,after_pct,seconds")
    for name, chain in chains.items():
        for level in range(0 if name == "nested" else 1, 4):
            pixel = recipe.texel_mm(level).max()
            pad = measure.apron(pixel)
            planes = measure.region_with_apron(recipe, chain, level, pad)
            data = np.concatenate([np.trunc(offsets * 1.4 / pixel), weights.ravel(), planes.ravel()]).astype("f4")
            command = [binary, *map(str, (planes.shape[2], planes.shape[1], pad, measure.threshold(recipe, "engine")))]
            share, seconds = subprocess.run(
                command, input=data.tobytes(), capture_output=True, check=True
            ).stdout.split()
            total += float(seconds)
            print(f"{name},{level},{float(share):.4f},{float(seconds):.4f}")
print(f"total,,,{total:.4f}")
