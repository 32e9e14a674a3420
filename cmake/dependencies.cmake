find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
# Its CMake config fails without OpenCV's headers.
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(Assimp REQUIRED IMPORTED_TARGET assimp)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(glintsim_xxhash INTERFACE)
target_include_directories(glintsim_xxhash SYSTEM INTERFACE ${XXHASH_INCLUDE_DIR})

# conda-forge's headers come with no CMake config.
find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
add_library(glintsim_boost INTERFACE)
target_include_directories(glintsim_boost SYSTEM INTERFACE ${BOOST_INCLUDE_DIR})

# yaml-cpp 0.8 renamed its target.
add_library(glintsim_yaml INTERFACE)
target_link_libraries(glintsim_yaml INTERFACE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

add_library(glintsim_highway INTERFACE)
target_link_libraries(glintsim_highway INTERFACE hwy::hwy)
# The kernels need vectors whose size the compiler knows.
target_compile_definitions(glintsim_highway INTERFACE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
