format: 1
name: Every mip chain, by level and by framing
material: preset-a
chains: [resolved, nested, box, faceted, coverage, variance, toksvig, vmf]
levels: [0, 1, 2, 3, 4]
framings: [0.0625, 0.0884, 0.125, 0.177, 0.25, 0.333, 0.5, 0.707, 1]
metrics: [sparkle_pct]
seeds: 8
expect:
  - {chain: resolved, over: nested, framing: 0.333, at_least: 25}
  - {chain: nested, over: box, level: 2, at_least: 3}
  - {chain: toksvig, over: box, level: 1, at_most: 1}
  - {chain: vmf, over: box, level: 1, at_most: 1}
