format: 1
name: 'Preset A: the default recipe'
material: preset-a
chains: [nested, box, faceted]
profiles: [published]
levels: [0, 1, 2, 3, 4]
metrics: [sparkle_pct, sparkle_before_pct, catalogue_flakes, drawn_flakes]
published: preset-a
