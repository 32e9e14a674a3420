format: 1
name: Sparkle survival by mip level and by framing
material: preset-a
chains: [nested, box, faceted]
profiles: [published, engine]
levels: [0, 1, 2, 3]
framings: [0.0625, 0.1, 0.22, 0.333, 0.5, 1.5]  # mm per pixel: 0.333 is a whole face
published: preset-a
expect:
  - {chain: nested, profile: engine, level: 2, at_least: 0.35}
  - {chain: nested, over: box, profile: engine, level: 2, at_least: 3}
  - {chain: nested, profile: engine, framing: 0.333, near: 0.0143, tolerance: 0.002}
