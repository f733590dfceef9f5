#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>

#include "support/gltf_files.hpp"

/// Writes Godot's binary resources. Each value is its tag and its bytes.
namespace plumb::testing::binary {

inline std::string word(std::size_t value) {
    return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
}
inline std::string long_word(std::uint64_t value) {
    return bytes_of(std::vector{value});
}
inline std::string counted_text(const std::string& text) {
    return word(text.size() + 1) + text + '\0';
}

inline std::string flag(bool value) {
    return word(2) + word(value ? 1 : 0);
}
inline std::string whole(std::uint64_t value) {
    return word(40) + long_word(value);
}
inline std::string text(const std::string& value) {
    return word(5) + counted_text(value);
}
inline std::string vector3(float x, float y, float z) {
    return word(12) + bytes_of<float>({x, y, z});
}
inline std::string moved_to(float x, float y, float z) {
    return word(17) + bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, x, y, z});
}
inline std::string sub_resource(std::size_t index) {
    return word(24) + word(2) + word(index);
}
inline std::string ext_resource(std::size_t index) {
    return word(24) + word(3) + word(index);
}
inline std::string floats(const std::vector<float>& numbers) {
    return word(33) + word(numbers.size()) + bytes_of(numbers);
}
inline std::string byte_list(const std::string& bytes) {
    return word(31) + word(bytes.size()) + bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
}
inline std::string list(const std::vector<std::string>& entries) {
    return fmt::format("{}{}{}", word(30), word(entries.size()), fmt::join(entries, ""));
}

using Properties = std::vector<std::pair<std::string, std::string>>;

inline std::string dictionary(const Properties& entries) {
    std::string all = word(26) + word(entries.size());
    for (const auto& [key, value] : entries) all += text(key) + value;
    return all;
}

struct Resource {
    std::string type;
    Properties properties;
};

struct File {
    std::vector<Resource> resources;  ///< The last is the file's own.
    std::vector<std::string> uses;    ///< Paths.
    std::uint64_t uid = ~std::uint64_t{0};
    std::uint32_t engine = 4;

    [[nodiscard]] std::string plain() const { return "RSRC" + body(4); }

    /// In zstd frames that store their bytes as they are.
    [[nodiscard]] std::string packed(std::size_t block = 256) const {
        const std::string all = body(0);
        std::string sizes;
        std::string frames;
        for (std::size_t at = 0; at <= all.size(); at += block) {
            const std::string part = all.substr(at, block);
            const std::string frame =
                word(0xfd2fb528) + '\xa0' + word(part.size()) + word(part.size() * 8 + 1).substr(0, 3) + part;
            sizes += word(frame.size());
            frames += frame;
        }
        return "RSCC" + word(2) + word(block) + word(all.size()) + sizes + frames + "RSCC";
    }

private:
    [[nodiscard]] std::string body(std::size_t start) const {
        constexpr std::size_t named_ids_and_uids = 3;
        std::string head = word(0) + word(0) + word(engine) + word(3) + word(5) +
                           counted_text(resources.back().type) + long_word(0) + word(named_ids_and_uids) +
                           long_word(uid) + std::string(44, '\0');
        std::map<std::string, std::size_t> names;
        for (const Resource& resource : resources) {
            for (const auto& property : resource.properties) names[property.first];
        }
        head += word(names.size());
        std::size_t next = 0;
        for (auto& [name, number] : names) {
            head += counted_text(name);
            number = next++;
        }
        head += word(uses.size());
        for (const std::string& path : uses)
            head += counted_text("Resource") + counted_text(path) + long_word(~std::uint64_t{0});
        head += word(resources.size());
        const std::string name = counted_text("local://part");
        const std::size_t first = start + head.size() + resources.size() * (name.size() + 8);
        std::string contents;
        for (const Resource& resource : resources) {
            head += name + long_word(first + contents.size());
            contents += counted_text(resource.type) + word(resource.properties.size());
            for (const auto& [key, value] : resource.properties) contents += word(names[key]) + value;
        }
        return head + contents + "RSRC";
    }
};

struct PackedNode {
    std::string name;
    std::string type;  ///< Empty for an instance.
    std::int32_t parent = -1;
    Properties properties;
    std::string instance;
    std::vector<std::string> groups;
};

inline Resource packed_scene(const std::vector<PackedNode>& nodes) {
    std::vector<std::string> names;
    std::vector<std::string> variants;
    const auto add = [](std::vector<std::string>& table, const std::string& entry) {
        table.push_back(entry);
        return word(table.size() - 1);
    };
    std::string words;
    for (const PackedNode& node : nodes) {
        words += word(static_cast<std::uint32_t>(node.parent)) + word(0);
        words += node.type.empty() ? word(0x7fffffff) : add(names, counted_text(node.type));
        words += add(names, counted_text(node.name));
        words += node.instance.empty() ? word(0xffffffff) : add(variants, node.instance);
        words += word(node.properties.size());
        for (const auto& [key, value] : node.properties)
            words += add(names, counted_text(key)) + add(variants, value);
        words += word(node.groups.size());
        for (const std::string& group : node.groups) words += add(names, counted_text(group));
    }
    return {
        "PackedScene",
        {{"_bundled",
          dictionary({{"names", fmt::format("{}{}{}", word(34), word(names.size()), fmt::join(names, ""))},
                      {"node_count", whole(nodes.size())},
                      {"nodes", word(32) + word(words.size() / 4) + words},
                      {"variants", list(variants)}})}}};
}

/// The corner of a box of 1 by 2 by 3 m.
inline Resource corner_mesh() {
    return {
        "ArrayMesh",
        {{"_surfaces",
          list({dictionary({{"format", whole(34359742465)},
                            {"primitive", whole(3)},
                            {"vertex_count", whole(4)},
                            {"vertex_data", byte_list(bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3}))},
                            {"index_count", whole(12)},
                            {"index_data",
                             byte_list(bytes_of<std::uint16_t>({0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}))}})})}}};
}

/// A body at X = 10 with that corner and a box of 2 m, and two more corners in a MultiMesh.
inline File sample_scene() {
    return {
        {corner_mesh(),
         {"BoxShape3D", {{"size", vector3(2, 2, 2)}}},
         {"MultiMesh",
          {{"transform_format", whole(1)},
           {"mesh", sub_resource(0)},
           {"buffer", floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 4, 0, 1, 0, 0, 0, 0, 1, 0})}}},
         packed_scene(
             {{"Root", "Node3D"},
              {"Body", "StaticBody3D", 0, {{"transform", moved_to(10, 0, 0)}, {"collision_layer", whole(6)}}},
              {"Corner", "MeshInstance3D", 1, {{"mesh", sub_resource(0)}}, "", {"stone"}},
              {"Shape", "CollisionShape3D", 1, {{"shape", sub_resource(1)}}},
              {"Off", "CSGBox3D", 0, {{"visible", flag(false)}}},
              {"Many", "MultiMeshInstance3D", 0, {{"multimesh", sub_resource(2)}}}})}};
}

/// Its item 0 is that corner, with a box of 1 m over it.
inline File sample_library() {
    return {{corner_mesh(),
             {"BoxShape3D"},
             {"MeshLibrary",
              {{"item/0/name", text("Corner")},
               {"item/0/mesh", sub_resource(0)},
               {"item/0/shapes", list({sub_resource(1), moved_to(0, 3, 0)})}}}}};
}

}  // namespace plumb::testing::binary
