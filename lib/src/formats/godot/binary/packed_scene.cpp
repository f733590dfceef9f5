#include "formats/godot/binary/packed_scene.hpp"

namespace plumb {
namespace {

class PackedNodeReader {
public:
    PackedNodeReader(const GodotValue& bundle, GodotBinary& file, GodotDocument& document)
        : file_(file),
          document_(document),
          tables_(bundle.items()),
          names_(file.strings(table("names"))),
          variants_(table("variants").items()),
          node_paths_(table("node_paths").items()),
          id_paths_(table("id_paths").items()),
          unique_ids_(table("node_ids").numbers()),
          words_(table("nodes").numbers()) {}

    void read() {
        for (std::int64_t left = table("node_count").whole(); left > 0; --left) read_node();
    }

private:
    /// In place of a type or a parent, it says that the node is in an instance, or is the root.
    static constexpr std::uint32_t unsaved = 0x7fffffff;
    static constexpr std::uint32_t absent = 0xffffffff;
    /// On a parent it marks a path, on an instance a placeholder, and on a property's name a reference to a
    /// node.
    static constexpr std::uint32_t flag = 1U << 30U;
    /// Over these bits a node's name has its place among its siblings.
    static constexpr std::uint32_t name_bits = (1U << 18U) - 1;

    [[nodiscard]] GodotValue table(std::string_view key) const { return GodotValue::entry_in(tables_, key); }

    template <class Entry>
    const Entry& entry(const std::vector<Entry>& list, std::size_t index) const {
        if (index >= list.size())
            file_.fail({}, fmt::format("the file is damaged: node {} uses entry {} of a table of {}",
                                       paths_.size(), index, list.size()));
        return list[index];
    }
    std::uint32_t next() {
        return static_cast<std::uint32_t>(
            static_cast<std::int64_t>(std::clamp(entry(words_, read_++), -0x1p31, 0x1p32)));
    }

    void read_node() {
        const std::uint32_t parent = next();
        next();  // Its owner.
        const std::uint32_t type = next();
        const std::string_view name = entry(names_, next() & name_bits);
        const std::uint32_t instance = next();
        std::vector<GodotProperty> properties;
        for (std::uint32_t left = next(); left > 0; --left) {
            const std::string_view key = entry(names_, next() & ~flag);
            properties.push_back({key, entry(variants_, next())});
        }
        std::vector<GodotValue> groups;
        for (std::uint32_t left = next(); left > 0; --left)
            groups.push_back(file_.made_text(entry(names_, next())));

        document_.add_section("node");
        document_.add_attribute("name", file_.made_text(name));
        if (type != unsaved) document_.add_attribute("type", file_.made_text(entry(names_, type)));
        if (instance != absent)
            document_.add_attribute((instance & flag) != 0 ? "instance_placeholder" : "instance",
                                    entry(variants_, instance & ~flag));
        if (paths_.empty() && table("base_scene"))
            document_.add_attribute("instance",
                                    entry(variants_, static_cast<std::size_t>(table("base_scene").whole())));
        if (!groups.empty()) document_.add_attribute("groups", file_.made_list(groups));
        if (paths_.size() < unique_ids_.size() && std::abs(unique_ids_[paths_.size()]) < 0x1p32)
            document_.add_attribute("unique_id",
                                    file_.made_number(static_cast<std::int64_t>(unique_ids_[paths_.size()])));
        paths_.push_back(
            parent == absent || parent == unsaved ? "." : add_parent(parent) + '/' + std::string(name));
        for (const auto& [key, value] : properties) document_.add_property(key, value);
    }

    /// Returns its path.
    std::string add_parent(std::uint32_t parent) {
        const bool is_a_path = (parent & flag) != 0;
        std::string path = is_a_path ? entry(node_paths_, parent & ~flag).text() : entry(paths_, parent);
        if (path.starts_with("./")) path.erase(0, 2);
        document_.add_attribute("parent", file_.made_text(path));
        if (is_a_path && (parent & ~flag) < id_paths_.size())
            document_.add_attribute("parent_id_path", id_paths_[parent & ~flag]);
        return path;
    }

    GodotBinary& file_;
    GodotDocument& document_;
    std::vector<GodotValue> tables_;
    std::vector<std::string_view> names_;
    std::vector<GodotValue> variants_;
    std::vector<GodotValue> node_paths_;
    std::vector<GodotValue> id_paths_;
    std::vector<double> unique_ids_;
    std::vector<double> words_;
    std::size_t read_ = 0;
    std::vector<std::string> paths_;  ///< Of the nodes so far.
};

}  // namespace

void add_packed_nodes(const GodotValue& bundle, GodotBinary& file, GodotDocument& document) {
    PackedNodeReader(bundle, file, document).read();
}

}  // namespace plumb
