find_package(glm REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_path(CLIPPER_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
find_library(CLIPPER_LIBRARY polyclipping REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(plumb STATIC ${sources})
add_library(plumb::plumb ALIAS plumb)
set_target_properties(plumb PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(plumb PUBLIC cxx_std_20)
target_compile_options(plumb PRIVATE -fno-semantic-interposition)
target_compile_definitions(plumb PRIVATE PLUMB_VERSION="${PROJECT_VERSION}")
target_include_directories(plumb
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src ${CLIPPER_INCLUDE_DIR})
target_link_libraries(plumb
  PUBLIC glm::glm
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> tinyobjloader::tinyobjloader_double fmt::fmt hwy::hwy
          TBB::tbb ${CLIPPER_LIBRARY})
