material:
  - format: 2
    name: recipe
    texture:
      mm_per_uv: [3, 2]
    pigment:
      colour: "#620422"
      roughness: 0.55
      metalness: 0
      covers: regions
      feather_mm: 1
    maps:
      normal:
        file: inputs/a4986f8760d9/normal.dds
        green: down
        flip_rows: false
      mask:
        file: inputs/ba451153827e/mask.dds
        flip_rows: false
      roughness:
        file: inputs/19c86f9b54a8/roughness.dds
        flip_rows: false
      metalness:
        file: inputs/9c5ce24550e4/metalness.dds
        flip_rows: false
      colour:
        file: inputs/95383acf97b0/colour.dds
        flip_rows: false
    decal:
      NormalsBlendingMode: 1
      UseNormalAlphaTex: 1
      DiffuseAlpha: 1
      NormalAlpha: 1
      RoughnessMetalnessAlpha: 1
      AlphaMaskContrast: 0
      RoughnessScale: 1
      RoughnessBias: 0
      MetalnessScale: 1
      MetalnessBias: 0
      DiffuseColor: "#ffffff"
      UVRotation: 0
      UVScaleX: 1
      UVOffsetX: 0
      UVScaleY: 1
      UVOffsetY: 0
      secondary_mask_influence: 0
      secondary_mask_uv_scale: 1
    regions:
      - name: lid
        rect: [0.1, 0.1, 0.9, 0.9]
    skin:
      {}
lights:
  rig:
    format: 2
    lid_m: [-0.03, 1.62, -0.09]
    turn_deg: 10
    exposure: 0.53
    lamps:
      - name: Main_Face
        position_m: [-0.304, 1, -0.794]
        axis: [0.364, 0.707, 0.606]
        lumens: 40
        outer_deg: 45
        inner_deg: 15
        softness: 2
        falloff: linear
        radius_m: 5
        gain: 3
        type: spot
        colour: "#ffffff"
        roughness_shift: 0
        shadows: true
      - name: Main_Eyes
        position_m: [-0.779, 1.75, -3.607]
        axis: [0.157, 0, 0.988]
        lumens: 40
        outer_deg: 30
        inner_deg: 1
        softness: 5
        falloff: linear
        radius_m: 5
        shadows: false
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
      - name: Main_Top
        position_m: [-1.577, 4, -2.253]
        axis: [0.348, -0.726, 0.593]
        lumens: 250
        outer_deg: 50
        inner_deg: 25
        softness: 5
        falloff: inverse_square
        radius_m: 7.5
        shadows: false
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
      - name: Main_Body
        position_m: [-0.405, 0.95, -1.717]
        axis: [0.145, -0.048, 0.988]
        lumens: 65
        outer_deg: 60
        inner_deg: 30
        softness: 2
        falloff: linear
        radius_m: 5
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
        shadows: true
      - name: Main_Feet
        position_m: [-0.405, 0.65, -1.717]
        axis: [0.115, -0.307, 0.945]
        lumens: 35
        outer_deg: 30
        inner_deg: 15
        softness: 2
        falloff: linear
        radius_m: 5
        shadows: false
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
      - name: Fill_Upper
        position_m: [0.553, 0, -0.936]
        axis: [-0.196, 0.928, 0.317]
        lumens: 100
        outer_deg: 50
        inner_deg: 1
        softness: 2
        falloff: linear
        radius_m: 5
        colour: "#a5e4ff"
        type: spot
        gain: 1
        roughness_shift: 0
        shadows: true
      - name: Fill_Base
        position_m: [2.253, 0, -1.577]
        axis: [-0.838, 0.162, 0.52]
        lumens: 10
        outer_deg: 40
        inner_deg: 1
        softness: 2
        falloff: linear
        radius_m: 7.5
        colour: "#a5e4ff"
        shadows: false
        type: spot
        gain: 1
        roughness_shift: 0
      - name: Fill_Left
        position_m: [2.253, 3, -1.577]
        axis: [-0.593, -0.726, 0.348]
        lumens: 10
        outer_deg: 90
        inner_deg: 30
        softness: 2
        falloff: linear
        radius_m: 7.5
        colour: "#a5e4ff"
        shadows: false
        type: spot
        gain: 1
        roughness_shift: 0
      - name: Fill_Lower
        position_m: [0.991, 0.93, -0.328]
        axis: [-0.815, 0.263, 0.517]
        lumens: 2.5
        outer_deg: 45
        inner_deg: 30
        softness: 2
        falloff: linear
        radius_m: 3
        colour: "#a5e4ff"
        shadows: false
        type: spot
        gain: 1
        roughness_shift: 0
      - name: Highlight_Right
        position_m: [-2.048, 2, -1.007]
        axis: [0.856, -0.251, 0.453]
        lumens: 50
        outer_deg: 15
        inner_deg: 10
        softness: 2
        falloff: linear
        radius_m: 5
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
        shadows: true
      - name: Highlight_Body
        position_m: [-1.794, 0, -1.185]
        axis: [0.849, 0.289, 0.443]
        lumens: 75
        outer_deg: 55
        inner_deg: 1
        softness: 2
        falloff: linear
        radius_m: 5
        type: spot
        gain: 1
        colour: "#ffffff"
        roughness_shift: 0
        shadows: true
      - name: Rim_Right
        position_m: [-2.253, 1.5, 1.577]
        axis: [0.788, -0.156, -0.595]
        lumens: 600
        outer_deg: 75
        inner_deg: 1
        softness: 2
        falloff: inverse_square
        radius_m: 5
        colour: "#bffeff"
        type: spot
        gain: 1
        roughness_shift: 0
        shadows: true
      - name: Rim_Top
        position_m: [-0.123, 3, 0.696]
        axis: [0.087, -0.866, -0.493]
        lumens: 600
        outer_deg: 25
        inner_deg: 1
        softness: 2
        falloff: linear
        radius_m: 1.65
        colour: "#e5f7ff"
        type: spot
        gain: 1
        roughness_shift: 0
        shadows: true
      - name: Rim_Left_Head
        position_m: [0.656, 0.5, 1.982]
        axis: [-0.521, 0.676, -0.521]
        lumens: 450
        outer_deg: 90
        inner_deg: 1
        softness: 2
        falloff: inverse_square
        radius_m: 5
        colour: "#ff1980"
        type: spot
        gain: 1
        roughness_shift: 0
        shadows: true
      - name: Rim_Left_Body
        position_m: [0.942, 0.78, 1.782]
        axis: [-0.674, 0.016, -0.739]
        lumens: 450
        outer_deg: 60
        inner_deg: 1
        softness: 2
        falloff: inverse_square
        radius_m: 2.25
        colour: "#ff1980"
        shadows: false
        type: spot
        gain: 1
        roughness_shift: 0
    name: creator
  turns: 15
  span_deg: 90
  turn: 0
camera:
  rows: 2160
  fov_deg: 15
  distance_m: 1.2
name: study
format: 2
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
      taps: 17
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
    upscaler: none
    coarse_shading: false
    coat: none
    anti_firefly: none
    rcas: none
view: 0
lid:
  shape: flat
  radius_mm: 12
storage: float
fit_effort: 1
skip: true
