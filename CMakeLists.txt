cmake_minimum_required(VERSION 3.25)
project(glintsim VERSION 1.0.0 DESCRIPTION "Measures how much of a glitter texture still sparkles on screen" LANGUAGES CXX)

option(GLINTSIM_TESTS "Build the tests and benchmarks" OFF)
option(GLINTSIM_FUZZ "Build the fuzzer, with Clang" OFF)
option(GLINTSIM_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/parts.cmake)

# One target a folder. Each may use only those that it names.
glintsim_part(support sim/support PRIVATE TBB::tbb)
glintsim_part(texture sim/texture PUBLIC glintsim_support)
glintsim_part(formats sim/formats PUBLIC glintsim_texture PRIVATE OpenEXR::OpenEXR glintsim_stb ${CMAKE_DL_LIBS})
glintsim_part(stages sim/stages PUBLIC glintsim_texture PRIVATE glintsim_highway Eigen3::Eigen)
glintsim_part(pipeline sim/pipeline PUBLIC glintsim_stages PRIVATE glintsim_highway)
glintsim_part(metrics sim/metrics PUBLIC glintsim_pipeline)
glintsim_part(bake bake PUBLIC glintsim_texture)
glintsim_part(harness experiments/harness PUBLIC glintsim_metrics glintsim_formats glintsim_bake
              PRIVATE yaml-cpp nlohmann_json::nlohmann_json Eigen3::Eigen glintsim_stb)
include(cmake/builtins.cmake)

add_library(glintsim SHARED)
add_library(glintsim::glintsim ALIAS glintsim)
target_link_libraries(glintsim PRIVATE ${GLINTSIM_PARTS})
target_link_options(glintsim PRIVATE -Wl,-Bsymbolic-functions)
target_compile_features(glintsim PUBLIC cxx_std_17)
target_include_directories(glintsim INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/experiments/harness/public>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(glintsim PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

add_library(glintsim_images MODULE sim/formats/image_module_oiio.cpp)
target_link_libraries(glintsim_images PRIVATE glintsim_options glintsim PkgConfig::OpenImageIO)
target_compile_definitions(glintsim_formats PRIVATE GLINTSIM_IMAGE_MODULE="$<TARGET_FILE_NAME:glintsim_images>")

file(GLOB cli_sources CONFIGURE_DEPENDS experiments/cli/*.cpp)
add_executable(glintsim_cli ${cli_sources})
target_link_libraries(glintsim_cli PRIVATE glintsim_options glintsim CLI11::CLI11)
set_target_properties(glintsim_cli PROPERTIES OUTPUT_NAME glintsim)
target_link_options(glintsim_cli PRIVATE -Wl,--export-dynamic-symbol=_ZN3hwy8platform15TimerResolutionEv)
add_dependencies(glintsim_cli glintsim_images)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(GLINTSIM_FUZZ)
  add_executable(dds_fuzzer tests/fuzz/dds_fuzzer.cpp)
  target_link_libraries(dds_fuzzer PRIVATE glintsim_formats glintsim_texture glintsim_support -fsanitize=fuzzer)
endif()
if(GLINTSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
