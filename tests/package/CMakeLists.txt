# A project outside glintsim that asserts a sparkle share in its own tests.
cmake_minimum_required(VERSION 4.4)
project(sparkle_gate LANGUAGES CXX)

if(GLINTSIM_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(glintsim GIT_REPOSITORY ${GLINTSIM_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(glintsim)
else()
  find_package(glintsim 1 REQUIRED)
endif()
find_package(GTest REQUIRED)

add_executable(sparkle_gate sparkle_gate.cpp)
target_link_libraries(sparkle_gate PRIVATE glintsim::glintsim GTest::gtest_main)
