format: 2
texture: {size: [48, 32], window: [0, 0, 1, 1], mm_per_uv: [3, 2]}
pigment: {colour: "#620422", roughness: 0.55, feather_mm: 0.2}
regions:
  - {name: lid, rect: [0.1, 0.1, 0.9, 0.9], flakes: {cover: 0.4, roughness: [0.2, 0.3], seed: 5}}
