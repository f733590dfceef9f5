#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>
#include <string>
#include <string_view>

/// The calls into meshoptimizer and Draco. Both trust the counts that they are given, so those are checked
/// first. Bad data throws `Error`, without a place.
namespace plumb {

/// The fields of EXT_meshopt_compression.
struct MeshoptData {
    std::string_view bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string_view mode;
    std::string_view filter;
};

std::string decode_meshopt(const MeshoptData& data);

struct DracoData {
    std::string_view bytes;
    std::uint32_t position_id = 0;
    bool is_normalized = false;
    /// What the primitive's accessors declare. Exporters are not exact in it, so it is only a bound.
    std::size_t corners = 0;
    std::size_t vertices = 0;
};

/// It may have vertices that no triangle uses, and its indices are not checked.
TriangleMesh decode_draco(const DracoData& data);

}  // namespace plumb
