format: 1
name: What 8 bits and block compression cost
material: preset-a
chains: [resolved, nested]
framings: [0.0625, 0.1, 0.22, 0.333, 0.5]
metrics: [sparkle_pct]
seeds: 8
sweep: {storage: [float, unorm8, bc]}
expect:
  - {chain: resolved, where: {storage: bc}, over: {where: {storage: float}}, at_least: 0.9}
  - {where: {storage: unorm8}, over: {where: {storage: float}}, near: 1, tolerance: 0.02}
