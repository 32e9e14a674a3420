find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(glintsim_tests main.cpp scenario.cpp ${test_sources})
# The library exports only its API, so these link its parts. They lie beside its modules, which they load.
target_link_libraries(glintsim_tests PRIVATE ${GLINTSIM_PARTS} glintsim_highway GTest::gmock rapidcheck)
set_target_properties(glintsim_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# At -O1, GCC takes a member that a designated initialiser leaves to its default for one that is not initialised.
target_compile_options(glintsim_tests PRIVATE -O1 -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_compile_definitions(glintsim_tests PRIVATE TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
glintsim_compile_by_folder(glintsim_tests)
add_dependencies(glintsim_tests ${GLINTSIM_MODULES})

# The whole suite, once on each instruction set. Those that this machine lacks are skipped.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(simd_targets AVX3 AVX2 SSE4 SSSE3 fallback)
else()
  set(simd_targets NEON fallback)
endif()
foreach(target IN LISTS simd_targets)
  add_test(NAME unit.${target} COMMAND glintsim_tests ${target})
  set_tests_properties(unit.${target} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "RC_PARAMS=seed=2077;ASAN_OPTIONS=intercept_tls_get_addr=0")
  # Each takes minutes under the sanitizers, so one instruction set stands for the others there.
  if(NOT target MATCHES "AVX2|NEON")
    set_tests_properties(unit.${target} PROPERTIES LABELS release-only)
  endif()
endforeach()

# Debian's own Python, which has its NumPy and Pillow. Leaks are left to the tests above: OpenImageIO leaks on a damaged
# PNG, and the thread-local storage of what it loads can crash LeakSanitizer.
function(add_python_test name node)
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${node} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^s +\\[100%" LABELS "${ARGN}" ENVIRONMENT
                       "GLINTSIM=$<TARGET_FILE:glintsim_cli>;GLINTSIM_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python;ASAN_OPTIONS=detect_leaks=0")
endfunction()

file(GLOB command_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/test_*.py)
foreach(file IN LISTS command_tests)
  string(REGEX REPLACE "cli/test_(.*)\\.py" "cli.\\1" name ${file})
  # These are mostly fits and peaks of memory, which say little under the sanitizers and take long.
  if(name MATCHES "docs|independence|every_key|limits|card|verdict|highlights")
    add_python_test(${name} ${file} release-only)
  else()
    add_python_test(${name} ${file})
  endif()
endforeach()
add_python_test(package package/test_package.py release-only)
add_python_test(structure test_structure.py release-only)
add_python_test(python python release-only)

file(GLOB experiments CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/experiments/*.yaml)
foreach(file IN LISTS experiments)
  cmake_path(GET file STEM name)
  # These are the same code over many seeds, and would take an hour under the sanitizers.
  if(name MATCHES "^(resolved.*|chains|storage|motion|flake-tracking|upscalers|card|fitted.*|threshold|curve)$")
    add_python_test(experiment.${name} "test_results.py::test_experiment[${name}]" release-only)
  else()
    add_python_test(experiment.${name} "test_results.py::test_experiment[${name}]")
  endif()
endforeach()

# The longest start first, so that none is left to run alone at the end.
set_tests_properties(cli.every_key cli.docs experiment.upscalers experiment.chains experiment.resolved PROPERTIES COST 100)

add_executable(glintsim_bench_calls bench/calls.cpp)
target_link_libraries(glintsim_bench_calls PRIVATE glintsim_options glintsim)
add_executable(glintsim_bench scenario.cpp bench/kernels.cpp)
target_link_libraries(glintsim_bench PRIVATE ${GLINTSIM_PARTS} benchmark::benchmark_main)
target_compile_options(glintsim_bench PRIVATE -Wno-missing-field-initializers)
