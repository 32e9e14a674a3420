format: 2
name: The fitted chain where it was not fitted
material: lid
chains: [fitted, box]
framings: [0.11, 0.18, 0.25, 0.333, 0.5, 0.7]
metrics: [sparkle_kept_pct, grain_error_pct]
seeds: [21]
lights: {per_ring: 6, turn: 17}
storage: unorm8
sweep:
  lod_bias: [0, -0.8]
  view: [0, 30]
expect:
  - {chain: fitted, over: box, metric: grain_error_pct, at_most: 1}
  - {chain: fitted, where: {lod_bias: 0}, metric: sparkle_kept_pct, framing: 0.333, at_least: 45}
