#include "formats/gltf/accessors.hpp"

namespace plumb {
namespace {

std::string accessor_pointer(std::size_t index) {
    return fmt::format("/accessors/{}", index);
}

std::size_t component_bytes(int type) {
    return tinygltf::GetComponentSizeInBytes(type);
}

}  // namespace

double GltfElements::number(std::size_t element, std::size_t component) const {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return scaled<std::int8_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return scaled<std::uint8_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return scaled<std::int16_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return scaled<std::uint16_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_INT:
            return scaled<std::int32_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return scaled<std::uint32_t>(element, component);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return raw<float>(element, component);
        default:
            return raw<double>(element, component);
    }
}

GltfElements GltfAccessors::vectors(std::size_t index, int width, std::size_t known_count) {
    if (gltf_.accessors[index].type != (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4))
        file_.fail(accessor_pointer(index),
                   fmt::format("must be of type VEC{} for what it is used as", width));
    return elements(index, known_count);
}

GltfElements GltfAccessors::indices(std::size_t index) {
    const tinygltf::Accessor& accessor = gltf_.accessors[index];
    if (accessor.type != TINYGLTF_TYPE_SCALAR || accessor.componentType >= TINYGLTF_COMPONENT_TYPE_FLOAT ||
        accessor.componentType == TINYGLTF_COMPONENT_TYPE_BYTE ||
        accessor.componentType == TINYGLTF_COMPONENT_TYPE_SHORT)
        file_.fail(accessor_pointer(index), "holds indices, so it must be a SCALAR of an unsigned type");
    return elements(index, 0);
}

GltfElements GltfAccessors::elements(std::size_t index, std::size_t known_count) {
    const tinygltf::Accessor& accessor = gltf_.accessors[index];
    const std::string pointer = accessor_pointer(index);
    const std::size_t size =
        component_bytes(accessor.componentType) * tinygltf::GetNumComponentsInType(accessor.type);
    GltfElements packed{nullptr, accessor.count, size, accessor.componentType, accessor.normalized};
    GltfElements dense = packed;
    if (accessor.bufferView >= 0) {
        const std::size_t stride = buffers_.stride(accessor.bufferView);
        if (stride != 0 && stride < size)
            file_.fail(pointer,
                       fmt::format("has elements of {} bytes, in a view whose stride is {}", size, stride));
        dense.stride = std::max(stride, size);
        dense = within_view(pointer, dense, size, accessor.bufferView, accessor.byteOffset);
        if (!accessor.sparse.isSparse) return dense;
    } else if (constexpr std::size_t harmless = 65536;
               accessor.count > std::max({known_count, file_.size(), harmless})) {
        file_.fail(pointer,
                   fmt::format("has a count of {} and no \"bufferView\" to hold them", accessor.count));
    }

    const auto [entry, is_new] = unpacked_.try_emplace(index);
    std::string& bytes = entry->second;
    if (is_new) {
        file_.charge(pointer, accessor.count, size);
        bytes.resize(accessor.count * size);
        for (std::size_t element = 0; dense.data != nullptr && element < dense.count; ++element)
            std::memcpy(&bytes[element * size], dense.data + element * dense.stride, size);
        if (accessor.sparse.isSparse) apply_sparse(pointer + "/sparse", accessor, size, bytes);
    }
    packed.data = bytes.data();
    return packed;
}

GltfElements GltfAccessors::within_view(const std::string& pointer, GltfElements layout, std::size_t size,
                                        int view, std::size_t offset) {
    const std::string_view bytes = buffers_.view(view);
    const std::size_t end = offset + (layout.count == 0 ? 0 : (layout.count - 1) * layout.stride + size);
    if (end > bytes.size()) {
        file_.fail(pointer, fmt::format("its {} elements run to byte {} of /bufferViews/{}, which has {}",
                                        layout.count, end, view, bytes.size()));
    }
    layout.data = bytes.data() + offset;
    return layout;
}

void GltfAccessors::apply_sparse(const std::string& pointer, const tinygltf::Accessor& accessor,
                                 std::size_t size, std::string& packed) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > accessor.count)
        file_.fail(pointer, fmt::format("replaces {} elements of {}", count, accessor.count));
    const std::size_t index_size = component_bytes(sparse.indices.componentType);
    const GltfElements places =
        within_view(pointer + "/indices", {nullptr, count, index_size, sparse.indices.componentType},
                    index_size, sparse.indices.bufferView, sparse.indices.byteOffset);
    const GltfElements values = within_view(pointer + "/values", {nullptr, count, size}, size,
                                            sparse.values.bufferView, sparse.values.byteOffset);
    for (std::size_t entry = 0; entry < count; ++entry) {
        const std::size_t place = places.index(entry);
        if (place >= accessor.count)
            file_.fail(pointer + "/indices",
                       fmt::format("names element {}, and there are {}", place, accessor.count));
        std::memcpy(&packed[place * size], values.data + entry * size, size);
    }
}

}  // namespace plumb
