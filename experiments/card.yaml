format: 2
name: The card of fitted, nested and box
material: lid
chains: [fitted, nested, box]
conditions: standard
metrics: [peak_kept_pct, grain_error_pct, flip_error, sparkle_kept_pct]
storage: unorm8
seeds: [11]
expect:
  - {chain: nested, over: box, metric: flip_error, at_least: 1}
  - {chain: nested, over: box, condition: key-45, framing: 0.333, metric: peak_kept_pct, at_least: 1.3}
  - {chain: fitted, over: box, metric: peak_kept_pct, at_least: 1}
  - {chain: fitted, condition: key-15, metric: peak_kept_pct, at_least: 70, at_most: 140}
