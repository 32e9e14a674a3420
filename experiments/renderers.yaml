format: 1
name: Chains in other renderers, at a face
material: preset-a
chains: [resolved, nested, box]
profiles:
  - engine
  - {name: engine with min/max, temporal: {clamp: minmax}}
  - minmax
  - {name: minmax with anti-firefly, base: minmax, anti_firefly: true}
  - blinn
  - coated
framings: [0.333]
metrics: [sparkle_pct]
seeds: 8
expect:
  # The order holds in each of them.
  - {chain: nested, over: box, at_least: 1.5}
  - {chain: resolved, over: nested, at_least: 1.25}
