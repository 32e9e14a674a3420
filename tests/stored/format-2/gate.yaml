# Written by glintsim 1.1.0, as is all of this folder. Later versions must still read it: do not regenerate it.
format: 2
material: [recipe.yaml, exr, dds]
profiles: [engine, profile.yaml]
lights: {rig: creator, turns: 3}
framings: [0.07, 0.1]
baseline: baseline.json
