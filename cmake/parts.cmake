add_library(glintsim_options INTERFACE)
target_compile_features(glintsim_options INTERFACE cxx_std_20)
target_include_directories(glintsim_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(glintsim_options INTERFACE fmt::fmt)
target_compile_definitions(glintsim_options INTERFACE GLINTSIM_VERSION="${PROJECT_VERSION}")
# Contraction would make digits depend on the compiler. Neither of the other two changes a result.
target_compile_options(glintsim_options INTERFACE -ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wno-psabi $<$<BOOL:${GLINTSIM_WARNINGS_AS_ERRORS}>:-Werror>
  # A project that embeds this one may set no build type, and still wants its figures at once.
  $<$<CONFIG:>:-O2>)

# glintsim_part(name folder [PUBLIC targets...] [PRIVATE targets...])
function(glintsim_part name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_oiio\\.cpp$")
  add_library(glintsim_${name} OBJECT ${sources})
  set_target_properties(glintsim_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(glintsim_${name} PRIVATE -fno-semantic-interposition)
  target_link_libraries(glintsim_${name} PUBLIC glintsim_options ${ARGN})
  set(GLINTSIM_PARTS ${GLINTSIM_PARTS} glintsim_${name} PARENT_SCOPE)
endfunction()
