format: 2
name: What FSR 2 does to glitter
material: lid
chains: [fitted, nested, box, resolved, faceted, coverage, variance, toksvig, vmf]
profiles: fsr2
framings: [0.18, 0.333]
conditions: [key-15, key-45, creator]
metrics: [peak_kept_pct, sparkle_kept_pct, grain_error_pct]
sweep:
  upscale:
    - {label: Native, value: 1}
    - {label: Quality, value: 1.5}
    - {label: Balanced, value: 1.7}
    - {label: Performance, value: 2}
    - {label: Ultra performance, value: 3}
expect:
  - {chain: nested, where: {upscale: Quality}, framing: 0.333, metric: sparkle_kept_pct, at_most: 1}
  - {chain: fitted, condition: key-15, where: {upscale: Quality}, framing: 0.333, metric: peak_kept_pct, at_least: 75}
  - {chain: fitted, over: nested, where: {upscale: Quality}, metric: grain_error_pct, at_most: 1}
  - {chain: fitted, over: box, where: {upscale: Quality}, metric: grain_error_pct, at_most: 1}
