set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tilebench")
set(data_dir "${CMAKE_INSTALL_DATADIR}/tilebench")
set(root "${PROJECT_SOURCE_DIR}")

install(TARGETS tilebench_shared tilebench_static EXPORT tilebench
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${root}/src/include/tilebench" TYPE INCLUDE)
install(FILES "${root}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME copyright)

include(CMakePackageConfigHelpers)
# A program that was written for 1.x still compiles, so `find_package(tilebench 1)` takes this release too.
write_basic_package_version_file(tilebench-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT tilebench NAMESPACE tilebench:: FILE tilebench-targets.cmake DESTINATION "${package_dir}")
install(FILES tilebench-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/tilebench-config-version.cmake"
        DESTINATION "${package_dir}")

file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(tilebench.pc.in tilebench.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tilebench.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT TILEBENCH_PROGRAM)
  return()
endif()

install(TARGETS tilebench)
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME tilebench)
install(FILES completion.zsh DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _tilebench)
install(DIRECTORY "${root}/docs" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES "${root}/README.md" TYPE DOC OPTIONAL)

# These keep their places relative to one another, since suites name plug-ins and peers by relative paths.
set(leftovers REGEX "/(__pycache__|envs|build|results|\\.[^/]*|[^/]*\\.(so|egg-info))$" EXCLUDE)
install(DIRECTORY "${root}/configs" "${root}/examples" DESTINATION "${data_dir}" USE_SOURCE_PERMISSIONS
        ${leftovers})
install(DIRECTORY "${root}/scripts/peers" DESTINATION "${data_dir}/scripts" USE_SOURCE_PERMISSIONS ${leftovers})

install(DIRECTORY "${root}/python/" DESTINATION "${TILEBENCH_PYTHON_DIR}" ${leftovers})
# The packages reach the program by a relative link, so a prefix can be moved.
cmake_path(ABSOLUTE_PATH TILEBENCH_PYTHON_DIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE python_dir)
file(RELATIVE_PATH to_program "${python_dir}/tilebench_report" "${CMAKE_INSTALL_FULL_BINDIR}/tilebench")
file(CREATE_LINK "${to_program}" "${CMAKE_CURRENT_BINARY_DIR}/tilebench" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tilebench" DESTINATION "${TILEBENCH_PYTHON_DIR}/tilebench_report")

if(NOT CMAKE_CROSSCOMPILING)
  set(manual "${CMAKE_CURRENT_BINARY_DIR}/tilebench.1")
  add_custom_command(OUTPUT "${manual}" DEPENDS tilebench tilebench.1.in Manual.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:tilebench>" "-DVERSION=${PROJECT_VERSION}"
            "-DOUTPUT=${manual}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Manual.cmake")
  add_custom_target(tilebench_manual ALL DEPENDS "${manual}")
  install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tilebench project")
set(CPACK_PACKAGE_DESCRIPTION "It finds and counts tilings, packs pieces and frames figures, and compares search \
strategies\non suites of instances. This package holds the program, the C library with its\nheaders, and the Python package.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3 (>= 3.10), python3-matplotlib, python3-pandas, python3-scipy")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc, libgmp-dev, slurm-client")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
