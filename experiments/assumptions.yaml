format: 1
name: How far each assumption moves the figure at a face
material: preset-a
chains: [resolved, nested, box]
profiles:
  - engine
  - {name: a quarter of the exposure, exposure: 0.25}
  - {name: four times the exposure, exposure: 4}
  - {name: no jitter, jitter_frames: 1}
  - {name: 16 jitter frames, jitter_frames: 16}
  - {name: bias -0.8, lod_bias: -0.8}
  - {name: no anisotropy, anisotropy: 1}
  - {name: half the scattering size, scatter: {size_mm: 0.7}}
  - {name: twice the scattering size, scatter: {size_mm: 2.8}}
  - {name: metal lends no light, scatter: {metal_lends: false}}
  - {name: 8-bit G-buffer, gbuffer_bits: 8}
  - {name: 10-bit G-buffer, gbuffer_bits: 10}
  - {name: top mip dropped, dropped_mips: 1}
framings: [0.333]
metrics: [sparkle_pct]
seeds: 8
expect:
  - {chain: resolved, over: nested, at_least: 3}
  - {chain: nested, over: box, profile: engine, at_least: 10}
  - {chain: nested, over: box, profile: bias -0.8, at_most: 1}  # the one assumption that turns the order round
