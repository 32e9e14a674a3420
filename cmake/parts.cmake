add_library(glintsim_options INTERFACE)
target_compile_features(glintsim_options INTERFACE cxx_std_23)
target_include_directories(glintsim_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/experiments/api)
target_link_libraries(glintsim_options INTERFACE fmt::fmt)
# Contraction would make digits depend on the compiler. Neither of the other two changes a result.
target_compile_options(glintsim_options INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wno-psabi $<$<BOOL:${GLINTSIM_WARNINGS_AS_ERRORS}>:-Werror>
  # A project that embeds this one may set no build type, and still wants its figures at once.
  $<$<CONFIG:>:-O2 -DNDEBUG>)

# Compiles each folder of a target as one unit, since most of a file's time goes on the headers that it shares with its
# neighbours. A Highway kernel includes itself, so it stays alone. Clang's analyser follows a unit's includes only if
# its name has "UnifiedSource".
function(glintsim_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "HWY_TARGET_INCLUDE")
    if(NOT is_kernel)
      cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE folder)
      cmake_path(REMOVE_FILENAME folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER "${folder}UnifiedSource" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# glintsim_part(name folder [libraries...]). tests/test_structure.py holds the parts to their order.
function(glintsim_part name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_module_[a-z]+\\.cpp$")
  add_library(glintsim_${name} OBJECT ${sources})
  set_target_properties(glintsim_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                    VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(glintsim_${name} PUBLIC glintsim_options PRIVATE ${ARGN})
  glintsim_compile_by_folder(glintsim_${name})
  set(GLINTSIM_PARTS ${GLINTSIM_PARTS} glintsim_${name} PARENT_SCOPE)
endfunction()

# Adds build_digest() to a target.
function(glintsim_add_digest target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS sim/* bake/* experiments/harness/* cmake/* fixtures/*)
  list(JOIN sources "\n" listed)
  set(stem ${PROJECT_BINARY_DIR}/generated/build_digest)
  file(CONFIGURE OUTPUT ${stem}.txt CONTENT "${listed}\n")
  add_custom_command(OUTPUT ${stem}.cpp DEPENDS ${sources} ${stem}.txt VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUTS=${stem}.txt -DOUTPUT=${stem}.cpp
            "-DTOOLCHAIN=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} $<CONFIG>"
            -P ${PROJECT_SOURCE_DIR}/cmake/build_digest.cmake)
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()
