find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(plumb_app ${sources})
set_target_properties(plumb_app PROPERTIES OUTPUT_NAME plumb RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(plumb_app PRIVATE plumb::plumb CLI11::CLI11)
plumb_group_into_units(plumb_app)

# Where the tarball carries its libraries. The built program gets the same path, since CMake would otherwise keep room
# for it with empty entries, which make the loader take libraries from the working folder.
set_target_properties(plumb_app PROPERTIES
  INSTALL_RPATH $ORIGIN/../lib/plumb INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS plumb_app)
