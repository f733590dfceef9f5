# Run by `cpack`. Gives the tarball every shared library but the C and C++ runtimes, and the licences of all that it
# holds. The licences come from the system's Debian packages.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
  return()
endif()
set(tarball ${CPACK_TEMPORARY_DIRECTORY})
set(licences ${tarball}/share/doc/plumb/licences)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${tarball}/bin/plumb RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")
file(COPY ${libraries} DESTINATION ${tarball}/lib/plumb FOLLOW_SYMLINK_CHAIN)

foreach(package libcli11-dev nlohmann-json3-dev libtinyobjloader-dev libglm-dev libfmt-dev libhwy-dev libtbb-dev
                libpolyclipping-dev libtinygltf-dev libdraco-dev libmeshoptimizer-dev libzstd-dev libmd-dev librecast-dev)
  string(REGEX REPLACE "-dev$" "" name ${package})
  configure_file(/usr/share/doc/${package}/copyright ${licences}/${name} COPYONLY)
  file(READ ${licences}/${name} notice)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" texts "${notice}")
  file(COPY ${texts} DESTINATION ${licences} FOLLOW_SYMLINK_CHAIN)
endforeach()
