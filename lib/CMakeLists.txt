find_package(glm REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Iconv REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(CLIPPER_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
find_library(CLIPPER_LIBRARY polyclipping REQUIRED)
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(MD_INCLUDE_DIR md5.h REQUIRED)
find_library(MD_LIBRARY md REQUIRED)

# The HTML report's scripts share one scope, and run in this order.
set(page src/report/page)
foreach(name dom vectors solids survey model crossings sight painter picture signs close_up pins layers plan facts list exempt controls main)
  file(READ ${page}/${name}.js script)
  string(APPEND page_scripts "R\"asset(${script})asset\",\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/${name}.js)
endforeach()
file(READ ${page}/page.css page_css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}/page.css)
configure_file(${page}/page_assets.cpp.in page_assets.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(plumb STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_assets.cpp)
add_library(plumb::plumb ALIAS plumb)
set_target_properties(plumb PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(plumb PUBLIC cxx_std_20)
target_compile_options(plumb PRIVATE -fno-semantic-interposition)
target_compile_definitions(plumb PRIVATE PLUMB_VERSION="${PROJECT_VERSION}")
target_include_directories(plumb
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src ${CLIPPER_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR} ${MD_INCLUDE_DIR})
target_include_directories(plumb SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
# Only Highway's headers are used: loading its library adds about 6 ms to every run.
target_include_directories(plumb SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
# tinygltf is compiled from its header, without images, and Draco is linked in if it can be, so that a run that
# reads no glTF loads neither.
target_include_directories(plumb SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
set(draco draco::draco)
if(TARGET draco::draco_static)
  set(draco draco::draco_static)
endif()
target_link_libraries(plumb
  PUBLIC glm::glm
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> tinyobjloader::tinyobjloader fmt::fmt
          TBB::tbb ${CLIPPER_LIBRARY} ${ZSTD_LIBRARY} ${MD_LIBRARY} ${RECAST_LIBRARY} ${draco} meshoptimizer::meshoptimizer Iconv::Iconv)
plumb_group_into_units(plumb)

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plumb)
write_basic_package_version_file(plumb-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS plumb EXPORT plumb-targets)
install(DIRECTORY include/plumb TYPE INCLUDE)
install(EXPORT plumb-targets NAMESPACE plumb:: DESTINATION ${config_folder})
install(FILES cmake/plumb-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/plumb-config-version.cmake
        DESTINATION ${config_folder})
