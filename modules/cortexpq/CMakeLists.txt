if(NOT CONFIG_CORTEXPQ)
  return()
endif()

if(COMMAND zephyr_library_named)
  zephyr_library_named(cortexpq)
  zephyr_include_directories(include)
else()
  add_library(cortexpq STATIC)
  target_include_directories(cortexpq PUBLIC include)
endif()

target_sources(cortexpq PRIVATE common/progress.c common/secret.c)

# Each primitive's folder adds the sources that its Kconfig switches ask for.
file(GLOB primitives CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/CMakeLists.txt)
foreach(primitive IN LISTS primitives)
  get_filename_component(folder ${primitive} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
