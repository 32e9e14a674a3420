format: 1
name: Shimmer grain
material: [satin, grain-1-fine, grain-1-strong, grain-2-fine, grain-2-strong]
profiles: [forecast]
framings: [0.1, 0.22]
metrics: [speckle, speckle_after, pinpoints_pct, grain_twinkle, sheen_0, sheen_8, sheen_16, sheen_24]
published: shimmer
