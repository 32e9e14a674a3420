format: 2
name: Every mip chain against the truth
material: lid
chains: [truth, fitted, nested, box, resolved, faceted, coverage, variance, toksvig, vmf]
framings: [0.0625, 0.11, 0.15, 0.2, 0.25, 0.333, 0.5, 0.7, 1.5]
metrics: [sparkle_pct, sparkle_kept_pct, grain_error_pct, colour_error, pixel_error]
storage: unorm8
seeds: [11, 12, 13]
expect:
  - {chain: fitted, framing: 0.333, metric: sparkle_kept_pct, at_least: 70, at_most: 130}
  - {chain: fitted, over: box, framing: 0.333, metric: grain_error_pct, at_most: 0.5}
  - {chain: fitted, over: box, framing: 0.333, metric: pixel_error, at_most: 1}
  - {chain: fitted, over: nested, metric: grain_error_pct, at_most: 1}
  - {chain: resolved, over: box, framing: 0.333, metric: pixel_error, at_least: 1}
