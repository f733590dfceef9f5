#include "formats/godot/editor.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "formats/godot/document.hpp"
#include "formats/godot/text_file.hpp"

namespace plumb {
namespace {

class GodotEditor {
public:
    GodotEditor(const SavedText& file, TextInput input)
        : file_(file), document_(input), text_(static_cast<const GodotText&>(document_.file())) {}

    std::vector<Splice> run(std::span<const Change> changes) {
        std::map<const GodotSection*, std::vector<std::pair<const GodotSection*, const Change*>>> resized;
        std::set<std::string> removed;
        for (const Change& change : changes) {
            const GodotSection& node = node_at(change.source.line);
            if (change.action == Change::Action::remove) {
                removed.insert(path_of(node));
                continue;
            }
            move(node, change);
            if (change.action != Change::Action::resize) continue;
            if (!node["shape"].is_a_resource()) node.fail("this node's shape is written elsewhere");
            resized[&document_.target_of(node["shape"])].emplace_back(&node, &change);
        }
        for (const auto& [shape, users] : resized) resize(*shape, users);
        if (!removed.empty()) remove(removed);
        return std::move(splices_);
    }

private:
    [[nodiscard]] const GodotSection& node_at(std::uint32_t line) const {
        const std::span<const GodotSection> all = document_.sections();
        const auto found = std::partition_point(
            all.begin(), all.end(), [&](const GodotSection& section) { return section.line < line; });
        if (found == all.end() || found->line != line || found->tag != "node")
            throw Error("no node is written there");
        return *found;
    }

    static std::string path_of(const GodotSection& node) {
        const std::string parent = node.attribute("parent").text();
        return (parent == "." ? "" : parent + '/') + node.attribute("name").text();
    }

    [[nodiscard]] Splice span_of(std::string_view written, std::string replacement = {}) const {
        return {static_cast<std::size_t>(written.data() - text_.contents.data()), written.size(),
                std::move(replacement)};
    }

    /// As the first property, which is where the editor puts a transform.
    void add_property(const GodotSection& section, const std::string& line) {
        splices_.push_back(
            span_of(section.heading.substr(section.heading.size()), std::string(file_.line_end()) + line));
    }

    static std::string written_parts(const Vec3& vector, double precision) {
        return fmt::format("{}, {}, {}", written_number(vector.x, precision),
                           written_number(vector.y, precision), written_number(vector.z, precision));
    }

    void move(const GodotSection& node, const Change& change) {
        if (largest(glm::abs(change.by)) <= change.precision) return;
        GodotValue place;
        bool has_other_parts = false;
        for (const auto& [key, value] : node.properties) {
            if (key == "transform" || key == "position") place = value;
            has_other_parts |=
                key.starts_with("rotation") || key == "scale" || key == "quaternion" || key == "basis";
        }
        if (place) return add_to_origin(place, change);
        const std::string origin = written_parts(change.pose.origin + change.by, change.precision);
        if (has_other_parts) return add_property(node, fmt::format("position = Vector3({})", origin));
        // A basis is written by rows, to the digits of a float.
        const auto row = [&](int at) {
            const Mat3& axes = change.pose.axes;
            return written_parts({axes[0][at], axes[1][at], axes[2][at]}, 1e-8);
        };
        add_property(node,
                     fmt::format("transform = Transform3D({}, {}, {}, {})", row(0), row(1), row(2), origin));
    }

    /// The origin is the last three numbers, of a transform and of a vector alike.
    void add_to_origin(const GodotValue& place, const Change& change) {
        const std::vector<GodotValue> numbers = place.items();
        if (numbers.size() < 3) place.expected("a transform");
        for (int axis = 0; axis < 3; ++axis) {
            const GodotValue& number = numbers[numbers.size() - 3 + static_cast<std::size_t>(axis)];
            if (std::abs(change.by[axis]) > change.precision)
                splices_.push_back(span_of(
                    number.written(), written_number(number.number() + change.by[axis], change.precision)));
        }
    }

    /// A shape that other nodes use as it is stays, and these get a new one each.
    void resize(const GodotSection& shape,
                std::span<const std::pair<const GodotSection*, const Change*>> users) {
        const auto size_for = [](const Change& change) {
            return fmt::format("Vector3({})", written_parts(change.size, change.precision));
        };
        const std::string size = size_for(*users[0].second);
        const auto all_users = std::count_if(
            document_.sections().begin(), document_.sections().end(), [&](const GodotSection& section) {
                return section["shape"].is_a_resource() && &document_.target_of(section["shape"]) == &shape;
            });
        const bool all_agree = std::all_of(users.begin(), users.end(),
                                           [&](const auto& user) { return size_for(*user.second) == size; });
        if (shape.tag == "sub_resource" && all_agree && all_users == std::ssize(users)) {
            shape["size"] ? splices_.push_back(span_of(shape["size"].written(), size))
                          : add_property(shape, "size = " + size);
            return;
        }
        for (const auto& [node, change] : users) {
            std::string id;
            do id = fmt::format("BoxShape3D_fit{}", ++new_shapes_);
            while (text_.contents.find(id) != std::string::npos);
            splices_.push_back(
                span_of(document_.section("node").heading.substr(0, 0),
                        fmt::format(R"([sub_resource type="BoxShape3D" id="{1}"]{0}size = {2}{0}{0})",
                                    file_.line_end(), id, size_for(*change))));
            splices_.push_back(span_of((*node)["shape"].written(), fmt::format(R"(SubResource("{}"))", id)));
        }
    }

    /// As in the editor, a node takes along what is under it and the signals of all those.
    void remove(const std::set<std::string>& paths) {
        const auto is_gone = [&](std::string path) {
            for (; !path.empty(); path.resize(path.find('/') == std::string::npos ? 0 : path.rfind('/'))) {
                if (paths.contains(path)) return true;
            }
            return false;
        };
        const std::string_view text = text_.contents;
        for (const GodotSection& section : document_.sections()) {
            const auto names_one = [&](std::string_view key) {
                return is_gone(section.attribute(key).text());
            };
            if (!(section.tag == "node"         ? is_gone(path_of(section))
                  : section.tag == "connection" ? names_one("from") || names_one("to")
                                                : section.tag == "editable" && names_one("path")))
                continue;
            const Splice last = span_of(
                section.properties.empty() ? section.heading : section.properties.back().value.written());
            const std::size_t end = std::min(text.find('\n', last.start + last.length), text.size() - 1) + 1;
            // A node takes the blank lines before it too.
            std::size_t start = span_of(section.heading).start;
            if (section.tag == "node")
                start = std::min(start, text.find('\n', text.find_last_not_of(" \t\n", start - 1)) + 1);
            splices_.push_back({start, end - start});
        }
    }

    const SavedText& file_;
    GodotDocument document_;
    const GodotText& text_;
    std::vector<Splice> splices_;
    unsigned new_shapes_ = 0;
};

}  // namespace

std::vector<Splice> edit_godot_scene(SavedText& file, std::span<const Change> changes) {
    return GodotEditor(file, TextInput::from_memory(file.plain(), "")).run(changes);
}

}  // namespace plumb
