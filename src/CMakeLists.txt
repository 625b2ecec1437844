file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.c)

# The program links the objects themselves, so that plug-ins find every public function in it.
add_library(tilebench_objects OBJECT ${core_sources})
target_include_directories(tilebench_objects PUBLIC include PRIVATE .)
target_compile_options(tilebench_objects PRIVATE -fopenmp-simd)
target_compile_definitions(tilebench_objects PRIVATE TB_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilebench_objects PUBLIC Threads::Threads tilebench_deps::gmp Iconv::Iconv m)

add_library(tilebench_shared SHARED $<TARGET_OBJECTS:tilebench_objects>)
target_link_libraries(tilebench_shared PRIVATE Threads::Threads tilebench_deps::gmp Iconv::Iconv m)
target_link_options(tilebench_shared PRIVATE "-Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
set_target_properties(tilebench_shared PROPERTIES EXPORT_NAME tilebench VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
add_library(tilebench::tilebench ALIAS tilebench_shared)

# Once installed, it names what it needs as plain flags, which hold no path of the machine that built it.
add_library(tilebench_static STATIC $<TARGET_OBJECTS:tilebench_objects>)
target_link_libraries(tilebench_static INTERFACE "$<BUILD_INTERFACE:${gmp_LIBRARY};${Iconv_LIBRARIES}>"
                      "$<INSTALL_INTERFACE:gmp;${TILEBENCH_ICONV_FLAG}>" m -pthread)
set_target_properties(tilebench_static PROPERTIES EXPORT_NAME static)
add_library(tilebench::static ALIAS tilebench_static)

foreach(library tilebench_shared tilebench_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME tilebench)
  target_include_directories(${library} INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
endforeach()
