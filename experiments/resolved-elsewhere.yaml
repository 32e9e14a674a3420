format: 1
name: The resolved chain at a face, in conditions that it was not tuned for
material: [preset-a, tilt-floor, dense-fine]
chains: [resolved, nested]
framings: [0.333]
metrics: [sparkle_pct]
seeds: 8
sweep:
  lights.turn: [0, 13]
  lod_bias: [0, -0.8]
  view: [0, 30]
  lid.shape: [flat, sphere]
expect:
  - {chain: resolved, over: nested, at_least: 5}
