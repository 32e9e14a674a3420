format: 2
name: Sparkle from a close-up to a whole face and beyond
material: lid
chains: [truth, fitted, nested, box]
framings: [0.0625, 0.0884, 0.125, 0.177, 0.25, 0.333, 0.5, 0.707]
metrics: [sparkle_pct]
expect:
  - {chain: fitted, over: truth, framing: 0.333, at_least: 0.7, at_most: 1.3}
