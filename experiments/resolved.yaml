format: 1
name: The resolved chain, from a close-up to a whole face
material: preset-a
chains: [resolved, nested]
framings: [0.0625, 0.0787, 0.0992, 0.125, 0.1575, 0.1984, 0.25, 0.315, 0.333, 0.3969, 0.5]
metrics: [sparkle_pct, mean_luminance, sparkle_width_mm, sparkles_per_cm2]
seeds: 8
expect:
  # At every framing, the look that the author chose: nested's, close up.
  - {chain: resolved, over: {chain: nested, framing: 0.0625}, at_least: 0.7, at_most: 1.3}
  - {chain: resolved, over: {chain: nested, framing: 0.0625}, metric: mean_luminance, near: 1, tolerance: 0.04}
  - {chain: resolved, metric: sparkle_width_mm, at_most: 1.2}
  - {chain: resolved, over: nested, framing: 0.333, at_least: 25}
  - {chain: resolved, over: nested, framing: 0.333, metric: sparkles_per_cm2, at_least: 5}
