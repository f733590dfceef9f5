# What `cpack` makes: a .deb and a tarball, each with the program, the library, the manual and the samples.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The plumb maintainers")
set(CPACK_PACKAGE_FILE_NAME plumb-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/carry_libraries.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Finds collisions, floating objects and other faults in floor plans and game\nlevels, and answers ray and placement queries about them.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only those who link the library need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libglm-dev, libtinyobjloader-dev, libfmt-dev, libtbb-dev, libpolyclipping-dev, libdraco-dev, libmeshoptimizer-dev, \
libzstd-dev, libmd-dev, librecast-dev")

include(CPack)
