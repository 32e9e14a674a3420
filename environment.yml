# All that glintsim needs to build and to run its Python tests, on any Linux.
name: glintsim
channels: [conda-forge, nodefaults]
dependencies:
  - gxx>=16
  - cmake>=4.4
  - ninja
  - pkg-config
  - assimp
  - cli11
  - eigen
  - embree
  - fmt
  - giflib
  - libboost-headers
  - libhwy
  - libpng
  - nlohmann_json
  - openexr
  - openimageio
  - tbb-devel
  - xxhash
  - yaml-cpp
  - zlib
  - numpy
  - pip
  - pybind11
  - scikit-build-core
  # For the tests
  - matplotlib-base
  - pandas
  - pillow
  - pytest
  - pyyaml
