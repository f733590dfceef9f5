#pragma once

#include <string_view>

#include "formats/gltf/file.hpp"

namespace plumb {

inline constexpr std::string_view khr_draco = "KHR_draco_mesh_compression";
inline constexpr std::string_view khr_quantization = "KHR_mesh_quantization";
inline constexpr std::string_view ext_meshopt = "EXT_meshopt_compression";
inline constexpr std::string_view khr_meshopt = "KHR_meshopt_compression";
inline constexpr std::string_view ext_instancing = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view msft_lod = "MSFT_lod";

bool requires_extension(const GltfFile& file, std::string_view name);

/// Fails if the file requires an extension that we do not read and that may bear on its geometry.
void refuse_unknown_extensions(const GltfFile& file);

}  // namespace plumb
