format: 1
name: Flake tracking
material: [board-1, tilt-floor, dense-fine]
profiles: [forecast]
framings: [0.065, 0.1, 0.22]
metrics:
  [flakes, faded_pct, tilt_median_deg, with_skin_pct, flashing_peak_pct, flashing_mean_pct, twinkle,
   flashing_pixels_pct]
seeds: 8  # the published figures came from another random stream
published: flake-tracking
