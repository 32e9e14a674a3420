format: 2
name: How much the threshold decides, on a face
material: lid
chains: [truth, fitted, nested, box, resolved, faceted, coverage, variance, toksvig, vmf]
framings: [0.333]
metrics: [sparkle_pct]
sweep:
  threshold: [0.5, 1, 2, 4, 8, 16]
plot: {x: threshold}
expect:
  - {chain: resolved, over: nested, where: {threshold: 0.5}, at_most: 3}
  - {chain: resolved, over: nested, where: {threshold: 8}, at_least: 50}
