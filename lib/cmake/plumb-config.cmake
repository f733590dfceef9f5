# For find_package(plumb). The library is static, so its users link what it links.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(tinyobjloader)
find_dependency(fmt)
find_dependency(TBB)
find_dependency(Iconv)
find_dependency(draco)
find_dependency(meshoptimizer)

include(${CMAKE_CURRENT_LIST_DIR}/plumb-targets.cmake)
