# Builds the shipped YAML files into the library, so that they work by name from any folder.
file(GLOB builtin_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/fixtures/*/*.yaml ${PROJECT_SOURCE_DIR}/experiments/*.yaml)
set(builtin_entries "")
foreach(file IN LISTS builtin_files)
  file(READ ${PROJECT_SOURCE_DIR}/${file} text)
  cmake_path(GET file STEM name)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET folder FILENAME kind)
  string(APPEND builtin_entries "Builtin{\"${kind}\", \"${name}\", R\"yaml(${text})yaml\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/builtins.inc CONTENT "@builtin_entries@" @ONLY)
target_include_directories(glintsim_harness PRIVATE ${PROJECT_BINARY_DIR}/generated)
