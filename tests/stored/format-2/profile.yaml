format: 2
base: fsr2
upscale: 2
