material:
  - format: 1
    texture:
      size: [48, 32]
      window: [0, 0, 1, 1]
      mm_per_uv: [3, 2]
    pigment:
      colour: "#620422"
      roughness: 0.55
      feather_mm: 0.2
      metalness: 0
      covers: regions
    regions:
      - name: lid
        rect: [0.1, 0.1, 0.9, 0.9]
        flakes:
          cover: 0.4
          roughness: [0.2, 0.3]
          seed: 5
          width_mm: 0.2
          width_sigma: 0.35
          tilt_floor: 0
          tilt_sigma: 25
          tilt_max: 50
          metalness: 0.85
          colour: "#e8c46a"
          retention: 0.7
          cap_mm: 1.2
          large_share: 0
          large_mm: 0
          cluster_mm: 0
          cluster_floor: 1
    name: recipe
    decal:
      normal_mode: 1
      diffuse_alpha: 1
      normal_alpha: 1
      surface_alpha: 1
      contrast: 0
      roughness_scale: 1
      roughness_bias: 0
      metalness_scale: 1
      metalness_bias: 0
      tint: "#ffffff"
      uv_rotation: 0
    skin:
      {}
levels: [1]
seeds: 2
name: s
format: 1
profiles:
  - format: 1
    base: none
    anisotropy: 16
    lod_bias: 0
    dropped_mips: 0
    jitter_frames: 8
    normal_blend: encoded
    fade: true
    gbuffer_bits: 0
    specular:
      distribution: ggx
      visibility: smith
      lobes: [0.966, 1.597]
      lobe_mix: 1
    diffuse: burley
    exposure: 1
    nits: 100
    scatter:
      size_mm: 1.4
      falloff: [255, 178, 165]
      metal_lends: true
    temporal:
      window: cross
      clamp: sigma
      sigmas: 1
      space: pq
      channels: rgb
      blend: 0.05
      raises: true
    name: engine
    coat: none
    anti_firefly: none
    rcas: none
view: 0
lid:
  shape: flat
  radius_mm: 12
lights:
  rings: [10, 20, 30, 40, 50]
  per_ring: 12
  turn: 0
storage: float
skip: true
