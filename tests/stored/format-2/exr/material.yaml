format: 2
name: exr
texture:
  mm_per_uv: [3, 2]
  window: [0, 0, 1, 1]
pigment:
  colour: "#620422"
  roughness: 0.55
  metalness: 0
maps:
  normal:
    file: normal.exr
    green: down
    signed: true
  mask: mask.exr
  roughness: roughness.exr
  metalness: metalness.exr
  colour: colour.exr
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
regions:
  - name: lid
    rect: [0.1, 0.1, 0.9, 0.9]
