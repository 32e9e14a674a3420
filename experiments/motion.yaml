format: 1
name: Sparkle under a panning camera, at a face
material: preset-a
chains: [resolved, nested]
framings: [0.333]
metrics: [moving_sparkle_pct, motion_survival_pct]
motion: {frames: 32}
sweep: {motion.pan_pixels: [0, 0.25, 0.5, 1, 2.5]}  # a frame
expect:
  - {where: {motion.pan_pixels: 0}, metric: motion_survival_pct, near: 100, tolerance: 0.5}
  - {where: {motion.pan_pixels: 1}, metric: motion_survival_pct, near: 100, tolerance: 0.5}
  - {chain: resolved, over: nested, metric: moving_sparkle_pct, at_least: 5}
