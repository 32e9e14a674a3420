# Written by glintsim 1.0.0, as is all of this folder. Later versions must still read it: do not regenerate it.
format: 1
material: [recipe.yaml, exr, dds]
profiles: [engine, profile.yaml]
levels: [1]
framings: [0.1]
baseline: baseline.json
