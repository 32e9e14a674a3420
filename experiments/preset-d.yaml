format: 1
name: 'Preset D: roughness and metalness'
material: preset-d
profiles: [published]
levels: [0, 1, 2, 3]
metrics: [sparkle_pct, sparkle_before_pct, catalogue_flakes, drawn_flakes]
published: preset-d
