format: 1
name: 'Preset C: flake width'
material: preset-c
profiles: [published]
levels: [0, 1, 2, 3]
metrics: [sparkle_pct, sparkle_before_pct, catalogue_flakes, drawn_flakes]
published: preset-c
