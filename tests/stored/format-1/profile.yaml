format: 1
base: engine
lod_bias: -0.5
